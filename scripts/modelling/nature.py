"""Small things from a garden through the year, to spin in its paths."""

import numpy as np
from art.curves import spline
from art.paint import Field, ramp

from modelling.paints import graded, mottle
from modelling.part import Part, joined
from modelling.shapes import ball, lathe, surface, tube

# fmt: off
_NUT = ((0, -0.95), (0.1, -0.84), (0.36, -0.66), (0.52, -0.3), (0.54, 0.05), (0.48, 0.3))
_CUP = ((0.5, 0.1, 0), (0.61, 0.14, 0.03), (0.6, 0.34, 0.03), (0.44, 0.55, 0.03), (0, 0.66, 0))
_APPLE = ((0, -0.6), (0.3, -0.72), (0.66, -0.38), (0.8, 0.12), (0.62, 0.55), (0.28, 0.62),
          (0, 0.45))
# fmt: on


def acorn() -> Part:
    def scales(part: Part) -> Field:
        return ramp(mottle(part.points, 6), "#54381c", "#84643c", "#ac8c58")

    nut = lathe(_NUT, 14).painted(graded("#744018", "#b87430", "#d4a850"))
    stalk = tube([(0, 0.6, 0, 0.08), (0.03, 0.82, 0, 0.05), (0.16, 0.98, 0, 0.06)], 5)
    return joined(nut, joined(lathe(_CUP, 20, 10), stalk).painted(scales))


def apple() -> Part:
    def skin(part: Part) -> Field:
        streaks = mottle(part.points * (1, 0.15, 1), 2)
        ripeness = 0.55 * streaks + 0.3 * part.points[:, 0] + 0.1
        return ramp(ripeness, "#a81418", "#d42c20", "#e8682c", "#ecc848")

    stalk = tube([(0, 0.45, 0, 0.03), (0.02, 0.75, 0, 0.03), (0.1, 0.95, 0, 0.045)], 4)
    leaf = _petal(0.7, 0.17).painted(graded("#34701c", "#7cb438")).turned("z", 20)
    fruit = lathe(spline(_APPLE, 2), 15).painted(skin)
    return joined(fruit, stalk.painted("#583818"), leaf.turned("y", 160).moved(y=0.72))


def pine_cone() -> Part:
    """Scales set round a core at the golden angle, as they grow."""
    parts = [ball(1, 6).scaled(0.3, 0.8, 0.3).painted("#382010")]
    for n, height in enumerate(np.linspace(0, 1, 56)):
        length = 0.2 + 0.45 * np.sin(np.pi * (0.15 + 0.85 * height) ** 0.8)
        scale = tube([(0, 0, 0, 0, 0), (0.8, 0, 0, 0.12, 0.36), (1, 0, 0, 0, 0)], 3)
        scale = scale.painted(ramp(scale.points[:, 0] ** 3, "#301808", "#845028", "#d4a870"))
        scale = scale.scaled(length).turned("z", -25 + 85 * height)
        parts.append(scale.moved(y=1.35 * height - 0.62).turned("y", 137.5 * n))
    return joined(*parts)


def flower() -> Part:
    def blush(part: Part) -> Field:
        return ramp(np.linalg.norm(part.points, axis=1), "#a81c58", "#ec6ca0", "#fce0ec")

    outer, inner = _petal(1, 0.3).turned("z", 5), _petal(0.78, 0.24).turned("z", 25)
    petals = joined(outer, inner.turned("y", 22.5)).around(8).painted(blush)
    heart = ball(0.2).scaled(1, 0.6, 1).moved(y=0.1).painted(graded("#c87c10", "#fcdc40"))
    sepals = _petal(0.5, 0.14).turned("z", -14).around(5).painted("#4c8c28")
    return joined(petals, heart, sepals)


def snowflake() -> Part:
    def spike(length: float, width: float) -> Part:
        return tube([(0, 0, 0, 0, 0), (0.6 * length, 0, 0, 0.04, width), (length, 0, 0, 0, 0)], 4)

    barbs = [
        spike(length, 0.055).turned("y", 60).moved(x).paired()
        for x, length in ((0.38, 0.36), (0.64, 0.26))
    ]
    arms = joined(spike(1, 0.06), *barbs).around(6)
    hub = lathe([(0, -0.07), (0.26, 0), (0, 0.07)], 6)
    flake = joined(arms, hub).turned("x", 90)
    return flake.painted(
        ramp(np.linalg.norm(flake.points, axis=1), "#74b4ec", "#d0ecff", "#ffffff")
    )


def _petal(length: float, width: float) -> Part:
    """A cupped blade that grows along x."""
    along = np.array([0, 0.35, 0.65, 0.9, 1])[:, None]
    across = np.array([0.1, 0.8, 1, 0.6, 0])[:, None] * (-1, 0, 1)
    y = 0.15 * length * along**2 + 0.3 * width * across**2
    return surface(np.stack([length * along + 0 * y, y, width * across], -1), closed=False)
