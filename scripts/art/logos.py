"""Words in chunky, bevelled letters, as every 3D package of the time drew its own name."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from PIL.Image import Image

from art.curves import Stencil
from art.lettering import letters
from art.paint import cut_out, ease, lit, over, rgb

WIDTH, HEIGHT, SAMPLES = 512, 192, 2
DEPTH = 12
RAINBOW = ("#ff5048", "#ffa018", "#fff020", "#38e840", "#38a0ff", "#d868ff")


def logo(word: str, height: int, colours: Sequence[str]) -> Image:
    stencil = Stencil(WIDTH, HEIGHT, SAMPLES)
    size = (WIDTH * SAMPLES, HEIGHT * SAMPLES)
    masks = letters(word, size, height * SAMPLES, weight=3.2 * SAMPLES, spacing=0, lean=0.16)
    inked = [np.roll(mask, (-DEPTH, -DEPTH // 2), (0, 1)) for mask in masks if mask.any()]
    picture, alpha = np.zeros((size[1], size[0], 3)), np.zeros(size[::-1])
    for mask, colour in zip(inked, cycle(map(rgb, colours))):
        down, across = np.gradient(stencil.soften(mask, 1))
        side = lit(colour, 0.42 + 0.16 * (down - across) / (np.hypot(down, across) + 1e-3))
        for step in range(DEPTH * SAMPLES, 0, -1):
            shift = (step, 2 * step // 3)
            layer = np.roll(mask > 0.5, shift, (0, 1))
            picture[layer], alpha[layer] = side[mask > 0.5], 1
        light = stencil.shine(stencil.inflate(mask, 2.6))
        face = over(
            lit(colour, 0.62 + 0.6 * light).clip(0, 1), "white", 0.7 * ease(0.85, 1.02, light)
        )
        picture, alpha = over(picture, face, mask), np.maximum(alpha, mask)
    # Without a dark keyline, translucent letters are lost against the bricks.
    keyline = ease(0.04, 0.08, stencil.soften(alpha, 2.2))
    return cut_out(over("#0c0818", picture, alpha), keyline, SAMPLES)
