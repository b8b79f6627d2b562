"""The dungeon's landmarks of stone: a well, a knight's tomb and a cluster of crystals."""

import numpy as np
from art.paint import lit, ramp

from modelling.paints import DARK_STONE, GOLD, IRON, MARBLE, WOOD, graded, mottle, mottled
from modelling.part import Part, joined
from modelling.shade import shaded
from modelling.shapes import ball, box, hoop, lathe, panel, prism, surface, tube

# fmt: off
_TOMB = ((0.23, 0), (0.23, 0.035), (0.165, 0.035), (0.165, 0.07), (0.14, 0.09), (0.14, 0.25),
         (0.168, 0.275), (0.168, 0.3), (0.15, 0.312), (0, 0.312))
# The effigy's limbs, as points of x, y, z, radius, and radius sideways.
_ROBE = ((-0.2, 0.03, 0, 0.02, 0.02), (-0.17, 0.03, 0, 0.04, 0.078), (-0.1, 0.03, 0, 0.052, 0.07),
         (-0.02, 0.025, 0, 0.042, 0.055), (0.06, 0.02, 0, 0.046, 0.066),
         (0.13, 0.02, 0, 0.02, 0.06))
_LEG = ((0.05, 0.025, 0.03, 0.032), (0.16, 0.028, 0.03, 0.025), (0.255, 0.02, 0.028, 0.016),
        (0.275, 0.035, 0.03, 0.019), (0.292, 0.09, 0.036, 0.003))
_ARM = ((-0.165, 0.035, 0.066, 0.026), (-0.075, 0.035, 0.085, 0.02), (-0.085, 0.075, 0.045, 0.016),
        (-0.105, 0.092, 0.009, 0.012), (-0.125, 0.13, 0.004, 0.004))
# fmt: on


def well() -> Part:
    """A ring of stone blocks, with a windlass and a bucket under a shingled roof."""
    water = lathe([(0.29, 0.12), (0, 0.12)], 12).painted("#0c2028")
    mortar = lathe([(0.3, 0), (0.3, 0.25), (0.26, 0.25), (0.26, 0.1)], 12).painted("#38342c")
    post = box(0.04, 0.52, 0.04).moved(0, 0.26, 0.285)
    brace = tube([(0.14, 0.72, 0.285, 0.014), (0, 0.6, 0.285, 0.014)], 4)
    axle = tube([(0, 0.56, -0.3, 0.022), (0, 0.56, 0.3, 0.022)], 8)
    frame = joined(joined(post, brace, brace.scaled(-1, 1, 1)).paired(), axle).painted(WOOD)
    handle = [(0.56, 0.3), (0.56, 0.335), (0.49, 0.34), (0.485, 0.385)]
    crank = tube([(0, y, z, 0.008) for y, z in handle], 4).painted(IRON)
    turns = np.linspace(0, 10 * np.pi, 31)
    coil = [(0.028 * np.cos(t), 0.56 - 0.028 * np.sin(t), 0.09 - t / 350, 0.008) for t in turns]
    rope = tube([*coil, (0.028, 0.44, 0, 0.005)], 3).painted("#c0a468")
    parts = _masonry(), water, mortar, frame, crank, rope, _bucket().moved(0.028, 0.32), _roof()
    return shaded(joined(*parts), 0.55)


def _masonry() -> Part:
    random = np.random.default_rng(1)
    blocks = []
    for course, (outer, depth) in enumerate(
        [(0.33, 0.08), (0.32, 0.07), (0.32, 0.07), (0.34, 0.1)]
    ):
        for n in range(12):
            block = _block(0.52 * outer, 0.067, depth).moved(z=random.uniform(-0.005, 0.005))
            block = block.moved(0, 0.034 + 0.07 * course, outer).turned("y", 30 * n + 15 * course)
            blocks.append(block.painted(lit(DARK_STONE(block), random.uniform(0.8, 1.25))))
    return joined(*blocks)


def _block(length: float, height: float, depth: float) -> Part:
    """A stone with worn edges, whose face is centred on the origin and looks along z."""
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) / 2
    rings = ((0, -depth), (0, -0.014), (0.018, 0), (height, 0.002))
    grid = [
        [(x, y, z) for x, y in corners * (length - inset, height - inset)] for inset, z in rings
    ]
    return surface(np.array(grid))


def _bucket() -> Part:
    staves = lathe([(0, 0), (0.042, 0), (0.054, 0.08), (0.046, 0.08), (0.036, 0.01)], 10)
    bands = [hoop(0.043 + 0.15 * y, 0.009, 0.003, 10).moved(y=y) for y in (0.015, 0.062)]
    bail = tube([(0, 0.075, -0.053, 0.004), (0, 0.125, 0, 0.004), (0, 0.075, 0.053, 0.004)], 3, 3)
    return joined(staves.painted(WOOD), joined(*bands, bail).painted(IRON))


