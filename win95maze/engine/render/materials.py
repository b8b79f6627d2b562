"""Materials: a theme's wall, floor and ceiling images, as the textures that draw them."""

from random import Random

import moderngl
from PIL import Image, ImageChops, ImageFilter

from win95maze.engine.render.shaders import (
    GRIT_UNIT,
    IMAGE_UNITS,
    NEAR_UNITS,
    SLOPES_UNITS,
    Constant,
)
from win95maze.engine.render.textures import mipmapped, ripmap, unfiltered
from win95maze.engine.theme.look import CYCLING, LARGEST_TEXTURE, Look, opaque
from win95maze.engine.theme.theme import Theme

_PIXEL_ART, _CRISP = 128, 256
"""Up to these sizes an image keeps its hard pixels: in any lighting, and in flat lighting."""
_MODERN_SIDE = 512
"""A tile's side in modern lighting without a GPU, where its two ripmaps take our own memory."""
_GRIT_SIDE, _GRIT = 128, 0.12
_WALL_TOP_PEAK = 185
"""The top of a thin wall has its mean colour, made at least this bright to stand out."""


class _Material:
    """The textures of one surface. Each is keyed by the first texture unit of its kind."""

    def __init__(self, gl: moderngl.Context, image: Image.Image, modern: bool, gpu: bool) -> None:
        self.cycles = bool(image.info.get(CYCLING))
        self.crisp = not modern and max(image.size) <= _CRISP
        if modern:
            self.texels = LARGEST_TEXTURE if gpu else _MODERN_SIDE
        else:
            self.texels = min(max(1 << (max(image.size) - 1).bit_length(), _CRISP), LARGEST_TEXTURE)
        tile = _resized(opaque(image), self.texels)
        self.mean = tile.reduce(tile.size).tobytes()
        filtered = mipmapped if modern and gpu else ripmap
        self.textures = {IMAGE_UNITS: filtered(gl, tile)}
        if modern:
            self.textures[SLOPES_UNITS] = filtered(gl, slopes_of(tile, self.texels / _MODERN_SIDE))
        elif not gpu:
            self.textures[NEAR_UNITS] = unfiltered(gl, tile)


class Materials:
    """The materials of one theme."""

    def __init__(self, gl: moderngl.Context, look: Look, theme: Theme, gpu: bool) -> None:
        self._all = [_Material(gl, look.image(name), look.modern, gpu) for name in theme.textures]
        self._grit = (mipmapped if gpu else unfiltered)(gl, _grit()) if look.modern else None
        self._deep_relief = abs(theme.relief) > 0.5
        """Deep relief would show as blocks close up, unless the wall's slopes are blended."""
        mean = self._all[0].mean
        gain = max(1, _WALL_TOP_PEAK / max(1, *mean)) / 255
        self.constants: dict[str, Constant] = {
            # Each list is of the wall, the floor and the ceiling.
            "TEXELS": [float(material.texels) for material in self._all],
            "REPEATS": list(theme.repeats),
            "CYCLING": [material.cycles for material in self._all],
            "WALL_TOP_COLOUR": tuple(level * gain for level in mean),
            "LAMP_COLOUR": theme.lamp,
            "FOG_COLOUR": theme.fog,
            "AMBIENT": float(theme.ambient),
            "GLOW": float(theme.glow),
            "RELIEF": float(theme.relief),
            "GLOSS": float(theme.gloss),
        }
        """The theme, for the shaders. As uniforms, these made llvmpipe a fifth slower."""

    def use(self, features: frozenset[str]) -> None:
        for surface, material in enumerate(self._all):
            smooth = "SMOOTH" in features and not material.crisp
            for unit, texture in material.textures.items():
                if "ANISOTROPIC" not in features:
                    blends = self._deep_relief and surface == 0 if unit == SLOPES_UNITS else smooth
                    blend = moderngl.LINEAR if blends else moderngl.NEAREST
                    texture.filter = blend, blend
                texture.use(unit + surface)
        if self._grit:
            self._grit.use(GRIT_UNIT)

    def release(self) -> None:
        for material in self._all:
            for texture in material.textures.values():
                texture.release()
        if self._grit:
            self._grit.release()


def _resized(image: Image.Image, side: int) -> Image.Image:
    sharp = max(image.size) <= _PIXEL_ART
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    return image if image.size == (side, side) else image.resize((side, side), resample)


def slopes_of(tile: Image.Image, steepness: float) -> Image.Image:
    """How a tile's brightness changes across and down, to light it as if that were height."""
    height, scale = tile.convert("L"), 1 / steepness
    slopes = [
        ImageChops.subtract(
            ImageChops.offset(height, -dx, -dy), ImageChops.offset(height, dx, dy), scale, 128
        )
        for dx, dy in ((1, 0), (0, 1))
    ]
    return Image.merge("La", slopes)


def _grit() -> Image.Image:
    """The slopes of fine noise, which keep a wall looking sharp from close by."""
    noise = Image.frombytes("L", (_GRIT_SIDE,) * 2, Random(0).randbytes(_GRIT_SIDE**2))
    return slopes_of(noise.filter(ImageFilter.BoxBlur(0.5)), 2 * _GRIT)
