"""Palette images, which are small and quick to decode."""

import numpy as np
from PIL import Image

from art.paint import Field


def indexed(picture: Field, colours: int) -> Image.Image:
    """Unlike `paletted`, it keeps eight bits a channel, so that dim gradients show no bands."""
    return _bytes(picture).quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2)


def _bytes(picture: Field) -> Image.Image:
    return Image.fromarray(np.rint(picture.clip(0, 1) * 255).astype(np.uint8))
