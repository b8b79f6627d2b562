"""Palette images, which are small and quick to decode."""

import numpy as np
from PIL import Image

from art.noise import blur
from art.paint import Field

_SHADES = 16


def indexed(picture: Field, colours: int) -> Image.Image:
    """Unlike `paletted`, it keeps eight bits a channel, so that dim gradients show no bands."""
    return _as_image(picture).quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)


def with_shadow(picture: Field, margin: int) -> Image.Image:
    """A picture on a clear `margin`, on which it casts a shadow as from a light above."""
    # A sample is enough to choose the colours, and is many times quicker.
    sample = indexed(picture[::4, ::4], 256 - _SHADES)
    image = _as_image(picture).quantize(palette=sample, dither=Image.Dither.NONE)
    inside = np.pad(np.ones(picture.shape[:2]), margin)
    shadow = blur(np.roll(inside, margin // 3, 0), margin / 4).clip(0, 1)
    shades = 256 - _SHADES + np.rint(shadow * (_SHADES - 1))
    indices = np.where(inside, np.pad(np.asarray(image), margin), shades)
    palette = np.zeros((256, 4), np.uint8)
    colours = np.reshape(sample.getpalette() or (), (-1, 3))
    palette[: len(colours), :3] = colours
    palette[:, 3] = np.append(np.full(256 - _SHADES, 255), np.linspace(0, 190, _SHADES))
    hung = Image.fromarray(indices.astype(np.uint8))
    hung.putpalette(palette.tobytes(), "RGBA")
    return hung


def _as_image(picture: Field) -> Image.Image:
    return Image.fromarray(np.rint(picture.clip(0, 1) * 255).astype(np.uint8))
