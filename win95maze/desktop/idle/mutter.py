"""Idleness on GNOME, from Mutter's idle monitor, and on Cinnamon, from that of its fork Muffin.

Its idle time starts again whenever an inhibitor goes, as Caffeine's does when the maze ends. That
suits the wait for the maze, but not the lock. Only a "user active" watch tells of real input.
"""

from win95maze.desktop.idle.bus import address
from win95maze.desktop.idle.idle_source import NoDesktopError, PolledSource
from win95maze.desktop.idle.session import Session

MUTTER, MUFFIN = "org.gnome.Mutter.IdleMonitor", "org.cinnamon.Muffin.IdleMonitor"


class MutterIdle(Session, PolledSource):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._monitor = address(name, f"/{name.replace('.', '/')}/Core")
        self._last_input = self._last_real_input = 0.0
        self._watch: int | None = None
        self._shell = ""
        """The shell that holds our watch. A restarted shell needs a new watch."""
        if self.bus.call(self._monitor, "GetIdletime") is None:
            self.close()
            raise NoDesktopError(f"{name} is not on the session's bus")

    def idle_seconds(self) -> float:
        return float(self.bus.call(self._monitor, "GetIdletime") or 0) / 1000

    def seconds_since_real_input(self) -> float:
        shell = self.bus.owner_of(self._monitor.bus_name)
        has_fired = (self._watch,) in self.bus.received()
        if has_fired or self._watch is None or shell != self._shell:
            self._shell, self._watch = shell, self.bus.call(self._monitor, "AddUserActiveWatch")
            self._last_real_input = self.now() - self.idle_seconds()
        return self.now() - self._last_real_input

    def has_had_input(self) -> bool:
        return self.is_new_input(self.seconds_since_real_input())
