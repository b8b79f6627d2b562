"""Things filed by where they are, so that a tick costs the same in a maze of any size."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

import msgspec

from win95maze.maze.grid import Cell

T = TypeVar("T")

_SIDE = 8
_REACH = 2
_STRIDE = 1024


def district_of(cell: Cell) -> int:
    return cell[1] // _SIDE * _STRIDE + cell[0] // _SIDE


class Districts(msgspec.Struct, Generic[T]):
    filed: dict[int, list[T]] = {}

    def __iter__(self) -> Iterator[T]:
        return (thing for things in self.filed.values() for thing in things)

    def add(self, cell: Cell, thing: T) -> None:
        self.filed.setdefault(district_of(cell), []).append(thing)

    def take_near(self, cell: Cell) -> list[T]:
        """Remove and return all within 16 cells, and some a little beyond."""
        return [thing for district in _around(cell) for thing in self.filed.pop(district, ())]

    def near(self, cell: Cell) -> list[T]:
        return [thing for district in _around(cell) for thing in self.filed.get(district, ())]

    def remove(self, cell: Cell, thing: T) -> None:
        self.filed[district_of(cell)].remove(thing)


def _around(cell: Cell) -> Iterable[int]:
    offsets = range(-_REACH, _REACH + 1)
    return (district_of(cell) + dy * _STRIDE + dx for dy in offsets for dx in offsets)
