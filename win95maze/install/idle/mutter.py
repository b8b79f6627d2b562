"""Idleness on GNOME, from Mutter's idle monitor, and on Cinnamon, from that of its fork Muffin.

It is asked afresh each time, so a restart of the shell loses nothing.
"""

from win95maze.install.idle.idle_source import AbsentError, Polled
from win95maze.install.idle.session import Session, address

MUTTER, MUFFIN = "org.gnome.Mutter.IdleMonitor", "org.cinnamon.Muffin.IdleMonitor"


class MutterIdle(Session, Polled):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._monitor = address(name, f"/{name.replace('.', '/')}/Core")
        self._last_input = 0.0
        if self.bus.call(self._monitor, "GetIdletime") is None:
            self.close()
            raise AbsentError(f"{name} is not on the session's bus")

    def idle_seconds(self) -> float:
        return float(self.bus.call(self._monitor, "GetIdletime") or 0) / 1000

    def seconds_since_touch(self) -> float:
        return self.idle_seconds()  # It counts on through an inhibitor, and no program resets it.
