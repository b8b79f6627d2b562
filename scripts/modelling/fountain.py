"""A fountain of two scalloped bowls over a moulded basin, running or frozen."""

import numpy as np
from art.paint import Field, ease, ramp

from modelling.paints import LIMESTONE, graded, mottle, snowy
from modelling.part import Part, joined
from modelling.shade import shaded
from modelling.shapes import lathe, panel, prism, tube

# Profiles of radius and height. A bowl's also has the depth of its scallops.
# fmt: off
_BASIN = ((0.397, 0), (0.397, 0.028), (0.368, 0.032), (0.356, 0.05), (0.356, 0.117), (0.388, 0.128),
          (0.388, 0.152), (0.376, 0.16), (0.335, 0.16), (0.33, 0.11))
_STEM = ((0.1, 0.11), (0.095, 0.155), (0.052, 0.175), (0.08, 0.215), (0.066, 0.255), (0.04, 0.29),
         (0.062, 0.325))
_UPPER_STEM = ((0.065, 0.41), (0.06, 0.45), (0.028, 0.475), (0.052, 0.525), (0.04, 0.575),
               (0.021, 0.64), (0.036, 0.675))
_FINIAL = ((0.04, 0.73), (0.015, 0.78), (0.036, 0.82), (0.028, 0.86), (0.006, 0.91))
_BOWL = ((0.2, 0, 0), (0.62, 0.13, 0.1), (0.86, 0.35, 0.08), (1, 0.41, 0.06), (1, 0.48, 0.06),
         (0.86, 0.45, 0.05))
# fmt: on
_BOWLS = ((0.245, 0.315, 12), (0.15, 0.67, 8))
"""Each bowl's radius, the height of its foot, and its number of scallops."""
_POOL = 0.13


def fountain() -> Part:
    water = graded("#ffffff", "#a4cce4", "#d4ecf8", "#9cc8e0")
    streams = [
        _stream(0.228, 0.435, 0.3, _POOL).around(12),
        _stream(0.138, 0.742, 0.19, 0.42).around(8),
        _stream(0, 0.9, 0.115, 0.735, rise=0.72).around(6),
    ]
    pools = _pools("#184c60", "#34788c", "#6cacc4", "#e8f6fc")
    return joined(shaded(_stonework(), 0.55), pools, *(stream.painted(water) for stream in streams))


def frozen_fountain() -> Part:
    random = np.random.default_rng(1)
    icicles = []
    for radius, foot, scallops in _BOWLS:
        for n in range(3 * scallops):
            length = radius * (random.uniform(0.6, 1.3) if n % 3 == 0 else random.uniform(0.2, 0.5))
            icicle = lathe([(0, -length), (0.012, 0)], 4).painted(graded("#f4fcff", "#b4d8f0"))
            hung = icicle.skylit(1.5).moved(0.96 * radius, foot + 0.45 * radius)
            icicles.append(hung.turned("y", 120 * n / scallops))
    stone = _stonework().painted(snowy)
    return joined(shaded(stone, 0.55), _pools("#8cb4d0", "#b4d4e8", "#dcecf8", "#ffffff"), *icicles)


def _stonework() -> Part:
    bowls = [
        lathe(_BOWL, 3 * scallops, scallops).scaled(radius).moved(y=foot).skylit(0.6)
        for radius, foot, scallops in _BOWLS
    ]
    stems = [lathe(_STEM, 12), lathe(_UPPER_STEM, 10), lathe(_FINIAL, 8)]
    panels = panel(0.25, 0.062).moved(0, 0.085, 0.356).around(8)
    return joined(prism(_BASIN, 8), panels, *stems, *bowls).painted(LIMESTONE)


def _pools(*colours: str) -> Part:
    """The water in the basin and bowls, from the colour of its depths to that of its foam."""

    def ripples(part: Part) -> Field:
        x, _, z = part.points.T
        splash = ease(0.035, 0, abs(np.hypot(x, z) - 0.3))
        splash *= 0.5 + 0.5 * np.cos(12 * np.arctan2(z, x))
        return ramp(0.1 + 0.5 * mottle(part.points, 12) + 0.7 * splash, *colours)

    basin = lathe([(radius, _POOL) for radius in (0.36, 0.3, 0.25, 0.08)], 24)
    bowls = [
        lathe([(0.92 * radius, 0), (0, 0)], 2 * scallops).moved(y=foot + 0.465 * radius)
        for radius, foot, scallops in _BOWLS
    ]
    return joined(basin, *bowls).painted(ripples)


def _stream(lip: float, top: float, reach: float, bottom: float, rise: float = 0) -> Part:
    """Water that falls in a parabola and thins as it does, having left with a speed of `rise`."""
    time = np.linspace(0, 1, 9 if rise else 5)
    x, y = lip + (reach - lip) * time, top + rise * time + (bottom - top - rise) * time**2
    return tube(np.stack([x, y, 0 * x, 0.0035 + 0 * x, 0.008 - 0.005 * time], 1), 3).skylit(1.5)
