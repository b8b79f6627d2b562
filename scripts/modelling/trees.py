"""One tree in each season: a branching trunk, and a crown of leaves in clumps."""

import numpy as np
from art.paint import Field, ease, over, ramp

from modelling.paints import LIMESTONE, mottle, mottled
from modelling.part import Part, joined, unit
from modelling.shade import shaded
from modelling.shapes import ball, lathe, tube

# fmt: off
_TRUNK = ((0, 0, 0, 0.125), (0, 0.07, 0, 0.082), (0.008, 0.2, 0, 0.064), (0.025, 0.42, 0.01, 0.056),
          (0.005, 0.62, 0, 0.058), (-0.015, 0.85, -0.01, 0.04), (0.02, 1.2, 0, 0.025),
          (0, 1.6, 0, 0.008))
# fmt: on
_CROWN = np.array((0, 1.3, 0))
_CLUMPS, _LEAVES = 26, 62


def tree() -> Part:
    return _in_leaf("#14280c", "#2c5216", "#548426", "#8cb43c", "#c4d868")


def blossom_tree() -> Part:
    return _in_leaf("#6c3848", "#c4708c", "#f0a4bc", "#fcd0dc", "#fff4f4")


def autumn_tree() -> Part:
    return _in_leaf("#441408", "#942810", "#d05414", "#ec9020", "#f8cc48")


def snowy_tree() -> Part:
    def snow(part: Part) -> Field:
        return over(part.colours, "#f8fbff", ease(0.05, 0.5, part.normals[:, 1]))

    return _wood().painted(snow)


def _in_leaf(*colours: str) -> Part:
    """The tree with a crown whose colours run from its deepest shade to its brightest leaves."""
    random = np.random.default_rng(2)
    clumps = [_clump(centre, random, colours) for centre in _clump_centres()]
    return joined(_wood(), *clumps)


def _clump_centres() -> Field:
    """Points on a dome, along a spiral from its rim to its top."""
    random = np.random.default_rng(5)
    y = np.linspace(-0.6, 0.98, _CLUMPS)
    angles, radii = 2.4 * np.arange(_CLUMPS), np.sqrt(1 - y**2)
    dome = np.stack([radii * np.cos(angles), y, radii * np.sin(angles)], 1)
    return np.asarray(_CROWN + dome * (0.5, 0.45, 0.5) * random.uniform(0.78, 1.1, (_CLUMPS, 1)))


def _wood() -> Part:
    limbs = [tube(_TRUNK, 9)]
    for end in _clump_centres()[:14]:
        fork = np.array((0, 0.55 + 0.9 * (end[1] - 1.05), 0))
        bend = fork + (end - fork) * (0.45, 0.55, 0.45)
        limbs.append(tube([(*fork, 0.03), (*bend, 0.017), (*end, 0.007)], 4))
    kerb = lathe([(0.3, 0), (0.29, 0.04), (0.25, 0.04), (0.245, 0.015)], 16).painted(LIMESTONE)
    soil = lathe([(0.25, 0.02), (0.05, 0.035)], 16).painted(mottled("#2c2014", "#4c3c24"))
    bark = joined(*limbs).painted(mottled("#403024", "#6c5840", "#8c7c60"))
    return shaded(joined(bark, kerb, soil), 0.5)


def _clump(centre: Field, random: np.random.Generator, colours: tuple[str, ...]) -> Part:
    """Leaves, each one triangle, over a dark core that stops the sky from showing through."""
    size = random.uniform(0.85, 1.15) * np.array((0.2, 0.145, 0.2))
    outward = unit(unit(random.normal(size=(_LEAVES, 3))) + 0.6 * unit(centre - _CROWN))
    middles = centre + outward * size * random.uniform(0.8, 1.1, (_LEAVES, 1))
    facing = unit(outward + 0.35 * random.normal(size=(_LEAVES, 3)))
    along = unit(np.cross(facing, random.normal(size=(_LEAVES, 3))))
    across = np.cross(facing, along)
    corners = np.stack([0.06 * along, 0.032 * (across - along), -0.032 * (across + along)], 1)
    points = (middles[:, None] + corners).reshape(-1, 3)
    tone = 0.5 + 0.2 * outward[:, 1] + 0.3 * (middles[:, 1] - _CROWN[1])
    tone += random.normal(0, 0.09, _LEAVES) + 0.2 * (mottle(middles, 2) - 0.5)
    leaves = Part(
        points,
        np.repeat(facing, 3, 0),
        ramp((tone[:, None] + (0.1, -0.04, -0.04)).ravel(), *colours),
        np.arange(len(points)).reshape(-1, 3),
    )
    core = ball(0.85, 6).scaled(*size).moved(*centre)
    return joined(leaves, core.painted(ramp(0.25 + 0.17 * core.normals[:, 1], *colours)))
