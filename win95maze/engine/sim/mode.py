"""Mode, the protocol of the screensaver and of every game, and Playback, which runs one."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from win95maze.engine.sim.controls import NO_INPUT, Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.scene import PHASE_SECONDS, Scene

TICKS_PER_SECOND = 60

Outcome = Literal["won", "lost"]


def phase_at(ticks: float, period: int = PHASE_SECONDS * TICKS_PER_SECOND) -> float:
    """How far through its cycle an animation is after this many ticks, from 0 to 1."""
    return ticks / period % 1


class Mode(Protocol):
    """A world that moves in ticks and can be drawn. It has no clock and no GL."""

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or None while it is going on."""

    def tick(self, controls: Controls) -> Sequence[Event]:
        """Decide what happens in the next sixtieth of a second, and give out any events."""

    def scene(self, fraction: float) -> Scene:
        """The world at this fraction of the way through the latest tick."""


class Playback:
    """Turns seconds into whole ticks, so that the walk is the same at any frame rate."""

    def __init__(self, mode: Mode, controls: Callable[[], Controls] = lambda: NO_INPUT) -> None:
        self.mode = mode
        self.listener: Callable[[Sequence[Event]], None] | None = None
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
            if (events := self.mode.tick(self._controls())) and self.listener:
                self.listener(events)
            self._ticks += 1
