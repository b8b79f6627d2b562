"""Explorer: a step at a time, with a map, and every step counts."""

import heapq
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import require
from win95maze.engine.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks
from win95maze.engine.maze.generate import backtracker
from win95maze.engine.maze.grid import SOLID, SOUTH, Cell, Direction, Maze
from win95maze.engine.maze.solve import Route, route_from
from win95maze.engine.sim.controls import ARROWS, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.mode import Outcome
from win95maze.engine.sim.moves import Move, Stance, Waiting, Walking
from win95maze.engine.sim.pilots import KeyboardPilot
from win95maze.engine.sim.planner import RoutePlanner, keys_towards
from win95maze.engine.sim.props import SpatialGrid
from win95maze.engine.sim.scene import EYE_HEIGHT, Camera, Pose, Scene, Solid, Sprite, above, ahead
from win95maze.engine.sim.sliding import centre_of
from win95maze.engine.sim.state_machine import STAND, Body, Gait, next_move
from win95maze.media.mazefiles import find_maze
from win95maze.media.mazefiles.ends import FAR_APART, MARKED
from win95maze.media.mazefiles.found import DEATH, HAZARDS, TELEPORTER, TRAP, Found
from win95maze.modes.games.game import Chart, GameClock, Result, Rules, time_text
from win95maze.modes.games.medals import Medal
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.state import Count, SavedStep
from win95maze.settings.schema import Settings

TRAP_MOVES = 20

_BUNDLED = Path(__file__).with_name("explorer.txt")
_CELLS_A_LOOP, _CELLS_A_TRAP, _CELLS_A_DEATH, _CELLS_A_PAIR = 12, 18, 24, 72
_MOST_PAIRS, _TRIES = 9, 10
_CELLS_A_SECOND = 4
_GAIT = Gait(eased=True)
_TORCH = 5.5
_STAND_BACK = 0.38
"""How far the eye is behind the middle of its cell, so that it sees the edges of a wall ahead."""
_TELEPORT_TICKS = 24
"""A pause after a teleport, long enough to let go of the key."""
_YELLOW, _BLUE, _RED = (1.0, 0.85, 0.1), (0.2, 0.45, 1.0), (0.95, 0.1, 0.1)
_LEGEND = {"Trap": TRAP, "Teleporter": TELEPORTER, "Death": DEATH, "Exit": "E"}
_CHART_COLOURS = {
    "#": (96, 96, 96),
    " ": (216, 216, 216),
    TRAP: (255, 216, 0),
    TELEPORTER: (32, 88, 255),
    DEATH: (224, 0, 0),
    "E": (0, 176, 0),
}


