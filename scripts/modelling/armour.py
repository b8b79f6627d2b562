"""A suit of plate armour with a halberd and a shield, on a stone step. It faces along x."""

from modelling.paints import DARK_STONE, GOLD, STEEL, WOOD, graded
from modelling.part import Part, joined
from modelling.shade import shaded
from modelling.shapes import ball, box, hoop, lathe, prism, tube

# Profiles of radius and height, and limbs as points of x, y, z and radius.
# fmt: off
_STEP = ((0.22, 0), (0.22, 0.04), (0.18, 0.05), (0.18, 0.1), (0.17, 0.11), (0, 0.11))
_CUIRASS = ((0.052, 0.41), (0.068, 0.46), (0.08, 0.51), (0.072, 0.555), (0.03, 0.585),
            (0.028, 0.61))
_HELMET = ((0.046, 0.585), (0.033, 0.605), (0.043, 0.635), (0.044, 0.665), (0.032, 0.695),
           (0, 0.71))
_GREAVE = ((0, 0.02, 0.056, 0.018), (-0.002, 0.06, 0.055, 0.019), (-0.006, 0.14, 0.052, 0.029),
           (0.002, 0.19, 0.05, 0.023))
_THIGH = ((0.002, 0.2, 0.05, 0.026), (0.002, 0.28, 0.045, 0.036), (0, 0.36, 0.038, 0.04))
_SHOE = ((-0.028, 0.012, 0.055, 0), (-0.015, 0.014, 0.055, 0.022), (0.04, 0.008, 0.066, 0.019),
         (0.095, 0.002, 0.078, 0))
_ARM = ((0, 0.54, 0.095, 0.026), (-0.008, 0.45, 0.118, 0.021), (0.05, 0.44, 0.13, 0.018),
        (0.055, 0.44, 0.131, 0.027), (0.085, 0.44, 0.135, 0.014))
_PLUME = ((0, 0.7, 0, 0.006), (-0.012, 0.75, 0, 0.02), (-0.06, 0.765, 0, 0.026),
          (-0.1, 0.72, 0, 0.018), (-0.11, 0.66, 0, 0))
_CLOAK = ((0.1, 0.06, 0.16), (0.092, 0.25, 0.13), (0.075, 0.45, 0.07), (0.062, 0.56, 0.02),
          (0.02, 0.585, 0))
# fmt: on


def armour() -> Part:
    steel = joined(_trunk(), _limbs().paired()).painted(STEEL)
    belt = hoop(0.054, 0.014, 0.005, 12).scaled(0.85, 1, 1.1).moved(y=0.41).painted(GOLD)
    cloak = lathe(_CLOAK, 28, 7).scaled(0.45, 1, 1.25).moved(-0.055)
    cloth = joined(cloak, tube(_PLUME, 6, 2)).painted(graded("#781418", "#c02828"))
    knight = joined(steel, belt, cloth, _helmet(), _halberd(), _shield()).moved(y=0.11)
    return shaded(joined(prism(_STEP, 8).painted(DARK_STONE), knight), 0.6).turned("y", 30)


def _trunk() -> Part:
    """The breastplate, and a skirt of overlapping hoops."""
    skirt = [
        lathe([(0.064 + 0.008 * n, 0.38 - 0.028 * n), (0.051 + 0.008 * n, 0.413 - 0.028 * n)], 12)
        for n in range(4)
    ]
    return joined(lathe(_CUIRASS, 12), *skirt).scaled(0.85, 1, 1.1)


def _limbs() -> Part:
    plate = lathe([(0.04, 0), (0.034, 0.022), (0, 0.04)], 8).turned("x", 35)
    shoulder = [
        plate.scaled(1 - 0.12 * n).moved(0, 0.54 - 0.022 * n, 0.084 + 0.011 * n) for n in range(3)
    ]
    knee, elbow = ball(0.029).moved(0.01, 0.195, 0.051), ball(0.027).moved(-0.01, 0.448, 0.12)
    hand = ball(0.02, 6).moved(0.098, 0.44, 0.136)
    limbs = [tube(path, 8) for path in (_GREAVE, _THIGH, _SHOE, _ARM)]
    return joined(*limbs, *shoulder, knee, elbow, hand)


def _helmet() -> Part:
    visor = lathe([(0, 0.605), (0.04, 0.618), (0.066, 0.638), (0.04, 0.652)], 4)
    steel = joined(lathe(_HELMET, 12), visor.scaled(1, 1, 0.65).moved(0.006).faceted())
    slit = lathe([(0.045, 0.652), (0.045, 0.662)], 12).scaled(0.9, 1, 0.93).moved(0.008)
    brow = hoop(0.043, 0.006, 0.003, 12).moved(y=0.668)
    return joined(steel.painted(STEEL), slit.painted("#08080c"), brow.painted(GOLD))


def _halberd() -> Part:
    pole = lathe([(0.007, 0), (0.006, 0.72)], 5).painted(WOOD)
    spike = lathe([(0.006, 0.68), (0.008, 0.74), (0.016, 0.765), (0, 0.85)], 4)
    axe = [
        (-0.05, 0, 0),
        (0, 0.014, 0.006),
        (0.04, 0.022, 0.004),
        (0.065, 0.055, 0.002),
        (0.08, 0, 0),
    ]
    blade = tube([(x, 0.7, 0, *radii) for x, *radii in axe], 4).turned("y", -60)
    return joined(pole, joined(spike, blade).faceted().painted(STEEL)).moved(0.1, 0, 0.136)


def _shield() -> Part:
    face = lathe([(0, -0.14), (0.05, -0.085), (0.078, -0.01), (0.08, 0.08), (0, 0.09)], 8)
    rim = face.scaled(0.1, 1.08, 1.1).moved(-0.003).painted(GOLD)
    bars = box(0.006, 0.19, 0.022).moved(0.012, -0.11), box(0.006, 0.022, 0.14).moved(0.011, 0.012)
    shield = joined(face.scaled(0.16, 1, 1).painted("#24488c"), rim, joined(*bars).painted(GOLD))
    return shield.turned("y", 25).moved(0.115, 0.39, -0.135)
