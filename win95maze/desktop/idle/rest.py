"""When the wallpaper stops drawing: behind a lock screen or our saver, and on battery.

Asking D-Bus takes milliseconds, so we ask when it has signalled a change, and otherwise seldom.
"""

import time

from win95maze.desktop.display.server import saver_is_showing
from win95maze.desktop.idle.session import Session
from win95maze.desktop.programs import LOCKERS, ProcessWatcher

_CHECK_EVERY, _QUERY_EVERY = 0.45, 5.0
"""Seconds between the cheap checks, and between D-Bus queries if no signal comes."""


class RestConditions:
    def __init__(self, moves_on_battery: bool) -> None:
        self.should_rest = False
        self._moves_on_battery = moves_on_battery
        self._session = Session()
        self._session.bus.subscribe("member='ActiveChanged'")
        for path in ("path='/org/freedesktop/UPower'", "path_namespace='/org/freedesktop/login1'"):
            self._session.system_bus.subscribe(f"member='PropertiesChanged',{path}")
        self._lockers = ProcessWatcher(LOCKERS)
        self._bus_says_rest = False
        self._next_check = self._next_query = 0.0

    def poll(self) -> bool:
        """Update `should_rest` if a check is due, and return whether one was."""
        now, session = time.monotonic(), self._session
        if now < self._next_check:
            return False
        self._next_check = now + _CHECK_EVERY
        if session.bus.received() or session.system_bus.received() or now >= self._next_query:
            self._next_query = now + _QUERY_EVERY
            spares_battery = not self._moves_on_battery and session.is_on_battery()
            self._bus_says_rest = spares_battery or session.reports_locked()
        self.should_rest = self._bus_says_rest or saver_is_showing() or self._lockers.any_running()
        return True

    def close(self) -> None:
        self._session.close()
