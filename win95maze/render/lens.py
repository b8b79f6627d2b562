"""The camera as a matrix. The only module that uses pyrr.

The matrix has no translation: the renderer measures everything from the eye, so that 32-bit floats
are as exact in the far corner of a huge maze as in the first cell.
"""

import math

import msgspec
import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

from win95maze.render.shaders import FARTHEST, NEAREST
from win95maze.sim.scene import VIEW_SLOPE, Vector, cross

_WIDEST_SLOPE = 2.0
_MARGIN = 0.2


class Lens(msgspec.Struct, frozen=True):
    """The slopes of the view's edges."""

    across: float
    up: float

    def spread(self, up: Vector) -> float:
        """Degrees either side of the heading that a level camera sees, however it is rolled."""
        lean = math.hypot(up[0], up[2])
        return math.degrees(math.atan(self.across * abs(up[1]) + self.up * lean)) + _MARGIN


RETRO_LENS = Lens(1.0, 1.0)


def natural_lens(size: tuple[int, int]) -> Lens:
    """The lens for a screen's size: square pixels, and a wide view on the shorter side too."""
    slope_a_pixel = min(VIEW_SLOPE / min(size), _WIDEST_SLOPE / max(size))
    return Lens(size[0] * slope_a_pixel, size[1] * slope_a_pixel)


class Projector:
    """Makes the camera's matrix, and keeps the last, which holds all the way down a corridor."""

    def __init__(self) -> None:
        self._lens: Lens | None = None
        self._projection = np.identity(4, "f4")
        self._aim: tuple[Vector, Vector] | None = None
        self._matrix = b""

    def matrix(self, lens: Lens, direction: Vector, up: Vector) -> bytes:
        if lens != self._lens:
            right, top = lens.across * NEAREST, lens.up * NEAREST
            self._projection = matrix44.create_perspective_projection_from_bounds(
                -right, right, -top, top, NEAREST, FARTHEST, dtype="f4"
            )
            self._lens, self._aim = lens, None
        if (direction, up) != self._aim:
            self._aim = direction, up
            self._matrix = matrix44.multiply(_view(direction, up), self._projection).tobytes()
        return self._matrix


def _view(direction: Vector, up: Vector) -> NDArray[np.float32]:
    """The view matrix. pyrr's look-at is slow, as it squares up axes that are square already."""
    axes = zip(cross(direction, up), up, direction, strict=True)
    return np.array([*[(right, up, -ahead, 0) for right, up, ahead in axes], (0, 0, 0, 1)], "f4")
