"""Monitors, and rectangles on the desktop."""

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

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def intersection(self, other: "Area") -> "Area | None":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        shared = Area(left, top, right - left, bottom - top)
        return shared if min(shared.size) > 0 else None

    def contains(self, other: "Area") -> bool:
        return self.overlap(other) == other.width * other.height

    def overlap(self, other: "Area") -> int:
        """The number of pixels in both."""
        shared = self.intersection(other)
        return shared.width * shared.height if shared else 0


class Monitor(NamedTuple):
    name: str
    area: Area
    address: int = 0
    """The address of glfw's own record, for a monitor that glfw found."""


def without_clones(monitors: Iterable[Monitor]) -> list[Monitor]:
    """Leave out a monitor, such as a projector, that only shows all or part of another."""
    kept: list[Monitor] = []
    for monitor in monitors:
        if not any(other.area.contains(monitor.area) for other in kept):
            kept = [other for other in kept if not monitor.area.contains(other.area)]
            kept.append(monitor)
    return kept
