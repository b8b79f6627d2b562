"""An empty office that goes on for ever: yellow wallpaper, damp carpet, humming lights."""

from functools import cache

import numpy as np
from PIL.Image import Image

from art.cells import courses
from art.lettering import letters
from art.noise import FineNoise, blur
from art.paint import (
    Field,
    ease,
    emboss,
    from_edge,
    grid,
    lit,
    opaque,
    over,
    paletted,
    ramp,
    shrink,
)

# Each is laid out on a square of this size, and drawn with several samples to its pixel.
SIZE = 256
WALL_SAMPLES, SAMPLES = 4, 2


def wallpaper() -> Image:
    # It is also hung as a picture, and those cannot have a palette.
    return opaque(_papered_wall())


def painted_wall(word: str, paint: str) -> Image:
    noise, side = FineNoise(34, SIZE, SAMPLES), SIZE * SAMPLES
    masks = letters(word, (side, side), height=132, weight=2.6, spacing=2, lean=0.08)
    stencil = np.roll(np.max(masks, 0), -24, 0)
    runs = np.where(noise.random.rand(side) < 0.04, noise.random.uniform(0.95, 0.99, side), 0)
    drips = stencil.copy()
    for row in range(1, side):
        drips[row] = np.maximum(drips[row], drips[row - 1] * runs)
    wet = blur(stencil, 2) + 0.06 * noise.clouds(1, 0.7) + 2.8 * blur(drips - stencil, 1.2)
    cover = ease(0.34, 0.5, wet) * (0.9 + 0.05 * noise.blobs(4, 0.4))
    cover += 0.25 * blur(stencil, 8) * (1 + 0.5 * noise.blobs(0.25))
    return opaque(over(shrink(_papered_wall(), WALL_SAMPLES // SAMPLES), paint, cover))


def carpet() -> Image:
    noise = FineNoise(32, SIZE, SAMPLES)
    x, y = grid(SIZE, SIZE, SAMPLES)
    x, y = x + 0.3 * noise.blobs(1.2), y + 0.25 * noise.blobs(1.2)
    loops = abs(np.cos(np.pi * x / 2) + np.cos(np.pi * y / 2) * np.cos(np.pi * x / 4)) - 0.75
    spill = noise.clouds(22, 0.6)
    # Where it is damp, the pile lies flat.
    pile = (0.07 * loops + 0.055 * noise.blobs(0.35)) * (1 - 0.4 * ease(0.5, 1.7, spill))
    tone = 0.57 + pile + 0.025 * noise.clouds(6, 0.9) + 0.012 * noise.blobs(0.6, 20)
    tone -= 0.1 * ease(0.3, 1.7, spill) + 0.03 * ease(0.15, 0, abs(spill - 1))
    return paletted(ramp(tone, "#463818", "#8a763c", "#bcaa68"), 24)


def ceiling_lights() -> Image:
    noise = FineNoise(33, SIZE, SAMPLES)
    x, y = grid(SIZE, SIZE, SAMPLES)
    cuts = (32, 96, 160, 224)
    panels = courses(x, y, (*cuts, 288), [cuts] * 4, rounding=0)
    holes = ease(1.6, 2.5, noise.blobs(0.8, 0.3)) + ease(1.9, 2.6, noise.blobs(0.25))
    tone = 0.56 + 0.05 * panels.shuffled(noise.random) + 0.015 * noise.clouds(10, 1)
    tone += 0.1 * emboss(-holes) - 0.14 * holes - 0.3 * ease(3.2, 1.2, panels.inset)
    colour = ramp(tone, "#5c5634", "#a49e74", "#ccc6a0")
    rail = ease(1.8, 1.2, panels.inset)
    colour = over(colour, lit(ramp(rail, "#a8a27c", "#c4be98"), 1 + 0.3 * emboss(rail)), rail)
    across, down = abs(x - 128), abs(y - 128)
    outside = np.maximum(across, down) - 28
    colour = over(colour, "#e2dcae", 0.6 * np.exp(-np.hypot(across, down) / 45))
    frame = ramp(outside / 3, "#8c8664", "#d4d0b0", "#c4c0a0", "#807a58")
    colour = over(colour, frame, outside < 3)
    tubes = np.cos(np.pi * down / 18) ** 4 * ease(28, 22, across)
    prisms = np.cos(np.pi * x) * np.cos(np.pi * y)
    lens = ramp(0.2 + 0.9 * tubes + 0.3 * prisms * (1 - tubes), "#f0eabc", "#fffffa")
    return opaque(over(colour, lens, outside < 0))


@cache
def _papered_wall() -> Field:
    noise = FineNoise(31, SIZE, WALL_SAMPLES)
    x, y = grid(SIZE, SIZE, WALL_SAMPLES)
    edge = from_edge(SIZE * WALL_SAMPLES) / WALL_SAMPLES
    linen, stains = noise.blobs(0.2, 1.4), noise.clouds(16, 0.58)
    tone = 0.72 + 0.011 * linen + 0.02 * noise.clouds(24, 0.6)
    tone += 0.025 * noise.blobs(4, 50) * ease(150, 0, y)
    # With no lighting, only the grime along its edges tells one wall from the next.
    tone -= 0.3 * np.exp(-edge / 7) + 0.16 * ease(90, 0, edge)
    seam = x % 128 - 64
    lifting = 0.6 + 0.4 * np.sin(2 * np.pi * (y / 190 + x / 256))
    tone += lifting * (0.12 * ease(0.5, 0, abs(seam + 0.6)) - 0.3 * ease(0.5, 0, abs(seam)))
    paper = ramp(tone, "#786428", "#c0ae58", "#e0d282")
    paper = over(paper, "#8a8440", _pattern(x, y) * (0.5 + 0.04 * linen))
    tide = y - 208 + 9 * stains
    damp = 0.2 * ease(-2, 40, tide) + 0.11 * ease(-0.6, 0, tide) * ease(5, 0, tide)
    damp += 0.06 * ease(-0.6, 0, tide - 13) * ease(4, 0, tide - 13)
    mould = ease(2.9, 3.9, noise.blobs(0.4) + 0.05 * tide.clip(-60, 24))
    paper = over(paper, "#6a5420", damp + 0.4 * mould + 0.3 * ease(234, 239, y))
    moulding = np.interp(y, (238, 239, 241, 243, 244, 245, 252, 254), (0, 2, 3, 2.6, 2.6, 4, 4, 3))
    grain = 0.5 + 0.05 * noise.blobs(14, 0.3) + 0.12 * ease(2, 3, noise.blobs(3, 0.4))
    light = (1 + 0.25 * WALL_SAMPLES * emboss(moulding)) * (0.5 + 0.5 * ease(256, 254, y))
    return over(paper, lit(ramp(grain, "#483818", "#8c7440"), light), y > 238)


def _pattern(x: Field, y: Field) -> Field:
    """The print: chevrons in threes with a diamond between, and stripes edged with dots."""
    across = abs(x % 32 - 16)
    down = (y - 1.3 * across) % 32
    stroke = 1.55 - 0.17 * across
    chevrons = ease(0.3, -0.3, abs(down % 8 - 4) - stroke) * ease(5.7, 5.3, across) * (down < 24)
    diamonds = ease(0.3, -0.3, 1.5 * across + abs(y % 32 - 29.5) - 2.1)
    dots = ease(0.7, 0.35, np.hypot(across - 9.4, y % 4 - 2))
    stripes = 0.7 * ease(0.6, 0.3, abs(across - 11.5)) + 0.2 * ease(12.4, 12.7, across)
    pinstripes = 0.2 * ease(0.4, 0.1, abs(across - 14.5))
    return np.asarray(chevrons + 0.8 * diamonds + 0.6 * dots + stripes + pinstripes)
