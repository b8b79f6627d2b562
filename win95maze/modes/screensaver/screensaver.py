"""The screensaver: one round after another, for ever.

It departs from the original on purpose in a few ways. The exit is far from the start, forks are
taken at random, a touched solid shrinks away instead of blinking out, and the map drifts.
`--preset 1995` restores the original's maze and route.
"""

from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.engine.sim.events import Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND, phase_at
from win95maze.engine.sim.pilots import Autopilot, KeyboardPilot
from win95maze.engine.sim.scene import Scene
from win95maze.engine.sim.walkers import make_walker
from win95maze.engine.theme.look import Look
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.photo_placement import PhotoPlacement
from win95maze.modes.screensaver.round import Round
from win95maze.modes.screensaver.tour import Tour, photo_guide
from win95maze.settings.schema import Settings, seed_of

_DRIFT_TICKS = 600 * TICKS_PER_SECOND
_MOST_TICKS_TO_A_PHOTO = 300 * TICKS_PER_SECOND


class Screensaver:
    """The Mode that plays round after round."""

    outcome = None

    def __init__(
        self, settings: Settings, mazes: Mazes | None = None, look: Look | None = None
    ) -> None:
        """The `look` changes the walk if it has photos to stop at, or a sky to rise into."""
        self._settings, self._look = settings, look
        self.mazes = mazes or Mazes(settings, seed_of(settings))
        self.shows_map = settings.map
        self.ticks = 0
        self.waits_between_rounds = False
        """If set, a round that is over stays so, until the owner calls `begin_next_round`."""
        self._guide: PhotoPlacement | Tour | None = None
        self.round = self._begin(0)

    def tick(self, controls: Controls) -> Events:
        self.ticks += 1
        if Action.SWAP_PILOT in controls.tapped:
            self._swap_pilot()
        if not self.round.is_over:
            return self.round.tick(controls)
        if not self.waits_between_rounds:
            self.begin_next_round()
        return ()

    def begin_next_round(self) -> None:
        by_hand = isinstance(self.round.pilot, KeyboardPilot)
        following = self._begin(self.round.number + 1)
        following.fades_in = self.round.crane is not None
        self.round = following
        if by_hand:
            self._swap_pilot()

    def scene(self, fraction: float) -> Scene:
        phase = phase_at(self.ticks + fraction)
        drift = phase_at(self.ticks + fraction, _DRIFT_TICKS)
        return self.round.scene(fraction, phase, drift if self.shows_map else None)

    @property
    def is_at_photo(self) -> bool:
        return isinstance(self._guide, Tour) and self._guide.is_at_photo(self.round.body)

    @property
    def photo_number(self) -> int:
        """The photo that the tour is at, or has last left."""
        return self._guide.number if isinstance(self._guide, Tour) else -1

    def go_to_photo(self, step: int) -> bool:
        """Cut to the tour's next photo, its latest or the one before, and say if there is one.

        Between two photos, the one before is the latest.
        """
        number = self.photo_number + (step if self.is_at_photo else max(step, 0))
        if number < 0 or not (self._look and self._look.photos and self._look.photos.has_photos):
            return False
        for _ in range(_MOST_TICKS_TO_A_PHOTO):
            if isinstance(self._guide, Tour) and self.is_at_photo:
                self._guide.show(number, self.round.body)
                return True
            self.tick(NO_INPUT)
        return False

    def _begin(self, number: int) -> Round:
        round = Round.begin(self._settings, self.mazes, number, self._look)
        if self._look and (photos := self._look.photos):
            first = self._guide.reached + 1 if self._guide else 0
            self._guide = photo_guide(round, self._settings, self.mazes, photos, first)
            round.guide = self._guide
        return round

    def _swap_pilot(self) -> None:
        """Give the camera to the arrow keys, or back to a walker that starts from here."""
        round = self.round
        if isinstance(round.pilot, Autopilot):
            round.pilot = KeyboardPilot()
        elif round.stroller:  # Its walker remembers the rooms, and needs no new search of the maze.
            round.pilot = Autopilot(round.stroller.walker)
        else:
            cell, dice = round.body.stance.cell, self.mazes.dice(round.number, "route")
            round.pilot = Autopilot(make_walker(self._settings.walker, round.maze, cell, dice))
