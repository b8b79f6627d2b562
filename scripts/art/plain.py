"""Quiet surfaces for games, where only the shape of the maze should catch the eye."""

import numpy as np
from PIL.Image import Image

from art.paint import ease, from_edge, grid, opaque, over, ramp

SIZE = 256


def outlined() -> Image:
    inset = from_edge(SIZE)
    panel = ramp(np.sqrt(ease(0, 70, inset)), "#d4d4d4", "#eeeeee")
    return opaque(over(panel, "#d01818", inset < 4))


def plain_floor() -> Image:
    x, y = grid(SIZE, SIZE)
    squares = over("#5c6a7c", "#647284", (x < SIZE / 2) == (y < SIZE / 2))
    return opaque(over(squares, "#485464", from_edge(SIZE) < 2))
