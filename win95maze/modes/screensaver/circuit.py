"""A circuit: a walk of an exact length that ends just as it begins, with the walls always up.

All that moves is worked out from the time alone, and goes round a whole number of times in the
circuit's length. So nothing can be out of step at the seam.
"""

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
from win95maze.engine.sim.props import Rat, SpatialGrid, cell_of
from win95maze.engine.sim.scene import PHASE_SECONDS, Scene, Solid
from win95maze.engine.sim.walkers import Dice, FollowRoute, Wander, make_walker
from win95maze.modes.screensaver.furnish import CELLS_A_SECOND
from win95maze.modes.screensaver.hanging import Hanging
from win95maze.modes.screensaver.laps import SHORTEST, Lap, Planner
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.round import Round
from win95maze.settings.schema import Settings

_DRIFT_SECONDS = 600
_LONGEST_LAP = 7200 * CELL  # An hour at the usual speed. A longer circuit goes round again.
_RAT_LAP = 20 * CELL  # So short that a rat is never far from the cell that wakes it.
_CLOSE_ENOUGH = 0.04
_TRIES_FROM_THE_START, _TRIES = 6, 40
_MOST_STUMBLES = 3


def check_length(settings: Settings, seconds: float) -> None:
    """Refuse a length that is too short for any circuit. The least is the same in every maze."""
    least = math.ceil(round(10 * SHORTEST / CELL / CELLS_A_SECOND / settings.speed, 6)) / 10
    if seconds < least:
        raise BadInputError(
            f"no circuit is that short at --speed {settings.speed:g}: "
            f"the shortest that works is --seconds {least:g}"
        )


class Circuit:
    """The first maze of a seed, walked round once in every `seconds`."""

    outcome = None

    def __init__(self, settings: Settings, mazes: Mazes, seconds: float) -> None:
        if settings.walker == "tour":  # A circuit doesn't stop.
            settings = replace(settings, walker="explore")
        self._settings, self._mazes, self._seconds = settings, mazes, seconds
        self._ticks = 0
        self._round = Round.begin(settings, mazes, 0)
        maze, props = self._round.maze, self._round.props
        if not maze.ways(maze.start):
            raise BadInputError("the maze's start is walled in, so it has no circuit: open a wall")

        length = seconds * CELLS_A_SECOND * settings.speed * CELL
        self._laps = math.ceil(length / _LONGEST_LAP)
        self._lap = self._plan(length / self._laps)
        if self._round.hanging:
            self._round.hanging = _hang_along(self._lap, maze)
        self._absences = _visits(self._lap)
        self._cycles = max(1, round(seconds / PHASE_SECONDS))

        # The rats leave the round's care, which would let them wander off.
        self._rats = props.sleeping_rats
        for rat in props.nearby.rats:
            self._rats.add(rat.stepper.stance.cell, rat)
        props.sleeping_rats, props.nearby.rats = SpatialGrid(), []
        self._rat_laps: dict[Cell, tuple[Lap, int]] = {}

    def tick(self, controls: Controls) -> Events:
        self._ticks += 1
        return ()

    def scene(self, fraction: float) -> Scene:
        done = round((self._ticks + fraction) / TICKS_PER_SECOND / self._seconds, 12) % 1
        # It opens a move before the lap does, which is where the Start sign is in view.
        along = done * self._laps * self._lap.length - self._lap.moves[-1].length
        self._round.stepper = self._lap.stepper_at(along)
        props, cell = self._round.props, self._round.stepper.stance.cell
        props.wake_near(cell)
        if self._round.hanging:
            self._round.hanging.follow(cell)
        awake = props.nearby
        props.nearby = replace(
            awake,
            rats=[self._rat_at(rat, done) for rat in self._rats.near(cell)],
            solids=tuple(self._solids_at(awake.solids, along)),
        )
        # In a short circuit the map stays still, since it could only come round by racing.
        drift = done * round(self._seconds / _DRIFT_SECONDS) % 1 if self._settings.map else None
        scene = self._round.scene(1.0, done * self._cycles % 1, drift)
        props.nearby = awake
        return scene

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
        settings, maze = self._settings, self._round.maze
        planner = Planner(maze, settings.turns == "arc", settings.ease)
        dice = Dice(self._mazes.stream(0, "route").getrandbits(64))
        solids = {cell_of(solid) for solid in self._round.props.solids if settings.roll}
        for _ in range(_TRIES_FROM_THE_START):
            walker = make_walker(settings.walker, maze, maze.start, dice)
            yield planner.lap(maze.start, length, walker, dice, solids)
        for number in range(2 * _TRIES):
            start = maze.cell_at(dice.pick(self._mazes.floor))
            if number < _TRIES:
                yield planner.lap(start, length, Wander(dice), dice, solids)
            else:  # One that soon gives up may turn back, even on a ring.
                stumbler = Wander(dice, steps_left=1 + number % _MOST_STUMBLES)
                yield planner.lap(start, length, stumbler, dice)

    def _rat_at(self, rat: Rat, done: float) -> Rat:
        """A rat on its own small lap, which is planned when the camera first comes near."""
        home = rat.stepper.stance.cell
        if home not in self._rat_laps:
            length = rat.stepper.pace * TICKS_PER_SECOND * self._seconds
            laps = math.ceil(length / _RAT_LAP)
            dice = Dice(self._mazes.stream(0, f"rat at {home}").getrandbits(64))
            lap = Planner(self._round.maze).lap(home, length / laps, Wander(dice), dice)
            self._rat_laps[home] = lap, laps
        lap, laps = self._rat_laps[home]
        return replace(rat, stepper=lap.stepper_at(done * laps * lap.length))

    def _solids_at(self, solids: tuple[Solid, ...], along: float) -> Iterator[Solid]:
        """A solid shrinks away when it is touched, and grows again behind the camera's back."""
        # The phase may run fast to come round, so they turn fewer times in each cycle of it.
        share = self._seconds / self._cycles / PHASE_SECONDS
        for solid in solids:
            size = 1.0
            if absence := self._absences.get(cell_of(solid)):
                touched, left = absence
                since, back = (along - touched) % self._lap.length, left - touched
                if since < back:
                    size = 1 - min(1.0, since / min(CELL, back)) ** 4
                else:
                    size = smoothly(min(1.0, (since - back) / (CELL / 2)))
            if size:
                spin, tumble = (max(1, round(n * share)) for n in (solid.spin, solid.tumble))
                yield replace(solid, radius=solid.radius * size, spin=spin, tumble=tumble)


def _hang_along(lap: Lap, maze: Maze) -> Hanging:
    """The user's photos, all hung in advance, so that none appears on the second time round."""
    stances = [move.after for move in (lap.moves[-1], *lap.moves)]
    steps = [after for before, after in itertools.pairwise(stances) if after.cell != before.cell]
    route = FollowRoute([step.facing for step in reversed(steps)])
    hanging = Hanging(replace(maze, start=stances[0].cell), route, 0)
    for step in steps:
        hanging.follow(step.cell)
    return hanging


def _visits(lap: Lap) -> dict[Cell, tuple[int, int]]:
    """How far round the lap each cell is first entered, and how far it is last left."""
    visits: dict[Cell, tuple[int, int]] = {}
    cell = lap.moves[-1].after.cell
    for move, start in zip(lap.moves, lap.starts, strict=True):
        visits[cell] = visits.get(cell, (start, 0))[0], start + move.length
        cell = move.after.cell
    return visits
