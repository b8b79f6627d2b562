"""A tile of clouds, as heights and slopes for the sky's shader to cut out and light."""

import itertools

import numpy as np
from PIL import Image

from art.noise import FineNoise, blur
from art.paint import Field, grid

_SIDE = 512


def clouds() -> Image.Image:
    """Red is the cloud's thickness. Green and blue are how fast that grows across and down."""
    noise = FineNoise(3, _SIDE, 1)
    x, y = (place + 1.6 * noise.clouds(8, 0.5) for place in grid(_SIDE, _SIDE))
    broad, middling, small, tiny = (_billows(noise, x, y, count) for count in (7, 15, 33, 70))
    banks = noise.clouds(26, 0.6)
    thickness = 0.6 * banks + 0.6 * broad + 0.5 * middling + 0.27 * small + 0.12 * tiny
    relief = blur(thickness, 1.0) + 2.5 * blur(thickness, 5.0)
    across, down = (np.roll(relief, -1, axis) - np.roll(relief, 1, axis) for axis in (1, 0))
    channels = [0.5 + (each - each.mean()) / (7 * each.std()) for each in (thickness, across, down)]
    return Image.fromarray(np.rint(255 * np.dstack(channels).clip(0, 1)).astype(np.uint8))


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
