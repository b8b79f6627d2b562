"""Materials: a theme's wall, floor and ceiling images, as the textures that draw them."""

from collections.abc import Iterator

import moderngl
from PIL import Image, ImageChops

from win95maze.engine.render.shaders import IMAGE_UNITS, NEAR_UNITS, VERGE_UNIT, Constant
from win95maze.engine.render.textures import mipmapped, premultiplied, ripmap, unfiltered
from win95maze.engine.theme.look import CYCLING, LARGEST_TEXTURE, Look, opaque
from win95maze.engine.theme.theme import FRINGE_SHARE, Surface, Theme

_WALL, _FLOOR, _CEILING = range(3)
_PIXEL_ART, _CRISP = 128, 256
"""Up to these sizes an image keeps its hard pixels: in any lighting, and in flat lighting."""
_MODERN_SIDE = 512
"""A tile's usual side in modern lighting without a GPU, where its ripmaps take our own memory."""
_WALL_TOP_PEAK = 185
"""The top of a thin wall has its mean colour, made at least this bright to stand out."""
_MOSAIC = 2
"""A floor or ceiling of several images repeats after this many cells."""


class _Material:
    """The textures of one image. Each is keyed by the first texture unit of its kind."""

    def __init__(self, gl: moderngl.Context, tile: Image.Image, modern: bool, gpu: bool) -> None:
        self.mean = tile.reduce(tile.size).tobytes()[:3]
        self.textures = {
            IMAGE_UNITS: _modern_texture(gl, tile, gpu) if modern else ripmap(gl, tile)
        }
        if not (modern or gpu):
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
        self._verge: moderngl.Texture | None = None
        self._sizes, self._cycling, self._crisp = [(1, 1)] * 3, [False] * 3, [False] * 3
        self.is_ragged = False
        """Whether the sky shows through the transparent top of the walls' image, as of a hedge."""
        self.bare_share = FRINGE_SHARE
        """Of a ragged wall's height, at its top, that is wholly transparent."""

    def load(self) -> Iterator[None]:
        """Make the textures. It pauses between steps, each about as long as a frame."""
        gl, theme, modern, gpu = self._gl, self._theme, self._modern, self._gpu
        for paint in dict.fromkeys(theme.wall):
            image = self._look.image(paint)
            if not self.walls:
                self.is_ragged = theme.sky and image.mode == "RGBA"
                self._measure(image, _WALL)
            if self.is_ragged:
                _, top, _, _ = image.convert("RGBA").getbbox() or (0, 0, 0, 0)
                self.bare_share = min(self.bare_share, top / image.height / theme.wall_repeat[1])
            yield
            image = self._tile(image, _WALL)
            yield
            self.walls[paint] = material = _Material(gl, image, modern, gpu)
            if gpu and self.is_ragged and theme.wall_repeat[1] == 1:
                # Or its foot would show over its top.
                material.textures[IMAGE_UNITS].repeat_y = False
            yield
        for surface in (_FLOOR,) if theme.sky else (_FLOOR, _CEILING):
            image = self._mosaic(theme.surfaces[surface])
            self._measure(image, surface)
            image = self._tile(image, surface)
            yield
            self._level.append(_Material(gl, image, modern, gpu))
            yield
        if modern and theme.verge:
            image = self._tile(self._look.image(theme.verge), _FLOOR)
            self._verge = _modern_texture(gl, image, gpu)
            yield

    @property
    def constants(self) -> dict[str, Constant]:
        """The theme, for the shaders. As uniforms, these made llvmpipe a fifth slower."""
        theme = self._theme
        mean = b"\0\0\0" if theme.wall_thickness else self.walls[theme.wall[0]].mean
        gain = max(1, _WALL_TOP_PEAK / max(1, *mean)) / 255
        spread = [1, *(_MOSAIC if len(each) > 1 else 1 for each in theme.surfaces[1:])]
        return {
            # Each list is of the wall, the floor and the ceiling.
            "TEXELS": list(self._sizes),
            "REPEATS": [(u / n, v / n) for (u, v), n in zip(theme.repeats, spread, strict=True)],
            "CYCLING": list(self._cycling),
            "HEIGHT": float(theme.wall_height),
            "THICKNESS": float(theme.wall_thickness),
            "RAGGED": self.is_ragged,
            "FRINGE_SHARE": FRINGE_SHARE,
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
            "RELIEF": float(self._relief),
            "GLOSS": float(theme.gloss),
        }

    def use(self, features: frozenset[str]) -> None:
        walls = [(_WALL, material) for material in reversed(self.walls.values())]
        for surface, material in (*walls, *enumerate(self._level, _FLOOR)):
            if "ANISOTROPIC" not in features:
                smooth = "SMOOTH" in features and not self._crisp[surface]
                for texture in material.textures.values():
                    texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
            material.use(surface)
        if self._verge:
            if "ANISOTROPIC" not in features:  # Grass is all grain, and hardly needs blending.
                blending = moderngl.NEAREST if "DITHERED" in features else moderngl.LINEAR
                self._verge.filter = blending, blending
            self._verge.use(VERGE_UNIT)

    def release(self) -> None:
        for material in (*self.walls.values(), *self._level):
            for texture in material.textures.values():
                texture.release()
        if self._verge:
            self._verge.release()

    @property
    def _relief(self) -> float:
        """A ragged wall's alpha is its outline, and so can't hold its slopes."""
        return self._theme.relief if self._modern and not self.is_ragged else 0.0

    def _measure(self, image: Image.Image, surface: int) -> None:
        """Decide a surface's size in texels and its filtering, from its first image."""
        theme, own_side = self._theme, 1 << (max(image.size) - 1).bit_length()
        if not self._modern:
            size = (min(max(own_side, _CRISP), LARGEST_TEXTURE),) * 2
        elif self._gpu:
            size = LARGEST_TEXTURE, LARGEST_TEXTURE
        elif surface == _WALL and theme.has_own_light and len(set(theme.wall)) == 1:
            size = LARGEST_TEXTURE, _MODERN_SIDE if self._look.is_live else LARGEST_TEXTURE
        else:
            size = _MODERN_SIDE, _MODERN_SIDE
        self._sizes[surface] = size
        self._cycling[surface] = bool(image.info.get(CYCLING))
        self._crisp[surface] = not self._modern and max(image.size) <= _CRISP

    def _tile(self, image: Image.Image, surface: int) -> Image.Image:
        is_ragged = self.is_ragged and surface == _WALL
        tile = premultiplied(image.convert("RGBA")) if is_ragged else opaque(image)
        tile = _resized(tile, self._sizes[surface])
        return _with_relief(tile, self._relief) if self._relief else tile

    def _mosaic(self, surface: Surface) -> Image.Image:
        images = [self._look.image(paint) for paint in surface[: _MOSAIC**2]]
        if len(images) == 1:
            return images[0]
        side = LARGEST_TEXTURE // _MOSAIC
        mosaic = Image.new("RGB", (LARGEST_TEXTURE,) * 2)
        # The second goes beside the first, and a third and fourth below. Two make a chequer.
        for number, place in enumerate([(0, 0), (side, 0), (side, side), (0, side)]):
            mosaic.paste(_resized(opaque(images[number % len(images)]), (side, side)), place)
        return mosaic


