"""Rats: harmless, and each on a walker of its own."""

import math
from typing import Self

import msgspec

from win95maze.maze.grid import DIRECTIONS, Cell, Maze
from win95maze.sim.dice import Dice
from win95maze.sim.moves import Stance, Stepper
from win95maze.sim.pilots import Autopilot
from win95maze.sim.scene import Pose, Sprite
from win95maze.sim.walkers import Wander

_WIDTH, _HEIGHT = 0.5, 0.25
# Never quite the camera's pace, or one could run just ahead of it for ever.
_PACES = (0.6, 0.7, 0.8, 1.15)
# A rat that runs straight along the line of sight must still settle on one side to face.
_FACING_BIAS = 20


class Rat(msgspec.Struct):
    stepper: Stepper
    pilot: Autopilot

    @classmethod
    def at(cls, cell: Cell, cells_a_second: float, dice: Dice) -> Self:
        stance = Stance(cell, dice.pick(DIRECTIONS))
        stepper = Stepper.standing(stance, cells_a_second * dice.pick(_PACES))
        return cls(stepper, Autopilot(Wander(dice)))

    def tick(self, maze: Maze) -> None:
        self.stepper.tick(lambda stance: self.pilot.next_move(maze, stance) or self.stepper.wait())


def rat_sprite(rat: Pose, view_heading: float) -> Sprite:
    runs_left = math.sin(math.radians(rat.heading - view_heading + _FACING_BIAS)) < 0
    return Sprite("rat", (rat.x, _HEIGHT / 2, rat.y), _WIDTH, 1.0, runs_left)
