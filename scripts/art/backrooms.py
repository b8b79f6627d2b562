"""An empty office that goes on for ever: yellow wallpaper, damp carpet, humming lights."""

import numpy as np
from PIL.Image import Image

from art.cells import courses
from art.lettering import letters
from art.noise import Noise, blur
from art.paint import Field, ease, emboss, from_edge, grid, lit, opaque, over, ramp

SIZE = 256


def wallpaper() -> Image:
    return opaque(_papered_wall())


def painted_wall(word: str, paint: str) -> Image:
    noise = Noise(34, SIZE)
    masks = letters(word, (SIZE, SIZE), height=66, weight=1.3, spacing=1, lean=0.08)
    stencil = np.roll(np.max(masks, 0), -12, 0)
    runs = np.where(noise.random.rand(SIZE) < 0.1, noise.random.uniform(0.9, 0.98, SIZE), 0)
    drips = stencil.copy()
    for row in range(1, SIZE):
        drips[row] = np.maximum(drips[row], drips[row - 1] * runs)
    wet = blur(stencil, 1.1) + 0.07 * noise.blobs(0.9) + 1.5 * blur(drips - stencil, 0.7)
    cover = ease(0.3, 0.55, wet) * (0.9 + 0.05 * noise.blobs(4, 0.6)) + 0.25 * blur(stencil, 4)
    return opaque(over(_papered_wall(), paint, cover))


def carpet() -> Image:
    noise = Noise(32, SIZE)
    x, y = grid(SIZE, SIZE)
    loops = np.cos(np.pi * (x - 0.5) / 2) * np.cos(np.pi * (y - 0.5) / 2)
    tone = 0.56 + 0.075 * noise.blobs(0.5) + 0.03 * loops + 0.03 * noise.clouds(6, 0.9)
    tone -= 0.11 * ease(0.3, 1.7, noise.clouds(22, 0.6))
    return opaque(ramp(tone, "#463818", "#8a763c", "#bcaa68"))


def ceiling_lights() -> Image:
    noise = Noise(33, SIZE)
    x, y = grid(SIZE, SIZE)
    cuts = (32, 96, 160, 224)
    panels = courses(x, y, (*cuts, 288), [cuts] * 4, rounding=0)
    tone = 0.55 + 0.05 * panels.shuffled(noise.random) + 0.025 * noise.clouds(10, 1)
    tone -= 0.17 * ease(1.2, 2.4, noise.blobs(0.7, 0.5)) + 0.25 * ease(3.5, 1.5, panels.inset)
    colour = over(ramp(tone, "#5c5634", "#a49e74", "#ccc6a0"), "#c4be98", panels.inset < 1)
    across, down = abs(x - 128), abs(y - 128)
    outside = np.maximum(across, down) - 28
    colour = over(colour, "#e2dcae", 0.6 * np.exp(-np.hypot(across, down) / 45))
    colour = over(colour, "#a09a78", outside < 3)
    tubes = 0.6 + 0.4 * np.cos(2 * np.pi * down / 18) - 0.12 * ((x % 4 < 1) | (y % 4 < 1))
    return opaque(over(colour, ramp(tubes, "#f4f0c8", "#fffffa"), outside < 0))


def _papered_wall() -> Field:
    noise = Noise(31, SIZE)
    x, y = grid(SIZE, SIZE)
    across = abs(x % 32 - 16)
    chevrons = ease(2.5, 0.3, abs((y - 1.3 * across) % 8 - 4)) * ease(6, 4, across)
    chevrons *= (y - 1.3 * across) % 32 < 24
    stripes = ease(1.2, 0.4, abs(across - 11.5)) * 0.6 + 0.25 * (across > 12)
    tone = 0.72 + 0.025 * noise.blobs(0.4, 0.8) + 0.02 * noise.clouds(24, 0.7)
    tone += 0.025 * noise.blobs(4, 50) * ease(150, 0, y)
    # With no lighting, only the grime along its edges tells one wall from the next.
    tone -= 0.3 * np.exp(-from_edge(SIZE) / 7) + 0.16 * ease(90, 0, from_edge(SIZE))
    paper = over(ramp(tone, "#786428", "#c0ae58", "#e0d282"), "#8e8640", 0.5 * (chevrons + stripes))
    tide = y - 208 + 9 * noise.clouds(16, 0.55)
    damp = 0.2 * ease(-2, 40, tide) + 0.12 * ease(3, 0, abs(tide))
    paper = over(paper, "#6a5420", damp + 0.3 * ease(233, 239, y))
    moulding = ease(238, 243, y) + 0.3 * ease(245, 247, y) - 1.3 * ease(252, 256, y)
    skirting = ramp(0.5 + 0.05 * noise.blobs(12, 0.7), "#483818", "#8c7440")
    return over(paper, lit(skirting, 1 + 0.6 * emboss(moulding)), y > 238)