class Level:
    """A maze of blocks with traps, death tiles, and teleporters that pair off in reading order."""

    def __init__(self, maze: Maze, hazards: Mapping[Cell, str]) -> None:
        self.maze, self.hazards = maze, hazards
        pads = [cell for cell, hazard in hazards.items() if hazard == TELEPORTER]
        pads.sort(key=maze.index_of)
        if len(pads) % 2:
            raise ValueError("a teleporter has no partner; add a T or take one away")
        self.pairs = list(zip(pads[::2], pads[1::2], strict=True))
        self.partners = dict(self.pairs) | {second: first for first, second in self.pairs}

    @classmethod
    def read(cls, maze: Maze, found: Found) -> Self:
        hazards = {cell: mark for mark, cells in found.markers.items() for cell in cells}
        exits = maze.goals
        if found.format == "blocks" and found.goals_from != MARKED:
            # The reader counts a wide gap once, and makes up a goal for a maze that has none.
            last_row = ((x, maze.height - 1) for x, _ in cells_in(~solid_blocks(maze)[-1:]))
            exits = tuple(cell for cell in last_row if cell != maze.start) or exits
        exits = tuple(cell for cell in exits if cell not in hazards)
        if not exits or (found.format == "blocks" and found.goals_from == FAR_APART):
            raise ValueError("it has no exit; put a space in the last row")
        return cls(replace(maze, goals=exits), hazards)

    @classmethod
    def bundled(cls) -> Self:
        found = find_maze(_BUNDLED, "blocks")
        return cls.read(found.maze, found)

    @classmethod
    def generate(cls, size: tuple[int, int], random: Random) -> Self:
        """A random level that can be won: no death tile goes on the shortest way through."""
        maze, area = _with_loops(size, random), size[0] * size[1]
        safe = route_from(maze, maze.start)
        floor = [cell for cell in cells_in(~solid_blocks(maze)) if cell not in maze.goals]
        floor = [cell for cell in floor if max(cell) > 3]
        random.shuffle(floor)
        dead_ends = [cell for cell in floor if len(maze.ways(cell)) == 1]
        pairs = min(len(dead_ends) // 2, max(1, area // _CELLS_A_PAIR), _MOST_PAIRS)
        corridors = [cell for cell in floor if len(maze.ways(cell)) == 2]
        deaths = [cell for cell in corridors if cell not in safe][: area // _CELLS_A_DEATH + 1]
        hazards = dict.fromkeys(corridors[-(area // _CELLS_A_TRAP + 1) :], TRAP)
        hazards |= dict.fromkeys(deaths, DEATH)
        for _ in range(_TRIES):
            random.shuffle(dead_ends)
            level = cls(maze, hazards | dict.fromkeys(dead_ends[: 2 * pairs], TELEPORTER))
            if 2 * (level.fewest_moves or 0) > len(safe):  # A teleporter must not make it too easy.
                return level
        return cls(maze, hazards)

    def cost_of(self, cell: Cell) -> int:
        return 1 + TRAP_MOVES * (self.hazards.get(cell) == TRAP)

    @cached_property
    def fewest_moves(self) -> int | None:
        solution = self._solve(self.maze.start)
        return solution and solution[0]

    def route_from(self, cell: Cell) -> Route:
        solution = self._solve(cell)
        return solution[1] if solution else {}

    def _solve(self, start: Cell) -> tuple[int, Route] | None:
        """Dijkstra's search, over the cells where one can be standing after a step."""
        goals = set(self.maze.goals)
        came: dict[Cell, tuple[Cell, Direction] | None] = {start: None}
        frontier = [(0, start)]
        while frontier:
            moves, cell = heapq.heappop(frontier)
            if cell in goals:
                route = {}
                while step := came[cell]:
                    cell, route[step[0]] = step
                return moves, route
            for way in self.maze.ways(cell):
                entered = way.step(cell)
                landed = self.partners.get(entered, entered)
                # A cell costs the same from every side, so the first way into it is the cheapest.
                if landed not in came and self.hazards.get(entered) != DEATH:
                    came[landed] = cell, way
                    heapq.heappush(frontier, (moves + self.cost_of(entered), landed))
        return None


def _with_loops(size: tuple[int, int], random: Random) -> Maze:
    """A maze with loops, which make a trap a choice. Its exit is a gap in the last row."""
    width, height = size
    solid = solid_blocks(to_blocks(Maze(*size, backtracker(width, height, random), (0, 0), ())))
    partitions = [(x + 1, y + 1) for x, y in cells_in(solid[1:-1, 1:-1]) if (x + y) % 2]
    for x, y in random.sample(partitions, width * height // _CELLS_A_LOOP):
        solid[y, x] = False
    solid[-1, -2] = False
    return from_blocks(solid, (1, 1), [(2 * width - 1, 2 * height)])


class Ratings(msgspec.Struct, frozen=True):
    """The numbers of moves that earn each rating, and at which the player dies."""

    impossible: int
    great: int
    death: int

    @classmethod
    def scaled_to(cls, fewest_moves: int) -> Self:
        """The ratings for a level's par. They are 110, 130 and 210 on the bundled level."""
        great = max(fewest_moves + 1, round(fewest_moves * 130 / 110))
        return cls(fewest_moves, great, max(great + 2, round(fewest_moves * 210 / 110)))

    @property
    def medals(self) -> dict[Medal, int]:
        """Each rating has its medal."""
        return {"gold": self.impossible, "silver": self.great, "bronze": self.death - 1}

    def of(self, moves: int) -> str:
        if moves <= self.impossible:
            return "IMPOSSIBLE"
        return "GREAT JOB" if moves <= self.great else "BETTER LUCK NEXT TIME"


class Save(msgspec.Struct, frozen=True):
    maze: Maze
    hazards: list[tuple[Cell, str]]
    player: SavedStep
    moves: Count
    ticks: Count


class Explorer:
    target = None

    def __init__(self, level: Level) -> None:
        if level.fewest_moves is None:
            raise ValueError("no route leads from the start to the exit alive; open one")
        self.level = level
        self.ratings = Ratings.scaled_to(level.fewest_moves)
        self.chart = _chart_of(level)
        self.clock = GameClock()
        self.moves = 0
        self.outcome: Outcome | None = None
        self.body = Body.standing(self._facing_out(level.maze.start), _CELLS_A_SECOND, _GAIT)
        self._cause_of_death = ""
        self._pilot = KeyboardPilot()
        self._planner = RoutePlanner(level.route_from)
        self._solids: SpatialGrid[Solid] = SpatialGrid()
        self._exits: SpatialGrid[Sprite] = SpatialGrid()
        for cell, hazard in level.hazards.items():
            for solid in _solids_of(cell, hazard):
                self._solids.add(cell, solid)
        for goal in level.maze.goals:
            self._exits.add(goal, Sprite("smiley", above(goal, EYE_HEIGHT), 0.36))

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        if setup.file and (maze := setup.file_in_blocks()):
            try:
                return cls(Level.read(maze, setup.file))
            except ValueError as error:
                raise setup.unplayable(str(error)) from None
        if setup.settings.level == "bundled":
            return cls(Level.bundled())
        return cls(Level.generate(setup.settings.size, setup.stream("maze")))

    @classmethod
    def resume(cls, save: Save, settings: Settings) -> Self:
        hazards = dict(save.hazards)
        require(set(hazards.values()) <= set(HAZARDS), "a hazard is of an unknown kind")
        require(all(map(save.maze.contains, hazards)), "a hazard is outside the maze")
        game = cls(Level(save.maze, hazards))
        game.body = save.player.body(save.maze, _CELLS_A_SECOND, _GAIT)
        game.moves, game.clock.ticks = save.moves, save.ticks
        save.player.restore_keys(game._pilot)
        return game

    def saved(self) -> Save:
        hazards = list(self.level.hazards.items())
        player = SavedStep.of(self.body, self._pilot)
        return Save(self.level.maze, hazards, player, self.moves, self.clock.ticks)

    def tick(self, controls: Controls) -> Events:
        self.clock.tick(not self.outcome, pressed=controls.presses(*ARROWS))
        moved = self._pilot.drive(self.body, controls, self._choose_move)
        return self.clock.events + moved

    def autopilot(self) -> Controls:
        stance, maze = self.body.stance, self.level.maze
        # With no way out, it walks on until it runs out of moves.
        way = self._planner.way_from(stance.cell) or next(iter(maze.ways(stance.cell)), None)
        return keys_towards(way, stance)

    def scene(self, fraction: float) -> Scene:
        pose, cell = self.body.pose(fraction), self.body.stance.cell
        east, south = ahead(pose.heading)
        eye = Pose(pose.x - east * _STAND_BACK, pose.y - south * _STAND_BACK, pose.heading)
        return Scene(
            self.level.maze,
            pose,
            Camera.first_person(eye),
            phase=self.clock.phase(fraction),
            age=self.clock.seconds(fraction),
            sprites=self._exits.near(cell),
            solids=self._solids.near(cell),
            torch=_TORCH,
        )

    def readouts(self) -> Mapping[str, str]:
        return {
            "Moves": str(self.moves),
            "Par": str(self.ratings.impossible),
            "Death at": str(self.ratings.death),
        }

    def result(self) -> Result:
        par = self.ratings.impossible
        figures = {"Moves": str(self.moves), "Par": str(par), "Time": time_text(self.clock.ticks)}
        if self.outcome == "lost":
            return Result("YOU DIED", self._cause_of_death, figures, self.moves, par)
        over = self.moves - par
        praise = "And yet you did it! A perfect run: no way out is shorter."
        remark = f"You got out, {over} over par." if over > 0 else praise
        rating, medals = self.ratings.of(self.moves), self.ratings.medals
        return Result(rating, remark, figures, self.moves, par, medals=medals)

    def _choose_move(self, stance: Stance) -> Move:
        if isinstance(self.body.move, Walking) and not stance.entering:
            self._arrive(stance.cell)
            if not self.outcome and (partner := self.level.partners.get(stance.cell)):
                self.clock.emit(Event.TELEPORT)
                self.clock.announce("Teleported", _BLUE)
                self._pilot.taps.clear()  # They were meant for somewhere else.
                return Waiting(self._facing_out(partner), self.body.pace * _TELEPORT_TICKS)
        if not self.outcome and not self.level.maze.ways(stance.cell):
            self._die("The teleporter left you walled in.")
        intent = STAND if self.outcome else self._pilot.intent(self.level.maze, stance)
        return next_move(self.body, intent)

    def _arrive(self, cell: Cell) -> None:
        self.moves += self.level.cost_of(cell)
        hazard = self.level.hazards.get(cell)
        if hazard == DEATH:
            self._die("You stepped on a death tile.")
        elif self.moves >= self.ratings.death:
            self._die("You ran out of moves.")
        elif cell in self.level.maze.goals:
            self.outcome = "won"
            self.clock.emit(Event.WIN)
        elif hazard == TRAP:
            self.clock.emit(Event.TRAP)
            self.clock.announce(f"A trap! {TRAP_MOVES} moves lost", _YELLOW)

    def _die(self, cause: str) -> None:
        self.outcome, self._cause_of_death = "lost", cause
        self.clock.emit(Event.LOSS)

    def _facing_out(self, cell: Cell) -> Stance:
        return Stance(cell, next(iter(self.level.maze.ways(cell)), SOUTH))


def _chart_of(level: Level) -> Chart:
    blocks = bytes(ord("#" if walls == SOLID else " ") for walls in range(256))
    rows = [bytearray(row.translate(blocks)) for row in level.maze.rows()]
    for (x, y), mark in {**level.hazards, **dict.fromkeys(level.maze.goals, "E")}.items():
        rows[y][x] = ord(mark)
    labels = {cell: str(number) for number, pair in enumerate(level.pairs, 1) for cell in pair}
    return Chart(list(map(bytes, rows)), _CHART_COLOURS, _LEGEND, labels)


def _solids_of(cell: Cell, hazard: str) -> Iterator[Solid]:
    x, y = centre_of(cell)
    if hazard == TRAP:
        for dx, dy in ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)):
            yield Solid("octahedron", (x + dx / 4, 0.1, y + dy / 4), 0.1, _YELLOW, spin=1)
    elif hazard == TELEPORTER:
        # Low, or it would fill the view of a player who has just arrived on it.
        yield Solid("doughnut", (x, 0.0, y), 0.34, _BLUE)
        yield Solid("octahedron", (x, 0.12, y), 0.1, _BLUE, spin=4)
    else:
        yield Solid("enemy", (x, 0.22, y), 0.24, _RED, spin=1, tumble=2)


def _score_key(setup: Setup) -> str:
    return setup.score_key("bundled level" if setup.settings.level == "bundled" else "")


RULES = Rules(
    name="explorer",
    tagline="Read the map, mind the traps, and count your steps.",
    goal=f"Reach the exit in the fewest moves. Yellow traps cost {TRAP_MOVES} more, blue "
    "teleporters lead to their partners, and red tiles kill. So does taking too many moves.",
    keys={"Up, Down or W, S": "Step forward, back", "Left, Right or A, D": "Turn, for free"},
    options=("level", "maze"),
    icon="""
        ################
        #wwwwwwwwwsswww#
        #wwwwwwwwwsswww#
        #wwssssswwsswww#
        #wwssssswwsswww#
        #wwssrrwwwwwwyy#
        #wwssrrwwwwwwyy#
        #wwssssssssssww#
        #wwssssssssssww#
        #wwww#wwwwsswww#
        #wwww###wwsswww#
        #wwww#####sswww#
        #wwww###wwsswww#
        #wwww#wwwwsswyy#
        #wwwwwwwwwsswyy#
        ################
    """,
    measure="moves",
    begin=Explorer.begin,
    coded_options=("size", "level"),
    ladder=(
        {"seed": 107, "size": (4, 4), "level": "generated"},
        {"seed": 208, "size": (5, 5), "level": "generated"},
        {"seed": 307, "size": (6, 6), "level": "generated"},
        {"seed": 406, "size": (7, 7), "level": "generated"},
        {"seed": 503, "size": (8, 8), "level": "generated"},
        {"seed": 604, "size": (10, 10), "level": "generated"},
        {"seed": 704, "size": (12, 12), "level": "generated"},
        {"seed": 805, "size": (15, 15), "level": "generated"},
        {"seed": 902, "size": (19, 19), "level": "generated"},
        {"seed": 1001, "size": (24, 24), "level": "generated"},
    ),
    score_key=_score_key,
    save=Save,
    resume=Explorer.resume,
    look={
        "wall_texture": "outlined",
        "floor_texture": "plain-floor",
        "ceiling_texture": "plain-floor",
    },
    sides=(2, 200),
    implied_by_size={"level": "generated"},
)
