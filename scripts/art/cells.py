"""Ways to cut a square into stones. Both wrap round at its edges."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from art.paint import Field


class Cells(NamedTuple):
    number: NDArray[np.int64]
    inset: Field
    """How far each sample is from the nearest joint, in pixels."""

    def shuffled(self, random: RandomState) -> Field:
        """One value in -1..1 for each cell, spread evenly so that a few cells still differ."""
        return random.permutation(np.linspace(-1, 1, self.number.max() + 1))[self.number]


def courses(
    x: Field, y: Field, beds: Sequence[float], joints: Sequence[Sequence[float]], rounding: float
) -> Cells:
    """Rows of blocks: `beds` bound the rows, and `joints` holds each row's upright cuts."""
    size = beds[-1] - beds[0]
    y = (y - beds[0]) % size + beds[0]
    number, inset, count = np.zeros(x.shape, np.int64), np.zeros(x.shape), 0
    for (top, bottom), cuts in zip(pairwise(beds), joints, strict=True):
        along = (x - cuts[0]) % size + cuts[0]
        for left, right in pairwise([*cuts, cuts[0] + size]):
            inside = (top <= y) & (y < bottom) & (left <= along) & (along < right)
            across = rounding - np.minimum(along[inside] - left, right - along[inside])
            down = rounding - np.minimum(y[inside] - top, bottom - y[inside])
            corner = np.hypot(across.clip(0), down.clip(0))
            inset[inside] = rounding - corner - np.maximum(across, down).clip(max=0)
            number[inside] = count
            count += 1
    return Cells(number, inset)


def pebbles(
    x: Field, y: Field, count: int, jitter: float, rounding: float, random: RandomState
) -> Cells:
    """Voronoi cells, `count` to a side, round the points of a shaken brick bond."""
    pitch = len(x) / count
    shake = random.uniform(-jitter, jitter, (count, count, 2)) @ (1, 1j)
    shake[::2] += 0.25
    shake[1::2] -= 0.25
    here = (x + 1j * y) / pitch
    around = np.mgrid[-2:3, -2:3].reshape(2, -1, 1, 1)
    row, column = np.floor([here.imag, here.real]).astype(int)[:, None] + around
    sites = column + 0.5 + 1j * (row + 0.5) + shake[row % count, column % count] - here
    order = np.abs(sites).argsort(0)[:8]
    number = np.take_along_axis(row % count * count + column % count, order, 0)[0]
    nearest, *others = np.take_along_axis(sites, order, 0)
    sides = (np.abs(others) ** 2 - np.abs(nearest) ** 2) / (2 * np.abs(others - nearest)) * pitch
    return Cells(number, -rounding * np.log(np.exp(-sides / rounding).sum(0)))
