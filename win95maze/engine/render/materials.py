"""Materials: a theme's wall, floor and ceiling images, as the textures that draw them."""

from collections.abc import Iterator
from random import Random

import moderngl
from PIL import Image, ImageChops, ImageFilter

from win95maze.engine.render.shaders import (
    GRIT_UNIT,
    IMAGE_UNITS,
    NEAR_UNITS,
    SLOPES_UNITS,
    VERGE_UNIT,
    Constant,
)
from win95maze.engine.render.textures import mipmapped, premultiplied, ripmap, unfiltered
from win95maze.engine.theme.look import CYCLING, LARGEST_TEXTURE, Look, opaque
from win95maze.engine.theme.theme import Surface, Theme

_PIXEL_ART, _CRISP = 128, 256
"""Up to these sizes an image keeps its hard pixels: in any lighting, and in flat lighting."""
_MODERN_SIDE = 512
"""A tile's usual side in modern lighting without a GPU, where its ripmaps take our own memory."""
_GRIT_SIDE, _GRIT = 128, 0.12
_WALL_TOP_PEAK = 185
"""The top of a thin wall has its mean colour, made at least this bright to stand out."""
_MOSAIC = 2
"""A floor or ceiling of several images repeats after this many cells."""


class _Material:
    """The textures of one image. Each is keyed by the first texture unit of its kind."""

    def __init__(
        self, gl: moderngl.Context, tile: Image.Image, modern: bool, gpu: bool, relief: bool
    ) -> None:
        self.mean = tile.reduce(tile.size).tobytes()[:3]
        filtered = mipmapped if modern and gpu else ripmap
        self.textures = {IMAGE_UNITS: filtered(gl, tile)}
        if modern and relief:
            self.textures[SLOPES_UNITS] = filtered(gl, slopes_of(tile, tile.width / _MODERN_SIDE))
        elif not (modern or gpu):
            self.textures[NEAR_UNITS] = unfiltered(gl, tile)

    def use(self, surface: int) -> None:
        for unit, texture in self.textures.items():
            texture.use(unit + surface)


