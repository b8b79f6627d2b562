"""A fountain of two scalloped bowls over a moulded basin, running or frozen."""

import numpy as np
from art.paint import Field, ease, over, ramp

from modelling.paints import LIMESTONE, graded, mottle
from modelling.part import Part, joined
from modelling.shade import shaded
from modelling.shapes import lathe, prism, tube

# Profiles of radius and height. A bowl's also has the depth of its scallops.
# fmt: off
_BASIN = ((0.397, 0), (0.397, 0.028), (0.368, 0.032), (0.352, 0.055), (0.362, 0.11), (0.388, 0.128),
          (0.388, 0.152), (0.376, 0.16), (0.335, 0.16), (0.33, 0.11))
_STEM = ((0.1, 0.11), (0.095, 0.17), (0.055, 0.195), (0.082, 0.25), (0.07, 0.3), (0.038, 0.37),
         (0.062, 0.41))
_UPPER_STEM = ((0.06, 0.5), (0.032, 0.56), (0.05, 0.61), (0.036, 0.66), (0.021, 0.72),
               (0.036, 0.75))
_FINIAL = ((0.035, 0.81), (0.015, 0.86), (0.034, 0.9), (0.026, 0.935), (0.005, 0.975))
_BOWL = ((0.2, 0, 0), (0.62, 0.13, 0.08), (0.88, 0.33, 0.07), (1, 0.47, 0.06), (0.88, 0.46, 0.05))
# fmt: on
_BOWLS = ((0.245, 0.4, 12), (0.145, 0.745, 8))
"""Each bowl's radius, the height of its foot, and its number of scallops."""
_POOL = 0.13


def fountain() -> Part:
    water = graded("#ffffff", "#b4dcf0", "#d4ecf8", "#8cc4e0")
    streams = [
        _stream(0.225, 0.512, 0.3, _POOL).around(12),
        _stream(0.132, 0.81, 0.185, 0.505).around(8),
        tube([(0, 0.97, 0, 0.004), (0, 1.06, 0, 0.008), (0, 1.085, 0, 0)], 4),
    ]
    pools = _pools("#1c5c78", "#3c8cac", "#78bcd8", "#e8f6fc")
    return joined(shaded(_stonework()), pools, *(stream.painted(water) for stream in streams))


def frozen_fountain() -> Part:
    random = np.random.default_rng(1)
    icicles = []
    for radius, foot, scallops in _BOWLS:
        for n in range(3 * scallops):
            length = radius * (random.uniform(0.6, 1.3) if n % 3 == 0 else random.uniform(0.2, 0.5))
            icicle = lathe([(0, -length), (0.012, 0)], 4).painted(graded("#f4fcff", "#b4d8f0"))
            hung = icicle.moved(0.96 * radius, foot + 0.45 * radius)
            icicles.append(hung.turned("y", 120 * n / scallops))
    stone = _stonework().painted(_snowy)
    return joined(shaded(stone), _pools("#8cb4d0", "#b4d4e8", "#dcecf8", "#ffffff"), *icicles)


def _snowy(part: Part) -> Field:
    return over(0.9 * part.colours, "#f8fbff", ease(0.25, 0.6, part.normals[:, 1]))


def _stonework() -> Part:
    bowls = [
        lathe(_BOWL, 3 * scallops, scallops).scaled(radius).moved(y=foot)
        for radius, foot, scallops in _BOWLS
    ]
    stems = [lathe(_STEM, 12), lathe(_UPPER_STEM, 10), lathe(_FINIAL, 8)]
    return joined(prism(_BASIN, 8), *stems, *bowls).painted(LIMESTONE)


def _pools(*colours: str) -> Part:
    """The water in the basin and bowls, from the colour of its depths to that of its foam."""

    def ripples(part: Part) -> Field:
        x, _, z = part.points.T
        splash = ease(0.035, 0, abs(np.hypot(x, z) - 0.3))
        splash *= 0.5 + 0.5 * np.cos(12 * np.arctan2(z, x))
        return ramp(0.1 + 0.5 * mottle(part.points, 12) + 0.7 * splash, *colours)

    basin = lathe([(radius, _POOL) for radius in (0.36, 0.3, 0.25, 0.08)], 24)
    bowls = [
        lathe([(0.9 * radius, 0), (0, 0)], scallops).moved(y=foot + 0.455 * radius)
        for radius, foot, scallops in _BOWLS
    ]
    return joined(basin, *bowls).painted(ripples)


def _stream(lip: float, top: float, reach: float, bottom: float) -> Part:
    """Water that falls in a parabola from a bowl's lip, and thins as it does."""
    time = np.linspace(0, 1, 6)
    x, y = lip + (reach - lip) * time, top + (bottom - top) * time**2
    return tube(np.stack([x, y, 0 * x, 0.004 + 0 * x, 0.009 - 0.006 * time**0.5], 1), 3)
