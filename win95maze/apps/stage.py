"""A game's picture."""

from collections.abc import Callable, Mapping
from pathlib import Path

import moderngl
from msgspec.structs import replace
from PIL import Image

from win95maze.apps.viewport import Corners, draw_in
from win95maze.games import backrooms, classic, teapot
from win95maze.games.java import load_tiles
from win95maze.look.look import Look, load_look
from win95maze.render.renderer import Renderer
from win95maze.settings.schema import Settings
from win95maze.sim.controls import NO_INPUT, Controls
from win95maze.sim.mode import Mode, Playback


class Stage:
    """A mode as it plays, and the means to draw it."""

    def __init__(
        self,
        gl: moderngl.Context,
        look: Look,
        mode: Mode,
        controls: Callable[[], Controls] = lambda: NO_INPUT,
    ) -> None:
        self.playback = Playback(mode, controls)
        self.view: Corners | None = None
        """The part of the screen to draw in, if not all."""
        self._look = look
        self._renderer = Renderer(gl, look)

    def draw(self, target: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        draw_in(self.view or ((0, 0), size), self._renderer, self.playback.scene(), target, size)

    def close(self) -> None:
        self._renderer.release()
        self._look.close()


def look_of(game: str, settings: Settings, *, patient: bool = False) -> Look:
    """The usual look, with the user's tiles or avatar if this game has a use for them."""
    meshes = {}
    if game == teapot.RULES.name and isinstance(settings.avatar, Path):
        from win95maze.look.models import load_model

        meshes[teapot.OWN_MODEL] = load_model(settings.avatar)
    images = _tile_images(settings.tiles) if game == backrooms.RULES.name else {}
    if game != classic.RULES.name:
        # These are the screensaver's: here they would turn gems and traps into something else.
        settings = replace(settings, solid_model=None, pictures=None, retro=False)
    look = load_look(settings, patient=patient)
    return replace(look, images={**look.images, **images}, meshes={**look.meshes, **meshes})


def _tile_images(folder: Path | None) -> Mapping[str | Path, Image.Image]:
    """A game may be resumed without the tiles that it began with: those walls are then plain."""
    tiles = dict(enumerate(load_tiles(folder) if folder else (), start=1))
    plain = tiles.get(backrooms.WALL_TILE) or Look(()).image("wallpaper")
    missing = dict.fromkeys(range(backrooms.WALL_TILE, backrooms.LAST_TILE + 1), plain)
    return {backrooms.tile_image(number): image for number, image in (missing | tiles).items()}
