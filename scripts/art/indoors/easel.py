"""A canvas on which a smooth sketch is worked up in strokes of oil paint."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from art.canvas import Canvas
from art.noise import Noise, blur
from art.paint import Field, ease, emboss, lit, rgb
from art.paths import Line, trace

SAMPLES = 2
_BRISTLES = (-1 / 3, 0, 1 / 3)


class Easel(Canvas):
    """Angles are radians, clockwise from the right."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        super().__init__(width, height)
        self.noise = Noise(seed, width, height)
        self.random = self.noise.random
        self._thickness = np.zeros((height, width))

    def colours(self) -> Field:
        return self._premultiplied.clip(0, 1)

    def finished(self) -> Field:
        """The painting, with light on the ridges of its paint."""
        return lit(self.colours(), 1 + 0.22 * emboss(self._thickness))

    def fill(self, colour: Field | str, outlines: str) -> None:
        self.paint(colour, self.shape(trace(outlines)))

    def oval(self, centre: complex, across: float, down: float) -> Field:
        """0 at the centre of an ellipse, and 1 on its edge."""
        return np.hypot((self.x - centre.real) / across, (self.y - centre.imag) / down)

    def below(self, *levels: float, rough: float = 0) -> Field:
        """How far each pixel is under a skyline through evenly spaced `levels`."""
        line = np.interp(self.x[0], np.linspace(0, self.width, len(levels)), levels)
        for size in (16, 6, 2):
            wander = blur(self.random.standard_normal((1, self.width)), size)[0]
            line += rough * size / 16 * wander / wander.std()
        return np.asarray(self.y - line)

    def reflection(self, level: int, ripple: float) -> Field:
        """What is above a level, as water below it would show it."""
        waves = ripple * self.noise.blobs(9, 0.8) * ease(level - 30, self.height, self.y)
        rows = (2 * level - self.y + waves).clip(0, level - 1).astype(int)
        columns = (self.x + 2 * waves).clip(0, self.width - 1).astype(int)
        return np.asarray(self.colours()[rows, columns])

    def scatter(self, count: int, density: ArrayLike = 1) -> Line:
        """Random places, which are thickest where `density` is greatest."""
        total = np.broadcast_to(np.clip(density, 0, None), self.x.shape).cumsum()
        chosen = total.searchsorted(self.random.uniform(0, total[-1], count))
        return np.asarray(self.place.ravel()[chosen])

    def brush(self, flow: ArrayLike, length: float, width: float, variety: float) -> None:
        """Paint the sketch again in its own colours, with a finer brush where it has detail.

        The strokes run at the angles of `flow`, and `variety` is how far their colours stray.
        """
        sketch = self.colours()
        count = int(1.6 * self.x.size / (length * width))
        places = self.scatter(count)
        self._strokes(places, _at(sketch, places), flow, length, width, variety)
        wrong = abs(self.colours() - sketch).sum(2)
        self.paint(sketch, 0.85 * ease(0.14, 0.3, blur(wrong, 1.2) - 1.6 * variety))
        places = self.scatter(count // 2, wrong**2)
        self._strokes(places, _at(sketch, places), flow, length / 2.5, width / 2, variety)

    def dab(
        self, places: Line, inks: str, flow: ArrayLike, length: ArrayLike, width: float
    ) -> None:
        """A stroke at each place, in any of the `inks`."""
        pots = np.array([rgb(ink) for ink in inks.split()])
        colours = pots[self.random.randint(len(pots), size=len(places))]
        self._strokes(places, colours, flow, length, width, 0.025)

    def _strokes(
        self,
        places: Line,
        colours: Field,
        flow: ArrayLike,
        length: ArrayLike,
        width: float,
        variety: float,
    ) -> None:
        count, angles = len(places), np.broadcast_to(flow, self.x.shape)
        size = self.random.uniform(0.7, 1.3, count)
        step = size * np.asarray(length) / 4 * np.exp(1j * self.random.normal(0, 0.12, count))
        path = [places]
        for _ in range(2):
            path.append(path[-1] + step * np.exp(1j * _at(angles, path[-1])))
            path.insert(0, path[0] - step * np.exp(1j * _at(angles, path[0])))
        sideways = 1j * np.exp(1j * _at(angles, places)) * size * width
        lighter = self.random.normal(0, variety, (count, 1))
        tints = self.random.normal(0, variety / 2, (count, 3))
        colours = colours + (lighter + tints) * (0.4 + colours)
        # A stroke is three strips side by side, each with its own shade and thickness of paint.
        taper = np.array([0.45, 0.95, 1, 0.85, 0.35])
        middle, side = np.transpose(path)[:, None], sideways[:, None, None] * taper
        left, right = (middle + side * (np.array(_BRISTLES)[:, None] + e) for e in (-1 / 6, 1 / 6))
        outlines = np.concatenate([left, right[..., ::-1]], 2).reshape(-1, 10) * SAMPLES
        shades = colours[:, None] * self.random.normal(1, 0.02, (count, 3, 1))
        thickness = self.random.uniform(0.3, 0.7, (count, 1, 1))
        thickness = thickness + self.random.uniform(0, 0.3, (count, 3, 1))
        inks = (255 * np.dstack([shades, thickness]).clip(0, 1)).astype(int).reshape(-1, 4)
        self._apply(outlines, inks.tolist())

    def _apply(self, outlines: Line, inks: list[list[int]]) -> None:
        """Fill outlines with inks whose fourth number is the thickness of the paint."""
        page = Image.new("RGBA", (self.width * SAMPLES, self.height * SAMPLES))
        pen = ImageDraw.Draw(page)
        corners = np.dstack([outlines.real, outlines.imag]).reshape(len(outlines), -1)
        for outline, ink in zip(corners.tolist(), inks, strict=True):
            pen.polygon(outline, tuple(ink))
        # Most dabs touch little of the canvas, so only that part is blended.
        left, top, right, bottom = np.array(page.getbbox() or (0, 0, 0, 0)) // SAMPLES
        part = np.s_[top : bottom + 1, left : right + 1]
        rows, columns = self.alpha[part].shape
        page = page.crop(tuple(SAMPLES * np.array([left, top, left + columns, top + rows])))
        bands = [*page.split(), page.getchannel("A").point([0] + [255] * 255)]
        *colour, thickness, cover = (np.asarray(band.reduce(SAMPLES)) / 255 for band in bands)
        self._premultiplied[part] = lit(self._premultiplied[part], 1 - cover) + np.dstack(colour)
        self._thickness[part] = self._thickness[part] * (1 - cover) + thickness
        self.alpha[part] += (1 - self.alpha[part]) * cover


def _at(field: Field, places: Line) -> Field:
    rows = places.imag.clip(0, field.shape[0] - 1).astype(int)
    return np.asarray(field[rows, places.real.clip(0, field.shape[1] - 1).astype(int)])