class Materials:
    """The materials of one theme. They are ready once `load` has run to its end."""

    def __init__(
        self, gl: moderngl.Context, look: Look, theme: Theme, modern: bool, gpu: bool
    ) -> None:
        self._gl, self._look, self._theme = gl, look, theme
        self._modern, self._gpu = modern, gpu
        self.walls: dict[object, _Material] = {}
        """One for each of the theme's wall images."""
        self._level: list[_Material] = []
        """The floor's, and the ceiling's unless there is a sky."""
        self._extras: dict[int, moderngl.Texture] = {}
        self._texels, self._cycling, self._crisp = [1.0] * 3, [False] * 3, [False] * 3
        self.is_ragged = False
        """Whether the sky shows through the transparent top of the walls' image, as of a hedge."""

    def load(self) -> Iterator[None]:
        """Make the textures. It pauses between steps, each about as long as a frame."""
        gl, theme, modern, gpu = self._gl, self._theme, self._modern, self._gpu
        for paint in dict.fromkeys(theme.wall):
            image = self._look.image(paint)
            yield
            self.is_ragged |= theme.sky and image.mode == "RGBA"
            self.walls[paint] = material = _Material(
                gl, self._tile(image, 0), modern, gpu, bool(theme.relief)
            )
            if self.is_ragged and theme.wall_repeat[1] == 1:  # Or its foot would show over its top.
                material.textures[IMAGE_UNITS].repeat_y = False
            yield
        for surface in (1,) if theme.sky else (1, 2):
            tile = self._tile(self._mosaic(theme.surfaces[surface]), surface)
            yield
            self._level.append(_Material(gl, tile, modern, gpu, bool(theme.relief)))
            yield
        if modern and theme.verge:
            tile = _resized(opaque(self._look.image(theme.verge)), int(self._texels[1]))
            self._extras[VERGE_UNIT] = (mipmapped if gpu else ripmap)(gl, tile)
        if modern and theme.relief:
            self._extras[GRIT_UNIT] = (mipmapped if gpu else unfiltered)(gl, _grit())

    @property
    def constants(self) -> dict[str, Constant]:
        """The theme, for the shaders. As uniforms, these made llvmpipe a fifth slower."""
        theme = self._theme
        mean = b"\0\0\0" if theme.wall_thickness else self.walls[theme.wall[0]].mean
        gain = max(1, _WALL_TOP_PEAK / max(1, *mean)) / 255
        spread = [1, *(_MOSAIC if len(each) > 1 else 1 for each in theme.surfaces[1:])]
        return {
            # Each list is of the wall, the floor and the ceiling.
            "TEXELS": list(self._texels),
            "REPEATS": [(u / n, v / n) for (u, v), n in zip(theme.repeats, spread, strict=True)],
            "CYCLING": list(self._cycling),
            "HEIGHT": float(theme.wall_height),
            "THICKNESS": float(theme.wall_thickness),
            "RAGGED": self.is_ragged,
            "VERGE": bool(theme.verge),
            "SKY": theme.sky,
            "WALL_TOP_COLOUR": tuple(level * gain for level in mean),
            "HAS_LAMP": bool(theme.lamp) and not theme.sky,
            "LAMP_COLOUR": theme.lamp or (0.0, 0.0, 0.0),
            "HAS_LANTERNS": bool(theme.lantern or theme.spotlight),
            "LANTERN_COLOUR": theme.lantern_colour,
            "FLICKER": float(theme.flicker),
            "FOG_COLOUR": theme.fog,
            "AMBIENT": float(theme.ambient),
            "GLOW": float(theme.glow),
            "RELIEF": float(theme.relief),
            "GLOSS": float(theme.gloss),
        }

    def use(self, features: frozenset[str]) -> None:
        # Deep relief would show as blocks close up, unless the wall's slopes are blended.
        deep_relief = abs(self._theme.relief) > 0.5
        walls = [(0, material) for material in reversed(self.walls.values())]
        for surface, material in (*walls, *enumerate(self._level, 1)):
            smooth = "SMOOTH" in features and not self._crisp[surface]
            for unit, texture in material.textures.items():
                if "ANISOTROPIC" not in features:
                    blends = deep_relief and surface == 0 if unit == SLOPES_UNITS else smooth
                    texture.filter = (moderngl.LINEAR if blends else moderngl.NEAREST,) * 2
            material.use(surface)
        for unit, texture in self._extras.items():
            texture.use(unit)

    def release(self) -> None:
        materials = (*self.walls.values(), *self._level)
        for texture in (
            *(t for each in materials for t in each.textures.values()),
            *self._extras.values(),
        ):
            texture.release()

    def _tile(self, image: Image.Image, surface: int) -> Image.Image:
        """An image as a square of the side that its surface has. The first image decides that."""
        theme, own_side = self._theme, 1 << (max(image.size) - 1).bit_length()
        if surface or not self.walls:
            if not self._modern:
                side = min(max(own_side, _CRISP), LARGEST_TEXTURE)
            elif self._gpu or (theme.has_own_light and len(set(theme.wall)) == 1 and not surface):
                side = LARGEST_TEXTURE
            else:
                side = _MODERN_SIDE
            self._texels[surface] = float(side)
            self._cycling[surface] = bool(image.info.get(CYCLING))
            self._crisp[surface] = not self._modern and max(image.size) <= _CRISP
        is_ragged = self.is_ragged and not surface
        tile = premultiplied(image.convert("RGBA")) if is_ragged else opaque(image)
        return _resized(tile, int(self._texels[surface]))

    def _mosaic(self, surface: Surface) -> Image.Image:
        images = [self._look.image(paint) for paint in surface[: _MOSAIC**2]]
        if len(images) == 1:
            return images[0]
        side = LARGEST_TEXTURE // _MOSAIC
        mosaic = Image.new("RGB", (LARGEST_TEXTURE,) * 2)
        # The second goes beside the first, and a third and fourth below. Two make a chequer.
        for number, place in enumerate([(0, 0), (side, 0), (side, side), (0, side)]):
            mosaic.paste(_resized(opaque(images[number % len(images)]), side), place)
        return mosaic


def _resized(image: Image.Image, side: int) -> Image.Image:
    sharp = max(image.size) <= _PIXEL_ART
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    return image if image.size == (side, side) else image.resize((side, side), resample)


def slopes_of(tile: Image.Image, steepness: float) -> Image.Image:
    """How a tile's brightness changes across and down, to light it as if that were height."""
    height, scale = (
        Image.merge("RGB", tile.split()[:3]).convert("L")
        if tile.mode == "RGBa"
        else tile.convert("L"),
        1 / steepness,
    )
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
