"""Turning the garden's pictures into palette images, which are small and decode quickly."""

import numpy as np
from PIL import Image

from art.paint import Field, opaque


def indexed(colour: Field, colours: int) -> Image.Image:
    """The palette is chosen from a sample of the pixels, which is much quicker than from all."""
    image = opaque(colour)
    sample = image.resize((192, 192), Image.Resampling.NEAREST)
    palette = sample.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=20)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def indexed_cut_out(colour: Field, alpha: Field, colours: int) -> Image.Image:
    """Each colour is there twice, solid and half clear, to smooth the edge. One more is clear."""
    solid = indexed(colour, colours)
    palette = np.resize(solid.getpalette() or [], (colours, 3))
    numbers = np.asarray(solid) + colours * (alpha < 0.75)
    image = Image.fromarray(np.where(alpha < 0.25, 2 * colours, numbers).astype(np.uint8))
    # Clear pixels take the colour of the bottom row, their neighbour where the image wraps round.
    clear = 255 * colour[-1].mean(0)
    image.putpalette(np.vstack([palette, palette, clear]).astype(np.uint8).tobytes())
    image.info["transparency"] = bytes([255] * colours + [128] * colours + [0])
    return image
