"""The Trail: where a player has been. The last screen draws it, and a ghost follows it."""

import itertools
import math
import struct
from typing import Annotated

import msgspec

from win95maze.base.errors import require
from win95maze.engine.maze.grid import Maze
from win95maze.engine.sim.sliding import Point, between
from win95maze.modes.games.game import Game

_TICKS_A_POINT = 4
_MOST_POINTS = 200_000
_LONGEST_STRIDE = 1.5
"""Two points of a trail that are farther apart than this have a teleport between them."""
_POINT, _UNITS_A_CELL = struct.Struct("<2H"), 30


class SavedTrail(msgspec.Struct, frozen=True):
    """The trail through the present maze, up to the moment of the save."""

    points: Annotated[bytes, msgspec.Meta(max_length=_MOST_POINTS * _POINT.size)] = b""
    """Each is x and y in thirtieths of a cell, as two little-endian 16-bit numbers."""


class Trail:
    """The positions of a player over time."""

    def __init__(self, game: Game, saved: SavedTrail | None = None) -> None:
        """Raises ValueError if the saved trail is invalid."""
        data = saved.points if saved else b""
        require(len(data) % _POINT.size == 0, "the route is cut short")
        self._points = [(x / _UNITS_A_CELL, y / _UNITS_A_CELL) for x, y in _POINT.iter_unpack(data)]
        self._first = game.clock.ticks // _TICKS_A_POINT - max(len(self._points) - 1, 0)
        self._mazes = [game.scene(1.0).maze] * len(self._points) if data else []
        """The maze at each point, since a game may build another."""
        self.follow(game)

    def saved(self, maze: Maze) -> SavedTrail:
        count = sum(1 for _ in itertools.takewhile(lambda each: each is maze, self._mazes[::-1]))
        points = self._points[len(self._points) - count :]
        units = ((round(x * _UNITS_A_CELL), round(y * _UNITS_A_CELL)) for x, y in points)
        return SavedTrail(b"".join(itertools.starmap(_POINT.pack, units)))

    @property
    def maze(self) -> Maze:
        return self._mazes[-1]

    def follow(self, game: Game) -> None:
        due = self._first + len(self._points) <= game.clock.ticks // _TICKS_A_POINT
        if (due or game.outcome) and len(self._points) < _MOST_POINTS:
            scene = game.scene(1.0)
            self._points.append((scene.pose.x, scene.pose.y))
            self._mazes.append(scene.maze)

    @property
    def cells_seen(self) -> int:
        return len({(int(x), int(y)) for x, y in self._points})

    def lines(self, maze: Maze) -> list[list[Point]]:
        """The route through one maze, broken at each teleport."""
        lines: list[list[Point]] = []
        # A huge maze is slow to compare, so each is compared once.
        for _, group in itertools.groupby(enumerate(self._mazes), lambda each: id(each[1])):
            numbers = [number for number, _ in group]
            if self._mazes[numbers[0]] != maze:
                continue
            for point in self._points[numbers[0] : numbers[-1] + 1]:
                if not lines or math.dist(point, lines[-1][-1]) > _LONGEST_STRIDE:
                    lines.append([point])
                elif point != lines[-1][-1]:
                    lines[-1].append(point)
        return lines

    def place_at(self, ticks: float, maze: Maze) -> Point | None:
        """The position at a time, or None if the trail has ended or is in another maze then."""
        number, fraction = divmod(ticks / _TICKS_A_POINT - self._first, 1)
        if not 0 <= number < len(self._points) - 1 or self._mazes[int(number)] != maze:
            return None
        before, after = self._points[int(number) : int(number) + 2]
        return between(before, after, fraction * (math.dist(before, after) <= _LONGEST_STRIDE))
