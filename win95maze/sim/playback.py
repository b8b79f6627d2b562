"""Turns seconds into whole ticks, so that the walk is the same at any frame rate."""

from collections.abc import Callable

from win95maze.sim.controls import HANDS_OFF, Controls
from win95maze.sim.mode import TICKS_PER_SECOND, Mode
from win95maze.sim.scene import Scene


class Playback:
    def __init__(self, mode: Mode, controls: Callable[[], Controls] = lambda: HANDS_OFF) -> None:
        self.mode = mode
        self._controls = controls
        self._ticks = 0
        self._fraction = 0.0

    def advance(self, seconds: float) -> None:
        ticks, self._fraction = divmod(self._fraction + seconds * TICKS_PER_SECOND, 1)
        self._run(int(ticks))

    def seek(self, seconds: float) -> None:
        """Go forward to this time since the start."""
        # Rounded, so that a time on a tick is on the same side of it however it was calculated.
        ticks, self._fraction = divmod(round(seconds * TICKS_PER_SECOND, 6), 1)
        self._run(int(ticks) - self._ticks)

    def scene(self) -> Scene:
        return self.mode.scene(self._fraction)

    def _run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.mode.tick(self._controls())
            self._ticks += 1
