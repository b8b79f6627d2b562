"""Cave: a treasure hunt, seen from above."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import require
from win95maze.engine.maze.blocks import to_blocks
from win95maze.engine.maze.generate import GENERATORS
from win95maze.engine.maze.grid import EAST, SOLID, Cell, Maze
from win95maze.engine.maze.solve import reachable, steps_to_goal
from win95maze.engine.sim.controls import ARROWS, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.explored import Explored
from win95maze.engine.sim.mode import TICKS_PER_SECOND, Outcome
from win95maze.engine.sim.moves import CELL, Move, Stance
from win95maze.engine.sim.pilots import COMPASS, CompassPilot
from win95maze.engine.sim.planner import RoutePlanner
from win95maze.engine.sim.scene import VIEW_SLOPE, Camera, Pose, Scene, Solid, Sprite, above
from win95maze.engine.sim.state_machine import STAND, Gait, next_move
from win95maze.modes.games.best_routes import richest_route
from win95maze.modes.games.game import GameClock, Result, Rules, time_text
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, SavedStep, check_player
from win95maze.settings.schema import Settings

GEM_POINTS, POINTS_A_SECOND = 200, 10

_CELLS_A_SECOND = 5.5
_WALL_HEIGHT = 0.35
_DARK_HALF_VIEW, _MOST_HALF_VIEW = 6.0, 18.0
_EXPLORED_SHARE = 0.6
"""Cells within this share of the lantern's reach count as explored."""
_MOST_DRAWN = 100
"""The most exits to draw: a file could ask for a million."""
_GOLD, _DAYLIGHT = (1.0, 0.8, 0.2), (1.3, 1.3, 1.2)
_GEM_COLOURS = ((0.2, 0.95, 1.0), (1.0, 0.25, 0.55), (0.35, 1.0, 0.35))


class Difficulty(msgspec.Struct, frozen=True):
    size: tuple[int, int]
    generator: str
    torch: float
    gems: int
    exit_points: int


DIFFICULTIES = {
    "easy": Difficulty((8, 5), "kruskal", 7.5, 3, 500),
    "normal": Difficulty((13, 8), "kruskal", 6.0, 6, 1000),
    "hard": Difficulty((20, 12), "backtracker", 4.4, 10, 2000),
}


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    difficulty: str
    fog: bool
    player: SavedStep
    gems: list[Cell]
    gems_found: Count = 0
    ticks: Count = 0
    explored: bytes | msgspec.UnsetType = msgspec.UNSET
    """A bit for each cell that the lantern has lit."""
    taken: list[Cell] | msgspec.UnsetType = msgspec.UNSET
    """Where the gems that were found lay. The first saves have only their number."""


