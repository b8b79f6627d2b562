"""A cave, seen from above: the rock is cold and rough, so that the warm path stands out."""

from PIL.Image import Image

from art.cells import pebbles
from art.noise import Noise
from art.paint import ease, emboss, grid, lit, opaque, over, ramp

SIZE = 128


def rock() -> Image:
    noise = Noise(21, SIZE)
    x, y = grid(SIZE, SIZE)
    x, y = x + 1.3 * noise.clouds(8, 0.5), y + 1.3 * noise.clouds(8, 0.5)
    boulders = pebbles(x, y, 4, 0.45, 0.8, noise.random)
    height = 0.55 * boulders.inset.clip(0, 7) + 0.4 * noise.clouds(4, 0.65)
    tone = 0.48 + 0.12 * boulders.shuffled(noise.random) + 0.3 * emboss(height)
    tone *= 0.3 + 0.7 * ease(-1, 3.5, boulders.inset)
    return opaque(ramp(tone, "#101116", "#4c505a", "#9a9ea6"))


def dirt() -> Image:
    noise = Noise(22, SIZE)
    soil = ramp(0.5 + 0.11 * noise.clouds(8, 1), "#604226", "#94704a", "#bc9a6c")
    grit = ease(2, 2.8, noise.blobs(1.4))
    height = 0.14 * noise.clouds(3) + grit
    return opaque(lit(over(soil, "#b0a492", 0.8 * grit), 1 + 0.5 * emboss(height)))
