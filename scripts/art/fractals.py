"""Four fractals in a cosine rainbow, which a turn about the grey axis cycles like a palette."""

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from art.paint import ease, from_edge, grid, lit, opaque, shrink

SIZE = 512
SAMPLES = 2
ITERATIONS = 400
ESCAPE = 16
# Flat bands of colour are how a palette looked, and they make a small file.
HUES = 24
SHADES = 12

Plane = NDArray[np.complex128]


def mandelbrot(centre: complex, radius: float, hue: float, turns: float) -> Image:
    points = _plane(centre, radius)
    return _draw(points, points, hue, turns)


def julia(constant: complex, radius: float, hue: float, turns: float) -> Image:
    # Turned so that its long axis lies on the diagonal, where there is most room.
    points = _plane(0, radius) * np.exp(0.45j)
    return _draw(points, np.full_like(points, constant), hue, turns)


def _plane(centre: complex, radius: float) -> Plane:
    x, y = grid(SIZE, SIZE, SAMPLES)
    return np.asarray(centre + radius * (2 * (x - 1j * y) / SIZE - 1 + 1j))


def _draw(start: Plane, constant: Plane, hue: float, turns: float) -> Image:
    """`turns` is how often the rainbow repeats when the escape time doubles."""
    time = np.zeros(start.size)
    z, c, place = start.ravel(), constant.ravel(), np.arange(start.size)
    for step in range(ITERATIONS):
        z = z * z + c
        gone = abs(z) > ESCAPE
        time[place[gone]] = step + 2 - np.log2(np.log(abs(z[gone])) / np.log(ESCAPE))
        z, c, place = z[~gone], c[~gone], place[~gone]
    escaped = time.reshape(start.shape) > 0
    depth = turns * np.log2(time.reshape(start.shape).clip(1))
    angle = 2 * np.pi * (hue + np.floor(depth * HUES) / HUES)
    rainbow = 0.5 + 0.5 * np.cos(angle[..., None] + 2 * np.pi / 3 * np.arange(3))
    # The dark rim lets the picture tile, and shows where one wall ends and the next begins.
    rim = np.rint(ease(1, 12 * SAMPLES, from_edge(SIZE * SAMPLES)) * SHADES) / SHADES
    ridges = 0.72 + 0.28 * np.cos(6 * np.pi * np.floor(depth * HUES) / HUES)
    picture = shrink(lit(rainbow, escaped * ridges * rim), SAMPLES)
    return opaque(picture)
