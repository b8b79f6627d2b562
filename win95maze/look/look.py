"""The Look: all that the settings say about the picture, read and checked before any frame."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace
from PIL import Image, PngImagePlugin

from win95maze.base.errors import BadInputError, ErrorHandler, refuse
from win95maze.base.folders import assets
from win95maze.look.meshes import Mesh, read_mesh
from win95maze.look.themes import Source, Theme, built_in_themes, read_theme
from win95maze.settings.schema import Settings, seed_of, spell
from win95maze.sim.scene import POLYHEDRA

if TYPE_CHECKING:
    from win95maze.look.gallery import Gallery

LARGEST_TEXTURE = 1024
CYCLING = "Cycling colours"
"""A built-in texture with a PNG text field of this name turns through the hues."""
_THUMBNAIL = (64, 64)
_BACKDROP = (128, 128, 128)  # Black and white drawings both show on it.


class Look(msgspec.Struct, frozen=True):
    themes: tuple[Theme, ...]
    """The theme of each round, in rotation."""
    modern: bool = False
    """Modern lighting, in place of none."""
    retro: bool = False
    aspect: float | None = None
    """If set, the picture's width over its height, with black bars to fill the screen."""
    fov: float = 90.0
    brightness: float = 1.0
    images: Mapping[Source, Image.Image] = {}
    """The user's own images. A name here is used in place of the built-in image of that name."""
    meshes: Mapping[Source, Mesh] = {}
    """The user's own models, in the same way."""
    clock: bool = False
    gallery: Gallery | None = None
    patient: bool = False
    """Wait for each photo and stop the clock, so that the same frames come out every time."""

    def theme_of(self, round_number: int) -> Theme:
        return self.themes[round_number % len(self.themes)]

    def image(self, name: Source) -> Image.Image:
        if name in self.images:
            return self.images[name]
        texture = assets("textures") / f"{name}.png"
        path = texture if texture.exists() else assets("sprites") / texture.name
        # Image.open would first import the readers of four other formats.
        with PngImagePlugin.PngImageFile(path) as image:
            image.load()
        return image.convert("RGB") if image.mode == "P" else image

    def prop_image(self, theme: Theme, name: str) -> Image.Image:
        """What a theme shows for an image that a scene names, in a shape that fits its place."""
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

    def mesh(self, name: Source) -> Mesh:
        return self.meshes[name] if name in self.meshes else read_mesh(str(name))

    def has_photos(self) -> bool:
        """Whether the user's photos can be had at present, as far as is known."""
        return bool(self.gallery and self.gallery.has_photos)

    def close(self) -> None:
        if self.gallery:
            self.gallery.close()


def opaque(image: Image.Image) -> Image.Image:
    """The image in RGB, with grey behind any transparent parts."""
    if image.mode != "RGBA":
        return image if image.mode == "RGB" else image.convert("RGB")
    return Image.composite(image, Image.new("RGB", image.size, _BACKDROP), image)


def load_look(
    settings: Settings, on_error: ErrorHandler = refuse, *, patient: bool = False
) -> Look:
    seed, files = seed_of(settings), _UsersFiles(on_error)
    themes = _themes(settings.theme or "classic", seed, on_error)
    look = Look(
        tuple(files.dress(theme, settings) for theme in themes),
        settings.lighting == "modern",
        settings.retro,
        4 / 3 if settings.aspect == "4:3" else None,
        settings.fov,
        settings.brightness,
        files.images,
        files.meshes,
        settings.clock,
        patient=patient,
    )
    if settings.pictures:
        from win95maze.look.gallery import Gallery, check_folders

        if check_folders(settings.pictures, on_error):
            order = seed if patient else settings.seed
            gallery = Gallery(settings.pictures, order, patient, settings.captions)
            # That check was quick. An export can wait to be sure, and then never has bare walls.
            if not patient or gallery.photo(0, 0, _THUMBNAIL):
                return replace(look, gallery=gallery)
            gallery.close()
            on_error(BadInputError(f"{spell(settings.pictures)} has no pictures that can be shown"))
    return look


def _themes(source: Source, seed: int, on_error: ErrorHandler) -> list[Theme]:
    if source == "random":
        names = built_in_themes()
        return [read_theme(name) for name in Random(seed).sample(names, len(names))]
    with _falling_back(on_error):
        return [read_theme(source)]
    return [read_theme("classic")]


class _UsersFiles:
    """The images and models that the settings and a theme name, each read once."""

    def __init__(self, on_error: ErrorHandler) -> None:
        self._on_error = on_error
        self._failed: set[Path] = set()
        self.images: dict[Source, Image.Image] = {}
        self.meshes: dict[Source, Mesh] = {}

    def dress(self, theme: Theme, settings: Settings) -> Theme:
        """The theme with the settings' own choices put in, and less any file that can't be had."""
        changes: dict[str, object] = {}
        for surface in ("wall", "floor", "ceiling"):
            sources = getattr(settings, f"{surface}_texture"), getattr(theme, surface)
            found = next((each for each in sources if each and self._has(each, False)), None)
            if found != sources[1]:  # The theme's repeat is for its own image.
                changes[surface] = found or getattr(Theme(), surface)
                changes[f"{surface}_repeat"] = (1, 1)
        props = dict(theme.props)
        if settings.solid_model and self._has(settings.solid_model, True):
            props |= dict.fromkeys(POLYHEDRA, settings.solid_model)
        for name, source in list(props.items()):
            if source and not self._has(source, name in POLYHEDRA):
                del props[name]
        return replace(theme, props=props, **changes)

    def _has(self, source: Source, is_model: bool) -> bool:
        """Whether something can be had, which for a user's file takes reading it."""
        loaded = self.meshes if is_model else self.images
        if isinstance(source, Path) and source not in loaded and source not in self._failed:
            self._failed.add(source)
            with _falling_back(self._on_error):
                if is_model:
                    from win95maze.look.models import load_model

                    self.meshes[source] = load_model(source)
                else:
                    from win95maze.look.images import read_image

                    self.images[source] = read_image(source, LARGEST_TEXTURE, cut_out=True)
                self._failed.remove(source)
        return isinstance(source, str) or source in loaded


@contextmanager
def _falling_back(on_error: ErrorHandler) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        on_error(error)
