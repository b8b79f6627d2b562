"""A circuit: a walk of an exact length that ends just as it begins, with the walls always up.

All that moves is worked out from the time alone, and goes round a whole number of times in the
circuit's length. So nothing can be out of step at the seam.
"""

import functools
import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.sim.controls import Controls
from win95maze.engine.sim.events import Events
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import CELL, smoothly
from win95maze.engine.sim.props import Rat, cell_of
from win95maze.engine.sim.scene import PHASE_SECONDS, Photos, Pose, Scene, Solid
from win95maze.engine.sim.walkers import STROLL_PACE, FollowRoute, Wander, make_walker
from win95maze.engine.theme.look import Look
from win95maze.modes.screensaver.laps import SHORTEST, Lap, LapPlanner
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.photo_placement import PhotoPlacement
from win95maze.modes.screensaver.prop_placement import CELLS_A_SECOND
from win95maze.modes.screensaver.round import Round
from win95maze.modes.screensaver.scenes import scene_of
from win95maze.settings.schema import Settings

_DRIFT_SECONDS = 600
_LONGEST_LAP = 7200 * CELL  # An hour at the usual speed. A longer circuit goes round again.
_RAT_LAP = 20 * CELL  # So short that a rat is never far from the cell that wakes it.
_CLOSE_ENOUGH = 0.04
_TRIES_FROM_THE_START, _TRIES = 6, 40
_MOST_SHORT_STEPS = 3


def check_length(settings: Settings, seconds: float) -> None:
    """Refuse a length that is too short for any circuit. The least is the same in every maze."""
    least = math.ceil(round(10 * SHORTEST / CELL / _cells_a_second(settings), 6)) / 10
    if seconds < least:
        raise BadInputError(
            f"no circuit is that short at --speed {settings.speed:g}: "
            f"the shortest that works is --seconds {least:g}"
        )


