"""The enemy that roams the teapot's maze."""

import math
from typing import Annotated, Self

import msgspec

from win95maze.games.state import SavedStep, SavedWanderer
from win95maze.maze.grid import NORTH, Cell, Maze
from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.moves import Stance
from win95maze.sim.scene import Solid
from win95maze.sim.sliding import Point

_CELLS_A_SECOND = 1.3
_REACH = 0.42
_STUN_TICKS = 3 * TICKS_PER_SECOND
_VIOLET, _GREY = (0.75, 0.3, 1.0), (0.5, 0.5, 0.5)


class SavedEnemy(SavedWanderer, frozen=True):
    stunned: Annotated[int, msgspec.Meta(ge=0, le=_STUN_TICKS)]


class Enemy:
    """It wanders. After a catch it lies stunned, so that one meeting costs one point."""

    def __init__(self, maze: Maze, save: SavedEnemy) -> None:
        self.stepper, self._pilot = save.restored(maze, _CELLS_A_SECOND)
        self.stunned = save.stunned
        self._maze = maze

    @classmethod
    def at(cls, maze: Maze, cell: Cell, seed: int) -> Self:
        stance = Stance(cell, NORTH)
        return cls(maze, SavedEnemy(SavedStep(stance, stance, 0), seed, None, 0))

    def saved(self) -> SavedEnemy:
        return SavedEnemy.of(self.stepper, self._pilot, self.stunned)

    def catches(self, player: Point) -> bool:
        """Move for one tick, and say whether that ends in a catch."""
        if self.stunned:
            self.stunned -= 1
            return False
        self.stepper.tick(lambda at: self._pilot.next_move(self._maze, at) or self.stepper.wait())
        pose = self.stepper.pose(1)
        if math.dist((pose.x, pose.y), player) < _REACH:
            self.stunned = _STUN_TICKS
        return bool(self.stunned)

    def solid(self, fraction: float, growth: float) -> Solid:
        pose = self.stepper.pose(1 if self.stunned else fraction)
        colour, spin = (_GREY, 0) if self.stunned else (_VIOLET, 4)
        return Solid("enemy", (pose.x, 0.3, pose.y), 0.3 * growth, colour, spin=spin, tumble=spin)
