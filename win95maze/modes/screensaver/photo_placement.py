"""Where the user's photos hang.

They hang along the route that the walker is going to take, numbered in the order that it meets
them. So every photo is seen, and the next maze can go on from the last.
"""

import itertools
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from win95maze.engine.maze.grid import NORTH, Cell, Direction, Maze
from win95maze.engine.sim.moves import Move, Stance
from win95maze.engine.sim.scene import Photos, Scene, WallFace, wall_face
from win95maze.engine.sim.state_machine import Body
from win95maze.engine.sim.walkers import Dice, Walker

_STEPS_AHEAD = 400
"""How far the route is known in advance: all of a small maze's, and no more of a huge one's."""
_GAPS = (2, 3, 3)
"""Cells from one photo to the next."""
_NEAR_STEPS, _MOST_NEAR = 6, 5


class PhotoPlacement:
    """The photos of one maze. As a Guide, it shows them and leaves the walk alone."""

    def __init__(self, maze: Maze, walker: Walker, first: int, monitor: int = 0) -> None:
        """`walker` must choose as the camera's will. It is used up here."""
        self.monitor = monitor
        self.on_face: dict[WallFace, int] = {}
        """The number of the photo on each wall that has one."""
        self.in_cell: dict[Cell, tuple[Direction, int]] = {}
        """The wall and the number of each cell's photo."""
        self.reached = first - 1
        """The number of the last photo that the camera has come to."""
        self._maze, self._next_number = maze, first
        self._steps = self._place_along(walker)
        for _ in itertools.islice(self._steps, _STEPS_AHEAD):
            pass
        self._cell = maze.start
        self._near = self.near_to(maze.start)

    def intent(self, stance: Stance) -> None:
        return None

    def follow(self, camera: Body, let_go: bool) -> None:
        if camera.stance.cell != self._cell:
            self.enter(camera.stance.cell)

    def enter(self, cell: Cell) -> None:
        """Note the camera's step into a cell, and keep as far ahead of it as before."""
        next(self._steps, None)
        self._cell, self._near = cell, self.near_to(cell)
        if cell in self.in_cell:
            self.reached = max(self.reached, self.in_cell[cell][1])

    def add_to(self, scene: Scene, move: Move, done: float, stops: Sequence[int] = ()) -> Scene:
        """A tour sees a photo from close by only at its `stops`."""
        photos = Photos(self.monitor, () if stops else self._near, self.reached, stops)
        return replace(scene, pictures=self.on_face.get, photos=photos)

    def renumber(self, shift: int) -> None:
        """Move every photo along by so many walls. The first fills any that are left over."""
        for cell, (side, number) in self.in_cell.items():
            self.in_cell[cell] = side, (number := max(number + shift, 0))
            self.on_face[wall_face(self._maze, cell, side)] = number
        self.reached += shift
        self._next_number += shift

    def _place_along(self, walker: Walker) -> Iterator[None]:
        """Take the walker's steps one at a time, and hang photos on the way."""
        maze, dice = self._maze, Dice(self._next_number)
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
                    self.on_face[wall_face(maze, cell, side)] = self._next_number
                    self.in_cell[cell] = side, self._next_number
                    self._next_number += 1
                    wait = dice.pick(_GAPS)
            yield

    def near_to(self, cell: Cell) -> list[int]:
        """The photos within a few steps of a cell, nearest first."""
        ring, seen, numbers = [cell], {cell}, list[int]()
        for _ in range(_NEAR_STEPS):
            numbers += (self.in_cell[each][1] for each in ring if each in self.in_cell)
            beyond = {way.step(each) for each in ring for way in self._maze.ways(each)} - seen
            ring, seen = sorted(beyond), seen | beyond
        return numbers[:_MOST_NEAR]