def _roof() -> Part:
    random = np.random.default_rng(2)
    shape, shingles = prism([(0.5, 0), (0, 1)]), []
    for row in range(3):
        for z in np.linspace(-0.3, 0.3, 7):
            shingle = shape.scaled(random.uniform(0.11, 0.125), 0.01, 0.096).turned("z", 7)
            colour = ramp(random.random(1), "#70442c", "#b07848")
            shingles.append(shingle.moved(0.05 + 0.09 * row, 0, z).painted(colour))
    return joined(*shingles).turned("z", -36).moved(y=0.82).around(2)


def tomb() -> Part:
    """A knight's effigy on a panelled chest, among four tall candles."""
    sides = [panel(0.18, 0.13).moved(x, 0.17, 0.14) for x in (-0.2, 0, 0.2)]
    end = panel(0.22, 0.13).moved(0, 0.17, 0.31).turned("y", 90)
    shield = lathe([(0, -0.05), (0.03, -0.015), (0.036, 0.035), (0, 0.035)], 4).scaled(1, 0.8, 0.2)
    shields = [
        shield.moved(x, 0.175, 0.148).painted(colour)
        for x, colour in ((-0.2, "#8c2420"), (0, "#c8a038"), (0.2, "#284880"))
    ]
    chest = joined(prism(_TOMB, longer=0.17), joined(*sides, end).around(2)).painted(DARK_STONE)
    stone = joined(chest, joined(*shields).paired(), _effigy().moved(y=0.312))
    candle = _candle().moved(0.345, 0.035, 0.18).paired()
    return joined(shaded(stone, 0.7), candle.around(2)).turned("y", 30)


def _effigy() -> Part:
    head = ball(0.038, 10).scaled(1.15, 1, 0.95).moved(-0.232, 0.056)
    nose = ball(0.01, 4).scaled(1.6, 1, 0.8).moved(-0.225, 0.094)
    pillow = ball(0.06, 8).scaled(0.95, 0.35, 1.7).moved(-0.24, 0.014)
    limbs = joined(tube(_LEG, 6), tube(_ARM, 6)).paired()
    blade = tube(
        [(-0.07, 0.085, 0, 0.005, 0.006), (0.2, 0.06, 0, 0.004, 0.013), (0.24, 0.055, 0, 0, 0)], 4
    )
    sword = joined(blade, box(0.012, 0.01, 0.085).moved(-0.02, 0.076)).painted(GOLD)
    return joined(joined(tube(_ROBE, 10), head, nose, pillow, limbs).painted(MARBLE), sword)


def _candle() -> Part:
    stem = [(0.024, 0), (0.008, 0.03), (0.007, 0.2), (0.015, 0.22), (0.007, 0.24), (0.007, 0.38)]
    stand = lathe([*stem, (0.028, 0.4), (0, 0.4)], 6).painted(GOLD)
    wax = lathe([(0.013, 0.4), (0.012, 0.52), (0, 0.515)], 6).painted("#f8ecc8")
    flame = lathe([(0, 0.52), (0.01, 0.535), (0, 0.575)], 5).painted(graded("#fff8c0", "#ffa020"))
    return joined(stand, wax.skylit(0.5), flame.skylit(2))


def crystals() -> Part:
    """Amethysts that fan out of a rock."""
    random = np.random.default_rng(4)
    rock = ball(1, 10)
    bumps = 0.7 + 0.5 * mottle(rock.points, 1.2)[:, None]
    points = np.maximum(rock.points * bumps * (0.33, 0.17, 0.33), (-1, 0, -1))
    rock = Part(points, rock.normals, rock.colours, rock.faces).faceted()
    parts = [rock.painted(mottled("#403c48", "#6c6470", "#8c8488"))]
    for n in range(26):
        out = (n / 25) ** 0.6
        length = (0.75 - 0.58 * out) * random.uniform(0.85, 1.1)
        radius = 0.012 + 0.08 * length
        crystal = prism([(0.7 * radius, 0), (radius, length - 1.8 * radius), (0, length)], 6)
        facets = 0.22 * mottle(crystal.normals, 3, seed=n)
        tone = 0.8 * crystal.points[:, 1] / length + 1.6 * facets - 0.1
        crystal = crystal.painted(ramp(tone, "#401890", "#8840f0", "#c898ff", "#ffffff"))
        leaning = crystal.turned("y", 40 * n).turned("z", -4 - 42 * out)
        parts.append(leaning.moved(0.2 * out, 0.1 - 0.04 * out).turned("y", 137.5 * n))
    return shaded(joined(*parts), 0.35)
