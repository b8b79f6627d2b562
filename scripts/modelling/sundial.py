"""An armillary sundial in bronze, on a stone baluster."""

from modelling.paints import BRONZE, GOLD, LIMESTONE, verdigris
from modelling.part import Part, joined
from modelling.shade import shaded
from modelling.shapes import ball, box, hoop, lathe, prism, tube

# fmt: off
_STEPS = ((0.397, 0), (0.397, 0.03), (0.385, 0.038), (0.33, 0.038), (0.28, 0.038), (0.28, 0.07),
          (0.27, 0.078), (0.2, 0.078), (0.1, 0.078))
_FOOT = ((0.125, 0.078), (0.125, 0.125), (0.112, 0.135), (0, 0.135))
_BALUSTER = ((0.1, 0.135, 0), (0.102, 0.155, 0), (0.055, 0.18, 0), (0.085, 0.21, 0.07),
             (0.108, 0.26, 0.07), (0.09, 0.32, 0.07), (0.052, 0.4, 0.04), (0.044, 0.45, 0),
             (0.062, 0.465, 0), (0.05, 0.48, 0), (0.085, 0.51, 0))
_CAP = ((0, 0.51), (0.095, 0.51), (0.11, 0.525), (0.11, 0.548), (0, 0.548))
# fmt: on
_RADIUS, _CENTRE, _LATITUDE = 0.225, 0.83, 48


def sundial() -> Part:
    stone = joined(prism(_STEPS, 8), prism(_FOOT), lathe(_BALUSTER, 30, 10), prism(_CAP))
    stand = lathe([(0.07, 0.548), (0.03, 0.565), (0.014, 0.585), (0.026, 0.605)], 10)
    base = shaded(joined(stone.painted(LIMESTONE), stand.painted(verdigris)), 0.45)
    return joined(base, _armillary().turned("y", 35).moved(y=_CENTRE))


def _armillary() -> Part:
    """The rings of the sky, round an arrow that points at the pole."""
    ring = hoop(_RADIUS, 0.022, 0.012, 28)
    hours = box(0.003, 0.032, 0.007).moved(_RADIUS + 0.008, -0.016).around(12)
    tropic = hoop(0.79 * _RADIUS, 0.012, 0.008, 20).moved(y=0.58 * _RADIUS)
    upright = ring.turned("x", 90)
    sky = joined(
        joined(upright, upright.turned("y", 90), tropic, tropic.scaled(1, -1, 1)).painted(BRONZE),
        joined(hoop(_RADIUS, 0.06, 0.007, 28), ball(0.036), _arrow()).painted(GOLD),
        hours.painted("#30200c"),
    )
    return sky.turned("z", _LATITUDE - 90)


def _arrow() -> Part:
    shaft = lathe([(0.006, -0.35), (0.006, 0.3), (0.024, 0.29), (0, 0.38)], 6)
    feathers = tube(
        [(0, -0.37, 0, 0.035, 0.003), (0, -0.3, 0, 0.03, 0.003), (0, -0.26, 0, 0, 0)], 4
    )
    return joined(shaft, feathers, feathers.turned("y", 90))
