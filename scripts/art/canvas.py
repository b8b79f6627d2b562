"""A clear sheet to paint a sprite on, layer over layer."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from art.noise import blur
from art.paint import Field, cut_out, ease, grid, rgb
from art.paths import Line

SAMPLES = 4


class Canvas:
    """Masks run from 0 to 1 and have smooth edges. All lengths are in pixels."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.x, self.y = grid(width, height)
        self.place = self.x + 1j * self.y
        self.alpha = np.zeros((height, width))
        self._premultiplied = np.zeros((height, width, 3))

    def paint(self, colour: Field | str, mask: ArrayLike) -> None:
        cover = np.broadcast_to(np.clip(mask, 0, 1), self.alpha.shape)
        wet = cover > 1e-3
        ink = np.broadcast_to(rgb(colour) if isinstance(colour, str) else colour, (*wet.shape, 3))
        below = self._premultiplied[wet]
        self._premultiplied[wet] = below + (ink[wet].clip(0, 1) - below) * cover[wet, None]
        self.alpha += (1 - self.alpha) * cover * wet

    def light(self, brightness: Field) -> None:
        """Brighten or darken what is already painted."""
        self._premultiplied *= brightness[..., None]

    def shadow(self, mask: Field, drop: int, strength: float = 0.6) -> Field:
        """What a shape casts when it stands `drop` off the sheet."""
        return strength * self.soften(np.roll(mask, (drop, drop // 2), (0, 1)), 0.6 * drop)

    def lay(self, colour: Field | str, mask: Field, drop: int = 3) -> None:
        """Paint a shape that casts a shadow on what is already painted."""
        self.light(1 - self.shadow(mask, drop))
        self.paint(colour, mask)

    def shape(self, outlines: Sequence[Line]) -> Field:
        page = Image.new("L", (self.width * SAMPLES, self.height * SAMPLES))
        pen = ImageDraw.Draw(page)
        for outline in outlines:
            pen.polygon(_flat(outline), 255)
        return np.asarray(np.asarray(page.reduce(SAMPLES)) / 255)

    def hairs(self, lines: Sequence[Line], width: float = 0.5) -> Field:
        """Many fine lines, quickly."""
        page = Image.new("L", (self.width * SAMPLES, self.height * SAMPLES))
        pen = ImageDraw.Draw(page)
        for line in lines:
            pen.line(_flat(line), 255, round(width * SAMPLES))
        return np.asarray(np.asarray(page.reduce(SAMPLES)) / 255)

    def distance(self, lines: Sequence[Line], reach: float) -> Field:
        """How far each pixel is from the nearest line, up to `reach`."""
        nearest = np.full(self.alpha.shape, float(reach))
        for line in lines:
            for start, end in pairwise(line):
                box, _, away = self._beside(start, end, reach)
                nearest[box] = np.minimum(nearest[box], away)
        return nearest

    def stroke(self, lines: Sequence[Line], radius: float) -> Field:
        return ease(radius + 0.7, radius - 0.7, self.distance(lines, radius + 1))

    def limb(self, lines: Sequence[Line], *radii: float) -> tuple[Field, Field]:
        """The mask and height of round rods, whose radius runs through `radii` along each."""
        depth, squared = np.full((2, *self.alpha.shape), -1.0)
        for line in lines:
            run = np.append(0, abs(np.diff(line)).cumsum())
            stops = np.linspace(0, run[-1], len(radii))
            for (start, end), (first, last) in zip(pairwise(line), pairwise(run), strict=True):
                box, along, away = self._beside(start, end, max(radii) + 1)
                radius = np.interp(first + along * (last - first), stops, radii)
                depth[box] = np.maximum(depth[box], radius - away)
                squared[box] = np.maximum(squared[box], radius**2 - away**2)
        return ease(-0.7, 0.7, depth), np.sqrt(squared.clip(0))

    def balls(self, centres: ArrayLike, radii: ArrayLike) -> tuple[Field, Field]:
        """The mask and height of spheres."""
        depth, squared = np.full((2, *self.alpha.shape), -1.0)
        for centre, radius in zip(*np.broadcast_arrays(np.ravel(centres), radii), strict=True):
            box, _, away = self._beside(centre, centre, radius + 1)
            depth[box] = np.maximum(depth[box], radius - away)
            squared[box] = np.maximum(squared[box], radius**2 - away**2)
        return ease(-0.7, 0.7, depth), np.sqrt(squared.clip(0))

    def box(self, left: float, top: float, right: float, bottom: float, corner: float = 0) -> Field:
        """How far each pixel is inside a rectangle. As a mask, it is the rectangle."""
        across = corner - np.minimum(self.x - left, right - self.x)
        down = corner - np.minimum(self.y - top, bottom - self.y)
        outside = np.hypot(across.clip(0), down.clip(0)) + np.maximum(across, down).clip(max=0)
        return np.asarray(corner + 0.5 - outside)

    def soften(self, mask: Field, radius: float) -> Field:
        margin = 32 * int(1 + radius // 12)
        return blur(np.pad(mask, margin), radius)[margin:-margin, margin:-margin]

    def cushion(self, mask: Field, radius: float) -> Field:
        """The height of a shape whose edges are rounded to about `radius`."""
        return np.asarray(1.6 * radius * np.sqrt((2 * self.soften(mask, radius) - 0.7).clip(0)))

    def image(self) -> Image.Image:
        colour = self._premultiplied / np.maximum(self.alpha, 1e-9)[..., None]
        # What would round to nothing is dropped, or its unseen colours would swell the file.
        return cut_out(colour, self.alpha * (self.alpha > 0.008), 1)

    def _beside(
        self, start: complex, end: complex, reach: float
    ) -> tuple[tuple[slice, slice], Field, Field]:
        """The pixels near a straight line, how far along it each is, and how far from it."""
        rows, columns = (
            slice(max(0, int(min(ends) - reach)), max(0, int(max(ends) + reach + 2)))
            for ends in ((start.imag, end.imag), (start.real, end.real))
        )
        offset = self.place[rows, columns] - start
        along = (offset / (end - start or 1)).real.clip(0, 1)
        return (rows, columns), along, abs(offset - along * (end - start))


def _flat(line: Line) -> list[float]:
    return [float(part * SAMPLES) for point in line for part in (point.real, point.imag)]
