"""One round of the screensaver that ends just as it begins, for clips that repeat."""

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.screensaver.mazes import Mazes, seed_of
from win95maze.screensaver.round import Round
from win95maze.settings.schema import Settings
from win95maze.sim.controls import HANDS_OFF, Controls
from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.scene import PHASE_SECONDS, Scene

_MOST_MINUTES = 60


class Looping:
    outcome = None

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._mazes = Mazes(settings, seed_of(settings))
        self._length = self._rehearse()
        self.seconds = self._length / TICKS_PER_SECOND
        # A whole number of cycles, so that solids and palettes come round too.
        self._cycles = max(1, round(self.seconds / PHASE_SECONDS))
        self._round = self._begin(settings)
        self._ticks = 0

    def tick(self, controls: Controls) -> None:
        self._ticks = (self._ticks + 1) % self._length
        if self._ticks:
            self._round.tick(HANDS_OFF)
        else:
            self._round = self._begin(self._settings)

    def scene(self, fraction: float) -> Scene:
        phase = self._cycles * (self._ticks + fraction) / self._length % 1
        return self._round.scene(fraction, phase, 0.0 if self._settings.map else None)

    def _begin(self, settings: Settings) -> Round:
        begun = Round.begin(settings, self._mazes, 0)
        begun.last_facing = begun.stepper.stance.facing
        return begun

    def _rehearse(self) -> int:
        """How many ticks the round lasts."""
        rehearsal = self._begin(replace(self._settings, rats=0))  # They only cost time.
        for ticks in range(1, _MOST_MINUTES * 60 * TICKS_PER_SECOND):
            if rehearsal.stage == "over":
                return ticks
            rehearsal.tick(HANDS_OFF)
        raise BadInputError(
            f"--loop takes a whole round, and this one lasts over {_MOST_MINUTES} minutes: "
            "use a smaller --size, or --walker shortest"
        )
