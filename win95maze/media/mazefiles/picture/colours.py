"""A picture's colours: which may be its walls and its floor, and how much wall each pixel has."""

import colorsys
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Counts = NDArray[np.intp]
Floats = NDArray[np.float32]
Colours = NDArray[np.float32]
"""Red, green and blue from 0 to 255, along the last axis."""

ALIKE = 32
"""Two colours count as one if no channel differs by more."""
LIGHTNESS = np.array([0.3, 0.59, 0.11], np.float32)

_MOST_COLOURS = 8
_HUES = {"red": 15, "orange": 45, "yellow": 75, "green": 165, "cyan": 195, "blue": 260}
"""The degree at which each hue ends. Purple follows, and red begins at -20."""


class Scheme(NamedTuple):
    """A colour for the walls and one for the floor."""

    wall: Colours
    floor: Colours

    @property
    def contrast(self) -> float:
        """How much lighter the floor is than the walls."""
        return float((self.floor - self.wall) @ LIGHTNESS)

    def unmix(self, colours: Colours, most: float = np.inf) -> tuple[Floats, Floats]:
        """The share of wall in the mix of the two that is nearest each colour, and how near.

        A colour that is stronger than the wall's counts as wall too, up to a share of `most`.
        """
        line = self.wall - self.floor
        shares = ((colours - self.floor) @ line / max(line @ line, 1)).clip(0, most)
        mixes = self.floor + shares[:, None] * line
        return shares.clip(max=1), np.linalg.norm(colours - mixes, axis=1)


BLACK_ON_WHITE = Scheme(np.zeros(3, np.float32), np.full(3, 255, np.float32))


class Picture:
    """An RGB image as a palette and an index into it, so that each colour is judged only once."""

    def __init__(self, image: Image.Image, is_lossy: bool) -> None:
        self.is_lossy = is_lossy
        self.noise = 1.5 * ALIKE if is_lossy else ALIKE
        codes = np.zeros((image.height, image.width), np.uint16)
        for channel in image.split():  # Five bits a channel are enough.
            codes = codes << 5 | np.asarray(channel) >> 3
        counts = np.bincount(codes.ravel())
        used = np.flatnonzero(counts)
        self.palette: Colours = ((used[:, None] >> [10, 5, 0] & 31) * 255 / 31).astype(np.float32)
        self.index = (np.cumsum(counts > 0) - 1).astype(np.uint16)[codes]
        self.lightness = np.asarray(image.convert("L"))
        self._counts = counts[used]

        here, above, beside = codes[2:, 2:], codes[:-2, 2:], codes[2:, :-2]
        is_flat = (here == above) & (here == beside) & (here == codes[1:-1, 1:-1])
        flats = np.bincount(here[is_flat], minlength=len(counts))[used]
        self.flat_colours = [*islice(commonest(self.palette, flats * (flats > 3)), _MOST_COLOURS)]
        """The colours that fill areas, as lines and the blur along an edge do not."""

    def schemes(self) -> Iterator[Scheme]:
        """Pairs of its main colours, those of most contrast first, and dark walls before light."""
        background, *others = islice(commonest(self.palette, self._counts), _MOST_COLOURS)
        counts = self._counts * (distance(self.palette, background) > ALIKE)
        main = [background]
        for colour in others:
            if counts[distance(self.palette, colour) <= ALIKE].sum() > counts.sum() / 100:
                main.append(colour)
        # Thin walls may cover little of a picture, but its floor covers much.
        floors = main[:3]
        floors += [c for c in self.flat_colours[:3] if distance(np.array(floors), c).min() > ALIKE]
        pairs = (Scheme(*pair) for pair in product(main, floors) if distance(*pair) > ALIKE)
        yield from sorted(pairs, key=lambda scheme: (-abs(scheme.contrast), scheme.contrast <= 0))
        if len(main) > 2:  # Walls in uneven shades are all at least as strong as the faintest.
            shades = self.palette[counts > 0]
            yield Scheme(shades[distance(shades, background).argmin()], background)


class Ink:
    """How much wall each pixel has, from 0 to 1. The rest is floor, or the paint that fits best."""

    def __init__(self, picture: Picture, scheme: Scheme) -> None:
        shares, misses = scheme.unmix(picture.palette)
        self.paints = [c for c in picture.flat_colours if scheme.unmix(c[None])[1] > picture.noise]
        for paint in self.paints:
            paint_shares, paint_misses = Scheme(scheme.wall, paint).unmix(picture.palette, 1)
            shares = np.where(paint_misses < misses, paint_shares, shares)
            misses = np.minimum(misses, paint_misses)
        # A colour that is far from every such mix is a thin stroke of paint, with no wall in it.
        self.pixels: Floats = (shares * (2 - misses / picture.noise).clip(0, 1))[picture.index]
        self.picture, self.scheme, self.has_dark_walls = picture, scheme, scheme.contrast > 0


def commonest(colours: Colours, counts: Counts) -> Iterator[Colours]:
    """The commonest colour, then the commonest that is unlike it, and so on."""
    while counts.any():
        colour = colours[counts.argmax()]
        yield colour
        counts = counts * (distance(colours, colour) > ALIKE)


def distance(colours: Colours, other: Colours) -> Floats:
    """The largest difference in any channel."""
    largest: Floats = np.abs(colours - other).max(axis=-1)
    return largest


def name_of(colour: Colours) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(colour / 255))
    if saturation * value < 0.15:
        return "black" if value < 0.25 else "white" if value > 0.9 else "grey"
    degrees = (360 * hue + 20) % 360 - 20
    return next((name for name, end in _HUES.items() if degrees < end), "purple")
