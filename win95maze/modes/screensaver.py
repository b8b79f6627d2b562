"""The screensaver: one round after another, for ever.

It departs from the original on purpose in a few ways. The exit is far from the start, the route
never repeats a dead end, a touched solid shrinks away instead of blinking out, and the map drifts.
`--preset 1995` restores the original's maze and route.
"""

from win95maze.modes.mazes import Mazes, seed_of
from win95maze.modes.round import Round
from win95maze.settings.schema import Settings
from win95maze.sim.controls import HANDS_OFF, Action, Controls
from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.pilots import Driver
from win95maze.sim.scene import PHASE_SECONDS, Scene

_DRIFT_TICKS = 600 * TICKS_PER_SECOND


class Screensaver:
    outcome = None

    def __init__(
        self, settings: Settings, mazes: Mazes | None = None, *, loop: bool = False
    ) -> None:
        """With `loop`, every round is the first one, and ends just as it begins."""
        self._settings = settings
        self._mazes = mazes or Mazes(settings, seed_of(settings))
        self._loop = loop
        self.shows_map = settings.map
        self._phase_ticks: float = PHASE_SECONDS * TICKS_PER_SECOND
        self.ticks = 0
        self.round = self._begin(0)
        if loop:
            ticks = self.round_ticks()
            self._phase_ticks = ticks / max(1, round(ticks / self._phase_ticks))

    def tick(self, controls: Controls) -> None:
        self.ticks += 1
        if Action.SWAP_PILOT in controls.tapped:
            self.round.swap_pilot()
        if self.round.stage != "over":
            self.round.tick(controls)
            return
        by_hand = isinstance(self.round.pilot, Driver)
        self.round = self._begin(0 if self._loop else self.round.number + 1)
        if by_hand:
            self.round.swap_pilot()

    def scene(self, fraction: float) -> Scene:
        phase = (self.ticks + fraction) / self._phase_ticks % 1
        drift = (self.ticks + fraction) / _DRIFT_TICKS % 1
        return self.round.scene(fraction, phase, drift if self.shows_map else None)

    def round_ticks(self) -> int:
        """How long the present round lasts, found by a rehearsal."""
        rehearsal, ticks = self._begin(self.round.number), 1
        while rehearsal.stage != "over":
            rehearsal.tick(HANDS_OFF)
            ticks += 1
        return ticks

    def _begin(self, number: int) -> Round:
        begun = Round.begin(self._settings, self._mazes, number)
        if self._loop:
            begun.last_facing = begun.stepper.stance.facing
        return begun


def loop_seconds(settings: Settings) -> float:
    """The length of a looping round. The settings need a seed for this to mean anything."""
    return Screensaver(settings, loop=True).round_ticks() / TICKS_PER_SECOND
