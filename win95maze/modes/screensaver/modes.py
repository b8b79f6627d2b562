"""The screensaver: one round after another, for ever.

It departs from the original on purpose in a few ways. The exit is far from the start, forks are
taken at random, a touched solid shrinks away instead of blinking out, and the map drifts.
`--preset 1995` restores the original's maze and route.
"""

from collections.abc import Callable

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND, phase_at
from win95maze.engine.sim.pilots import KeyboardPilot
from win95maze.engine.sim.scene import PHASE_SECONDS, Scene
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.round import Round
from win95maze.settings.schema import Settings, seed_of

_DRIFT_TICKS = 600 * TICKS_PER_SECOND
_MOST_MINUTES = 60


class Screensaver:
    outcome = None

    def __init__(
        self,
        settings: Settings,
        mazes: Mazes | None = None,
        has_photos: Callable[[], bool] = lambda: True,
    ) -> None:
        """The tour stops only while `has_photos` says that the settings' photos can be had."""
        self._settings, self._has_photos = settings, has_photos
        self.mazes = mazes or Mazes(settings, seed_of(settings))
        self.shows_map = settings.map
        self.ticks = 0
        self.round = Round.begin(settings, self.mazes, 0, 0, has_photos)
        self.waits_between_rounds = False
        """If set, a round that is over stays so, until the owner calls `begin_next_round`."""

    def tick(self, controls: Controls) -> Events:
        self.ticks += 1
        if Action.SWAP_PILOT in controls.tapped:
            self.round.swap_pilot()
        if self.round.status != "over":
            return self.round.tick(controls)
        if not self.waits_between_rounds:
            self.begin_next_round()
        return ()

    def begin_next_round(self) -> None:
        by_hand = isinstance(self.round.pilot, KeyboardPilot)
        first_photo = self.round.hanging.reached + 1 if self.round.hanging else 0
        self.round = Round.begin(
            self._settings, self.mazes, self.round.number + 1, first_photo, self._has_photos
        )
        if by_hand:
            self.round.swap_pilot()

    def scene(self, fraction: float) -> Scene:
        phase = phase_at(self.ticks + fraction)
        drift = phase_at(self.ticks + fraction, _DRIFT_TICKS)
        return self.round.scene(fraction, phase, drift if self.shows_map else None)


class Looping:
    """One round that ends just as it begins, for clips that repeat."""

    outcome = None

    def __init__(self, settings: Settings, mazes: Mazes | None = None) -> None:
        self._settings = settings
        self.mazes = mazes or Mazes(settings, seed_of(settings))
        self._length = self._rehearse()
        self.seconds = self._length / TICKS_PER_SECOND
        # A whole number of cycles, so that solids and palettes come round too.
        self._cycles = max(1, round(self.seconds / PHASE_SECONDS))
        self._round = self._begin(settings)
        self._ticks = 0

    def tick(self, controls: Controls) -> Events:
        self._ticks = (self._ticks + 1) % self._length
        if self._ticks:
            return self._round.tick(NO_INPUT)
        self._round = self._begin(self._settings)
        return ()

    def scene(self, fraction: float) -> Scene:
        phase = phase_at(self._cycles * (self._ticks + fraction), self._length)
        return self._round.scene(fraction, phase, 0.0 if self._settings.map else None)

    def _begin(self, settings: Settings) -> Round:
        begun = Round.begin(settings, self.mazes, 0)
        begun.last_facing = begun.stepper.stance.facing
        return begun

    def _rehearse(self) -> int:
        """Play the round through, to count how many ticks it lasts."""
        rehearsal = self._begin(replace(self._settings, rats=0))  # They only cost time.
        for ticks in range(1, _MOST_MINUTES * 60 * TICKS_PER_SECOND):
            if rehearsal.status == "over":
                return ticks
            rehearsal.tick(NO_INPUT)
        raise BadInputError(
            f"--loop takes a whole round, and this one lasts over {_MOST_MINUTES} minutes: "
            "use a smaller --size, or --walker shortest"
        )
