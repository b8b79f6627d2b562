"""The maze: four wall bits a cell.

x counts cells from the west edge and y from the north edge. A solid block is a cell with all four
walls whose neighbours have the matching bit, so one type serves thin-wall and block mazes.
"""

from __future__ import annotations

from bisect import bisect
from enum import IntEnum

import msgspec

Cell = tuple[int, int]

SOLID = 15


class Direction(IntEnum):
    """A compass direction. Its value is its wall bit."""

    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8

    def __init__(self, bit: int) -> None:
        # Not properties, since every pose reads them.
        self.offset: Cell = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}[bit]
        self.heading = 90 * (bit.bit_length() - 1)
        """Degrees clockwise from north."""

    @property
    def right(self) -> Direction:
        return _RIGHT_OF[self]

    @property
    def back(self) -> Direction:
        return self.right.right

    @property
    def left(self) -> Direction:
        return self.back.right

    def step(self, cell: Cell) -> Cell:
        dx, dy = self.offset
        return cell[0] + dx, cell[1] + dy


DIRECTIONS = NORTH, EAST, SOUTH, WEST = tuple(Direction)
_RIGHT_OF = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH}
_WAYS = tuple(tuple(way for way in DIRECTIONS if not bits & way) for bits in range(16))


class Room(msgspec.Struct, frozen=True):
    """A rectangle of cells with no wall inside. Its sides are even, so its middle is a corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Cell:
        """The point where its landmark stands: the north-west corner of this cell."""
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height


class Maze(msgspec.Struct, frozen=True, omit_defaults=True):
    """A rectangle of cells. Each wall is set from both its sides, and the border is closed."""

    width: int
    height: int
    cells: bytes
    """Wall bits, in rows from north to south."""
    start: Cell
    goals: tuple[Cell, ...]
    rooms: tuple[Room, ...] = ()
    """In order of their middles, from north to south."""

    def rooms_between(self, north: float, south: float) -> range:
        """The numbers of the rooms whose middles lie between two values of y."""
        first, end = (
            bisect(self.rooms, y, key=lambda room: room.middle[1]) for y in (north, south)
        )
        return range(first, end)

    def walls(self, cell: Cell) -> int:
        return self.cells[cell[1] * self.width + cell[0]]

    def is_open(self, cell: Cell, way: Direction) -> bool:
        return not self.walls(cell) & way

    def ways(self, cell: Cell) -> tuple[Direction, ...]:
        """The directions in which one can leave a cell."""
        return _WAYS[self.walls(cell)]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cell_at(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def index_of(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def rows(self) -> list[bytes]:
        return [self.cells[y * self.width : (y + 1) * self.width] for y in range(self.height)]
