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
from win95maze.look.themes import Theme, built_in_themes, read_theme
from win95maze.settings.schema import Settings, seed_of
from win95maze.sim.scene import POLYHEDRA

if TYPE_CHECKING:
    from win95maze.look.gallery import Gallery

LARGEST_TEXTURE = 1024
CYCLING = "Cycling colours"
"""A built-in texture with a PNG text field of this name turns through the hues."""


class Lighting(msgspec.Struct, frozen=True, kw_only=True):
    """What a choice of `--lighting` asks of the renderer. The default is flat and unlit."""

    lamp: bool = False
    """A lamp, fog, relief and dark corners: the shaders' MODERN feature."""
    shadows: bool = False
    mipmaps: bool = False
    """Smooth sampling by GL, in place of our own cheaper kinds."""
    samples: int = 0
    """Antialiasing samples a pixel. If any, the frame is drawn off screen, with a depth buffer."""


LIGHTINGS = {
    "flat": Lighting(),
    "modern": Lighting(lamp=True, shadows=True, mipmaps=True, samples=4),
}


class Look(msgspec.Struct, frozen=True):
    themes: tuple[Theme, ...]
    """The theme of each round, in rotation."""
    lighting: Lighting = Lighting()
    retro: bool = False
    images: Mapping[str | Path, Image.Image] = {}
    """The user's own images. A name here is used in place of the built-in image of that name."""
    meshes: Mapping[str, Mesh] = {}
    """The user's own models, in the same way."""
    gallery: Gallery | None = None
    patient: bool = False
    """Wait for each photo, so that the same frames come out every time."""

    def theme_of(self, round_number: int) -> Theme:
        return self.themes[round_number % len(self.themes)]

    def image(self, name: str | Path) -> Image.Image:
        if name in self.images:
            return self.images[name]
        texture = assets("textures") / f"{name}.png"
        path = texture if texture.exists() else assets("sprites") / texture.name
        # Image.open would first import the readers of four other formats.
        with PngImagePlugin.PngImageFile(path) as image:
            image.load()
        return image

    def mesh(self, name: str) -> Mesh:
        return self.meshes[name] if name in self.meshes else read_mesh(name)

    def close(self) -> None:
        if self.gallery:
            self.gallery.close()


def load_look(
    settings: Settings, on_error: ErrorHandler = refuse, *, patient: bool = False
) -> Look:
    seed = seed_of(settings)
    images: dict[str | Path, Image.Image] = {}

    def dressed(theme: Theme) -> Theme:
        flags = settings.wall_texture, settings.floor_texture, settings.ceiling_texture
        wall, floor, ceiling = (
            next(source for source in sources if source and _load(source, images, on_error))
            for sources in zip(flags, theme.textures, Theme().textures, strict=True)
        )
        return replace(theme, wall=wall, floor=floor, ceiling=ceiling)

    themes = tuple(map(dressed, _themes(settings.theme or "classic", seed, on_error)))
    look = Look(themes, LIGHTINGS[settings.lighting], settings.retro, images)
    if settings.solid_model:
        from win95maze.look.models import load_model

        with _falling_back(on_error):
            look = replace(look, meshes=dict.fromkeys(POLYHEDRA, load_model(settings.solid_model)))
    if settings.pictures:
        from win95maze.look.gallery import Gallery

        with _falling_back(on_error):
            look = replace(look, gallery=Gallery(settings.pictures, seed, patient), patient=patient)
    return look


def _themes(source: str | Path, seed: int, on_error: ErrorHandler) -> list[Theme]:
    if source == "random":
        names = built_in_themes()
        return [read_theme(name) for name in Random(seed).sample(names, len(names))]
    with _falling_back(on_error):
        return [read_theme(source)]
    return [read_theme("classic")]


def _load(
    source: str | Path, images: dict[str | Path, Image.Image], on_error: ErrorHandler
) -> bool:
    """Make sure that a texture can be had, decoding a user's file into `images`."""
    if isinstance(source, Path) and source not in images:
        from win95maze.look.images import read_image

        with _falling_back(on_error):
            images[source] = read_image(source, LARGEST_TEXTURE)
    return isinstance(source, str) or source in images


@contextmanager
def _falling_back(on_error: ErrorHandler) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        on_error(error)
