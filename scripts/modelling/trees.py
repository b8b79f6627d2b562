"""One tree in each season: a branching trunk in a round bed, and a crown of leaves in clumps."""

import numpy as np
from art.paint import Field, ramp

from modelling.paints import LIMESTONE, mottled, snowy
from modelling.part import Part, joined, unit
from modelling.shade import shaded
from modelling.shapes import lathe, tube

# fmt: off
_TRUNK = ((0, 0, 0, 0.115), (0, 0.07, 0, 0.066), (0.008, 0.18, 0, 0.05), (0.03, 0.36, 0.01, 0.044),
          (0.005, 0.54, 0, 0.048), (-0.02, 0.75, -0.01, 0.032), (0.02, 1.05, 0, 0.02),
          (0, 1.35, 0, 0.006))
_KERB = ((0.43, 0), (0.425, 0.035), (0.385, 0.035), (0.38, 0.015))
# fmt: on
_CROWN = np.array((0, 1.07, 0))
_CLUMPS, _LIMBS = 21, 7
_OUTER_LEAVES, _INNER_LEAVES, _FALLEN_LEAVES = 59, 4, 36


def tree() -> Part:
    return _in_leaf("#1c3410", "#34581c", "#588428", "#8cb040", "#c0d468")


def blossom_tree() -> Part:
    return _in_leaf("#84485c", "#cc7c98", "#f0acc0", "#fcd4e0", "#fff4f4")


def autumn_tree() -> Part:
    return _in_leaf("#4c200c", "#943814", "#cc6418", "#e89c28", "#f4d054")


def snowy_tree() -> Part:
    """Bare, with snow along its branches and frost on its twigs."""
    random = np.random.default_rng(3)
    parts = [_trunk_and_bed().painted(snowy)]
    for branch in _branches():
        snow = branch[-2:] * (1, 1, 1, 0.9) + branch[-2:, 3:] * (0, 1, 0, 0)
        parts += [_bark(tube(branch, 4)), tube(snow, 3).skylit(1.2)]
        for share in np.linspace(0.15, 1, 7):
            start = branch[-2, :3] + share * (branch[-1, :3] - branch[-2, :3])
            aim = unit(unit(start - _CROWN + (0, 0.35, 0)) + 0.6 * random.normal(size=3))
            bend = start + aim * random.uniform(0.07, 0.12)
            tip = bend + 0.09 * unit(aim + random.normal((0, 0.9, 0), 0.4))
            twig = tube([(*start, 0.007), (*bend, 0.005), (*tip, 0.002)], 3).skylit(0.6)
            parts.append(twig.painted(ramp(np.repeat((0, 0.5, 1), 3), "#5c5048", "#f4f8ff")))
    return joined(*parts)


def _in_leaf(*colours: str) -> Part:
    """The tree, with a crown whose colours run from its deepest shade to its brightest leaves."""
    random = np.random.default_rng(2)
    branches = [_bark(tube(branch, 4 if len(branch) > 2 else 3)) for branch in _branches()]
    crown = [_clump(centre, random, colours) for centre in _clump_centres()]
    return joined(_trunk_and_bed(), *branches, *crown, _fallen_leaves(random, colours))


def _fallen_leaves(random: np.random.Generator, colours: tuple[str, ...]) -> Part:
    angles, radii = random.uniform((0, 0.12), (2 * np.pi, 0.36), (_FALLEN_LEAVES, 2)).T
    places = np.stack([radii * np.cos(angles), 0.055 - 0.06 * radii, radii * np.sin(angles)], 1)
    leaves = _leaves(places, np.tile((0.0, 1, 0), (_FALLEN_LEAVES, 1)), 0.028, random)
    return leaves.painted(ramp(random.uniform(0.4, 1, len(leaves.points)), *colours))


def _trunk_and_bed() -> Part:
    kerb = lathe(_KERB, 20).painted(LIMESTONE)
    moss = mottled("#40301c", "#44401c", "#486024")
    bed = lathe([(0.385, 0.02), (0.25, 0.032), (0.05, 0.04)], 12).scaled(1.03, 1, 1.03)
    return shaded(joined(_bark(tube(_TRUNK, 9)), kerb, bed.painted(moss)), 0.5)


def _bark(wood: Part) -> Part:
    return wood.painted(mottled("#3c3024", "#685844", "#8c8068", frequency=14))


def _clump_centres() -> Field:
    """Points on a dome, along a spiral from its rim to its top."""
    random = np.random.default_rng(5)
    y = np.linspace(-0.62, 0.98, _CLUMPS)
    angles, radii = 2.4 * np.arange(_CLUMPS), np.sqrt(1 - y**2)
    dome = np.stack([radii * np.cos(angles), y, radii * np.sin(angles)], 1)
    return np.asarray(_CROWN + dome * (0.41, 0.37, 0.41) * random.uniform(0.72, 1.12, (_CLUMPS, 1)))


def _branches() -> list[Field]:
    """Paths of x, y, z and radius: limbs to the lowest clumps, and from them to the others."""
    branches, forks = [], [np.array(_TRUNK[-2][:3])]
    for n, end in enumerate(_clump_centres()):
        if n < _LIMBS:
            start = np.array((0, 0.5 + 0.035 * n, 0))
            forks.append(fork := start + (end - start) * (0.42, 0.6, 0.42))
            branches.append(np.array([(*start, 0.027), (*fork, 0.017), (*end, 0.006)]))
        else:
            nearest = forks[np.linalg.norm(np.array(forks) - end, axis=1).argmin()]
            branches.append(np.array([(*nearest, 0.013), (*end, 0.005)]))
    return branches


def _clump(centre: Field, random: np.random.Generator, colours: tuple[str, ...]) -> Part:
    """A shell of leaves round a few large, dark ones that stop the sky from showing through."""
    count = _OUTER_LEAVES + _INNER_LEAVES
    is_outer = np.arange(count) < _OUTER_LEAVES
    away = unit(centre - _CROWN)
    outward = unit(unit(random.normal(size=(count, 3))) + 0.2 * away)
    depth = np.where(is_outer, random.uniform(0.6, 1.05, count), 0.15)
    places = centre + outward * depth[:, None] * (0.175, 0.11, 0.175)
    facing = unit(outward * (1, 0.5, 1) + 0.25 * away + 0.4 * random.normal(size=(count, 3)))
    sizes = np.where(is_outer, random.uniform(0.034, 0.047, count), 0.085)
    tone = 0.58 + 0.28 * outward[:, 1] + 0.25 * (places[:, 1] - _CROWN[1])
    tone += random.normal(0, 0.08, count) + random.normal(0, 0.06) - 0.36 * ~is_outer
    from_tip_to_stalk = (0.1, 0.02, -0.12, -0.04)
    leaves = _leaves(places, facing, sizes[:, None, None], random).skylit(0.45)
    return leaves.painted(ramp((tone[:, None] + from_tip_to_stalk).ravel(), *colours))


def _leaves(places: Field, facing: Field, size: Field | float, random: np.random.Generator) -> Part:
    """A kite of two triangles at each place, pointing any way."""
    along = unit(np.cross(facing, random.normal(size=places.shape)))
    across = 0.58 * np.cross(facing, along)
    kites = np.stack([along, across - 0.2 * along, -along, -across - 0.2 * along], 1)
    points = (places[:, None] + size * kites).reshape(-1, 3)
    faces = (4 * np.arange(len(places))[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    return Part(points, np.repeat(facing, 4, 0), np.ones_like(points), faces)
