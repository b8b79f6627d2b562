"""Words as masks, in Pillow's own font, so that no system font is needed."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from art.paint import Field, shrink

SAMPLES = 3


def letters(
    word: str, size: tuple[int, int], height: float, weight: float, spacing: float, lean: float
) -> list[Field]:
    """One mask for each letter of a centred word. `weight` thickens every stroke."""
    width, rows = size[0] * SAMPLES, size[1] * SAMPLES
    font = ImageFont.load_default(height * SAMPLES)
    advances = [font.getlength(letter) + (2 * weight + spacing) * SAMPLES for letter in word]
    _, top, _, bottom = font.getbbox(word)
    x, y = (width - sum(advances)) / 2, (rows - top - bottom) / 2
    masks = []
    for letter, advance in zip(word, advances, strict=True):
        page = Image.new("L", (width, rows))
        place = (x + (advance - font.getlength(letter)) / 2, y)
        ImageDraw.Draw(page).text(place, letter, 255, font, stroke_width=round(weight * SAMPLES))
        page = page.transform(
            page.size, Image.Transform.AFFINE, (1, lean, -lean * rows / 2, 0, 1, 0)
        )
        masks.append(shrink(np.asarray(page) / 255, SAMPLES)[..., 0])
        x += advance
    return masks
