"""The screensaver: one round after another, for ever.

It departs from the original on purpose in a few ways. The exit is far from the start, forks are
taken at random, a touched solid shrinks away instead of blinking out, and the map drifts.
`--preset 1995` restores the original's maze and route.
"""

from win95maze.screensaver.mazes import Mazes, seed_of
from win95maze.screensaver.round import Round
from win95maze.settings.schema import Settings
from win95maze.sim.controls import Action, Controls
from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.pilots import Driver
from win95maze.sim.scene import PHASE_SECONDS, Scene

_PHASE_TICKS = PHASE_SECONDS * TICKS_PER_SECOND
_DRIFT_TICKS = 600 * TICKS_PER_SECOND


class Screensaver:
    outcome = None

    def __init__(self, settings: Settings, mazes: Mazes | None = None) -> None:
        self._settings = settings
        self._mazes = mazes or Mazes(settings, seed_of(settings))
        self.shows_map = settings.map
        self.ticks = 0
        self.round = Round.begin(settings, self._mazes, 0)

    def tick(self, controls: Controls) -> None:
        self.ticks += 1
        if Action.SWAP_PILOT in controls.tapped:
            self.round.swap_pilot()
        if self.round.stage != "over":
            self.round.tick(controls)
            return
        by_hand = isinstance(self.round.pilot, Driver)
        self.round = Round.begin(self._settings, self._mazes, self.round.number + 1)
        if by_hand:
            self.round.swap_pilot()

    def scene(self, fraction: float) -> Scene:
        phase = (self.ticks + fraction) / _PHASE_TICKS % 1
        drift = (self.ticks + fraction) / _DRIFT_TICKS % 1
        return self.round.scene(fraction, phase, drift if self.shows_map else None)
