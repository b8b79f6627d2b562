"""Monitors and their places on the desktop."""

from collections.abc import Iterable
from typing import NamedTuple


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def overlap(self, other: "Area") -> int:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)


class Monitor(NamedTuple):
    name: str
    area: Area
    address: int = 0
    """The address of glfw's own record, for a monitor that glfw found."""


def without_clones(monitors: Iterable[Monitor]) -> list[Monitor]:
    """Leave out a monitor, such as a projector, that only shows all or part of another."""
    kept: list[Monitor] = []
    for monitor in monitors:
        if not any(_contains(other.area, monitor.area) for other in kept):
            kept = [other for other in kept if not _contains(monitor.area, other.area)]
            kept.append(monitor)
    return kept


def _contains(outer: Area, inner: Area) -> bool:
    return outer.overlap(inner) == inner.width * inner.height
