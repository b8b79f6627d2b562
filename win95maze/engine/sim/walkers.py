"""Walkers: strategies for choosing the next cell."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

import msgspec

from win95maze.engine.maze.grid import Cell, Direction, Maze
from win95maze.engine.maze.solve import shortest_route

T = TypeVar("T")
STROLL_PACE = 0.5
"""A stroll's speed along a corridor, as a share of the other walkers'."""
_FIRST_CELL = 16
_LEAST_WANDER = 600


class Dice(msgspec.Struct):
    """A random number generator in one integer: small enough for each rat, and simple to save."""

    state: int

    def pick(self, options: Sequence[T]) -> T:
        # Knuth's 64-bit linear congruential generator; its high bits are the good ones.
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return options[self.state * len(options) >> 64]


class Explore(msgspec.Struct):
    """Takes a random untried way at each fork, and goes back when there is none. It always ends."""

    dice: Dice
    entered_by: bytearray = msgspec.field(default_factory=bytearray)
    """For each cell, the direction of the first step into it, or 0."""

    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        if not self.entered_by:
            self.entered_by = bytearray(len(maze.cells))
            self.entered_by[maze.index_of(cell)] = _FIRST_CELL
        beyond = {way: maze.index_of(way.step(cell)) for way in maze.ways(cell)}
        if untried := [way for way, index in beyond.items() if not self.entered_by[index]]:
            way = self.dice.pick(untried)
            self.entered_by[beyond[way]] = way
            return way
        entry = self.entered_by[maze.index_of(cell)]
        return None if entry == _FIRST_CELL else Direction(entry).back


class Wander(msgspec.Struct):
    """Goes onward at random with no memory, and turns back only at a dead end."""

    dice: Dice
    steps_left: int | None = None

    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        ways, back = maze.ways(cell), facing.back
        if not ways or self.steps_left == 0:
            return None
        if self.steps_left:
            self.steps_left -= 1
        return self.dice.pick([way for way in ways if way != back] or ways)


class FollowWall(msgspec.Struct):
    """Keeps one hand on the wall. If that only leads full circle, it explores instead."""

    left_hand: bool
    fallback: Explore
    first_step: tuple[Cell, Direction] | None = None
    circled: bool = False

    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        if not self.circled:
            near, far = facing.left, facing.right
            order = (near, facing, far) if self.left_hand else (far, facing, near)
            way = next((way for way in (*order, facing.back) if maze.is_open(cell, way)), None)
            if way and self.first_step != (cell, way):
                self.first_step = self.first_step or (cell, way)
                return way
            self.circled = True
        return self.fallback.choose(maze, cell, facing)


class FollowRoute(msgspec.Struct):
    """Takes a given list of steps."""

    last_step_first: list[Direction]

    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        return self.last_step_first.pop() if self.last_step_first else None


class Walker(Protocol):
    def choose(self, maze: Maze, cell: Cell, facing: Direction) -> Direction | None:
        """The way out of a cell, or None if there is nowhere left to go."""


def make_walker(name: str, maze: Maze, start: Cell, dice: Dice) -> Walker:
    """The walker that `--walker` names."""
    if name == "wander":
        return Wander(dice, steps_left=max(_LEAST_WANDER, 4 * len(maze.cells)))
    if name == "stroll":
        from win95maze.engine.sim.stroll import Stroll

        return Stroll(maze, lost=Explore(dice).choose)
    if name == "either":
        name = dice.pick(("left", "right"))
    if name in ("left", "right"):
        return FollowWall(name == "left", Explore(dice))
    if name in ("shortest", "tour") and (route := shortest_route(maze, start, maze.goals)):
        return FollowRoute(route[::-1])
    return Explore(dice)
