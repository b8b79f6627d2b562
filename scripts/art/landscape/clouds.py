"""A tile of clouds, as heights and slopes for the sky's shader to cut out and light."""

import itertools

import numpy as np
from PIL import Image

from art.noise import FineNoise, blur
from art.paint import Field, grid

_SIDE = 1024
_BILLOWS = {6: 0.55, 13: 0.5, 28: 0.3, 61: 0.18, 131: 0.1}
"""How many heaps of each size there are to a side, and how thick they are."""


def clouds() -> Image.Image:
    """Red is the cloud's thickness. Green and blue are how fast that grows across and down."""
    noise = FineNoise(3, _SIDE, 1)
    x, y = (place + 3 * noise.clouds(14, 0.55) for place in grid(_SIDE, _SIDE))
    thickness = 0.55 * noise.clouds(40, 0.66)
    for count, strength in _BILLOWS.items():
        thickness += strength * _billows(noise, x, y, count)
    relief = blur(thickness, 1.2) + 1.5 * blur(thickness, 4) + 4 * blur(thickness, 12)
    across, down = (np.roll(relief, -1, axis) - np.roll(relief, 1, axis) for axis in (1, 0))
    channels = [0.5 + (each - each.mean()) / (5 * each.std()) for each in (thickness, across, down)]
    steps = np.array([1, 5, 5])  # The slopes can be coarse, which halves the file.
    levels = steps * np.rint(255 * np.dstack(channels).clip(0, 1) / steps)
    return Image.fromarray(levels.astype(np.uint8))


def _billows(noise: FineNoise, x: Field, y: Field, count: int) -> Field:
    """Round heaps with creases between them, `count` to a side."""
    offsets = noise.random.uniform(size=(2, count, count))
    x, y = x * count / _SIDE, y * count / _SIDE
    nearest = np.full(x.shape, np.inf)
    for right, down in itertools.product((-1, 0, 1), repeat=2):
        column, row = np.floor(x).astype(int) + right, np.floor(y).astype(int) + down
        dx, dy = offsets[:, row % count, column % count]
        nearest = np.minimum(nearest, (column + dx - x) ** 2 + (row + dy - y) ** 2)
    heaps = -(nearest**0.7)
    return np.asarray((heaps - heaps.mean()) / heaps.std())