class Cave:
    chart = target = None

    def __init__(self, save: Save) -> None:
        self.maze, self.gems, self.gems_found = save.maze, list(save.gems), save.gems_found
        self.body = save.player.body(save.maze, _CELLS_A_SECOND, Gait(instant_turns=True))
        self.clock = GameClock(save.ticks)
        self.outcome: Outcome | None = None
        self._taken = list(save.taken or ())
        self._difficulty, self._fog = save.difficulty, save.fog
        self._pilot = CompassPilot(hurries=False)
        save.player.restore_keys(self._pilot)
        self._planner = RoutePlanner.through(save.maze)
        self._goals = frozenset(save.maze.goals)
        self._exits = save.maze.goals[:_MOST_DRAWN]
        reach = _EXPLORED_SHARE * DIFFICULTIES[save.difficulty].torch
        self._explored = Explored(save.maze, reach, save.explored or b"")

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        settings = setup.settings
        difficulty = DIFFICULTIES[settings.difficulty]
        maze = setup.solvable(setup.file_in_blocks() or _generate(difficulty, setup))
        dead_ends = [cell for cell in _before_the_exit(maze) if len(maze.ways(cell)) == 1]
        gems = setup.stream("gems").sample(dead_ends, min(len(dead_ends), difficulty.gems))
        stance = Stance(maze.start, EAST)
        player = SavedStep(stance, stance, 0)
        return cls(Save(maze, settings.difficulty, settings.fog, player, gems))

    @classmethod
    def resume(cls, save: Save, settings: Settings) -> Self:
        check_player(save.maze, save.player.after.cell)
        require(save.difficulty in DIFFICULTIES, "the difficulty is unknown")
        gems = [*save.gems, *(save.taken or ())]
        require(len(gems) <= DIFFICULTIES["hard"].gems, "there are too many gems")
        require(all(map(save.maze.contains, gems)), "a gem is outside the maze")
        return cls(save)

    def saved(self) -> Save:
        player, gems = SavedStep.of(self.body, self._pilot), list(self.gems)
        return Save(
            self.maze,
            self._difficulty,
            self._fog,
            player,
            gems,
            self.gems_found,
            self.clock.ticks,
            self._explored.packed() or msgspec.UNSET,
            list(self._taken) or msgspec.UNSET,
        )

    def tick(self, controls: Controls) -> Events:
        self.clock.tick(not self.outcome, pressed=controls.presses(*ARROWS))
        moved = self._pilot.drive(self.body, controls, self._choose_move)
        if self._dark:
            self._explored.shine_from(self.body.stance.cell)
        return self.clock.events + moved

    def autopilot(self) -> Controls:
        way = self._planner.way_from(self.body.stance.cell)
        return Controls(frozenset(key for key in COMPASS if COMPASS[key] == way))

    def scene(self, fraction: float) -> Scene:
        pose, torch = self.body.pose(fraction), DIFFICULTIES[self._difficulty].torch
        return Scene(
            self.maze,
            pose,
            self._camera(pose),
            height=_WALL_HEIGHT,
            phase=self.clock.phase(fraction),
            age=self.clock.seconds(fraction),
            sprites=[Sprite("smiley", (pose.x, _WALL_HEIGHT + 0.02, pose.y), 0.8)],
            solids=tuple(self._solids()),
            torch=torch if self._dark else None,
            explored=self._explored.cells if self._dark else None,
        )

    def readouts(self) -> Mapping[str, str]:
        gems = f"{self.gems_found}/{self.gems_found + len(self.gems)}"
        score = sum(self._points(self.gems_found, self.clock.ticks).values())
        return {"Time": time_text(self.clock.ticks), "Gems": gems, "Score": str(score)}

    def result(self) -> Result:
        points = self._points(self.gems_found, self.clock.ticks)
        score = sum(points.values())
        figures = {label: str(value) for label, value in (points | {"Score": score}).items()}
        gems = f"{self.gems_found} of {self.gems_found + len(self.gems)}"
        remark = f"Out in {time_text(self.clock.ticks)}, with {gems} gems."
        return Result("DAYLIGHT!", remark, figures, score, *self._best)

    @cached_property
    def _best(self) -> tuple[int, list[Cell]]:
        """The most points that can be had in this cave, and the route that earns them."""
        gems, unplaced = sorted([*self.gems, *self._taken]), self.gems_found - len(self._taken)

        def score(found: int, steps: int) -> int:
            ticks = steps * CELL // self.body.pace + 1
            return sum(self._points(found + unplaced, ticks).values())

        route = richest_route(self.maze, gems, score)
        return score(len(set(gems).intersection(route)), len(route) - 1), route

    def _points(self, gems: int, ticks: int) -> dict[str, int]:
        """What getting out earns, with so many gems and in so much time."""
        # The time bonus lasts a second and a half for each step of the shortest way.
        spare_ticks = max(0, self._fewest_steps * TICKS_PER_SECOND * 3 // 2 - ticks)
        return {
            "Way out": DIFFICULTIES[self._difficulty].exit_points,
            "Gems": GEM_POINTS * gems,
            "Time bonus": POINTS_A_SECOND * spare_ticks // TICKS_PER_SECOND,
        }

    @cached_property
    def _fewest_steps(self) -> int:
        return steps_to_goal(self.maze) or 0

    @property
    def _dark(self) -> bool:
        return self._fog and not self.outcome

    def _choose_move(self, stance: Stance) -> Move:
        if stance.cell in self.gems:
            self.gems.remove(stance.cell)
            self._taken.append(stance.cell)
            self.gems_found += 1
            self.clock.emit(Event.PICK_UP)
            self.clock.announce(f"A gem! {GEM_POINTS} points", _colour_at(*stance.cell))
        if stance.cell in self._goals and not stance.entering:
            if not self.outcome:
                self.outcome = "won"
                self.clock.emit(Event.WIN)
            return next_move(self.body, STAND)
        return next_move(self.body, self._pilot.intent(self.maze, stance))

    def _solids(self) -> Iterator[Solid]:
        for gem in self.gems:
            yield Solid("octahedron", above(gem, 0.3), 0.36, _colour_at(*gem), spin=1, tumble=2)
        for cell in self._exits:
            yield Solid("doughnut", above(cell, 0.1), 0.48, _GOLD)
            yield Solid("icosahedron", above(cell, 0.1), 0.24, _DAYLIGHT, spin=2)

    def _camera(self, pose: Pose) -> Camera:
        """A view from above: close in the dark, and of as much cave as will fit in the light."""
        if self._dark:
            return Camera.orbit((pose.x, 0.0, pose.y), 0, 90, _DARK_HALF_VIEW / VIEW_SLOPE)
        half_view = min(max(self.maze.height, 0.8 * self.maze.width) / 2 + 1.5, _MOST_HALF_VIEW)

        def aim(at: float, side: int) -> float:
            return side / 2 + (at - side / 2) * max(0.0, 1 - (half_view - 1.5) / (side / 2))

        target = aim(pose.x, self.maze.width), 0.0, aim(pose.y, self.maze.height)
        return Camera.orbit(target, 0, 90, half_view / VIEW_SLOPE)


def _generate(difficulty: Difficulty, setup: Setup) -> Maze:
    width, height = difficulty.size
    cells = GENERATORS[difficulty.generator](width, height, setup.stream("maze"))
    return to_blocks(Maze(width, height, cells, (0, height - 1), ((width - 1, 0),)))


def _before_the_exit(maze: Maze) -> Iterable[Cell]:
    """The cells that can be reached without ending the game, except the start."""
    sealed = bytearray(maze.cells)
    for goal in maze.goals:
        sealed[maze.index_of(goal)] = SOLID
    cells = map(maze.cell_at, reachable(replace(maze, cells=bytes(sealed)), maze.start))
    ends = {maze.start, *maze.goals}
    return (cell for cell in cells if cell not in ends)


def _colour_at(x: int, y: int) -> tuple[float, float, float]:
    return _GEM_COLOURS[(x + y) % len(_GEM_COLOURS)]


def _score_key(setup: Setup) -> str:
    return setup.score_key(setup.settings.difficulty, {"no fog": not setup.settings.fog})


RULES = Rules(
    name="cave",
    tagline="Gems in the dark, and only a lantern to find them.",
    goal="Lead the smiley to the golden ring in the north-east corner. Gems in the dead ends "
    f"are worth {GEM_POINTS} points each, but every second costs you {POINTS_A_SECOND}.",
    keys={"Up, Down or W, S": "Go north, south", "Left, Right or A, D": "Go west, east"},
    options=("difficulty", "fog"),
    icon="""
        ................
        ....########....
        ...#wwrwwrrr#...
        ..#wwrrwrrrrr#..
        .#wwrrwrrrrrrr#.
        #wrrrwrrrrrrrrr#
        ################
        #wrrwrrrrrrrrrr#
        .#wrrwrrrrrrrr#.
        ..#wrwrrrrrrr#..
        ...#wrwrrrrr#...
        ....#wwrrrr#....
        .....#wrrr#.....
        ......#rr#......
        .......##.......
        ................
    """,
    measure="points",
    begin=Cave.begin,
    coded_options=("difficulty", "fog"),
    ladder=(
        {"seed": 119, "difficulty": "easy", "fog": False},
        {"seed": 200, "difficulty": "easy"},
        {"seed": 306, "difficulty": "easy"},
        {"seed": 405, "difficulty": "normal"},
        {"seed": 505, "difficulty": "normal"},
        {"seed": 605, "difficulty": "normal"},
        {"seed": 713, "difficulty": "hard"},
        {"seed": 816, "difficulty": "hard"},
        {"seed": 902, "difficulty": "hard"},
        {"seed": 1010, "difficulty": "hard"},
    ),
    score_key=_score_key,
    save=Save,
    resume=Cave.resume,
    look={"wall_texture": "rock", "floor_texture": "dirt"},
)
