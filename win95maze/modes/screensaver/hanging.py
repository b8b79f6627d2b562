"""Where the user's photos hang, and the tour that stops at each.

They hang along the route that the walker is going to take, numbered in the order that it meets
them. So every photo is seen, and the next maze can go on from the last.
"""

import itertools
from collections.abc import Callable, Iterator

from win95maze.engine.maze.grid import NORTH, Cell, Direction, Maze
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.moves import Move, Stance, Stepper, Turning, Waiting, Walking, smoothly
from win95maze.engine.sim.scene import Face, face_of
from win95maze.engine.sim.walkers import Dice, Walker

_STEPS_AHEAD = 400
"""How far the route is known in advance: all of a small maze's, and no more of a huge one's."""
_GAPS = (2, 3, 3)
"""Cells from one photo to the next."""
_NEAR_STEPS, _MOST_NEAR = 6, 5
_LEAST_STAY, _LONGEST_STAY = 7 * TICKS_PER_SECOND, 60 * TICKS_PER_SECOND
_CLOSING_IN = 0.8 * TICKS_PER_SECOND


class Hanging:
    """The photos of one maze."""

    def __init__(self, maze: Maze, walker: Walker, first_turn: int, lane: int = 0) -> None:
        """`walker` is a copy of the camera's, for us to use up."""
        self.lane = lane
        self.on_face: dict[Face, int] = {}
        self.in_cell: dict[Cell, tuple[Direction, int]] = {}
        self.reached = first_turn - 1
        self._maze = maze
        self._steps = self._hang(walker, first_turn)
        for _ in itertools.islice(self._steps, _STEPS_AHEAD):
            pass
        self._cell = maze.start
        self.near = self._near_to(maze.start)

    def follow(self, camera: Cell) -> None:
        if camera != self._cell:
            next(self._steps, None)
            self._cell, self.near = camera, self._near_to(camera)
            if camera in self.in_cell:
                self.reached = max(self.reached, self.in_cell[camera][1])

    def _hang(self, walker: Walker, turn: int) -> Iterator[None]:
        """Take the walker's steps one at a time, and hang photos on the way."""
        maze, dice = self._maze, Dice(turn)
        cell, facing, wait = maze.start, NORTH, 1
        seen = {cell, *maze.goals}
        while way := walker.choose(maze, cell, facing):
            cell, facing = way.step(cell), way
            if cell not in seen:
                seen.add(cell)
                wait -= 1
                sides = [
                    side for side in (way, way.left, way.right) if not maze.is_open(cell, side)
                ]
                if wait <= 0 and sides:
                    side = way if way in sides else dice.pick(sides)  # Best met head on.
                    self.on_face[face_of(maze, cell, side)], self.in_cell[cell] = turn, (side, turn)
                    turn, wait = turn + 1, dice.pick(_GAPS)
            yield

    def _near_to(self, cell: Cell) -> list[int]:
        ring, seen, turns = [cell], {cell}, list[int]()
        for _ in range(_NEAR_STEPS):
            turns += (self.in_cell[each][1] for each in ring if each in self.in_cell)
            beyond = {way.step(each) for each in ring for way in self._maze.ways(each)} - seen
            ring, seen = sorted(beyond), seen | beyond
        return turns[:_MOST_NEAR]


class Tour:
    """Makes the moves that turn to each photo and stay there, for as long as it `has_photos`."""

    def __init__(self, hanging: Hanging, eased: bool, has_photos: Callable[[], bool]) -> None:
        self._hanging = hanging
        self._eased = eased
        self._has_photos = has_photos
        self._last = hanging.reached
        self._stay: Waiting | None = None
        self._ticks_on_the_way = 0

    def tick(self, stepper: Stepper, hurried: bool) -> None:
        """With `hurried`, a stay is cut short."""
        closing = round(_CLOSING_IN * stepper.pace)
        if stepper.move is not self._stay:
            self._ticks_on_the_way += 1
        elif (hurried or not self._has_photos()) and stepper.progress > closing:
            stepper.progress = max(stepper.progress, stepper.move.length - closing)

    def next_move(self, stance: Stance, stepper: Stepper) -> Move | None:
        """The move to make from this stance, or None if there is no new photo in its cell."""
        side, turn = self._hanging.in_cell.get(stance.cell, (NORTH, -1))
        if turn <= self._last:
            return None
        if not self._has_photos():
            self._last, self._ticks_on_the_way = turn, 0
            return None
        if stance.entering:
            return Walking(stance, stance.centred())
        if stance.facing != side:
            return Turning(stance, stance.turned(side), self._eased)
        # Long enough that, at any speed, most of the time is spent before a photo.
        ticks = min(max(_LEAST_STAY, 3 * self._ticks_on_the_way), _LONGEST_STAY)
        self._last, self._stay, self._ticks_on_the_way = turn, stepper.wait(ticks), 0
        return self._stay

    def stops(self, move: Move, done: float, pace: int) -> tuple[tuple[int, ...], float]:
        """The `stops` and the `close_up` of Photos, when so much of this move is done."""
        if move is not self._stay:
            return (self._last + 1,), 0.0
        from_an_end = min(done, 1 - done) * move.length / pace
        return (self._last, self._last + 1), smoothly(min(from_an_end / _CLOSING_IN, 1))
