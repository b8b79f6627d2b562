"""Images, made ready for the two ways in which we sample them."""

import moderngl
from PIL import Image

_SMALLEST, _LARGEST = 256, 1024
_ANISOTROPY = 16


def tile_of(image: Image.Image) -> Image.Image:
    """The image as a square whose side is a power of two. Pixel art stays sharp."""
    side = min(max(1 << (max(image.size) - 1).bit_length(), _SMALLEST), _LARGEST)
    sharp = max(image.size) <= _SMALLEST // 2
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    return image.resize((side, side), resample).convert("RGBA")


def ripmap(gl: moderngl.Context, tile: Image.Image) -> moderngl.Texture:
    """The tile at every pair of horizontal and vertical halvings; `surface.frag` has the layout.

    A wall seen from along a corridor is squeezed one way only. This filters it one way only, as
    anisotropic filtering would, for the price of a single texel fetch.
    """
    side = tile.width
    sheet = Image.new("RGBX", (2 * side, 2 * side))
    level = tile.convert("RGBX")
    sheet.paste(level, (side, side))
    for halving in range(1, side.bit_length() + 1):
        level = level.reduce((2, 1))
        sheet.paste(level, (side >> halving, side))
    level = sheet.crop((0, side, 2 * side, 2 * side))
    for halving in range(1, side.bit_length() + 1):
        level = level.reduce((1, 2))
        sheet.paste(level, (0, side >> halving))
    texture = gl.texture(sheet.size, 4, sheet.tobytes())
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


def smooth(
    gl: moderngl.Context, image: Image.Image, *, repeat: bool, anisotropic: bool
) -> moderngl.Texture:
    """Mipmapped, with alpha premultiplied so that cut-out edges have no fringe."""
    texture = gl.texture(image.size, 4, image.convert("RGBA").convert("RGBa").tobytes())
    texture.build_mipmaps()
    texture.repeat_x = texture.repeat_y = repeat
    if anisotropic:
        texture.anisotropy = _ANISOTROPY
    return texture
