"""The screensaver as a clip that repeats: one whole round, which ends just as it begins."""

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.sim.controls import NO_INPUT, Controls
from win95maze.engine.sim.events import Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND, phase_at
from win95maze.engine.sim.scene import PHASE_SECONDS, Scene
from win95maze.engine.sim.state_machine import Intent
from win95maze.engine.theme.look import Look
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.round import Round
from win95maze.modes.screensaver.tour import photo_guide
from win95maze.settings.schema import Settings, seed_of

_MOST_MINUTES = 60


class Looping:
    """The Mode that plays a seed's first round over and over. It lasts `seconds`."""

    outcome = None

    def __init__(
        self, settings: Settings, mazes: Mazes | None = None, look: Look | None = None
    ) -> None:
        self._settings, self._look = settings, look
        self.mazes = mazes or Mazes(settings, seed_of(settings))
        self._length = self._count_ticks()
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
        begun = Round.begin(settings, self.mazes, 0, self._look)
        if begun.crane:  # It ends in black, so it begins in black.
            begun.fades_in = True
        else:
            begun.ending = Intent(facing=begun.body.stance.facing, finish=True, upright=True)
        if self._look and (photos := self._look.photos):
            begun.guide = photo_guide(begun, settings, self.mazes, photos)
        return begun

    def _count_ticks(self) -> int:
        """Play the round through, to count how many ticks it lasts."""
        trial = self._begin(replace(self._settings, rats=0))  # They only cost time.
        for ticks in range(1, _MOST_MINUTES * 60 * TICKS_PER_SECOND):
            if trial.is_over:
                return ticks
            trial.tick(NO_INPUT)
        raise BadInputError(
            f"--loop takes a whole round, and this one lasts over {_MOST_MINUTES} minutes: "
            "use a smaller --size, or --walker shortest"
        )
