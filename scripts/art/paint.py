"""Colours, blending and the step from arrays to images."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor

Field = NDArray[np.float64]


def rgb(colour: str) -> Field:
    return np.asarray(np.divide(ImageColor.getrgb(colour), 255))


def grid(width: int, height: int, samples: int = 1) -> tuple[Field, Field]:
    """The x and y of every sample's centre, in pixels."""
    y, x = (np.mgrid[: height * samples, : width * samples] + 0.5) / samples
    return x, y


def from_edge(size: int) -> Field:
    """How far each pixel of a square is from its nearest side."""
    x, y = grid(size, size)
    return np.asarray(size / 2 - np.maximum(abs(x - size / 2), abs(y - size / 2)))


def ease(zero: ArrayLike, one: ArrayLike, value: ArrayLike) -> Field:
    """Smoothstep; `zero` may lie above `one`."""
    t = np.clip(np.subtract(value, zero) / np.subtract(one, zero), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def over(below: Field | str, above: Field | str, opacity: ArrayLike) -> Field:
    below, above = (rgb(layer) if isinstance(layer, str) else layer for layer in (below, above))
    return np.asarray(below + (above - below) * np.clip(opacity, 0, 1)[..., None])


def ramp(value: Field, *colours: str) -> Field:
    """A gradient through evenly spaced colours as `value` goes from 0 to 1."""
    stops = np.linspace(0, 1, len(colours))
    channels = np.array([rgb(colour) for colour in colours]).T
    return np.stack([np.interp(value, stops, channel) for channel in channels], -1)


def lit(colour: Field, brightness: ArrayLike) -> Field:
    return np.asarray(colour * np.asarray(brightness)[..., None])


def emboss(height: Field) -> Field:
    """How much a surface faces a light at the upper left. It wraps round."""
    down, across = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (0, 1))
    return np.asarray(0.45 * down + 0.22 * across)


def shrink(picture: Field, factor: int) -> Field:
    rows, columns = picture.shape[0] // factor, picture.shape[1] // factor
    return np.asarray(picture.reshape(rows, factor, columns, factor, -1).mean((1, 3)))


def opaque(picture: Field) -> Image.Image:
    """Six bits a channel, as a VGA card had. It takes a third off the files."""
    levels = np.rint(np.clip(picture, 0, 1) * 63)
    return Image.fromarray(np.rint(levels * 255 / 63).astype(np.uint8))


def paletted(picture: Field, colours: int) -> Image.Image:
    """For a grainy picture, where so few colours don't show: it is smaller and decodes faster."""
    return opaque(picture).quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=1)


def cut_out(colour: Field, alpha: Field, samples: int) -> Image.Image:
    """A sprite with straight alpha, from a picture `samples` times its size."""
    layers = shrink(np.dstack([lit(colour, alpha), alpha]), samples)
    return opaque(np.dstack([_bleed(layers), layers[..., 3]]))


def _bleed(premultiplied: Field) -> Field:
    """Clear pixels take the colour near them, so that mipmaps grow no dark fringe."""
    alpha = premultiplied[..., 3:]
    colour = premultiplied[..., :3] / np.maximum(alpha, 1e-9)
    rows, columns = alpha.shape[:2]
    if alpha.min() > 0:
        return colour
    padded = np.pad(premultiplied, ((0, rows % 2), (0, columns % 2), (0, 0)))
    coarse = _bleed(shrink(padded, 2)).repeat(2, 0).repeat(2, 1)[:rows, :columns]
    return np.where(alpha > 0, colour, coarse)
