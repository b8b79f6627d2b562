"""Materials: a theme's wall, floor and ceiling images, as the textures that draw them."""

from random import Random

import moderngl
from PIL import Image, ImageChops, ImageFilter

from win95maze.look.look import CYCLING, LARGEST_TEXTURE, Look, opaque
from win95maze.look.themes import Theme
from win95maze.render.shaders import GRIT_UNIT, IMAGE_UNITS, NEAR_UNITS, SLOPES_UNITS
from win95maze.render.textures import mipmapped, ripmap, unfiltered

_PIXEL_ART, _CRISP = 128, 256
"""Up to these sizes an image keeps its hard pixels: in any lighting, and in flat lighting."""
_MODERN_SIDE = 512
"""A tile's side in modern lighting without a GPU, where its two ripmaps take our own memory."""
_GRIT_SIDE, _GRIT = 128, 0.12
_PLAIN_PEAK = 185


class Material:
    """The textures for one surface, by their first unit."""

    def __init__(self, gl: moderngl.Context, image: Image.Image, modern: bool, gpu: bool) -> None:
        self.cycles = bool(image.info.get(CYCLING))
        self.smooth = modern or max(image.size) > _CRISP
        if modern:
            self.texels = LARGEST_TEXTURE if gpu else _MODERN_SIDE
        else:
            self.texels = min(max(1 << (max(image.size) - 1).bit_length(), _CRISP), LARGEST_TEXTURE)
        tile = _resized(opaque(image), self.texels)
        mean = tile.reduce(tile.size).tobytes()
        self.plain_colour = [level / 255 * max(1, _PLAIN_PEAK / max(1, *mean)) for level in mean]
        """The image's mean colour, made bright enough to stand out."""

        layers = (
            {IMAGE_UNITS: tile, SLOPES_UNITS: slopes_of(tile)} if modern else {IMAGE_UNITS: tile}
        )
        self.textures = {
            unit: mipmapped(gl, layer) if modern and gpu else ripmap(gl, layer, self.smooth)
            for unit, layer in layers.items()
        }
        if not modern and not gpu:
            self.textures[NEAR_UNITS] = unfiltered(gl, tile, self.smooth)


class Materials:
    """The materials of one theme."""

    def __init__(self, gl: moderngl.Context, look: Look, theme: Theme, gpu: bool) -> None:
        self.all = [Material(gl, look.image(name), look.modern, gpu) for name in theme.textures]
        """The wall's, the floor's and the ceiling's."""
        self._textures = {
            unit + surface: texture
            for surface, material in enumerate(self.all)
            for unit, texture in material.textures.items()
        }
        if look.modern:
            self._textures[GRIT_UNIT] = unfiltered(gl, _grit(), smooth=gpu)
        switches = {
            "PALETTE": any(material.cycles for material in self.all),
            "SMOOTH": any(material.smooth for material in self.all),
            "GLOSSY": look.modern and theme.gloss > 0,
        }
        self.features = frozenset(name for name, on in switches.items() if on)

    def use(self) -> None:
        for unit, texture in self._textures.items():
            texture.use(unit)

    def release(self) -> None:
        for texture in self._textures.values():
            texture.release()


def _resized(image: Image.Image, side: int) -> Image.Image:
    sharp = max(image.size) <= _PIXEL_ART
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    return image if image.size == (side, side) else image.resize((side, side), resample)


def slopes_of(tile: Image.Image, steepness: float | None = None) -> Image.Image:
    """How a tile's brightness changes across and down, to light it as if that were height."""
    height, scale = tile.convert("L"), 1 / (steepness or tile.width / _MODERN_SIDE)
    slopes = [
        ImageChops.subtract(
            ImageChops.offset(height, -dx, -dy), ImageChops.offset(height, dx, dy), scale, 128
        )
        for dx, dy in ((1, 0), (0, 1))
    ]
    return Image.merge("La", slopes)


def _grit() -> Image.Image:
    noise = Image.frombytes("L", (_GRIT_SIDE,) * 2, Random(0).randbytes(_GRIT_SIDE**2))
    return slopes_of(noise.filter(ImageFilter.BoxBlur(0.5)), 2 * _GRIT)
