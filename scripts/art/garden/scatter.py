"""Heaps of small flat things, such as leaves, petals and pebbles, lit from above.

Points and directions are complex numbers, with y running down. Lengths are in pixels.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from art.noise import blur
from art.paint import Field, ease, grid
from art.paths import Line

SAMPLES = 2
PATTERN_SIZE = 48
LIGHT, HALFWAY = (-0.2, -0.62, 0.76), (-0.11, -0.34, 0.934)


class Shape(NamedTuple):
    """A kind of piece. It runs from 0 to 1 along its length, and from -1 to 1 across."""

    outline: Line
    surface: Callable[[Field, Field], tuple[Field, Line]]
    """From along and across: its brightness, and the way that it leans."""
    gloss: float = 0.0


class Pieces(NamedTuple):
    root: Line
    reach: Line
    """From the root to the tip."""
    width: Field
    """As a share of the length."""
    height: Field
    """Towards the eye."""
    lean: Line
    shape: NDArray[np.int64]
    colour: Field


class Picture(NamedTuple):
    colour: Field
    height: Field
    alpha: Field


class Heap:
    """Pieces that overlap, the highest on top. The picture wraps round."""

    def __init__(self, width: int, height: int, wraps_down: bool = True) -> None:
        self._width, self._height, self._wraps_down = width, height, wraps_down
        self._shapes: list[Shape] = []
        self._batches: list[Pieces] = []

    def add(
        self,
        shape: Shape,
        root: ArrayLike,
        reach: ArrayLike,
        width: ArrayLike,
        height: ArrayLike,
        colour: Field,
        lean: ArrayLike = 0j,
    ) -> None:
        """Add many pieces of one shape. The arguments are those of `Pieces`, and broadcast."""
        if shape.surface not in (known := [each.surface for each in self._shapes]):
            self._shapes.append(shape)
            known.append(shape.surface)
        fields = np.broadcast_arrays(root, reach, width, height, lean, known.index(shape.surface))
        colours = np.broadcast_to(colour, (*fields[0].shape, 3)).reshape(-1, 3)
        self._batches.append(Pieces._make([*map(np.ravel, fields), colours]))

    def picture(self, ground: Field, shadow: float) -> Picture:
        """A square picture. `ground` is the colour between the pieces, at a height of 0."""
        pieces = self._wrapped()
        top = self._topmost(pieces)
        covered = top >= 0
        size = self._width
        channels = zip(self._shaded(pieces, top), ground.astype(np.float32), strict=True)
        colour = np.dstack([_resized(np.where(covered, c, bare), size) for c, bare in channels])
        height = _resized(np.append(pieces.height, 0).astype(np.float32)[top], size)
        colour *= 1 - shadow * _shade(height)[..., None] * (1.04, 1.0, 0.94)
        return Picture(colour, height, _resized(covered.astype(np.float32), size))

    def _wrapped(self) -> Pieces:
        """All the pieces from the lowest up, with a copy of each that crosses an edge."""
        pieces = Pieces._make(map(np.concatenate, zip(*self._batches, strict=True)))
        downs = (-1, 0, 1) if self._wraps_down else (0,)
        shifts = [self._width * x + 1j * self._height * y for x in (-1, 0, 1) for y in downs]
        roots = pieces.root[:, None] + shifts
        middle = roots + (pieces.reach[:, None] - self._width - 1j * self._height) / 2
        outside = np.maximum(
            abs(middle.real) - self._width / 2, abs(middle.imag) - self._height / 2
        )
        which, shift = np.nonzero(outside < abs(pieces.reach[:, None]))
        order = pieces.height[which].argsort(kind="stable")
        pieces = Pieces._make(field[which[order]] for field in pieces)
        return pieces._replace(root=roots[which, shift][order])

    def _topmost(self, pieces: Pieces) -> NDArray[np.intp]:
        """The number of the piece that each sample shows, or -1."""
        outlines: dict[int, list[float]] = {}
        for kind, shape in enumerate(self._shapes):
            (which,) = np.nonzero(pieces.shape == kind)
            local = shape.outline.real + 0.5j * pieces.width[which, None] * shape.outline.imag
            points = SAMPLES * (pieces.root[which, None] + pieces.reach[which, None] * local)
            outlines.update(zip(which.tolist(), np.floor(points.view(float)).tolist(), strict=True))
        page = Image.new("I", (self._width * SAMPLES, self._height * SAMPLES), -1)
        pen = ImageDraw.Draw(page)
        for number in range(len(outlines)):
            pen.polygon(outlines[number], number)
        return np.asarray(page, np.intp)

    def _shaded(self, pieces: Pieces, top: NDArray[np.intp]) -> NDArray[np.float32]:
        """The red, green and blue of each sample, without the shadows of other pieces."""
        x, y = grid(PATTERN_SIZE, PATTERN_SIZE)
        surfaces = [s.surface(x / PATTERN_SIZE, 2 * y / PATTERN_SIZE - 1) for s in self._shapes]
        tones = np.ravel([tone for tone, _ in surfaces]).astype(np.float32)
        leans = np.ravel([lean for _, lean in surfaces]).astype(np.complex64)
        gloss = np.array([s.gloss for s in self._shapes], np.float32)[pieces.shape]
        root, reach, lean, heading = np.array(
            [SAMPLES * pieces.root, SAMPLES * pieces.reach, pieces.lean, direction(pieces.reach)],
            np.complex64,
        )
        width, colour = pieces.width.astype(np.float32), pieces.colour.T.astype(np.float32)
        shaded = np.empty((3, *top.shape), np.float32)
        columns = np.arange(top.shape[1], dtype=np.complex64)
        # A row at a time stays in the processor's cache, and is much faster.
        for row, seen in enumerate(top):
            local = (columns + 1j * row - root[seen]) / reach[seen]
            along, across = (
                (PATTERN_SIZE * share).clip(0, PATTERN_SIZE - 1).astype(np.intp)
                for share in (local.real, 0.5 + local.imag / width[seen])
            )
            at = (pieces.shape[seen] * PATTERN_SIZE + across) * PATTERN_SIZE + along
            facing = leans[at] * heading[seen] + lean[seen]
            length = np.sqrt(1 + facing.real**2 + facing.imag**2)
            light, glint = (
                (facing.real * east + facing.imag * south + out) / length
                for east, south, out in (LIGHT, HALFWAY)
            )
            sheen = gloss[seen] * np.exp(28 * (glint - 1))
            shaded[:, row] = colour[:, seen] * (tones[at] * (0.45 + 0.68 * light.clip(0)) + sheen)
            shaded[:, row] += 0.3 * sheen * colour[1, seen]
        return shaded


def direction(vectors: Line) -> Line:
    return np.asarray(vectors / abs(vectors))


def _resized(samples: NDArray[np.float32], size: int) -> Field:
    image = Image.fromarray(samples).resize((size, size), Image.Resampling.HAMMING)
    return np.asarray(image, float)


def _shade(height: Field) -> Field:
    """From 0 to 1: how far each pixel lies in a hollow, or under something higher."""
    single = height.astype(np.float32)
    under = sum(
        ((np.roll(single, (drop, drop // 3), (0, 1)) - single - 0.6 * drop) / 9).clip(0, 1)
        for drop in (1, 2, 4, 6, 9, 13)
    )
    return np.asarray(1 - (1 - 0.11 * under) * (1 - 0.6 * ease(-3, 22, blur(height, 7) - height)))
