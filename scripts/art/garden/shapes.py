"""The leaves, petals, pebbles and blades that hedges and paths are made of."""

import numpy as np

from art.garden.scatter import Shape
from art.paint import Field, ease
from art.paths import Line


def _outline(*half_widths: float) -> Line:
    """A shape with two like sides, from its half widths at even steps between its ends."""
    side = np.linspace(0, 1, len(half_widths)) + 1j * np.array(half_widths)
    return np.concatenate([side, side[::-1].conj()])


def _leaf(along: Field, across: Field) -> tuple[Field, Line]:
    """Folded along a pale midrib, and arched from stalk to tip."""
    midrib = ease(0.17, 0.03, abs(across)) * (1 - 0.7 * along)
    veins = np.cos(27 * (along - 0.3 * abs(across)))
    tone = 0.72 + 0.3 * ease(0, 0.6, along) + 0.3 * midrib + 0.1 * across**2 + 0.02 * veins
    fold = 0.5 * across - 0.5 * np.tanh(9 * across)
    return tone, 1.0 * (along - 0.5) + 0.07 * veins + 1j * fold


def _holly(along: Field, across: Field) -> tuple[Field, Line]:
    tone, lean = _leaf(along, across)
    return tone, lean + 0.4 * np.sin(19 * along) * abs(across)


def _petal(along: Field, across: Field) -> tuple[Field, Line]:
    """Cupped, and palest at its rim."""
    tone = 0.72 + 0.34 * ease(0.1, 0.95, np.hypot(along, 0.4 * across))
    return tone, 0.5 * (along - 0.8) - 0.15j * across


def _rose_petal(along: Field, across: Field) -> tuple[Field, Line]:
    """Dark where it goes under the next, and curling over at its rim."""
    outward = np.hypot(along, 0.62 * across)
    return 0.6 + 0.56 * ease(0.5, 1.0, outward), 1.2 * (outward - 0.85) + 0.2j * across


def _dome(along: Field, across: Field) -> tuple[Field, Line]:
    away = 2 * along - 1 + 1j * across
    return np.ones(along.shape), 0.36 * away / np.sqrt(1.15 - abs(away).clip(0, 1) ** 2)


def _berry(along: Field, across: Field) -> tuple[Field, Line]:
    tone, lean = _dome(along, across)
    return tone, 2.3 * lean


def _blade(along: Field, across: Field) -> tuple[Field, Line]:
    return 0.65 + 0.45 * along, np.asarray(0.4j * across)


def _twig(along: Field, across: Field) -> tuple[Field, Line]:
    return 0.9 + 0.1 * np.sin(9 * across), np.asarray(1.2j * across)


LEAF = Shape(_outline(0.05, 0.55, 0.87, 1, 0.97, 0.82, 0.57, 0.25, 0), _leaf, gloss=0.25)
HOLLY = Shape(_outline(0, 0.45, 0.95, 0.75, 0.8, 1.1, 0.75, 0.65, 0.85, 0.4, 0.2, 0), _holly, 0.5)
PETAL = Shape(_outline(0.1, 0.35, 0.6, 0.82, 0.97, 1, 0.93, 0.74, 0.25), _petal)
ROSE_PETAL = PETAL._replace(surface=_rose_petal)
PEBBLE = Shape(_outline(0.2, 0.78, 1, 0.96, 0.72, 0.15), _dome)
BERRY = Shape(_outline(0.15, 0.66, 0.87, 0.97, 1, 0.97, 0.87, 0.66, 0.15), _berry, gloss=0.9)
BLADE = Shape(_outline(1, 0.8, 0), _blade)
TWIG = Shape(_outline(1, 0.8), _twig)
