"""The Look: the themes, lighting, images and meshes that a Scene is drawn with."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import msgspec
from PIL import Image, PngImagePlugin

from win95maze.base.folders import assets
from win95maze.engine.sim.scene import Colour
from win95maze.engine.theme.photo_source import PhotoSource
from win95maze.engine.theme.theme import Asset, Theme

if TYPE_CHECKING:
    from win95maze.engine.theme.meshes import Mesh

LARGEST_TEXTURE = 1024
USUAL_HOUR = 15.0
"""The time of day in an export, unless another is asked for."""
CYCLING = "Cycling colours"
"""A built-in texture with a PNG text field of this name turns through the hues."""
_BACKDROP = (128, 128, 128)  # Black and white drawings both show on it.


class Look(msgspec.Struct, frozen=True):
    """`media/look.py` makes one from the settings, with every file read and checked."""

    themes: tuple[Theme, ...]
    """The theme of each round, in rotation."""
    modern: bool = False
    """A lamp, fog and shadows. Without, the maze is unlit, as in 1995."""
    retro: bool = False
    """Draw at 320×200, and stretch that over the screen."""
    aspect: float | None = None
    """If set, the picture's width over its height, with black bars to fill the screen."""
    fov: float = 90.0
    brightness: float = 1.0
    images: Mapping[Asset, Image.Image] = {}
    """The user's own images. A name here is used in place of the built-in image of that name."""
    meshes: Mapping[Asset, "Mesh"] = {}
    """The user's own models, in the same way."""
    clock: Callable[[], float] | None = None
    """Gives the time that the on-screen clock shows, if there is one."""
    photos: PhotoSource | None = None
    hour: Callable[[], float] = lambda: USUAL_HOUR
    """Gives the time of day under a sky, in hours after midnight."""
    stopwatch: Callable[[], float] | None = None
    """Gives seconds, if it is drawn in real time. Then slow work is spread over many frames."""

    @property
    def is_live(self) -> bool:
        return self.stopwatch is not None

    def is_modern(self, theme: Theme) -> bool:
        return self.modern or theme.has_own_light

    def theme_of(self, round_number: int) -> Theme:
        return self.themes[round_number % len(self.themes)]

    def image(self, name: Asset | Colour) -> Image.Image:
        if isinstance(name, tuple):
            return Image.new("RGB", (1, 1), tuple(round(255 * part) for part in name))
        if name in self.images:
            return self.images[name]
        texture = assets("textures") / f"{name}.png"
        path = texture if texture.exists() else assets("sprites") / texture.name
        # Image.open would first import the readers of four other formats.
        with PngImagePlugin.PngImageFile(path) as image:
            image.load()
        if image.mode == "P":
            return image.convert("RGBA" if image.has_transparency_data else "RGB")
        return image

    def prop_image(self, theme: Theme, name: Asset) -> Image.Image:
        """The theme's image for a sprite or a wall picture, padded to the shape of our own."""
        source = theme.prop(name) or name
        image = self.image(source)
        if source == name or name == "still-life":
            return image
        # A sign is no taller than it is wide. A rat is half that, and stands on the floor.
        wide, high = image.size
        if name == "rat":
            size = max(wide, 2 * high), max(wide // 2, high)
            top = high - size[1]
        else:
            size, top = (max(wide, high), high), 0
        left = (wide - size[0]) // 2
        return image.convert("RGBA").crop((left, top, left + size[0], top + size[1]))

    def mesh(self, name: Asset) -> "Mesh":
        from win95maze.engine.theme.meshes import read_mesh  # `trace` loads no numpy.

        return self.meshes[name] if name in self.meshes else read_mesh(str(name))

    def close(self) -> None:
        if self.photos:
            self.photos.close()


def opaque(image: Image.Image) -> Image.Image:
    """The image in RGB, with grey behind any transparent parts."""
    if image.mode != "RGBA":
        return image if image.mode == "RGB" else image.convert("RGB")
    return Image.composite(image, Image.new("RGB", image.size, _BACKDROP), image)
