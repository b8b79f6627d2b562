"""Making GL textures from images, in each of the ways that the shaders sample them."""

from collections.abc import Iterator
from typing import Self

import moderngl
from PIL import Image

_SMALLEST_LEVEL = 8
_STRIP = 32


def ripmap(gl: moderngl.Context, tile: Image.Image) -> moderngl.Texture:
    """The tile at every pair of horizontal and vertical halvings; `ripmap.glsl` has the layout.

    A wall seen from along a corridor is squeezed one way only. This filters it one way only, as
    anisotropic filtering would, for the price of a single lookup.
    """
    width, height = tile.size
    texture = gl.texture((2 * width, 2 * height), 4)
    narrowed = Image.new(tile.mode, (2 * width, height))
    level = tile
    for halving in range(width.bit_length() + 1):
        narrowed.paste(level, (width >> halving, 0))
        level = level.reduce((2, 1))
    for halving in range(height.bit_length() + 1):
        _write(texture, narrowed, height >> halving)
        narrowed = narrowed.reduce((1, 2))
    return texture


def unfiltered(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = _upload(gl, image)
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


def mipmapped(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = _upload(gl, premultiplied(image))
    texture.build_mipmaps()
    return texture


class MipChain:
    """An image for a quad, at each halving of its size.

    A quad is small enough to take one level all over. That spares llvmpipe GL's mipmaps, which it
    spends a quarter of a second compiling the code to build.
    """

    def __init__(self, levels: list[moderngl.Texture]) -> None:
        self.width, self.height = levels[0].size
        self._levels = levels
        for level in levels:
            level.repeat_x = level.repeat_y = False

    @classmethod
    def of(cls, gl: moderngl.Context, image: Image.Image, *, mipmaps: bool) -> Self:
        if mipmaps:
            return cls([mipmapped(gl, image)])
        return cls([_upload(gl, each) for each in _halvings(image)])

    def level(self, pixels_across: float) -> moderngl.Texture:
        """The smallest level that still has a texel for each pixel."""
        halvings = max(int(self.width / max(pixels_across, 1)).bit_length() - 1, 0)
        return self._levels[min(halvings, len(self._levels) - 1)]

    def release(self) -> None:
        for level in self._levels:
            level.release()


def _halvings(image: Image.Image) -> Iterator[Image.Image]:
    level = premultiplied(image)
    yield level
    while min(level.size) > _SMALLEST_LEVEL:
        level = level.resize((level.width // 2, level.height // 2), Image.Resampling.BOX)
        yield level


def premultiplied(image: Image.Image) -> Image.Image:
    """The image with its colours multiplied by its alpha, so that cut-out edges have no fringe."""
    return image.convert("RGBa") if image.mode == "RGBA" else image


def _upload(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = gl.texture(image.size, 4)
    _write(texture, image, 0)
    return texture


def _write(texture: moderngl.Texture, image: Image.Image, first_row: int) -> None:
    """Copy an image in, a strip at a time: whole copies would leave holes in the heap for good."""
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        pixels = (strip if strip.mode == "RGBa" else strip.convert("RGBA")).tobytes()
        texture.write(pixels, viewport=(0, first_row + top, *strip.size))
