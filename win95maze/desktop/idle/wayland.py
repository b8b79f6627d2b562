"""Idleness on Wayland, from `ext-idle-notify`, or the KDE protocol that came before it.

The compositor itself holds its timer back while a window inhibits idling.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from win95maze.base.errors import MachineError
from win95maze.desktop.display.server import wayland_socket
from win95maze.desktop.idle.idle_source import IdleSource, NoDesktopError, SessionEndedError
from win95maze.desktop.idle.session import Session
from win95maze.desktop.programs import LOCKERS, ProcessWatcher

if TYPE_CHECKING:
    from win95maze.desktop.display.systems.libwayland import Compositor, Proxy

_STANDARD, _OLDER = "ext_idle_notifier_v1", "org_kde_kwin_idle"
_RESTART_SECONDS = 60
"""How long a compositor that has gone may take to come back."""
_SHORT_TIMER = 0.1
"""The length in seconds of a timer whose only use is to report the next input."""


class WaylandIdle(Session, IdleSource):
    def __init__(self) -> None:
        compositor = _connect()
        if compositor is None:
            raise NoDesktopError("there is no Wayland compositor")
        if not {_STANDARD, _OLDER} & compositor.offered.keys():
            compositor.disconnect()
            raise MachineError(
                "this Wayland compositor tells no program when you are idle (it lacks "
                "ext-idle-notify); update it, or bind a key to win95maze --fullscreen"
            )
        super().__init__()
        self._use(compositor)
        self._timer: Proxy | None = None
        self._seconds = _SHORT_TIMER
        self._idle = self._resumed = False
        self._lockers = ProcessWatcher(LOCKERS)

    def wait_until_idle(self, seconds: int) -> None:
        self._set_timer(seconds)
        self._wait(lambda: self._idle)
        self._resumed = False

    def stays_idle(self, seconds: float) -> bool:
        self._wait(lambda: self._resumed, seconds)
        return not self._resumed

    def forget_input(self) -> None:
        # A timer tells of input only once it has run out. One that an inhibitor holds never will.
        self._set_timer(_SHORT_TIMER)
        self._wait(lambda: self._idle, 10 * _SHORT_TIMER)
        self._resumed = not self._idle

    def should_end_maze(self) -> bool:
        return self._lockers.any_running() or super().should_end_maze()

    def close(self) -> None:
        if self._compositor:
            self._compositor.disconnect()
        super().close()

    def _use(self, compositor: "Compositor") -> None:
        """Bind what every timer on this connection needs."""
        self._compositor: Compositor | None = compositor
        self._seat, self._is_standard = compositor.bind("wl_seat"), _STANDARD in compositor.offered
        self._notifier = compositor.bind(_STANDARD if self._is_standard else _OLDER)

    def _set_timer(self, seconds: float) -> None:
        if self._timer and seconds != self._seconds:
            self._timer.destroy()
            self._timer, self._idle = None, False
        self._seconds = seconds

    def _wait(self, condition: Callable[[], bool], at_most: float = math.inf) -> None:
        end = self.now() + at_most
        while True:
            compositor = self._compositor or self._reconnect()
            self._timer = self._timer or self._start_timer()
            connected = compositor.roundtrip()
            while connected and not condition() and (left := end - self.now()) > 0:
                connected = compositor.dispatch(None if math.isinf(left) else left)
            if connected:
                return
            compositor.disconnect()
            self._compositor, self._timer, self._idle, self._resumed = None, None, False, True

    def _start_timer(self) -> "Proxy":
        from win95maze.desktop.display.systems.libwayland import NEW

        if not (self._seat and self._notifier):
            raise SessionEndedError("the compositor has no seat, or no idle timers")
        seat, milliseconds = self._seat.address, round(1000 * self._seconds)
        if self._is_standard:
            request = "ext_idle_notification_v1", "get_idle_notification", NEW, milliseconds, seat
        else:
            request = "org_kde_kwin_idle_timeout", "get_idle_timeout", NEW, seat, milliseconds
        timer = self._notifier.create(*request)
        timer.listen(idled=self._on_idled, resumed=self._on_resumed)
        return timer

    def _reconnect(self) -> "Compositor":
        for _ in range(_RESTART_SECONDS):
            self.sleep(1)
            if compositor := _connect():
                self._use(compositor)
                return compositor
        raise SessionEndedError("the compositor has ended")

    def _on_idled(self) -> None:
        self._idle = True

    def _on_resumed(self) -> None:
        self._idle, self._resumed = False, True


def _connect() -> "Compositor | None":
    if not wayland_socket():
        return None
    # Imported only now, because an X11 system may lack its library.
    from win95maze.desktop.display.systems.libwayland import Compositor

    return Compositor.connect()
