"""The lens: how wide the view is, and its matrix. The only module that uses pyrr.

No matrix has a translation: the renderer measures everything from the eye, so that 32-bit floats
are as exact in the far corner of a huge maze as in the first cell.
"""

import functools
import math
from typing import Self

import msgspec
from pyrr import matrix44

from win95maze.engine.render.shaders import FARTHEST, NEAREST
from win95maze.engine.sim.scene import VIEW_SLOPE, CloseUp, Vector

Rectangle = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""

CLOCK_CORNER = 0.168, 0.108
"""The width and height of the clock's place on a tour, as shares of the picture's shorter side."""

_WIDEST_SLOPE = 2.0
_WIDEST_ZOOM = 1.8
_MARGIN = 0.2


class Lens(msgspec.Struct, frozen=True):
    """The slopes of the view's edges."""

    across: float
    up: float
    part: tuple[float, float, float, float] = (-1, 1, -1, 1)
    """The left, right, bottom and top of the part of a panorama that one screen shows."""

    @classmethod
    def of(cls, size: tuple[int, int], fov: float, stretched: bool) -> Self:
        """The lens that would see `fov` degrees across a 4:3 screen.

        A wider or taller screen shows more. A `stretched` view is square, whatever the screen.
        """
        zoom = math.tan(math.radians(fov) / 2)
        if stretched:
            return cls(zoom, zoom)
        slope_a_pixel = zoom * min(VIEW_SLOPE / min(size), _WIDEST_SLOPE / max(size))
        return cls(size[0] * slope_a_pixel, size[1] * slope_a_pixel)

    @property
    def widest(self) -> float:
        """The greatest slope to the side that the view can have, however it is rolled."""
        return math.hypot(self.across, self.up)

    def zoomed(self, close_up: CloseUp, has_clock: bool) -> "Lens":
        wide, high = close_up.across / self.across, close_up.up / self.up
        filling = max(wide, high)
        if has_clock:  # The corners must be free: beside the photo, or else above and below it.
            across, up = (2 * share * min(self.across, self.up) for share in CLOCK_CORNER)
            filling = max(
                filling, min(wide / (1 - across / self.across), high / (1 - up / self.up))
            )
        scale = 1 + (min(filling, _WIDEST_ZOOM) - 1) * close_up.amount
        return Lens(self.across * scale, self.up * scale, self.part)

    def cropped(self, size: tuple[int, int], panorama: Rectangle) -> "Lens":
        """The lens of a screen of this size, when the whole view fills a larger rectangle."""
        x, y, width, height = panorama
        left, right = (2 * (edge - x) / width - 1 for edge in (0, size[0]))
        bottom, top = (2 * (edge - y) / height - 1 for edge in (0, size[1]))
        return Lens(self.across, self.up, (left, right, bottom, top))

    def spread(self, up: Vector) -> float:
        """Degrees either side of the heading that a level camera sees, however it is rolled."""
        lean = math.hypot(up[0], up[2])
        return math.degrees(math.atan(self.across * abs(up[1]) + self.up * lean)) + _MARGIN


@functools.lru_cache(maxsize=8)
def projection_of(lens: Lens, nearest: float = NEAREST) -> bytes:
    (left, right, bottom, top), across, up = lens.part, lens.across * nearest, lens.up * nearest
    matrix = matrix44.create_perspective_projection_from_bounds(
        left * across, right * across, bottom * up, top * up, nearest, FARTHEST, dtype="f4"
    )
    return bytes(matrix.tobytes())
