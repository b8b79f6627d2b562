"""Gems and gilt pieces, to spin in corridors. The gems and the obelisk are convex."""

import numpy as np
from art.paint import ramp

from modelling.paints import GOLD, graded, mottle
from modelling.part import Part, joined
from modelling.shapes import ball, box, hoop, lathe, prism, surface, tube

# fmt: off
_EGG = ((0, -0.9), (0.36, -0.78), (0.62, -0.45), (0.68, -0.08), (0.58, 0.35), (0.34, 0.72),
        (0, 0.88))
_LYRE_ARM = ((0, -0.72, 0, 0.17, 0.1), (0.4, -0.55, 0, 0.13, 0.09), (0.56, -0.1, 0, 0.09, 0.07),
             (0.36, 0.42, 0, 0.065, 0.06), (0.42, 0.8, 0, 0.06, 0.05), (0.62, 0.8, 0, 0, 0))
# fmt: on


def ruby() -> Part:
    return _cut(
        prism([(0, -0.8), (0.9, 0.15), (0.55, 0.5), (0, 0.5)], 8), "#680418", "#dc1838", "#ff98a0"
    )


def emerald() -> Part:
    steps = prism([(0, -0.4), (0.3, -0.4), (0.55, 0), (0.36, 0.3), (0, 0.3)], 4, longer=0.3)
    return _cut(steps.turned("z", 90), "#04482c", "#14b064", "#a0ffcc")


def ice_crystal() -> Part:
    column = prism([(0, -1), (0.36, -0.5), (0.36, 0.5), (0, 1)], 6)
    return _cut(column, "#4c8cd0", "#a8d8f8", "#ffffff")


def obelisk() -> Part:
    """Lapis lazuli, with a gilded tip."""
    shaft = prism([(0, -1), (0.3, -1), (0.2, 0.65)]).painted(graded("#142470", "#3860d0"))
    return joined(shaft, prism([(0.2, 0.65), (0, 1)]).painted(graded("#d8a030", "#fff0a8")))


def _cut(gem: Part, *colours: str) -> Part:
    """Each facet gets its own gradient, as if light came through from the others."""
    glints = mottle(gem.normals, 2) + 0.9 * mottle(gem.points + gem.normals, 2, seed=1) - 0.42
    return gem.painted(ramp(glints, *colours))


def key() -> Part:
    loop = hoop(0.12, 0.1, 0.08, 10).turned("x", 90)
    bow = [loop.moved(x, y) for x, y in ((-0.18, 0.55), (0.18, 0.55), (0, 0.83))]
    collar = [(0.06, 0.2), (0.12, 0.26), (0.06, 0.32), (0.07, 0.48)]
    shank = lathe([(0, -1), (0.06, -0.95), *collar], 8)
    wards = [
        box(length, 0.11, 0.06).moved(length / 2, y)
        for length, y in ((0.38, -0.88), (0.22, -0.77), (0.38, -0.66))
    ]
    return joined(*bow, shank, *wards).painted(GOLD)


def crown() -> Part:
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    peaks = np.tile((0.5, 0.15, 0.02, 0.15), 6)
    rows = [(0.7, -0.4 + 0 * peaks), (0.68, -0.1 + 0 * peaks), (0.72 + 0.3 * peaks, peaks)]
    band = surface(
        np.array([np.stack([r * np.cos(angles), y, -r * np.sin(angles)], 1) for r, y in rows])
    )
    gold = joined(band, hoop(0.69, 0.1, 0.06, 12).moved(y=-0.4)).painted(GOLD)
    pearls = ball(0.08, 4).moved(0.88, 0.54).around(6).painted("#fff8ec")
    jewel = _jewel(0.13).moved(0.69, -0.15)
    jewels = jewel.painted("#e01838"), jewel.turned("y", 60).painted("#2060e8")
    cap = lathe([(0, -0.35), (0.62, -0.35), (0.58, 0.1), (0, 0.35)], 8).painted("#981828")
    return joined(gold, pearls, joined(*jewels).around(3), cap)


def gilt_star() -> Part:
    """A compass rose, with four long points and four short."""
    point = lathe([(0, 0), (0.27, 0.27), (0, 1)], 4).scaled(1, 1, 0.7).turned("x", 90)
    star = joined(point, point.scaled(0.68).turned("y", 45)).around(4)
    return star.turned("x", 90).faceted().painted(GOLD)


def jewelled_egg() -> Part:
    enamel = lathe(_EGG, 12).painted(graded("#0c5060", "#1c94a4", "#68d0d0"))
    rib = tube([(radius + 0.01, y, 0, 0.03) for radius, y in _EGG], 3).around(4)
    gold = joined(rib, hoop(0.67, 0.12, 0.04, 12).moved(y=-0.08), ball(0.1, 4).moved(y=0.94))
    jewels = _jewel(0.12).moved(0.7, -0.08).around(4).painted("#e01838")
    return joined(enamel, gold.painted(GOLD), jewels)


def lyre() -> Part:
    arm = tube(_LYRE_ARM, 6, 2)
    bar, foot = box(1, 0.07, 0.07).moved(y=0.5), lathe([(0, -1), (0.3, -1), (0.08, -0.8)], 8)
    strings = [box(0.025, 1.15, 0.025).moved(x, -0.62) for x in np.linspace(-0.2, 0.2, 4)]
    frame = joined(arm, arm.scaled(-1, 1, 1), bar, foot).painted(GOLD)
    return joined(frame, joined(*strings).painted("#fff4d8"))


def _jewel(radius: float) -> Part:
    """A low pyramid that points along x."""
    return lathe([(radius, 0), (0, 0.7 * radius)], 4).turned("z", -90).faceted()