def _modern_texture(gl: moderngl.Context, tile: Image.Image, gpu: bool) -> moderngl.Texture:
    if gpu:
        return mipmapped(gl, tile)
    # On its side, a row of pixels asks for several rows of memory at once, and so waits less.
    return ripmap(gl, tile.transpose(Image.Transpose.TRANSPOSE))


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    sharp = max(image.size) <= _PIXEL_ART
    resample = Image.Resampling.NEAREST if sharp else Image.Resampling.LANCZOS
    return image if image.size == size else image.resize(size, resample)


def _with_relief(tile: Image.Image, relief: float) -> Image.Image:
    """A tile whose brightness is taken for height, so that one lookup gives colour and slope.

    Its slope across goes in the alpha, for the lamp to catch. Its slope down is lit from above now.
    """
    height, scale = tile.convert("L"), _MODERN_SIDE / tile.width
    across, down = (
        ImageChops.subtract(
            ImageChops.offset(height, -dx, -dy), ImageChops.offset(height, dx, dy), scale, 128
        )
        for dx, dy in ((1, 0), (0, 1))
    )
    light = down.point(lambda level: 128 + 1.2 * relief * (level - 128))
    return Image.merge("RGBa", (*ImageChops.overlay(tile, light.convert("RGB")).split(), across))
