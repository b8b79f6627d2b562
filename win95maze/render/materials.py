"""A theme's image, as the textures that the surface shaders sample."""

from pathlib import Path

import moderngl

from win95maze.look.look import Look
from win95maze.render.textures import mipmapped, ripmap, slopes_of, tile_of, unfiltered

SLOPES_UNIT = 2
_PLAIN_PEAK = 185


class Material:
    def __init__(self, gl: moderngl.Context, look: Look, source: str | Path, plain: bool) -> None:
        """A `plain` one is all of the image's mean colour, made bright enough to stand out."""
        image = look.image(source)
        if plain:
            mean = image.convert("RGB").reduce(image.size)
            gain = max(1.0, _PLAIN_PEAK / max(1, *mean.tobytes()))
            image = mean.point(lambda level: round(level * gain))
        tile = tile_of(image, enlarged=look.modern)
        cycles = isinstance(source, str) and source.startswith("fractal")
        self.features = frozenset(["PALETTE"] if cycles else [])
        self.texels = tile.width
        self._filtered = mipmapped(gl, tile) if look.modern else ripmap(gl, tile)
        self._crisp = None if look.modern else unfiltered(gl, tile)
        self._slopes = slopes_of(gl, tile) if look.modern else None

    def use(self, near: bool) -> None:
        (self._crisp if near and self._crisp else self._filtered).use()
        if self._slopes:
            self._slopes.use(SLOPES_UNIT)

    def release(self) -> None:
        for texture in (self._filtered, self._crisp, self._slopes):
            if texture:
                texture.release()
