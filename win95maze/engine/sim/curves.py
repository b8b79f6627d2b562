"""Moves that follow a smooth curve from one waypoint to the next, as those of a stroll do.

They begin and end in stances like any other move. Only their poses and lengths differ. The
unit of time is how long the body would take to walk across a cell at its own pace.
"""

import math

import msgspec

from win95maze.engine.sim.moves import CELL, Rolling, Turning, Walking, smoothly
from win95maze.engine.sim.scene import Pose, ahead
from win95maze.engine.sim.sliding import swing


class Waypoint(msgspec.Struct, frozen=True):
    """Where the camera is and where it looks as one curve gives way to the next, and its speeds."""

    x: float
    y: float
    heading: float
    course: float
    """The direction of travel, which need not be the heading."""
    speed: float = 0.0
    """In cells for each unit of time."""
    turn_rate: float = 0.0
    """Of the heading, in degrees for each unit of time."""

    @property
    def velocity(self) -> tuple[float, float]:
        east, south = ahead(self.course)
        return east * self.speed, south * self.speed

    def distance_to(self, other: "Waypoint") -> float:
        """Along an arc that bends as much as the course does."""
        chord = math.hypot(other.x - self.x, other.y - self.y)
        half_bend = math.radians(swing(self.course, other.course)) / 2
        return chord * half_bend / math.sin(half_bend) if half_bend else chord


class Curve(msgspec.Struct, frozen=True):
    """A cubic Hermite curve of position and heading. Two that share a waypoint join smoothly."""

    start: Waypoint
    end: Waypoint
    time: float
    since: float = 0.0
    until: float = 1.0
    """The part of it that one move covers."""

    @property
    def length(self) -> int:
        return round(CELL * self.time * (self.until - self.since))

    def at(self, done: float) -> tuple[float, float, float]:
        """The x, y and heading when so much of the move is done."""
        start, end, along = self.start, self.end, self.since + (self.until - self.since) * done
        share, swell = smoothly(along), self.time * along * (1 - along)
        leaving, arriving = swell * (1 - along), -swell * along
        (vx0, vy0), (vx1, vy1) = start.velocity, end.velocity
        turned = swing(start.heading, end.heading) * share
        return (
            start.x + (end.x - start.x) * share + vx0 * leaving + vx1 * arriving,
            start.y + (end.y - start.y) * share + vy0 * leaving + vy1 * arriving,
            (start.heading + turned + start.turn_rate * leaving + end.turn_rate * arriving) % 360,
        )


class CurvedWalking(Walking, frozen=True):
    """A walk of half a cell, during which the camera may begin to look round a corner."""

    curve: Curve

    @property
    def length(self) -> int:
        return self.curve.length

    def pose(self, done: float) -> Pose:
        return Pose(*self.curve.at(done), self.after.roll, "walking")


class CurvedTurning(Turning, frozen=True, kw_only=True):
    """A turn: on the spot, round a corner, or a cell's worth of a sweep round a landmark."""

    curve: Curve

    @property
    def length(self) -> int:
        return self.curve.length

    def pose(self, done: float) -> Pose:
        return Pose(*self.curve.at(done), self.after.roll, "turning")


class CurvedRolling(Rolling, frozen=True):
    """A roll that starts and ends gently, while the camera stands at a waypoint."""

    curve: Curve

    @property
    def length(self) -> int:
        return self.curve.length

    def pose(self, done: float) -> Pose:
        roll = (self.before.roll + 180 * smoothly(done)) % 360
        return Pose(*self.curve.at(done), roll, "rolling")


Curved = CurvedWalking | CurvedTurning | CurvedRolling
