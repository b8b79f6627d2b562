"""The stone theme: dressed blocks, worn flags and an oak ceiling."""

import numpy as np
from PIL.Image import Image

from art.cells import Cells, courses, pebbles
from art.noise import Noise, blur
from art.paint import Field, ease, emboss, grid, lit, opaque, over, ramp

SIZE = 256


def stone() -> Image:
    noise = Noise(11, SIZE)
    x, y = grid(SIZE, SIZE)
    joints = [(22, 118, 190), (66, 150, 236), (14, 104, 172), (52, 128, 212), (20, 92, 180)]
    x, wavy = x + 1.1 * noise.blobs(11), y + 1.2 * noise.blobs(12) * np.sin(np.pi * y / SIZE)
    blocks = courses(x, wavy, (0, 50, 92, 152, 196, 256), joints, rounding=11)
    colour = _masonry(blocks, noise, ("#3a3c40", "#7c7e7c", "#c4c2b8"), roughness=1)
    damp = ease(120, 240, y) * ease(256, 250, y)
    growth = 0.55 * noise.clouds(14, 0.9) + 1.3 * damp + 0.8 * ease(9, 1, blocks.inset)
    moss = ramp(0.5 + 0.22 * noise.blobs(0.6), "#1e2c12", "#5e7434")
    return opaque(over(colour, moss, 0.75 * ease(1.35, 2.2, growth)))


def flagstones() -> Image:
    noise = Noise(12, SIZE)
    x, y = grid(SIZE, SIZE)
    flags = pebbles(x + noise.blobs(8), y + noise.blobs(8), 4, 0.36, 2.2, noise.random)
    return opaque(_masonry(flags, noise, ("#38342e", "#6e685c", "#a8a08e"), roughness=0.55))


def beams() -> Image:
    noise = Noise(13, SIZE)
    x, y = grid(SIZE, SIZE)
    boards = courses(x, y, range(0, SIZE + 1, 32), [(64,), (192,)] * 4, rounding=0)
    tone = 0.52 + 0.1 * boards.shuffled(noise.random) + _oak(noise)
    tone *= 0.25 + 0.75 * ease(0.2, 2, boards.inset)
    off_beam = np.abs(x % 128 - 64) - 19 + 0.5 * noise.blobs(9)
    tone *= 0.3 + 0.7 * ease(-5, 17, off_beam)
    beam = 0.4 + _oak(noise).T + 0.16 * ease(-5, -2, off_beam)
    tone = np.where(off_beam < 0, beam, tone)
    colour = ramp(tone, "#0e0804", "#3c2614", "#664424", "#96703e")
    stud = ease(4.4, 2.2, np.hypot(x % 128 - 64, y % 64 - 32))
    iron = ramp(0.3 + 0.8 * emboss(stud), "#0c0c0e", "#74747a")
    return opaque(over(colour, iron, 3 * stud))


def _oak(noise: Noise) -> Field:
    return 0.06 * noise.blobs(30, 1.6) + 0.06 * noise.blobs(9, 0.5) + 0.02 * noise.blobs(0.6)


def _masonry(blocks: Cells, noise: Noise, colours: tuple[str, ...], roughness: float) -> Field:
    inset = blocks.inset - 1.8 + 0.5 * noise.clouds(5, 0.8)
    # Ledges in the noise make the faces look split with a chisel.
    split = noise.clouds(12, 0.55) * 1.3 + 4 * blocks.shuffled(noise.random)
    ledges = np.floor(split) + ease(0.3, 0.7, split % 1)
    face = 0.42 * ledges + 0.3 * noise.clouds(3, 0.8)
    height = (3 + roughness * (face - blur(face, 8))) * np.sqrt(ease(-1, 8, inset))
    tone = 0.5 + 0.14 * blocks.shuffled(noise.random) + 0.06 * noise.clouds(10, 0.95)
    colour = ramp(tone, *colours)
    colour *= 1 + blocks.shuffled(noise.random)[..., None] * (0.05, 0.01, -0.05)
    colour = lit(colour, (1 + 0.5 * roughness * emboss(height)) * (0.7 + 0.3 * ease(0, 7, inset)))
    joint = ramp(0.5 + 0.2 * noise.blobs(0.7), "#181614", "#403c34")
    return over(joint, colour, ease(-0.8, 0.8, inset))
