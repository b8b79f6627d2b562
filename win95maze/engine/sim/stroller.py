"""How a stroll moves: slowly, on curves, looking round corners and at the landmarks.

The state machine chooses each move as usual, and the Stroller bends it to end at a waypoint. There
is one on each edge that the route crosses, and one in each cell's middle where it stops.
"""

import math
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from win95maze.engine.maze.grid import Cell, Direction, Room
from win95maze.engine.maze.rooms import ring_of
from win95maze.engine.sim.curves import (
    Curve,
    Curved,
    CurvedRolling,
    CurvedTurning,
    CurvedWalking,
    Waypoint,
)
from win95maze.engine.sim.moves import Move, Rolling, Stance, Turning, Waiting, Walking
from win95maze.engine.sim.sliding import swing
from win95maze.engine.sim.state_machine import Body, Intent, next_move
from win95maze.engine.sim.stroll import Stroll
from win95maze.engine.sim.walkers import STROLL_PACE

_CORNER_PACE, _HAIRPIN_PACE, _LEAST_PACE = 0.42, 0.32, 0.25
"""Shares of the body's pace."""
_SWEEP_RATE = 0.21
"""In radians round a landmark, in the time that the body's pace would take to cross a cell."""
_ROLL_TIME, _QUARTER_TURN_TIME = 4.0, 2.8
"""In the same unit of time. No curve turns the heading faster than a turn on the spot does."""
_LOOK_AHEAD, _LOOK_BEHIND = 0.42, 0.08
"""How much of the next corner the heading has turned already, and of the last has yet to turn."""
_RING_MARGIN, _SMALLEST_RING = 0.45, 0.68
_LOOK_INWARDS = (-25, 15, 50, 68)
"""Degrees from its course towards the landmark, with 1, 2, 3 or more steps to go in the room."""


class Stroller:
    """Gives a body the moves of a stroll."""

    def __init__(self, walker: Stroll, rolls_in: Callable[[Cell], bool]) -> None:
        """`rolls_in` says if entering a cell will roll the camera, which has to stop for that."""
        self.walker, self._rolls_in = walker, rolls_in

    def walk_on(self, body: Body) -> Move | None:
        """The second half of a walk straight across a cell, if the body is between the two."""
        last = body.move
        if not (isinstance(last, CurvedWalking) and last.curve.until < 1):
            return None
        move = next_move(body, Intent(way=body.stance.facing))
        return CurvedWalking(last.after, move.after, replace(last.curve, since=0.5, until=1.0))

    def next_move(self, body: Body, intent: Intent, touched_solid: bool, by_hand: bool) -> Move:
        """The state machine's next move, on a curve. `by_hand`, it only ends the curve gently."""
        stance = body.stance
        if by_hand and not (stance.entering and isinstance(body.move, Curved)):
            return next_move(body, intent, touched_solid)
        in_room = self.walker.rooms.at(stance.cell) is not None
        move = next_move(body, replace(intent, sweep=in_room), touched_solid)
        start = _end_of(body.move)
        if isinstance(move, Waiting):
            return move
        if isinstance(move, Rolling):
            still = replace(start, speed=0.0, turn_rate=0.0)
            return CurvedRolling(stance, move.after, Curve(still, still, _ROLL_TIME))

        goes_straight_on = stance.entering == stance.facing == intent.way
        if intent.way and (move.after.entering or goes_straight_on):
            end = self._exit(start, stance.cell, intent.way)
        else:
            end = _at(move.after)
        time = _time_between(start, end)
        if isinstance(move, Turning):
            return CurvedTurning(stance, move.after, curve=Curve(start, end, time))
        curve = Curve(start, end, time, until=0.5 if goes_straight_on else 1.0)
        return CurvedWalking(stance, move.after, curve)

    def _exit(self, start: Waypoint, cell: Cell, way: Direction) -> Waypoint:
        """The waypoint on the edge by which the route leaves a cell."""
        ways = [way]
        for following in self.walker.upcoming(len(_LOOK_INWARDS) + 2):
            if following == ways[-1].back:  # It stops to turn round, so looks no farther.
                break
            ways.append(following)
        here = self._waypoint(start.course, cell, ways)
        if self._rolls_in(way.step(cell)):
            return replace(here, speed=0.0)
        if len(ways) == 1:
            return here
        onward = self._waypoint(here.course, way.step(cell), ways[1:])
        before, after = _turn_rate(start, here), _turn_rate(here, onward)
        # The harmonic mean, with which the heading never overshoots.
        rate = 2 * before * after / (before + after) if before * after > 0 else 0.0
        return replace(here, turn_rate=rate)

    def _waypoint(self, last_course: float, cell: Cell, ways: Sequence[Direction]) -> Waypoint:
        """The waypoint of the first of these steps from a cell, without its turn rate."""
        way, beyond = ways[0], ways[0].step(cell)
        room = self.walker.rooms.at(beyond)
        if room and cell in ring_of(room):
            return _on_ring(room, cell, ways)
        behind = swing(way.heading, last_course)
        ahead = swing(way.heading, ways[1].heading) if len(ways) > 1 and not room else 0
        pace = _CORNER_PACE if ahead or behind or room else STROLL_PACE
        return Waypoint(
            *Stance(beyond, way, entering=way).position,
            heading=way.heading + _LOOK_AHEAD * ahead + _LOOK_BEHIND * behind,
            course=way.heading,
            speed=_HAIRPIN_PACE if ahead * behind < 0 else pace,
        )


def _on_ring(room: Room, cell: Cell, ways: Sequence[Direction]) -> Waypoint:
    """The waypoint of a step within a room, moved onto the circle round its landmark."""
    (x, y), (dx, dy) = Stance(cell, ways[0]).leaving(ways[0]).position, ways[0].offset
    east, south = x - room.middle[0], y - room.middle[1]
    radius = max(_SMALLEST_RING, min(room.width, room.height) / 2 - _RING_MARGIN)
    scale = radius / math.hypot(east, south)
    clockwise = math.copysign(1, east * dy - south * dx)
    course = math.degrees(math.atan2(east, -south)) + 90 * clockwise
    steps = 0
    for way in ways[: len(_LOOK_INWARDS)]:
        if not room.contains(cell := way.step(cell)):
            break
        steps += 1
    return Waypoint(
        room.middle[0] + east * scale,
        room.middle[1] + south * scale,
        heading=course + clockwise * _LOOK_INWARDS[steps - 1],
        course=course,
        speed=max(_LEAST_PACE, _SWEEP_RATE * radius),
    )


def _at(stance: Stance, speed: float = 0.0) -> Waypoint:
    course = stance.entering or stance.facing
    return Waypoint(*stance.position, stance.facing.heading, course.heading, speed)


def _end_of(move: Move) -> Waypoint:
    """Where a move ends. A plain one, such as a person's, may reach an edge at the full pace."""
    if isinstance(move, Curved):
        return move.curve.end
    is_moving = isinstance(move, Walking | Turning) and move.after.entering is not None
    return _at(move.after, float(is_moving))


def _time_between(start: Waypoint, end: Waypoint) -> float:
    walking = start.distance_to(end) / max(_LEAST_PACE, (start.speed + end.speed) / 2)
    return max(walking, _QUARTER_TURN_TIME * abs(swing(start.heading, end.heading)) / 90)


def _turn_rate(start: Waypoint, end: Waypoint) -> float:
    return swing(start.heading, end.heading) / _time_between(start, end)
