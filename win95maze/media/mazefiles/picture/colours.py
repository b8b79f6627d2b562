"""Which pixels of a maze's picture may be its walls, and which mark its ends."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, bounds

Shades = NDArray[np.float32]
"""For each pixel, from 0 for wall to 1 for path."""
Colours = NDArray[np.int16]
"""Red, green and blue, along the last axis."""

ALIKE = 32
"""Colours are the same if no part differs by more: JPEG is about as far out."""
_MOST_COLOURS, _LEAST_SHARE = 5, 0.02


class Picture:
    def __init__(self, image: Image.Image) -> None:
        if image.mode == "RGBA":
            paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
            self.colours: Colours = np.asarray(paper)[..., :3].astype(np.int16)
            light = np.asarray(paper.convert("L"), np.float32)
            if light.min() == 255 and np.ptp(np.asarray(image.getchannel("A"))):
                raise BadInputError("the image is white and transparent; make its walls dark")
        else:
            light = 255 * _stretched(
                np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
            )
            self.colours = light.astype(np.int16)[..., None].repeat(3, axis=2)

        self.is_crisp = image.mode != "RGBA" or image.getcolors(16) is not None
        """Whether it has a few exact colours, as no JPEG or resized picture has."""
        self._unpainted = [] if self.is_crisp else [_stretched(light)]

        # A route or a marker painted on a black and white maze is path, however dark its colour.
        red, green, blue = np.moveaxis(self.colours, 2, 0)
        self._brightest = np.maximum(np.maximum(red, green), blue)
        dullest = np.minimum(np.minimum(red, green), blue)
        paint = (self._brightest >= 120) & (dullest < self._brightest // 2)
        black, white = ~paint & (light < 64), ~paint & (light > 192)
        if np.count_nonzero(black) > np.count_nonzero(paint) and white.any():
            light[paint] = light.max()
        self.light = _stretched(light)

    @cached_property
    def inked(self) -> Mask:
        """The pixels that are unlike the corner, where any margin is."""
        return distance(self.colours, self.colours[0, 0]) > ALIKE

    @cached_property
    def main_colours(self) -> list[Colours]:
        """The colours that cover much of the picture, with the darkest first."""
        pixels = self.colours[bounds(self.inked)].reshape(-1, 3)
        if len(pixels) > 40_000:
            pixels = pixels[np.random.default_rng(0).integers(len(pixels), size=40_000)]
        least, found = _LEAST_SHARE * len(pixels), list[Colours]()
        while len(pixels) > least and len(found) < _MOST_COLOURS:
            bins = (pixels >> 4) @ [256, 16, 1]
            colour = np.median(pixels[bins == np.bincount(bins).argmax()], axis=0).astype(np.int16)
            alike = distance(pixels, colour) <= ALIKE
            if np.count_nonzero(alike) < least:
                break
            found.append(colour)
            pixels = pixels[~alike]
        return sorted(found, key=lambda colour: float(colour @ [0.3, 0.6, 0.1]))

    @property
    def is_painted(self) -> bool:
        """Whether it has colours besides those of its walls and its paths."""
        if not self.main_colours or any(0 < tint.mean() < 0.1 for tint in self.tints[-1]):
            return True
        # Blurring mixes two colours, which gives more on the straight line between them.
        steps = np.array(self.main_colours) - self.main_colours[0]
        astray = np.linalg.norm(np.cross(steps, steps[-1]), axis=1)
        return bool(astray.max() > ALIKE * np.linalg.norm(steps[-1]))

    def shades(self) -> Iterator[Shades]:
        """Ways to see the walls: as what is dark, and as each main colour, the darkest first."""
        marks = np.logical_or(*self.tints[-1])
        for shades in chain([self.light], self._by_colour()):
            if self.is_crisp and shades is not self.light and np.array_equal(shades, self.light):
                continue
            are_few = np.count_nonzero(marks) < np.count_nonzero(shades < 0.5) / 2
            yield np.maximum(shades, marks) if are_few else shades

    def _by_colour(self) -> Iterator[Shades]:
        for colour in self.main_colours:
            others = [distance(other, colour) for other in self.main_colours if other is not colour]
            reach = np.float32(np.clip(min(others, default=0), 1.5 * ALIKE, 4 * ALIKE))
            yield np.minimum(distance(self.colours, colour) / reach, 1)
        for light in self._unpainted:  # JPEG blurs a thin line's colour more than its lightness.
            yield from (light, 1 - light)

    @cached_property
    def tints(self) -> list[tuple[Mask, Mask]]:
        """The green and the red pixels: first all such, and then those of a pure hue alone."""
        red, green, blue = np.moveaxis(self.colours, 2, 0)
        pairs = []
        for most in self._brightest // 2, self._brightest // 3:
            tinted = (self._brightest >= 120) & (blue < most)
            pairs.append((tinted & (red < most), tinted & (green < most)))
        return pairs


def distance(colours: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    red, green, blue = (np.abs(colours[..., part] - other[..., part]) for part in range(3))
    farthest: NDArray[Any] = np.maximum(np.maximum(red, green), blue)
    return farthest


def _stretched(light: Shades) -> Shades:
    """The lightness rescaled: 0 at the image's darkest and 1 at its lightest."""
    least, most = light.min() / 2, light.max() / 2  # Halved, so that no difference overflows.
    if least == most:
        return np.full_like(light, light.max() >= 128)
    stretched: Shades = (light / 2 - least) / (most - least)
    return stretched