class Circuit:
    """The first maze of a seed, walked round once in every `seconds`."""

    outcome = None

    def __init__(
        self, settings: Settings, mazes: Mazes, seconds: float, look: Look | None = None
    ) -> None:
        if settings.walker == "tour":  # A circuit doesn't stop.
            settings = replace(settings, walker="explore")
        self._settings, self._mazes, self._seconds = settings, mazes, seconds
        self._ticks = 0
        round_zero = Round.begin(settings, mazes, 0)
        self._maze, self._props = round_zero.maze, round_zero.props
        self._gait = round_zero.body.gait
        if not self._maze.ways(self._maze.start):
            raise BadInputError("the maze's start is walled in, so it has no circuit: open a wall")

        length = seconds * _cells_a_second(settings) * CELL
        self._laps = math.ceil(length / _LONGEST_LAP)
        self._lap = self._plan(length / self._laps)
        self._placement = _placed_along(self._lap, self._maze) if look and look.photos else None
        self._visits = _visits(self._lap)
        self._cycles = max(1, round(seconds / PHASE_SECONDS))

        self._rats = self._props.sleeping_rats
        """Every rat, where it begins."""
        for rat in self._props.nearby.rats:
            self._rats.add(rat.body.stance.cell, rat)
        self._rat_lap = functools.cache(self._plan_rat_lap)

    def tick(self, controls: Controls) -> Events:
        self._ticks += 1
        return ()

    def scene(self, fraction: float) -> Scene:
        done = round((self._ticks + fraction) / TICKS_PER_SECOND / self._seconds, 12) % 1
        # It opens a move before the lap does, which is where the Start sign is in view.
        along = done * self._laps * self._lap.length - self._lap.moves[-1].length
        move, move_done = self._lap.moment(along)
        cell = move.after.cell
        # In a short circuit the map stays still, since it could only come round by racing.
        drift = done * round(self._seconds / _DRIFT_SECONDS) % 1 if self._settings.map else None
        scene = scene_of(
            self._maze,
            move,
            move_done,
            rats=[self._rat_at(rat, done) for rat in self._rats.near(cell)],
            solids=list(self._solids_at(self._props.solids.near(cell), along)),
            signs=self._props.signs.near(cell),
            pictures=self._props.pictures,
            phase=done * self._cycles % 1,
            map_drift=drift,
        )
        if not (placement := self._placement):
            return scene
        photos = Photos(0, placement.near_to(cell), placement.reached)
        return replace(scene, pictures=placement.on_face.get, photos=photos)

    def _plan(self, length: float) -> Lap:
        """The first lap that is close to this length, or else the closest."""

        def error(lap: Lap) -> float:
            return abs(math.log(lap.length / length))

        tried = []
        for lap in self._candidates(length):
            tried.append(lap)
            if error(lap) <= _CLOSE_ENOUGH:
                break
        return min(tried, key=error)

    def _candidates(self, length: float) -> Iterator[Lap]:
        """Laps from the start, then from anywhere, and last with no rolls and no set walker."""
        settings, maze = self._settings, self._maze
        planner = LapPlanner(maze, self._gait)
        dice = self._mazes.dice(0, "route")
        solids = {cell_of(solid) for solid in self._props.solids if settings.roll}
        for _ in range(_TRIES_FROM_THE_START):
            walker = make_walker(settings.walker, maze, maze.start, dice)
            yield planner.lap(maze.start, length, walker, dice, solids)
        for number in range(2 * _TRIES):
            start = maze.cell_at(dice.pick(self._mazes.floor))
            if number < _TRIES:
                yield planner.lap(start, length, Wander(dice), dice, solids)
            else:  # A walker that soon gives up lets the lap turn back, even on a ring.
                brief = Wander(dice, steps_left=1 + number % _MOST_SHORT_STEPS)
                yield planner.lap(start, length, brief, dice)

    def _rat_at(self, rat: Rat, done: float) -> Pose:
        lap, laps = self._rat_lap(rat.body.stance.cell, rat.body.pace)
        move, move_done = lap.moment(done * laps * lap.length)
        return move.pose(move_done)

    def _plan_rat_lap(self, home: Cell, pace: int) -> tuple[Lap, int]:
        """A rat's own small lap, and how often it goes round. Only those that are seen need one."""
        length = pace * TICKS_PER_SECOND * self._seconds
        laps, dice = math.ceil(length / _RAT_LAP), self._mazes.dice(0, f"rat at {home}")
        return LapPlanner(self._maze).lap(home, length / laps, Wander(dice), dice), laps

    def _solids_at(self, solids: list[Solid], along: float) -> Iterator[Solid]:
        """A solid shrinks away when it is touched, and grows again behind the camera's back."""
        # The phase may run fast to come round, so they spin fewer times in each cycle of it.
        share = self._seconds / self._cycles / PHASE_SECONDS
        for solid in solids:
            size = 1.0
            if visit := self._visits.get(cell_of(solid)):
                touched, left = visit
                since, back = (along - touched) % self._lap.length, left - touched
                if since < back:
                    size = 1 - min(1.0, since / min(CELL, back)) ** 4
                else:
                    size = smoothly(min(1.0, (since - back) / (CELL / 2)))
            if size:
                spin, tumble = (max(1, round(n * share)) for n in (solid.spin, solid.tumble))
                yield replace(solid, radius=solid.radius * size, spin=spin, tumble=tumble)


def _cells_a_second(settings: Settings) -> float:
    """A stroll keeps its pace in a circuit, though it takes plain steps."""
    return CELLS_A_SECOND * settings.speed * (STROLL_PACE if settings.walker == "stroll" else 1)


def _placed_along(lap: Lap, maze: Maze) -> PhotoPlacement:
    """The user's photos, all hung in advance, so that none appears on the second time round."""
    stances = [move.after for move in (lap.moves[-1], *lap.moves)]
    steps = [after for before, after in itertools.pairwise(stances) if after.cell != before.cell]
    route = FollowRoute([step.facing for step in reversed(steps)])
    placement = PhotoPlacement(replace(maze, start=stances[0].cell), route, 0)
    for step in steps:
        placement.enter(step.cell)
    return placement


def _visits(lap: Lap) -> dict[Cell, tuple[int, int]]:
    """How far round the lap each cell is first entered, and how far it is last left."""
    visits: dict[Cell, tuple[int, int]] = {}
    cell = lap.moves[-1].after.cell
    for move, start in zip(lap.moves, lap.starts, strict=True):
        visits[cell] = visits.get(cell, (start, 0))[0], start + move.length
        cell = move.after.cell
    return visits
