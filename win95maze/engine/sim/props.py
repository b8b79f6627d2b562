"""Props: the rats, solids, signs and pictures in a maze. Only those near the camera are awake."""

import math
from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar

import msgspec

from win95maze.engine.maze.grid import DIRECTIONS, Cell, Maze
from win95maze.engine.sim.moves import Stance
from win95maze.engine.sim.pilots import Autopilot
from win95maze.engine.sim.scene import Pose, Solid, Sprite, WallFace
from win95maze.engine.sim.state_machine import STAND, Body, Gait, next_move
from win95maze.engine.sim.walkers import Dice, Wander

T = TypeVar("T")

_BUCKET_SIDE = 8
_BUCKETS_AROUND = 2
_BUCKETS_A_ROW = 1024
_RAT_WIDTH, _RAT_HEIGHT = 0.5, 0.25
# Never quite the camera's pace, or one could run just ahead of it for ever.
_PACES = (0.6, 0.7, 0.8, 1.15)
# A rat that runs straight along the line of sight must still settle on one side to face.
_FACING_BIAS = 20


def bucket_of(cell: Cell) -> int:
    return cell[1] // _BUCKET_SIDE * _BUCKETS_A_ROW + cell[0] // _BUCKET_SIDE


class SpatialGrid(msgspec.Struct, Generic[T]):
    """Things kept in square buckets of cells, so that finding those nearby is quick in any maze."""

    buckets: dict[int, list[T]] = {}

    def __iter__(self) -> Iterator[T]:
        return (thing for things in self.buckets.values() for thing in things)

    def add(self, cell: Cell, thing: T) -> None:
        self.buckets.setdefault(bucket_of(cell), []).append(thing)

    def take_near(self, cell: Cell) -> list[T]:
        """Remove and return all within 16 cells, and some a little beyond."""
        return [thing for bucket in _around(cell) for thing in self.buckets.pop(bucket, ())]

    def near(self, cell: Cell) -> list[T]:
        return [thing for bucket in _around(cell) for thing in self.buckets.get(bucket, ())]

    def remove(self, cell: Cell, thing: T) -> None:
        self.buckets[bucket_of(cell)].remove(thing)


def _around(cell: Cell) -> Iterable[int]:
    offsets = range(-_BUCKETS_AROUND, _BUCKETS_AROUND + 1)
    return (bucket_of(cell) + dy * _BUCKETS_A_ROW + dx for dy in offsets for dx in offsets)


class Rat(msgspec.Struct):
    """A harmless rat that wanders the maze."""

    body: Body
    pilot: Autopilot

    @classmethod
    def at(cls, cell: Cell, cells_a_second: float, dice: Dice) -> Self:
        stance = Stance(cell, dice.pick(DIRECTIONS))
        body = Body.standing(stance, cells_a_second * dice.pick(_PACES), Gait())
        return cls(body, Autopilot(Wander(dice)))

    def tick(self, maze: Maze) -> None:
        body, pilot = self.body, self.pilot
        body.tick(lambda stance: next_move(body, pilot.intent(maze, stance) or STAND))


def rat_sprite(rat: Pose, view_heading: float) -> Sprite:
    runs_left = math.sin(math.radians(rat.heading - view_heading + _FACING_BIAS)) < 0
    return Sprite("rat", (rat.x, _RAT_HEIGHT / 2, rat.y), _RAT_WIDTH, mirrored=runs_left)


def cell_of(prop: Sprite | Solid) -> Cell:
    return int(prop.position[0]), int(prop.position[2])


class Nearby(msgspec.Struct):
    """The props that are awake: those round the camera's bucket."""

    bucket: int = -1
    rats: list[Rat] = []
    solids: tuple[Solid, ...] = ()
    signs: tuple[Sprite, ...] = ()


class Props(msgspec.Struct):
    """All the props of one maze."""

    sleeping_rats: SpatialGrid[Rat]
    solids: SpatialGrid[Solid]
    signs: SpatialGrid[Sprite]
    pictures: dict[WallFace, str]
    nearby: Nearby = msgspec.field(default_factory=Nearby)

    def tick(self, maze: Maze, camera: Cell) -> None:
        self.wake_near(camera)
        for rat in self.nearby.rats:
            rat.tick(maze)

    def wake_near(self, camera: Cell) -> None:
        """Wake the props round the camera, and put the rats that it has left behind to sleep."""
        if self.nearby.bucket == bucket_of(camera):
            return
        for rat in self.nearby.rats:
            self.sleeping_rats.add(rat.body.stance.cell, rat)
        self.nearby = Nearby(
            bucket_of(camera),
            self.sleeping_rats.take_near(camera),
            tuple(self.solids.near(camera)),
            tuple(self.signs.near(camera)),
        )

    def has_solid(self, cell: Cell) -> bool:
        return any(cell_of(solid) == cell for solid in self.nearby.solids)

    def take_solid(self, cell: Cell) -> Solid | None:
        """Remove and return the solid in a cell, if there is one."""
        taken = next((solid for solid in self.nearby.solids if cell_of(solid) == cell), None)
        if taken:
            self.solids.remove(cell, taken)
            self.nearby.solids = tuple(solid for solid in self.nearby.solids if solid is not taken)
        return taken
