"""Hiding props behind walls with no depth buffer, by finding the gaps that they show through."""

import math
from functools import cached_property

from win95maze.engine.render.visibility import Span

Gap = tuple[float, float, float, float]
"""A gap between walls: the rays on its left and on its right, each as (east, south)."""

ANYWHERE: Gap = (0.0, 0.0, 0.0, 0.0)

_ON_THE_WALL = 1.001


class Occlusion:
    def __init__(self, spans: list[Span], heading: float) -> None:
        self._spans = spans
        self._heading = math.radians(heading)

    def bounds(self) -> tuple[float, float, float, float]:
        """West, north, east and south limits of all that can be seen."""
        x0, y0, x1, y1 = zip(*self._spans, strict=True)
        return min(0, *x0, *x1), min(0, *y0, *y1), max(0, *x0, *x1), max(0, *y0, *y1)

    def gaps(self, thing: Span) -> list[Gap]:
        """The gaps through which an upright rectangle shows. It must not pass through a wall."""
        thing_left, thing_right = self._angles(thing)
        found: list[list[float]] = []
        for wall_left, wall_right, wall in self._left_to_right:
            if wall_right <= thing_left or wall_left >= thing_right:
                continue
            ray = self._ray((max(wall_left, thing_left) + min(wall_right, thing_right)) / 2)
            if _nearness(thing, *ray) * _ON_THE_WALL < _nearness(wall, *ray):
                continue
            if found and wall_left - found[-1][1] < 1e-4:
                found[-1][1] = wall_right
            else:
                found.append([wall_left, wall_right])
        return [(*self._ray(left), *self._ray(right)) for left, right in found]

    @cached_property
    def _left_to_right(self) -> list[tuple[float, float, Span]]:
        return sorted((*self._angles(span), span) for span in self._spans)

    def _angles(self, span: Span) -> tuple[float, float]:
        """The angles of a span's left and right ends, in radians from straight ahead."""
        x0, y0, x1, y1 = span
        first = math.atan2(x0, -y0)
        half = math.remainder(math.atan2(x1, -y1) - first, math.tau) / 2
        middle = math.remainder(first + half - self._heading, math.tau)
        return middle - abs(half), middle + abs(half)

    def _ray(self, angle: float) -> tuple[float, float]:
        return math.sin(self._heading + angle), -math.cos(self._heading + angle)


def _nearness(span: Span, east: float, south: float) -> float:
    """One over the distance along a ray to the span's line."""
    x0, y0, x1, y1 = span
    return (east * (y1 - y0) - south * (x1 - x0)) / (x0 * y1 - y0 * x1 or math.inf)
