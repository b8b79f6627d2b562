"""The floating words: solid serif letters, each in a plain colour of its own."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image

from art.curves import Stencil
from art.outlines import filled, loops
from art.paint import Field, cut_out, ease, lit, over, rgb
from art.serif import GLYPHS

INKS = {
    "red": "#ff3020",
    "green": "#10e020",
    "blue": "#2c6cff",
    "yellow": "#ffe410",
    "magenta": "#f030e8",
    "cyan": "#10d8e8",
}

WIDTH, HEIGHT, SAMPLES = 768, 240, 2
MARGIN = 10
DEPTH = 9
"""How far the back of a letter shows to the right of its face, in pixels."""
TRACKING = 30
"""Extra room between letters, in the typeface's units, so that their sides do not collide."""


def logo(word: str, colours: str) -> Image:
    """`colours` names one of the inks for each letter, with spaces between."""
    stencil = Stencil(WIDTH, HEIGHT, SAMPLES)
    masks = list(_letters(word))
    faces = np.max(masks, 0)
    inks = [rgb(INKS[name]) for name in colours.split()]
    paint = np.sum([lit(ink, mask) for ink, mask in zip(inks, masks, strict=True)], 0)

    down, across = np.gradient(stencil.soften(faces, 1.2))
    facing = (0.8 * down - 0.3 * across) / (np.hypot(down, across) + 1e-3)
    sides = lit(paint, 0.42 + 0.18 * facing)
    picture, alpha = np.zeros_like(paint), np.zeros_like(faces)
    rows, columns = np.nonzero(faces)
    for step in range(DEPTH * SAMPLES, 0, -1):
        behind = rows + 2 * step // 3, columns + step
        picture[behind], alpha[behind] = sides[rows, columns], 1

    # A narrow bevel, lit from the upper left.
    glint = ease(0.93, 0.7, stencil.soften(faces, 1.6)) * (down + across)
    glint /= np.hypot(down, across) + 1e-3
    front = over(over(paint, "white", 0.5 * glint), "black", -0.2 * glint)
    alpha = np.maximum(alpha, faces)
    # Without a dark keyline, translucent letters are lost against the bricks and their mortar.
    keyline = ease(0.04, 0.14, stencil.soften(alpha, 1.9))
    return cut_out(over("#100818", over(picture, front, faces), alpha), keyline, SAMPLES)


def _letters(word: str) -> Iterator[Field]:
    """A mask for each letter but the spaces, with the word centred and as wide as will fit."""
    letters, pen = [], 0.0
    for glyph in (GLYPHS[letter] for letter in word):
        parts = [[np.add(loop, (pen, 0)) * (1, -1) for loop in loops(part)] for part in glyph.parts]
        letters += [parts] if parts else []
        pen += glyph.width + TRACKING
    corners = np.vstack([loop for parts in letters for part in parts for loop in part])
    middle, page = (corners.min(0) + corners.max(0)) / 2, np.array([WIDTH, HEIGHT])
    scale = min((page - 2 * MARGIN - DEPTH) / np.ptp(corners, axis=0))
    for parts in letters:
        placed = (
            [((loop - middle) * scale + (page - DEPTH) / 2) * SAMPLES for loop in part]
            for part in parts
        )
        yield np.max([filled(part, (WIDTH * SAMPLES, HEIGHT * SAMPLES)) for part in placed], 0)
