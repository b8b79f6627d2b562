"""What the screensaver and every game have in common."""

from typing import Literal, Protocol

from win95maze.sim.controls import Controls
from win95maze.sim.scene import Scene

TICKS_PER_SECOND = 60

Outcome = Literal["won", "lost"]


class Mode(Protocol):
    @property
    def outcome(self) -> Outcome | None: ...

    def tick(self, controls: Controls) -> None:
        """Decide what happens in the next sixtieth of a second."""

    def scene(self, fraction: float) -> Scene:
        """The world at this fraction of the way through the latest tick."""
