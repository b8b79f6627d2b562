"""Idleness on any X11 desktop or window manager, from the server's screen saver extension."""

from win95maze.base.errors import MachineError
from win95maze.desktop.display.server import wayland_socket
from win95maze.desktop.display.systems.xlib import Connection
from win95maze.desktop.idle.idle_source import NoDesktopError, PolledSource
from win95maze.desktop.idle.screensaver_service import ScreenSaverService
from win95maze.desktop.idle.session import Session


class X11Idle(Session, PolledSource):
    def __init__(self) -> None:
        # XWayland hears only of the input that goes to its own windows.
        server = None if wayland_socket() else Connection.open()
        if server is None:
            raise NoDesktopError("there is no X11 display")
        if server.idle_seconds() is None:
            server.disconnect()
            raise MachineError(
                "the X server can't say how long you have been idle; install libXss (on Debian: "
                "libxss1), and see that the server has the MIT-SCREEN-SAVER extension"
            )
        super().__init__()
        self.server, self._last_input = server, 0.0
        self._service = ScreenSaverService()

    def idle_seconds(self) -> float:
        return self.server.idle_seconds() or 0.0

    def inhibited(self) -> bool:
        return self._service.is_inhibited or self.server.saver_is_suspended() or super().inhibited()

    def serve_inhibit_requests(self) -> None:
        self._service.start()

    def locked(self) -> bool:
        """Every X11 locker grabs the keyboard. So does an open menu, which would take keys too."""
        return self.server.keyboard_is_grabbed() or super().locked()

    def close(self) -> None:
        self.server.disconnect()
        super().close()
