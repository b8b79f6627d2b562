"""Explorer: a step at a time, with a map, and every step counts."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Self

import msgspec

from win95maze.games.clock import Clock, time_text
from win95maze.games.game import Chart, Result
from win95maze.games.hazards import TRAP_MOVES, Level
from win95maze.games.rules import Rules
from win95maze.games.setup import Setup
from win95maze.games.state import Count, SavedStep, check_maze, require
from win95maze.maze.formats.found import DEATH, HAZARDS, TELEPORTER, TRAP
from win95maze.maze.grid import SOLID, SOUTH, Cell, Maze
from win95maze.settings.schema import Settings
from win95maze.sim.controls import Controls
from win95maze.sim.districts import Districts
from win95maze.sim.guide import Guide, keys_towards
from win95maze.sim.mode import Outcome
from win95maze.sim.moves import Move, Stance, Stepper, Waiting, Walking
from win95maze.sim.pilots import Driver
from win95maze.sim.scene import EYE_HEIGHT, Camera, Pose, Scene, Solid, Sprite, above, ahead
from win95maze.sim.sliding import centre_of

_CELLS_A_SECOND = 4
_TORCH = 5.5
_STAND_BACK = 0.38
"""From the middle of its cell, the eye could not see the edges of a wall in front."""
_TELEPORT_TICKS = 24
"""Long enough to let go of the key before walking on into who knows what."""
_YELLOW, _BLUE, _RED = (1.0, 0.85, 0.1), (0.2, 0.45, 1.0), (0.95, 0.1, 0.1)


class Ratings(msgspec.Struct, frozen=True):
    impossible: int
    great: int
    death: int

    @classmethod
    def scaled_to(cls, fewest_moves: int) -> Self:
        """110, 130 and 210 on the bundled level. In a tiny maze, each rating keeps one move."""
        great = max(fewest_moves + 1, round(fewest_moves * 130 / 110))
        return cls(fewest_moves, great, max(great + 2, round(fewest_moves * 210 / 110)))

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
    def __init__(self, level: Level) -> None:
        if level.fewest_moves is None:
            raise ValueError("no route leads from the start to the exit alive; open one")
        self.level = level
        self.ratings = Ratings.scaled_to(level.fewest_moves)
        self.chart = _chart_of(level)
        self.clock = Clock()
        self.moves = 0
        self.outcome: Outcome | None = None
        self.stepper = Stepper.standing(self._facing_out(level.maze.start), _CELLS_A_SECOND)
        self._cause_of_death = ""
        self._driver = Driver(eased=True)
        self._guide = Guide(level.route_from)
        self._solids: Districts[Solid] = Districts()
        self._exits: Districts[Sprite] = Districts()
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
        check_maze(save.maze)
        hazards = dict(save.hazards)
        require(set(hazards.values()) <= set(HAZARDS), "a hazard is of no known kind")
        require(all(map(save.maze.contains, hazards)), "a hazard is outside the maze")
        game = cls(Level(save.maze, hazards))
        game.stepper = save.player.stepper(save.maze, _CELLS_A_SECOND, eased=True)
        game.moves, game.clock.ticks = save.moves, save.ticks
        game._driver.buffered = save.player.buffered
        return game

    def saved(self) -> Save:
        hazards = list(self.level.hazards.items())
        player = SavedStep.of(self.stepper, self._driver)
        return Save(self.level.maze, hazards, player, self.moves, self.clock.ticks)

    def tick(self, controls: Controls) -> None:
        self.clock.tick(not self.outcome)
        self._driver.take(controls)
        self.stepper.tick(self._next_move)

    def autopilot(self) -> Controls:
        stance, maze = self.stepper.stance, self.level.maze
        # With no way out, it walks on to its end like anyone else.
        way = self._guide.way_from(stance.cell) or next(iter(maze.ways(stance.cell)), None)
        return keys_towards(way, stance)

    def scene(self, fraction: float) -> Scene:
        pose, cell = self.stepper.pose(fraction), self.stepper.stance.cell
        east, south = ahead(pose.heading)
        eye = Pose(pose.x - east * _STAND_BACK, pose.y - south * _STAND_BACK, pose.heading)
        return Scene(
            self.level.maze,
            pose,
            Camera.first_person(eye),
            phase=self.clock.phase(fraction),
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
            return Result("YOU DIED", self._cause_of_death, figures, self.moves)
        over = self.moves - par
        remark = f"You got out, {over} over par." if over > 0 else "There is no shorter way out."
        return Result(self.ratings.of(self.moves), remark, figures, self.moves)

    def _next_move(self, stance: Stance) -> Move:
        if isinstance(self.stepper.move, Walking) and not stance.entering:
            self._arrive(stance.cell)
            if not self.outcome and (partner := self.level.partners.get(stance.cell)):
                self.clock.announce("Teleported", _BLUE)
                self._driver.buffered = None
                return Waiting(self._facing_out(partner), self.stepper.pace * _TELEPORT_TICKS)
        if not self.outcome and not self.level.maze.ways(stance.cell):
            self._die("The teleporter left you walled in.")
        move = None if self.outcome else self._driver.next_move(self.level.maze, stance)
        return move or self.stepper.wait()

    def _arrive(self, cell: Cell) -> None:
        self.moves += self.level.cost_of(cell)
        hazard = self.level.hazards.get(cell)
        if hazard == DEATH:
            self._die("You stepped on a death tile.")
        elif self.moves >= self.ratings.death:
            self._die("You ran out of moves.")
        elif cell in self.level.maze.goals:
            self.outcome = "won"
        elif hazard == TRAP:
            self.clock.announce(f"A trap! {TRAP_MOVES} moves lost", _YELLOW)

    def _die(self, cause: str) -> None:
        self.outcome, self._cause_of_death = "lost", cause

    def _facing_out(self, cell: Cell) -> Stance:
        return Stance(cell, next(iter(self.level.maze.ways(cell)), SOUTH))


def _chart_of(level: Level) -> Chart:
    blocks = bytes(ord("#" if walls == SOLID else " ") for walls in range(256))
    rows = [bytearray(row.translate(blocks)) for row in level.maze.rows()]
    for (x, y), mark in {**level.hazards, **dict.fromkeys(level.maze.goals, "E")}.items():
        rows[y][x] = ord(mark)
    pairs = zip(level.pairs, itertools.cycle("123456789"))
    return Chart(list(map(bytes, rows)), {cell: number for pair, number in pairs for cell in pair})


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


def _level(setup: Setup) -> str:
    return setup.level("bundled level" if setup.settings.level == "bundled" else "")


RULES = Rules(
    name="explorer",
    tagline="Read the map, mind the traps, and count your steps.",
    goal=f"Reach the exit in the fewest moves. Yellow traps cost {TRAP_MOVES} more, blue "
    "teleporters lead to their partners, and red tiles kill. So does taking too many moves.",
    keys={"Up, Down or W, S": "Step forward, back", "Left, Right or A, D": "Turn, for free"},
    options=("level", "maze"),
    measure="moves",
    begin=Explorer.begin,
    level=_level,
    save=Save,
    resume=Explorer.resume,
    look={
        "wall_texture": "outlined",
        "floor_texture": "plain-floor",
        "ceiling_texture": "plain-floor",
    },
    sides=(2, 200),
)
