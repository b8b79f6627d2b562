"""The states of the state machine: each kind of move, and where a body is in the course of it.

Between moves a body is in a Stance, which is all integers, so nothing drifts. A move joins two
stances and derives the pose in between. Its length is the distance that the body could walk in the
same time, which keeps the pace even from one move into the next.
"""

import math

import msgspec

from win95maze.engine.maze.grid import Cell, Direction
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.scene import Pose

CELL = 600_000
"""The length of a walk across one cell. It is a large integer, so that progress is exact."""
_QUARTER_CIRCLE = round(CELL * math.pi / 4)


def smoothly(done: float) -> float:
    """Smoothstep: from 0 to 1, starting and ending gently."""
    return done * done * (3 - 2 * done)


def ease(zero: float, one: float, value: float) -> float:
    """From 0 to 1, smoothly, as a value goes from `zero` to `one`. Either may be the greater."""
    return smoothly(min(max((value - zero) / (one - zero), 0.0), 1.0))


class Stance(msgspec.Struct, frozen=True):
    """Where a body is and which way it faces, between two moves."""

    cell: Cell
    facing: Direction
    upside_down: bool = False
    entering: Direction | None = None
    """If set, the body is on the cell's edge, coming in this way. If not, it is in the middle."""

    @property
    def position(self) -> tuple[float, float]:
        dx, dy = self.entering.offset if self.entering else (0, 0)
        return self.cell[0] + (1 - dx) / 2, self.cell[1] + (1 - dy) / 2

    @property
    def roll(self) -> float:
        return 180.0 * self.upside_down

    def centred(self) -> "Stance":
        return Stance(self.cell, self.facing, self.upside_down)

    def turned(self, facing: Direction) -> "Stance":
        return Stance(self.cell, facing, self.upside_down, self.entering)

    def leaving(self, way: Direction) -> "Stance":
        return Stance(way.step(self.cell), self.facing, self.upside_down, way)

    def rolled(self) -> "Stance":
        return Stance(self.cell, self.facing, not self.upside_down, self.entering)


class Walking(msgspec.Struct, frozen=True):
    """A move of half a cell in a straight line."""

    before: Stance
    after: Stance

    @property
    def length(self) -> int:
        return CELL // 2

    def pose(self, done: float) -> Pose:
        (x0, y0), (x1, y1) = self.before.position, self.after.position
        x, y = x0 + (x1 - x0) * done, y0 + (y1 - y0) * done
        return Pose(x, y, self.after.facing.heading, self.after.roll, "walking")


class Turning(msgspec.Struct, frozen=True):
    """A turn: on the spot, or along a quarter circle from one edge of a cell to the next."""

    before: Stance
    after: Stance
    eased: bool = False

    @property
    def angle(self) -> int:
        return (self.after.facing.heading - self.before.facing.heading + 90) % 360 - 90

    @property
    def is_arc(self) -> bool:
        return self.before.cell != self.after.cell

    @property
    def length(self) -> int:
        return _QUARTER_CIRCLE if self.is_arc else CELL * abs(self.angle) // 90

    def pose(self, done: float) -> Pose:
        x, y = self.before.position
        if self.is_arc:
            onward, across = math.sin(done * math.pi / 2), 1 - math.cos(done * math.pi / 2)
            (x0, y0), (x1, y1) = self.before.facing.offset, self.after.facing.offset
            x, y = x + (x0 * onward + x1 * across) / 2, y + (y0 * onward + y1 * across) / 2
        turned = smoothly(done) if self.eased else done
        heading = (self.before.facing.heading + self.angle * turned) % 360
        return Pose(x, y, heading, self.after.roll, "turning")


class Rolling(msgspec.Struct, frozen=True):
    """A roll of 180° about the view axis."""

    before: Stance
    after: Stance

    @property
    def length(self) -> int:
        return CELL

    def pose(self, done: float) -> Pose:
        roll = (self.before.roll + 180 * done) % 360
        return Pose(*self.after.position, self.after.facing.heading, roll, "rolling")


class Waiting(msgspec.Struct, frozen=True):
    """Standing still: until a key is pressed, or in front of a photo. A trace calls it walking."""

    after: Stance
    length: int

    def pose(self, done: float) -> Pose:
        return Pose(*self.after.position, self.after.facing.heading, self.after.roll, "walking")


class Rising(Waiting, frozen=True):
    """Standing still while the walls rise, as a round begins."""

    def pose(self, done: float) -> Pose:
        return Pose(*self.after.position, self.after.facing.heading, self.after.roll, "rising")


class Sinking(Waiting, frozen=True):
    """Standing still while the walls sink. An upside-down body rolls upright for the next maze.

    Under a sky the walls stay up, and the camera leaves the body: see `crane.py`.
    """

    def pose(self, done: float) -> Pose:
        roll = (180 + 180 * smoothly(done)) % 360 if self.after.upside_down else 0.0
        return Pose(*self.after.position, self.after.facing.heading, roll, "sinking")


class Finished(Waiting, frozen=True):
    """The last state, with the walls down."""

    def pose(self, done: float) -> Pose:
        return Pose(*self.after.position, self.after.facing.heading, 0.0, "sinking")


Move = Walking | Turning | Rolling | Waiting


def wall_height(move: Move, done: float) -> float:
    """How high the walls stand when so much of a move is done, from 0 to 1."""
    if isinstance(move, Rising):
        return done
    if isinstance(move, Sinking):
        return 1 - done
    return 0.0 if isinstance(move, Finished) else 1.0


def events_of(move: Move) -> Events:
    """The events that a move gives out as it begins. A step is a move into another cell."""
    if isinstance(move, Waiting):
        return ()
    if isinstance(move, Rolling):
        return (Event.ROLL,)
    return (Event.STEP,) if move.before.cell != move.after.cell else ()
