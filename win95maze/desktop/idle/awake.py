"""Keeping the screen awake and unlocked, as a video player does. Only the photo frame may.

Every request belongs to a connection or a thread of this process, and so ends with it, however it
ends. No setting is changed.
"""

import contextlib
import math
import sys
import threading
import time

from win95maze.desktop.display.window import Window
from win95maze.desktop.idle.idle_source import SessionEndedError

_RENEWAL_SECONDS = 8
"""Less than the shortest wait that XScreenSaver allows."""
_WHO, _WHY, _IDLE_FLAG = "win95maze", "Showing a photo frame", 8
_SERVICES = {
    "org.freedesktop.ScreenSaver": ("ss", (_WHO, _WHY)),
    "org.gnome.SessionManager": ("susu", (_WHO, 0, _WHY, _IDLE_FLAG)),
    "org.xfce.ScreenSaver": ("ss", (_WHO, _WHY)),
    "org.mate.ScreenSaver": ("ss", (_WHO, _WHY)),
    "org.freedesktop.PowerManagement.Inhibit": ("ss", (_WHO, _WHY)),
}
"""Each D-Bus interface that has an Inhibit method, with its arguments."""


class AwakeHold:
    def __init__(self, window: Window) -> None:
        self._system, self._screen = window.system, window.screen
        self._released: threading.Event | None = None
        """While the screen is held, what ends the thread that asks the desktop's services."""
        self._renewed = -math.inf

    def update(self, wanted: bool) -> None:
        """Call this often."""
        if wanted and not self._released:
            self._released = threading.Event()
            self._system.keep_awake(self._screen, True)
            if sys.platform not in ("win32", "darwin"):
                threading.Thread(target=_ask_services, args=[self._released], daemon=True).start()
        elif self._released and not wanted:
            self._released.set()
            self._released = None
            self._system.keep_awake(self._screen, False)
        if wanted and time.monotonic() > self._renewed + _RENEWAL_SECONDS:
            self._renewed = time.monotonic()
            self._system.restart_idle_timers()

    def close(self) -> None:
        self.update(False)


def _ask_services(released: threading.Event) -> None:
    """Ask each service that is running. One may start after us at login, or start again."""
    from win95maze.desktop.idle.bus import Bus, address

    asked: dict[str, str] = {}
    with contextlib.suppress(SessionEndedError), contextlib.closing(Bus("SESSION")) as bus:
        while not released.is_set():
            for interface, arguments in _SERVICES.items():
                name = interface.removesuffix(".Inhibit")
                if (owner := bus.owner_of(name)) and owner != asked.get(name):
                    asked[name] = owner
                    path = "/" + interface.replace(".", "/")
                    bus.call(address(name, path, interface), "Inhibit", *arguments)
            released.wait(_RENEWAL_SECONDS)
