"""Making GL textures from images, in each of the ways that the shaders sample them."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import moderngl
from PIL import Image, ImageChops, ImageFilter

from win95maze.look.look import CYCLING, LARGEST_TEXTURE, Look

_SMALLEST = 256
_SMALLEST_LEVEL = 8
_STRIP = 32
_GRIT = 0.12
SLOPES_UNIT = 2
_PLAIN_PEAK = 185


def tile_of(image: Image.Image, *, enlarged: bool) -> Image.Image:
    """The image as a square whose side is a power of two. Pixel art stays sharp.

    Enlarging it here is for smooth sampling, whose own magnification would blur far more.
    """
    side = 1 << (max(image.size) - 1).bit_length()
    side = LARGEST_TEXTURE if enlarged else min(max(side, _SMALLEST), LARGEST_TEXTURE)
    sharp = max(image.size) <= _SMALLEST // 2
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    opaque = image if image.mode == "RGB" else image.convert("RGB")
    return opaque if opaque.size == (side, side) else opaque.resize((side, side), resample)


def ripmap(gl: moderngl.Context, tile: Image.Image) -> moderngl.Texture:
    """The tile at every pair of horizontal and vertical halvings; `ripmap.glsl` has the layout.

    A wall seen from along a corridor is squeezed one way only. This filters it one way only, as
    anisotropic filtering would, for the price of a single texel fetch.
    """
    side = tile.width
    sheet = Image.new("RGB", (2 * side, 2 * side))
    level = tile
    sheet.paste(level, (side, side))
    for halving in range(1, side.bit_length() + 1):
        level = level.reduce((2, 1))
        sheet.paste(level, (side >> halving, side))
    level = sheet.crop((0, side, 2 * side, 2 * side))
    for halving in range(1, side.bit_length() + 1):
        level = level.reduce((1, 2))
        sheet.paste(level, (0, side >> halving))
    return unfiltered(gl, sheet)


def unfiltered(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = _upload(gl, image)
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


def mipmapped(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = _upload(gl, _premultiplied(image))
    texture.build_mipmaps()
    return texture


class MipChain:
    """An image for a card, at each halving of its size.

    A card is small enough to take one level all over. That spares the flat look GL's mipmaps,
    which llvmpipe spends a quarter of a second compiling the code to build.
    """

    def __init__(self, gl: moderngl.Context, image: Image.Image, *, mipmaps: bool) -> None:
        self.width, self.height = image.size
        if mipmaps:
            self._levels = [mipmapped(gl, image)]
        else:
            self._levels = [_upload(gl, each) for each in _halvings(image)]
        for level in self._levels:
            level.repeat_x = level.repeat_y = False

    def use(self, pixels_across: float) -> None:
        """Bind the smallest level that still has a texel for each pixel."""
        halvings = max(int(self.width / max(pixels_across, 1)).bit_length() - 1, 0)
        self._levels[min(halvings, len(self._levels) - 1)].use()

    def release(self) -> None:
        for level in self._levels:
            level.release()


def _halvings(image: Image.Image) -> Iterator[Image.Image]:
    level = _premultiplied(image)
    yield level
    while min(level.size) > _SMALLEST_LEVEL:
        level = level.resize((level.width // 2, level.height // 2), Image.Resampling.BOX)
        yield level


def _premultiplied(image: Image.Image) -> Image.Image:
    """The image with its colours multiplied by its alpha, so that cut-out edges have no fringe."""
    return image.convert("RGBa") if image.mode == "RGBA" else image


def _upload(gl: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    """Make a texture, a strip at a time: whole copies would leave holes in the heap for good."""
    texture = gl.texture(image.size, 4)
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        pixels = (strip if strip.mode == "RGBa" else strip.convert("RGBA")).tobytes()
        texture.write(pixels, viewport=(0, top, *strip.size))
    return texture


def slopes_of(gl: moderngl.Context, tile: Image.Image) -> moderngl.Texture:
    """How the tile's brightness changes across and down, to light it as if that were height."""
    brightness = tile.convert("L")
    # Grit, finer than any texel of the original, keeps a wall sharp however near it is.
    grit = Image.frombytes("L", tile.size, Random(0).randbytes(tile.width * tile.height))
    height = Image.blend(brightness, grit.filter(ImageFilter.BoxBlur(0.5)), _GRIT)
    slopes = [
        ImageChops.subtract(
            ImageChops.offset(height, -dx, -dy),
            ImageChops.offset(height, dx, dy),
            scale=0.5,
            offset=128,
        )
        for dx, dy in ((1, 0), (0, 1))
    ]
    texture = gl.texture(tile.size, 2, Image.merge("LA", slopes).tobytes())
    texture.build_mipmaps()
    return texture


class Material:
    """The textures that the surface shaders sample for one of a theme's images."""

    def __init__(self, gl: moderngl.Context, look: Look, source: str | Path, plain: bool) -> None:
        """With `plain`, it is all of the image's mean colour, made bright enough to stand out."""
        image, lighting = look.image(source), look.lighting
        self.features = frozenset(["PALETTE"] if image.info.get(CYCLING) else [])
        if plain:
            mean = image.convert("RGB").reduce(image.size)
            gain = max(1.0, _PLAIN_PEAK / max(1, *mean.tobytes()))
            image = mean.point(lambda level: round(level * gain))
        tile = tile_of(image, enlarged=lighting.mipmaps)
        self.texels = tile.width
        self._filtered = mipmapped(gl, tile) if lighting.mipmaps else ripmap(gl, tile)
        self._crisp = None if lighting.mipmaps else unfiltered(gl, tile)
        self._slopes = slopes_of(gl, tile) if lighting.lamp else None

    def use(self, near: bool) -> None:
        (self._crisp if near and self._crisp else self._filtered).use()
        if self._slopes:
            self._slopes.use(SLOPES_UNIT)

    def release(self) -> None:
        for texture in (self._filtered, self._crisp, self._slopes):
            if texture:
                texture.release()
