"""Loading what a change to the settings makes stale in the preview, and checking users' files."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from win95maze.base.errors import MazeError
from win95maze.base.log import warn
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.look import Look
from win95maze.media.look import load_look
from win95maze.modes.games.table import GAMES
from win95maze.modes.screensaver.mazes import FileCache, Mazes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.kinds import Folders, Location
from win95maze.settings.schema import OPTIONS, Settings, Stale, reset, seed_of

_LONGEST_SIDE = 64
"""The preview's limit in cells. From inside, a bigger maze looks the same, and is slow to make."""
_LONGEST_REPLAY = 900.0


class Loaded(msgspec.Struct):
    settings: Settings
    """What is shown: any option with an error is at its default."""
    exact: Settings
    """The same, with the preview's own seed and size."""
    errors: dict[str, str] = {}
    look: Look | None = None
    walk: Playback | None = None
    """These two are None if the old ones still apply."""
    restarts: bool = False


class PreviewLoader:
    """Loads what differs from the `shown` settings, whose walk is `progress` seconds along."""

    def __init__(self) -> None:
        self._seed = seed_of(Settings())
        self._read = FileCache(_mazes_of)
        self._look: Look | None = None

    def load(self, wanted: Settings, shown: Settings | None, progress: float) -> Loaded:
        errors = _missing_files(wanted)
        try:
            loaded = self._changes(reset(wanted, *errors), shown, progress)
        except MazeError:
            errors = self._unusable_files(reset(wanted, *errors)) | errors
            loaded = self._changes(reset(wanted, *errors), shown, progress)
        self._look = loaded.look or self._look
        return replace(loaded, errors=errors)

    def _changes(self, settings: Settings, shown: Settings | None, progress: float) -> Loaded:
        before = asdict(shown) if shown else {}
        changed = {
            name for name, value in asdict(settings).items() if (name, value) not in before.items()
        }
        stale = {part for name in changed for part in OPTIONS[name].stale}
        seed = self._seed if settings.seed is None else settings.seed
        loaded = Loaded(settings, _shrunk(replace(settings, seed=seed)))
        settings = loaded.exact
        files = {name for name in changed if isinstance(getattr(settings, name), Path)}
        for rules in GAMES.values():
            if files.intersection(rules.options):
                rules.meshes(settings)  # Not shown here, but a bad file is reported.
        # This comes before the look, which would have to be closed if the maze file is bad.
        mazes = self._read(settings).with_seed(seed)
        if Stale.LOOK in stale:
            loaded.look = load_look(settings)
            if settings.pictures:  # The old walk has the old look's photos.
                stale.add(Stale.WALK)
            if self._look and _skies_of(loaded.look) != _skies_of(self._look):
                stale.add(Stale.MAZE)
        if Stale.MAZE in stale or Stale.WALK in stale:
            # In the same maze, a new walk is replayed up to where the old one is.
            loaded.restarts = Stale.MAZE in stale or progress / settings.speed > _LONGEST_REPLAY
            look = loaded.look or self._look
            loaded.walk = Playback(Screensaver(settings, mazes, look))
            loaded.walk.seek(0 if loaded.restarts else progress / settings.speed)
        return loaded

    def _unusable_files(self, settings: Settings) -> dict[str, str]:
        """Try each file alone, to find the option whose file is bad."""
        errors, plain = {}, Settings(format=settings.format, wall_symbol=settings.wall_symbol)
        for name, value in asdict(settings).items():
            if _paths_in(value):
                try:
                    if look := self._changes(replace(plain, **{name: value}), plain, 0).look:
                        look.close()
                except MazeError as error:
                    errors[name] = str(error)
        return errors


def _mazes_of(settings: Settings) -> Mazes:
    mazes = Mazes(settings, 0)
    warn(*mazes.warnings)
    _ = mazes.floor  # Found now, so that every copy has it.
    return mazes


def _skies_of(look: Look) -> list[bool]:
    """Which mazes have a sky, and so end in another way. It is empty if none does."""
    skies = [theme.sky for theme in look.themes]
    return skies if any(skies) else []


def _missing_files(settings: Settings) -> dict[str, str]:
    """An error for each option whose file is missing. A pipe counts: reading it might never end."""
    errors = {}
    for name, option in OPTIONS.items():
        value = getattr(settings, name)
        if not isinstance(option.kind, Location | Folders):
            continue
        exists = os.path.isdir if option.kind.what == "folder" else os.path.isfile
        if value == "-":
            errors[name] = "A screensaver has no standard input. Name a file."
        elif missing := [path for path in _paths_in(value) if not exists(path)]:
            errors[name] = f"There is no {option.kind.what} {missing[0]}"
    return errors


def _paths_in(value: object) -> list[Path]:
    parts = value if isinstance(value, tuple) else [value]
    return [part for part in parts if isinstance(part, Path)]


def _shrunk(settings: Settings) -> Settings:
    """Settings for a maze that is quick to make, and as crowded as the real one."""
    if settings.maze is not None:
        return settings
    width, height = (min(side, _LONGEST_SIDE) for side in settings.size)
    share = width * height / (settings.size[0] * settings.size[1])
    rats, solids = (count and round(count * share) for count in (settings.rats, settings.solids))
    return replace(settings, size=(width, height), rats=rats, solids=solids)
