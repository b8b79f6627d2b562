"""Lines written as text. A point is a complex number: x + 1j * y, with y running down."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from art.curves import spline

Line = NDArray[np.complex128]


def trace(text: str) -> list[Line]:
    """Lines from text such as "0,0 5,2~ 9,0; 0,5 9,5".

    A line turns sharply at each point, but curves through one that ends in ~. If the first point
    has a ~ too, the line is a smooth loop. A semicolon lifts the pen.
    """
    return [_line(part.split()) for part in text.split(";")]


def arc(centre: complex, radius: float, start: float = 0, end: float = 360) -> Line:
    """Part of a circle. Degrees run clockwise from the right."""
    return np.asarray(centre + radius * np.exp(1j * np.radians(np.linspace(start, end, 65))))


def moved(lines: list[Line], by: complex, scale: complex = 1) -> list[Line]:
    """Scaled about the origin and then shifted. A complex `scale` turns them too."""
    return [by + scale * line for line in lines]


def mirrored(lines: list[Line], x: float) -> list[Line]:
    """The lines, and their reflections in an upright mirror at `x`."""
    return [*lines, *(2 * x - line.conj() for line in lines)]


def _line(words: list[str]) -> Line:
    points = np.array([word.rstrip("~").split(",") for word in words], float)
    if words[0].endswith("~"):
        return np.asarray(spline(points, 8, closed=True) @ (1, 1j))
    corners = [n for n, word in enumerate(words) if not word.endswith("~")]
    runs = [spline(points[a : b + 1], 8 if b - a > 1 else 1)[1:] for a, b in pairwise(corners)]
    return np.asarray(np.vstack([points[0], *runs]) @ (1, 1j))
