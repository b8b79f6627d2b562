"""The wallpaper's reasons to rest on every monitor: a lock screen, our saver, and the battery.

Asking D-Bus takes milliseconds, so we ask when it has signalled a change, and otherwise seldom.
"""

import time

from win95maze.desktop.display.server import saver_is_showing
from win95maze.desktop.idle.session import Session
from win95maze.desktop.programs import LOCKERS, ProcessWatcher

_LOOK_EVERY, _ASK_EVERY = 0.45, 5.0
"""Seconds between the cheap questions, and between the others if nothing signals."""


class Resting:
    def __init__(self, moves_on_battery: bool) -> None:
        self.rests = False
        self._moves_on_battery = moves_on_battery
        self._session = Session()
        self._session.bus.subscribe("member='ActiveChanged'")
        for path in ("path='/org/freedesktop/UPower'", "path_namespace='/org/freedesktop/login1'"):
            self._session.system_bus.subscribe(f"member='PropertiesChanged',{path}")
        self._lockers = ProcessWatcher(LOCKERS)
        self._told_to_rest = False
        self._next_look = self._next_ask = 0.0

    def poll(self) -> bool:
        """Look again, if it is time to, and return whether it was."""
        now, session = time.monotonic(), self._session
        if now < self._next_look:
            return False
        self._next_look = now + _LOOK_EVERY
        if session.bus.heard() or session.system_bus.heard() or now >= self._next_ask:
            self._next_ask = now + _ASK_EVERY
            spares_battery = not self._moves_on_battery and session.is_on_battery()
            self._told_to_rest = spares_battery or session.says_locked()
        self.rests = self._told_to_rest or saver_is_showing() or self._lockers.any_running()
        return True

    def close(self) -> None:
        self._session.close()
