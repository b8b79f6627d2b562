"""Making the Look that the settings ask for, with the user's files read and checked."""

import functools
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace
from PIL import Image

from win95maze.base.errors import BadInputError, ErrorHandler, refuse
from win95maze.engine.sim.scene import POLYHEDRA, Colour
from win95maze.engine.theme.look import LARGEST_TEXTURE, USUAL_HOUR, Look
from win95maze.engine.theme.photo_source import PhotoSource
from win95maze.engine.theme.theme import LANDMARKS, Asset, Theme
from win95maze.media.themes import read_theme, read_themes
from win95maze.settings.kinds import hours_of
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings, seed_of, spell

if TYPE_CHECKING:
    from win95maze.engine.theme.meshes import Mesh

_Paint = TypeVar("_Paint", bound=Asset | Colour)
PLAIN_THEMES = ("backrooms", "classic", "fractal", "neon", "stone")
"""Those that `--theme random` shuffles. A seed's order depends on this one."""


def load_look(settings: Settings, on_error: ErrorHandler = refuse, *, export: bool = False) -> Look:
    """The settings' Look. For an `export`, it waits for each photo, and its clock stands still."""
    themes, files = load_themes(settings, on_error), _UsersFiles(on_error)
    began = time.time()
    now = (lambda: began) if export else time.time
    return Look(
        tuple(files.apply_to(theme, settings) for theme in themes),
        modern=settings.lighting == "modern",
        retro=settings.retro,
        aspect=4 / 3 if settings.aspect == "4:3" else None,
        fov=settings.fov,
        brightness=settings.brightness,
        images=files.images,
        meshes=files.meshes,
        clock=now if settings.clock else None,
        photos=load_photos(settings, on_error, blocking=export),
        hour=_hour_for(settings, export),
        stopwatch=None if export else time.perf_counter,
    )


def load_photos(
    settings: Settings, on_error: ErrorHandler = refuse, *, blocking: bool = False
) -> PhotoSource | None:
    """The photos in the settings' folders, or None if they have none."""
    if not settings.pictures:
        return None
    from win95maze.media.photos.loader import PhotoLoader, check_folders
    from win95maze.media.photos.selection import Selection

    if not check_folders(settings.pictures, on_error, settings.exclude or ()):
        return None
    photos = PhotoLoader(
        settings.pictures,
        seed_of(settings) if blocking else settings.seed,
        blocking_for=settings.resolution or DEFAULT_RESOLUTION if blocking else None,
        captions=settings.captions,
        # An export favours none, since its seed must give the same photos on any day.
        selection=Selection(settings.exclude or ()) if blocking else Selection.of(settings),
    )
    # That check was quick. An export can wait to be sure, and then never has bare walls.
    if blocking and not photos.shape(0, 0):
        photos.close()
        on_error(BadInputError(f"{spell(settings.pictures)} has no pictures that can be shown"))
        return None
    return photos


def load_themes(settings: Settings, on_error: ErrorHandler = refuse) -> tuple[Theme, ...]:
    """The theme of each round, in rotation. The files that they name are not yet read."""
    if settings.theme == "random":
        names = Random(seed_of(settings)).sample(PLAIN_THEMES, len(PLAIN_THEMES))
        return tuple(map(read_theme, names))
    with _falling_back(on_error):
        return read_themes(settings.theme or "classic", seed_of(settings))
    return (read_theme("classic"),)


def _hour_for(settings: Settings, export: bool) -> Callable[[], float]:
    """The Look's time of day. An export's is fixed, so that a seed always gives one picture."""
    if not (settings.hour or export):
        return _local_hour
    hour = hours_of(settings.hour) % 24 if settings.hour else USUAL_HOUR
    return lambda: hour


def _local_hour() -> float:
    return _local_hour_at(int(time.time()))


@functools.lru_cache(maxsize=1)
def _local_hour_at(second: int) -> float:
    if sys.platform != "win32":
        time.tzset()  # A laptop may change its time zone while the wallpaper runs.
    now = time.localtime(second)
    return now.tm_hour + now.tm_min / 60 + now.tm_sec / 3600


class _UsersFiles:
    """The images and models that the settings and a theme name, each read once."""

    def __init__(self, on_error: ErrorHandler) -> None:
        self._on_error = on_error
        self._failed: set[Path] = set()
        self.images: dict[Asset, Image.Image] = {}
        self.meshes: dict[Asset, Mesh] = {}

    def apply_to(self, theme: Theme, settings: Settings) -> Theme:
        """The theme with the settings' textures and model put in, less any that can't be read."""
        changes: dict[str, object] = {}
        for surface in ("wall", "floor", "ceiling"):
            chosen, own = getattr(settings, f"{surface}_texture"), getattr(theme, surface)
            found = self._usable([chosen] if chosen else []) or self._usable(own)
            changes[surface] = found or getattr(Theme(), surface)
            if not set(found).intersection(own):  # The theme's repeat is for its own images.
                changes[f"{surface}_repeat"] = (1, 1)
        props = dict(theme.props)
        if settings.solid_model and self._loads(settings.solid_model, True):
            props |= dict.fromkeys(POLYHEDRA, settings.solid_model)
        for name, source in list(props.items()):
            if source and not self._loads(source, name in POLYHEDRA + LANDMARKS):
                del props[name]
        for key in ("paintings", "trees"):
            changes[key] = self._usable(getattr(theme, key))
        for key in ("verge", "lantern", "falling"):
            if (image := getattr(theme, key)) and not self._usable([image]):
                changes[key] = None
        return replace(theme, props=props, **changes)

    def _usable(self, images: Sequence[_Paint]) -> tuple[_Paint, ...]:
        return tuple(each for each in images if isinstance(each, tuple) or self._loads(each, False))

    def _loads(self, source: Asset, is_model: bool) -> bool:
        """Whether an asset can be used. A user's file is read the first time, to find out."""
        loaded = self.meshes if is_model else self.images
        if isinstance(source, Path) and source not in loaded and source not in self._failed:
            self._failed.add(source)
            with _falling_back(self._on_error):
                if is_model:
                    from win95maze.media.models.load import load_model

                    self.meshes[source] = load_model(source)
                else:
                    from win95maze.media.images import read_image

                    self.images[source] = read_image(source, LARGEST_TEXTURE, cut_out=True)
                self._failed.remove(source)
        return isinstance(source, str) or source in loaded


@contextmanager
def _falling_back(on_error: ErrorHandler) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        on_error(error)
