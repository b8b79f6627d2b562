"""Smooth curves through a few points, and the shapes they bound."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from art.noise import blur
from art.paint import Field, ease


def spline(points: ArrayLike, steps: int = 12, closed: bool = False) -> Field:
    """A Catmull-Rom curve through points of any dimension, with `steps` samples between two."""
    knots = np.array(points, float)
    if closed:
        knots = np.vstack([knots[-1], knots, knots[:2]])
    else:
        knots = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    a, b, c, d = (knots[n : len(knots) - 3 + n, None] for n in range(4))
    t = (np.arange(steps) / steps)[:, None]
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.vstack([*curve, knots[-2]])


class Stencil:
    """Cuts masks, from coordinates in the finished picture's pixels."""

    def __init__(self, width: int, height: int, samples: int) -> None:
        self._size = (width * samples, height * samples)
        self._samples = samples

    def shape(self, *outline: tuple[float, float]) -> Field:
        page = Image.new("1", self._size)
        corners = spline(outline, closed=True) * self._samples
        ImageDraw.Draw(page).polygon(corners.ravel().tolist(), 1)
        return np.array(page, float)

    def stroke(self, *path: tuple[float, float, float]) -> Field:
        """A line through points given as x, y and radius."""
        page = Image.new("1", self._size)
        pen = ImageDraw.Draw(page)
        for x, y, radius in spline(path, 160) * self._samples:
            pen.circle((x, y), radius, 1)
        return np.array(page, float)

    def soften(self, mask: Field, radius: float) -> Field:
        margin = int(3 * radius + 1) * self._samples
        # Most shapes are a small part of the page, and a blur is slow.
        rows, columns = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
        near = tuple(
            slice(max(0, each[0] - 2 * margin), each[-1] + 2 * margin) for each in (rows, columns)
        )
        blurred = blur(np.pad(mask[near], margin), radius * self._samples)
        soft = np.zeros(mask.shape)
        soft[near] = blurred[margin:-margin, margin:-margin]
        return soft

    def inflate(self, mask: Field, radius: float) -> Field:
        """The height of the shape as a cushion, whose edges are rounded to `radius`."""
        return radius * 1.7 * np.sqrt(ease(0.15, 1.1, self.soften(mask, radius)) + 1e-3)

    def shine(self, height: Field) -> Field:
        """Diffuse light from above and a little to the left: 1 where a surface faces it."""
        down, across = np.gradient(height * self._samples)
        return np.asarray((0.25 * across + 0.72 * down + 0.65) / np.sqrt(1 + across**2 + down**2))
