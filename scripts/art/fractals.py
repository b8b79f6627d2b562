"""Four fractals in a cosine rainbow, which a turn about the grey axis cycles like a palette."""

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from art.paint import Field, ease, from_edge, grid, lit, opaque, shrink
from win95maze.engine.theme.look import CYCLING

SIZE = 512
SAMPLES = 2
ITERATIONS = 700
ESCAPE = 16
STRIPS = 32
# Flat bands of colour are how a palette looked, and they make a small file.
BANDS = 28

Plane = NDArray[np.complex128]


def mandelbrot(centre: complex, radius: float, hue: float, turns: float) -> Image:
    points = _plane(centre, radius)
    return _paint(_escape_times(points, points), hue, turns)


def julia(constant: complex, radius: float, hue: float, turns: float) -> Image:
    # Turned so that its long axis lies near the diagonal, where there is most room.
    points = _plane(0, radius) * np.exp(0.55j)
    return _paint(_escape_times(points, np.full_like(points, constant)), hue, turns)


def _plane(centre: complex, radius: float) -> Plane:
    x, y = grid(SIZE, SIZE, SAMPLES)
    return np.asarray(centre + radius * (2 * (x - 1j * y) / SIZE - 1 + 1j))


def _escape_times(start: Plane, constant: Plane) -> Field:
    """0 for a point that never escapes."""
    # A strip at a time, which stays in the processor's cache through all its iterations.
    strips = zip(start.reshape(STRIPS, -1), constant.reshape(STRIPS, -1), strict=True)
    return np.reshape([_escape_times_of_strip(*strip) for strip in strips], start.shape)


def _escape_times_of_strip(start: Plane, constant: Plane) -> Field:
    time = np.zeros(start.size)
    z, c, place = start, constant, np.arange(start.size)
    for step in range(ITERATIONS):
        z = z * z + c
        gone = abs(z) > ESCAPE
        if gone.any():
            time[place[gone]] = step + 2 - np.log2(np.log(abs(z[gone])) / np.log(ESCAPE))
            left = np.flatnonzero(~gone)
            z, c, place = z[left], c[left], place[left]
    return time


def _paint(time: Field, hue: float, turns: float) -> Image:
    """Dim far from the set and bright at its edge, with `turns` rainbows on the way."""
    shallow, deep = np.log(np.percentile(time[time > 0], (1, 98)))
    depth = np.floor(BANDS * (np.log(time.clip(1)) - shallow) / (deep - shallow)) / BANDS
    angle = 2 * np.pi * (hue + turns * depth)
    rainbow = 0.5 + 0.5 * np.cos(angle[..., None] + 2 * np.pi / 3 * np.arange(3))
    brightness = (0.22 + 0.78 * ease(-0.1, 0.55, depth)) * (1 - 0.14 * (np.rint(depth * BANDS) % 2))
    brightness *= 1 - 0.6 * np.sin(3 * np.pi * (depth - 0.5).clip(0)) ** 2  # Picks out the lace.
    # The dark rim lets the picture tile, and shows where one wall ends and the next begins.
    rim = ease(1, 6 * SAMPLES, from_edge(SIZE * SAMPLES))
    image = opaque(shrink(lit(rainbow, (time > 0) * brightness * rim), SAMPLES))
    image.info[CYCLING] = "yes"
    return image
