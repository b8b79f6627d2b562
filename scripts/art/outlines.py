"""Outlines with corners and curves, written as text in the manner of SVG paths.

M x y              begins a loop, which closes itself; a loop within another is a hole
L x y              a straight line
C x y  x y  x y    a cubic Bézier curve: two handles, then the end
X x y              a quarter of an oval, setting off along the x axis
Y x y              the same, setting off along the y axis
"""

import re

import numpy as np
from PIL import Image, ImageDraw

from art.paint import Field

# A true ellipse has 0.552. Type looks pinched unless its bowls are a little squarer.
_FULLNESS = 0.58
_STEPS = 24


def loops(outline: str) -> list[Field]:
    """The corners of each loop, with curves cut into short lines."""
    found: list[list[Field]] = []
    for command, numbers in re.findall(r"([MLCXY])([^A-Z]+)", outline):
        points = np.array(numbers.split(), float).reshape(-1, 2)
        if command == "M":
            found.append([points[0]])
        elif command == "L":
            found[-1].extend(points)
        else:
            start, end = found[-1][-1], points[-1]
            handles = points[:2] if command == "C" else _oval_handles(start, end, command)
            found[-1].extend(_bezier(start, handles, end))
    return [np.array(loop) for loop in found]


def filled(corners: list[Field], size: tuple[int, int]) -> Field:
    """A mask of what the loops enclose, from their corners in pixels."""
    inside = np.zeros(size[::-1], bool)
    for loop in corners:
        page = Image.new("1", size)
        ImageDraw.Draw(page).polygon(np.rint(loop).ravel().tolist(), 1)
        inside ^= np.asarray(page)
    return inside.astype(float)


def _oval_handles(start: Field, end: Field, axis: str) -> Field:
    corner = np.array((end[0], start[1]) if axis == "X" else (start[0], end[1]))
    return np.array([point + _FULLNESS * (corner - point) for point in (start, end)])


def _bezier(start: Field, handles: Field, end: Field) -> Field:
    t = np.linspace(0, 1, _STEPS + 1)[1:, None]
    between = 3 * t * (1 - t) * ((1 - t) * handles[0] + t * handles[1])
    return np.asarray((1 - t) ** 3 * start + between + t**3 * end)
