"""Trees. Each is a cloud of leaves and twigs in three dimensions, lit from above.

A point is (across, up, towards the viewer), from the foot of the trunk. A tree is 1 high.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from PIL import Image

from art.paint import Field, ease, lit, over, ramp, rgb, shrink

_HEIGHT, _SAMPLES = 512, 2
_VOXELS = 56
_COLOURS = 63
"""With the four levels of opacity that two samples each way give, these fill a palette."""
_LIGHT = np.array([-0.2, 0.85, 0.48])
_SNOW = "#8c9cbc", "#d0dcee", "#f6f9ff", "#ffffff"


class Crown(NamedTuple):
    """The shape of a tree that has boughs."""

    width: float
    base: float
    """The height of its lowest leaves."""
    boughs: int
    bough_size: float
    trunk: float
    """Its radius."""
    stretch: float = 0.7
    """The height of a tuft of leaves, over its width."""


class _Dots(NamedTuple):
    places: Field
    colours: Field
    radius: float
    """In samples."""


def leafy(seed: int, crown: Crown, leaves: int, *ramps: Sequence[str]) -> Image.Image:
    """A tree in leaf. Its tufts are blends of two `ramps`, each from shade to full light."""
    random = RandomState(seed)
    boughs, tufts = _boughs_and_tufts(random, crown)
    owner = random.randint(len(tufts), size=leaves)
    outward = _directions(random, leaves)
    outward[:, 1] = np.where(outward[:, 1] < -0.3, -outward[:, 1], outward[:, 1])
    reach = crown.bough_size * random.uniform(0.26, 0.58, len(tufts))[owner]
    reach *= random.uniform(0.5, 1, leaves) + random.exponential(0.09, leaves)
    places = tufts[owner] + outward * reach[:, None] * (1, crown.stretch, 1)

    from_bough = (places - boughs[owner % len(boughs)]) / crown.bough_size
    facing = 0.5 + (0.24 * outward + 0.46 * from_bough) @ _LIGHT
    light = 0.55 * _openness(places) + 0.62 * facing - 0.14 + random.normal(0, 0.075, leaves)
    hue = random.uniform(size=len(boughs))[owner % len(boughs)]
    hue += random.normal(0, 0.2, len(tufts))[owner] + random.normal(0, 0.12, leaves)
    colours = over(ramp(light, *ramps[0]), ramp(light, *ramps[1]), hue)
    wood = _wood(random, crown, boughs, tufts)
    return _picture([*wood, _Dots(places, colours, 2.9)])


def frosted(seed: int, crown: Crown) -> Image.Image:
    """A bare tree, whose twigs are white with frost."""
    random = RandomState(seed)
    boughs, tufts = _boughs_and_tufts(random, crown)
    roots = tufts.repeat(10, 0)
    outward = (roots - (0, crown.base, 0)) * 1.6 + _directions(random, len(roots))
    places = _curves(roots, roots + 0.3 * crown.bough_size * outward, 40)
    places += random.normal(0, 0.0012, places.shape)
    light = 0.3 + 0.6 * _openness(places) + random.normal(0, 0.15, len(places))
    twigs = _Dots(places, ramp(light, "#4a4048", *_SNOW), 1.1)
    return _picture([*_wood(random, crown, boughs, tufts), twigs])


def fir(seed: int, snow: float) -> Image.Image:
    """A conifer. `snow` is the share of its needles that are covered."""
    random, branches, needles = RandomState(seed), 260, 80_000
    down = random.uniform(0.001, 1, branches) ** 0.8
    down = 0.6 * np.ceil(down * 13) / 13 + 0.4 * down - 0.03  # Branches grow in whorls.
    bearing = random.uniform(0, 2 * np.pi, branches)
    length = (0.28 * down + 0.012) * random.uniform(0.7, 1.05, branches)
    owner = random.choice(branches, needles, p=length**1.2 / (length**1.2).sum())
    along, aside = random.uniform(size=needles) ** 0.6, random.uniform(-1, 1, needles)
    spread = aside * (1.02 - along) * 0.55
    ground = length[owner] * (along + 1j * spread) * np.exp(1j * bearing[owner])
    hanging = random.uniform(size=needles)
    droop = length[owner] * (0.75 * along - 0.35 * along**3 + 0.4 * abs(spread))
    up = 1 - 0.8 * down[owner] - droop - hanging * (0.022 + 0.04 * down[owner]) * (1.3 - along)
    places = np.stack([ground.real, up, ground.imag], 1)

    light = 0.3 * _openness(places) + 0.6 * along**2 - 0.25 * hanging + 0.2
    light += random.normal(0, 0.07, needles)
    green = ramp(light, "#0c1c18", "#1c3c2a", "#35623a", "#6a9450")
    colours = over(green, ramp(light + 0.1, *_SNOW), 1.0 * (hanging < snow * (0.4 + along)))
    trunk = _limbs(random, np.zeros((1, 3)), np.array([[0, 0.9, 0]]), 0.016, 0.001)
    return _picture([*trunk, _Dots(places, colours, 2.3)])


def _boughs_and_tufts(random: RandomState, crown: Crown) -> tuple[Field, Field]:
    """The middles of the boughs, and of the tufts on them. The tufts go to each bough in turn."""
    rise = np.linspace(0.98, -0.72, crown.boughs)
    bearing = 2.4 * np.arange(crown.boughs) + random.normal(0, 0.3, crown.boughs)
    level = np.sqrt(1 - rise**2) * (1 - 0.18 * rise) * random.uniform(0.62, 1.08, crown.boughs)
    radius, top = crown.width / 2 - crown.bough_size, 1 - crown.bough_size
    up = np.interp(rise, (-0.72, 1), (crown.base + 0.6 * crown.bough_size, top))
    boughs = np.stack([radius * level * np.cos(bearing), up, radius * level * np.sin(bearing)], 1)
    tufts = np.tile(boughs, (12, 1))
    reach = crown.bough_size * random.uniform(0.5, 0.95, (len(tufts), 1))
    return boughs, tufts + _directions(random, len(tufts)) * reach * (1, crown.stretch, 1)


def _wood(random: RandomState, crown: Crown, boughs: Field, tufts: Field) -> list[_Dots]:
    forks = boughs * (0, 0.55, 0) + (0, 0.45 * crown.base, 0)
    elbows = forks + (boughs - forks) * 0.8
    foot, top = np.zeros((1, 3)), forks[:1]
    return [
        *_limbs(random, foot, top * 0.12, 1.45 * crown.trunk, 0.9 * crown.trunk),
        *_limbs(random, foot, top, 1.1 * crown.trunk, 0.35 * crown.trunk),
        *_limbs(random, forks, elbows, 0.26 * crown.trunk, 0.05 * crown.trunk),
        *_limbs(random, np.tile(elbows, (12, 1)), tufts, 0.04 * crown.trunk, 0.0003),
    ]


def _limbs(
    random: RandomState, starts: Field, ends: Field, first: float, last: float
) -> list[_Dots]:
    """Branches that taper from the `first` radius to the `last`, as rings of dots."""
    steps = int(700 * np.linalg.norm(ends - starts, axis=1).max()) + 2
    around = int(2200 * first) + 1
    spine = _curves(starts, ends, steps).repeat(around, 0)
    radius = np.tile(np.linspace(first, last, steps), len(starts)).repeat(around)
    angle = np.pi * ((np.arange(len(spine)) + random.uniform(size=len(spine))) / around % 1)
    normal = np.stack([np.cos(angle), 0.4 * np.sin(6 * angle), np.sin(angle)], 1)
    light = 0.85 + 0.3 * normal @ (-0.8, 0.5, 0.5) + 0.12 * np.sin(23 * angle + 30 * spine[:, 1])
    light *= 1 - 0.4 * ease(0.05, 0.3, spine[:, 1])  # The crown shades it.
    return [_Dots(spine + normal * radius[:, None], lit(rgb("#66523f"), light), 1.35)]


def _curves(starts: Field, ends: Field, steps: int) -> Field:
    """Points along lines that wander a little, and bend upward towards their ends."""
    along, run = np.linspace(0, 1, steps)[:, None], (ends - starts)[:, None]
    wander = 0.025 * np.sin(np.pi * along) * np.sin(9 * along + 70 * ends[:, None] + 1)
    points = starts[:, None] + run * along ** np.array([0.9, 1.25, 0.9])
    return np.asarray(points + wander * np.linalg.norm(run, axis=2, keepdims=True)).reshape(-1, 3)


def _directions(random: RandomState, count: int) -> Field:
    vectors = random.standard_normal((count, 3))
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _openness(places: Field) -> Field:
    """How much light reaches each leaf through the others, from 0 to 1."""
    x, y, z = places.T
    slanted = np.stack([x + 0.2 * y + 0.6, 1.2 - y, z - 0.6 * y + 1])
    voxel = tuple((slanted * _VOXELS).astype(int).clip(0, 2 * _VOXELS - 1))
    leaves = np.zeros((2 * _VOXELS,) * 3)
    np.add.at(leaves, voxel, 1)
    above = (leaves.cumsum(1) - leaves / 2)[voxel]
    return np.asarray(np.exp(-0.9 * above / np.median(above)))


def _picture(groups: Sequence[_Dots]) -> Image.Image:
    """Paint dots, the nearest on top, in a picture that just holds them."""
    every = np.concatenate([group.places for group in groups])
    rows = _HEIGHT * _SAMPLES
    scale = (rows - 24) / every[:, 1].max()
    columns = 32 * int(np.ceil((abs(every[:, 0]).max() * scale + 12) / 16))
    dx, dy = np.mgrid[-3:4, -3:4].reshape(2, -1)
    nearest, picture = np.full(rows * columns, -np.inf), np.zeros((rows * columns, 4))
    for places, colours, radius in groups:
        order = np.argsort(places[:, 2], kind="stable")
        x, y, z = places[order].T
        column, row = (columns / 2 + x * scale).astype(int), (rows - 4 - y * scale).astype(int)
        inside = np.hypot(dx, 1.3 * dy) <= radius
        samples = (row[:, None] + dy[inside]).clip(0, rows - 1) * columns
        samples += column[:, None] + dx[inside]
        front = np.full(rows * columns, -1)
        np.maximum.at(front, samples.ravel(), np.arange(len(z)).repeat(inside.sum()))
        shown = (front >= 0) & (z[front] > nearest)
        nearest[shown] = z[front[shown]]
        picture[shown, :3], picture[shown, 3] = colours[order[front[shown]]], 1
    return _paletted(shrink(picture.reshape(rows, columns, 4), _SAMPLES))


def _paletted(premultiplied: Field) -> Image.Image:
    """A picture whose palette has each of its colours at each level of opacity."""
    alpha, levels = premultiplied[..., 3], _SAMPLES**2
    seen = alpha > 0
    colours = (premultiplied[seen, :3] / alpha[seen, None]).clip(0, 1)
    strip = Image.fromarray(np.rint(255 * colours[None]).astype(np.uint8))
    strip = strip.quantize(_COLOURS, Image.Quantize.MEDIANCUT, kmeans=1)
    indices = np.zeros(alpha.shape, np.uint8)
    indices[seen] = levels * np.asarray(strip)[0] + np.rint(levels * alpha[seen])
    palette = [0, 0, 0, 0]
    for colour in np.reshape(strip.getpalette() or [], (-1, 3))[:_COLOURS].tolist():
        for level in range(1, levels + 1):
            palette += [*colour, 255 * level // levels]
    image = Image.fromarray(indices)
    image.putpalette(palette, "RGBA")
    return image
