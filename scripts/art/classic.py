"""The three surfaces that everyone remembers."""

import numpy as np
from PIL.Image import Image

from art.cells import courses
from art.noise import Noise, blur
from art.paint import ease, emboss, grid, lit, opaque, over, ramp

SIZE = 256
PATCH = 33
"""The side of the ceiling's pattern in texels. So few of them make its speckle coarse."""


def brick() -> Image:
    noise = Noise(1995, SIZE)
    x, y = grid(SIZE, SIZE)
    # No joint falls on the edge, where it would hide the corner between two walls.
    joints = [(30, 159), (95, 222), (33, 160), (97, 225)]
    # The top course touches the ceiling, which a line of pale mortar would melt into.
    bricks = courses(x, y, (-4, 60, 124, 188, 252), joints, rounding=8)
    chips = ease(1.3, 2.6, noise.blobs(3.5))
    inset = bricks.inset - 4.6 + 0.42 * noise.clouds(6, 0.85) - 2 * chips
    face = ease(-0.6, 0.7, inset)

    tone = 0.5 + 0.06 * bricks.shuffled(noise.random) + 0.06 * noise.clouds(12, 0.9)
    tone += 0.04 * noise.blobs(2.6, 0.8) + 0.045 * noise.blobs(0.55)
    clay = ramp(tone, "#200303", "#520806", "#7e100c", "#9e2014", "#bc4830")
    pits = ease(1.7, 2.8, noise.blobs(1.2, 0.7) + 0.45 * noise.blobs(8))
    clay = over(clay, "#200404", 0.7 * pits)
    lime = ease(2.2, 3.8, noise.blobs(0.6) + 0.5 * noise.blobs(7) + ease(5, 0, inset))
    clay = over(clay, "#d09484", 0.45 * lime)
    height = 2.4 * ease(-1, 4, inset) + 0.22 * noise.clouds(3) - 0.4 * pits
    clay = lit(clay, 1 + 0.5 * emboss(height))

    mortar = ramp(0.62 + 0.15 * noise.clouds(4, 1.15), "#8c8884", "#c8c6c4", "#f6f4f2")
    shadow = blur(np.roll(face, (2, 1), (0, 1)), 0.8)
    return opaque(over(lit(mortar, 1 - 0.55 * shadow), clay, face))


def wood() -> Image:
    noise = Noise(7, SIZE)
    _, y = grid(SIZE, SIZE)
    # Growth rings: a sawtooth, since each year darkens slowly and ends at once.
    years = 15 * y / SIZE + 0.75 * noise.blobs(48, 13) + 0.05 * noise.blobs(7, 1.2)
    late = blur((years % 1) ** 2.5, 0.6)
    pores = ease(0.9, 2.4, noise.blobs(3.2, 0.45) + 1.2 * late - 0.4)
    tone = 0.63 - 0.2 * late - 0.13 * pores + 0.04 * noise.blobs(60, 7)
    tone += 0.045 * noise.blobs(16, 0.6) + 0.025 * noise.blobs(0.7, 0.5)
    return opaque(ramp(tone, "#58280a", "#864812", "#ac6a1c", "#c88a2c", "#e2ae4c"))


def tiles() -> Image:
    """A patch one tile wide and two courses high, repeated three times each way."""
    noise = Noise(3, PATCH)
    y, x = np.mgrid[:PATCH, :PATCH]
    # Each texel's place in its own tile. Joints keep off the cell's edges, where walls stand.
    y = (y - 8) % PATCH
    second = y >= 16
    across, down = (x - 8 - 16 * second) % PATCH, y - 16 * second
    speckle = 0.9 * noise.blobs(0.3) + 0.25 * noise.blobs(0.9)
    tone = 0.6 + 0.15 * speckle - 0.2 * (noise.blobs(0.3) > 1.55)
    # The bevel: lit along two sides of a tile, and shaded along the other two.
    tone = np.where((across == 1) | (down == 1), 0.97 + 0.04 * speckle, tone)
    shaded = (across == PATCH - 1) | (y == 15) | (y == PATCH - 1)
    tone = np.where(shaded, 0.43 + 0.06 * speckle, tone)
    tone = np.where((across == 0) | (down == 0), 0.16 + 0.05 * speckle, tone)
    texel = ((np.arange(SIZE) + 0.5) * 3 * PATCH / SIZE).astype(int) % PATCH
    return opaque(ramp(tone[np.ix_(texel, texel)], "#68686a", "#bcbcbc", "#fcfcfa"))
