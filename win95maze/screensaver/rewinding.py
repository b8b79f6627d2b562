"""Playing one looping round many times over, without reading its maze again."""

from typing import Self

from win95maze.screensaver.modes import Looping
from win95maze.sim.controls import NO_INPUT, Controls
from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.scene import Scene


class Rewinding:
    """A Looping that can be taken back to its start."""

    outcome = None

    def __init__(self, looping: Looping) -> None:
        self._looping = looping
        self._length = round(looping.seconds * TICKS_PER_SECOND)
        self._ticks = 0

    def rewound(self) -> Self:
        while self._ticks:  # Its end is its start.
            self.tick(NO_INPUT)
        return self

    def tick(self, controls: Controls) -> None:
        self._ticks = (self._ticks + 1) % self._length
        self._looping.tick(controls)

    def scene(self, fraction: float) -> Scene:
        return self._looping.scene(fraction)
