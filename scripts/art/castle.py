"""The stone theme: dressed blocks, worn flags and an oak ceiling."""

import numpy as np
from PIL.Image import Image

from art.cells import Cells, courses, pebbles
from art.noise import FineNoise, blur
from art.paint import Field, ease, emboss, grid, lit, over, paletted, ramp

# Each is laid out on a square of this size, and drawn with several samples to its pixel.
SIZE = 256
WALL_SAMPLES, SAMPLES = 4, 2


def stone() -> Image:
    noise = FineNoise(11, SIZE, WALL_SAMPLES)
    x, y = grid(SIZE, SIZE, WALL_SAMPLES)
    joints = [(22, 118, 190), (66, 150, 236), (14, 104, 172), (52, 128, 212), (20, 92, 180)]
    x, wavy = x + 1.1 * noise.blobs(11), y + 1.2 * noise.blobs(12) * np.sin(np.pi * y / SIZE)
    blocks = courses(x, wavy, (0, 50, 92, 152, 196, 256), joints, rounding=9)
    colour = masonry(blocks, noise, ("#3a3c40", "#7c7e7c", "#c4c2b8"), roughness=1)
    patches, tufts = noise.clouds(14, 0.85), noise.blobs(0.3)
    lichen = ease(2.0, 2.5, 0.25 * tufts - patches) * ease(2, 5, blocks.inset)
    colour = over(colour, "#b4b89c", 0.45 * lichen)
    damp = ease(120, 240, y) * ease(256, 250, y)
    growth = 0.5 * patches + 0.1 * tufts + 1.2 * damp + 0.9 * ease(9, 1, blocks.inset)
    cushion = ease(1.55, 2.1, growth)
    light = 0.3 + 0.22 * cushion + 0.13 * tufts + 1.2 * emboss(blur(cushion, 2.5))
    colour = over(colour, "#2c3420", 0.4 * ease(0.9, 1.9, growth))
    moss = ramp(light, "#141e0c", "#3e5222", "#7c9044")
    return paletted(over(colour, moss, 0.9 * cushion), 128)


def flagstones() -> Image:
    noise = FineNoise(12, SIZE, SAMPLES)
    x, y = grid(SIZE, SIZE, SAMPLES)
    x, y = (SAMPLES * (place + noise.blobs(8)) for place in (x, y))
    number, inset = pebbles(x, y, 4, 0.36, 2.2 * SAMPLES, noise.random)
    flags = Cells(number, inset / SAMPLES)
    return paletted(masonry(flags, noise, ("#38342e", "#6e685c", "#a8a08e"), roughness=0.6), 128)


def beams() -> Image:
    noise = FineNoise(13, SIZE, SAMPLES)
    x, y = grid(SIZE, SIZE, SAMPLES)
    boards = courses(x, y, range(0, SIZE + 1, 32), [(64,), (192,)] * 4, rounding=0)
    tone = 0.54 + 0.1 * boards.shuffled(noise.random) + _oak(noise, boards.shuffled(noise.random))
    tone *= 0.2 + 0.8 * ease(0.2, 1.5, boards.inset + 0.15 * noise.blobs(3, 1))
    tone += 0.25 * emboss(ease(0.5, 2.5, boards.inset))
    nails = ease(1.5, 0.8, np.hypot(abs(x % 128 - 64) - 29, y % 16 - 8))
    tone *= 1 - 0.75 * nails
    off_beam = np.abs(x % 128 - 64) - 19 + 0.4 * noise.clouds(9, 0.5)
    tone *= 0.3 + 0.7 * ease(-5, 17, off_beam)
    adzed = 1.1 * emboss(abs(noise.blobs(7, 4)))
    beam = 0.42 + _oak(noise, (x // 128).T / 3).T + 0.3 * adzed + 0.16 * ease(-4, -3, off_beam)
    from_stud = np.hypot(x % 128 - 64, y % 64 - 32)
    beam *= 0.45 + 0.55 * ease(3, 8, from_stud)
    tone += (beam - tone) * ease(0.4, -0.4, off_beam)
    colour = ramp(tone, "#0e0804", "#3c2614", "#664424", "#96703e")
    dome = np.sqrt((20 - from_stud**2).clip(0)) + 0.12 * noise.blobs(0.6)
    iron = ramp(0.3 + 0.75 * emboss(dome), "#0c0c0e", "#3c3836", "#94949a")
    return paletted(over(colour, iron, ease(4.7, 4.1, from_stud)), 96)


def _oak(noise: FineNoise, plank: Field) -> Field:
    """Grain that runs across. Where `plank` changes, so does the pattern of the rings."""
    _, y = grid(SIZE, SIZE, SAMPLES)
    rings = (y / 4 + 1.1 * noise.blobs(30, 7) + 0.07 * noise.blobs(3, 1) + 7 * plank) % 1
    figure = 0.1 * (ease(0, 0.3, rings) - rings) - 0.09 * ease(1, 2.2, noise.blobs(2.5, 0.2))
    splits = 0.3 * ease(2.5, 3.1, noise.blobs(20, 0.45))
    return figure - splits + 0.045 * noise.blobs(30, 1.6) + 0.03 * noise.blobs(9, 0.3)


def masonry(blocks: Cells, noise: FineNoise, colours: tuple[str, ...], roughness: float) -> Field:
    samples = noise.samples
    lumps, grit = noise.clouds(3, 0.62), noise.blobs(0.7 / samples)
    chips = ease(0.6, 2.2, noise.clouds(4, 0.4))
    inset = blocks.inset - 1.7 + 0.3 * lumps - 1.2 * chips
    # Ledges in the noise make the faces look split with a chisel.
    split = noise.clouds(12, 0.5) * 1.3 + 4 * blocks.shuffled(noise.random)
    ledges = np.floor(split) + ease(0.38, 0.62, split % 1)
    pits = ease(2.1, 3.1, noise.blobs(0.55) + 0.35 * lumps)
    cracks = noise.veins(22, 0.55) * ease(0.2, 0.9, blocks.shuffled(noise.random) + 0.15 * lumps)
    face = 0.36 * ledges + 0.3 * lumps - 0.3 * pits - 0.4 * cracks
    edge = np.sqrt(ease(-1, 5 + 5 * chips, inset))
    height = (3 + roughness * (face - blur(face, 8 * samples))) * edge
    tone = 0.5 + 0.14 * blocks.shuffled(noise.random) + 0.06 * noise.clouds(10, 0.9) + 0.022 * grit
    colour = ramp(tone - 0.15 * pits - 0.45 * cracks, *colours)
    warmth = blocks.shuffled(noise.random) + 0.3 * noise.blobs(6)
    colour *= 1 + warmth[..., None] * (0.05, 0.01, -0.05)
    light = (1 + 0.55 * roughness * samples * emboss(height)).clip(0.35, 1.5)
    colour = lit(colour, light * (0.72 + 0.28 * ease(0, 7, inset)))
    # Each stone shades the mortar below it.
    shade = blur(np.roll(ease(-1, 1, inset), samples, 0), 0.7 * samples)
    sand = 0.6 + 0.5 * emboss(0.25 * grit + lumps) - 0.6 * shade
    return over(ramp(sand, "#100e0c", "#4c473e"), colour, ease(-0.35, 0.35, inset))
