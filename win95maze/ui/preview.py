"""The maze behind the settings dialog. It follows the settings, and finds what is wrong in files.

Loading happens on a thread, once the settings have been still for a moment. The old maze runs on
until the new one is ready, so neither typing nor a big file holds up the dialog.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import moderngl
import msgspec
from msgspec.structs import asdict, replace

from win95maze.errors import MazeError
from win95maze.look.look import Look, load_look
from win95maze.look.models import load_model
from win95maze.modes.mazes import seed_of
from win95maze.modes.screensaver import Screensaver
from win95maze.render.renderer import Renderer
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS, Settings
from win95maze.sim.playback import Playback

_STILL_SECONDS = 0.2
_LONGEST_SIDE = 64
"""From inside, a bigger maze looks the same, and making one takes seconds."""
_LONGEST_REPLAY = 900.0


class _Loaded(msgspec.Struct):
    settings: Settings
    """What is shown: any option with a fault is at its default."""
    faults: dict[str, str]
    look: Look | None = None
    walk: Playback | None = None
    restarts: bool = False


class Preview:
    def __init__(self, gl: moderngl.Context, settings: Settings) -> None:
        self.faults: dict[str, str] = {}
        """What is wrong with the file or folder that each option names."""
        self.shown: Settings | None = None
        self.walk: Playback | None = None
        self._gl = gl
        self._look: Look | None = None
        self._renderer: Renderer | None = None
        self._seed = seed_of(Settings())
        self._progress = 0.0
        """Seconds into the walk, had it gone at speed 1."""
        self._wanted = settings
        self._wait: float | None = 0.0
        self._loading: Future[_Loaded] | None = None

    @property
    def settled(self) -> bool:
        """Whether the picture and the faults are those of the latest settings."""
        return self._wait is None and self._loading is None

    def check_again(self) -> None:
        self._wait = 0.0

    def follow(self, settings: Settings, elapsed: float) -> None:
        if settings != self._wanted:
            self._wanted, self._wait = settings, _STILL_SECONDS
        elif self._wait is not None:
            self._wait -= elapsed
        if self._loading and self._loading.done():
            self._show(self._loading.result())
            self._loading = None
        if self._wait is not None and self._wait <= 0 and not self._loading:
            self._wait = None
            self._loading = _in_background(
                partial(_load, self._wanted, self.shown, self._seed, self._progress)
            )
        if self.walk and self.shown:
            self._progress += elapsed * self.shown.speed
            self.walk.seek(self._progress / self.shown.speed)

    def draw(self, target: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        if self._renderer and self.walk:
            self._renderer.draw(self.walk.scene(), target, size)
        else:
            target.clear(alpha=1.0)

    def release(self) -> None:
        if self._look and self._renderer:
            self._renderer.release()
            self._look.close()

    def _show(self, loaded: _Loaded) -> None:
        self.shown, self.faults = loaded.settings, loaded.faults
        self.walk = loaded.walk or self.walk
        if loaded.restarts:
            self._progress = 0.0
        if loaded.look:
            self.release()
            self._look, self._renderer = loaded.look, Renderer(self._gl, loaded.look)


def _load(wanted: Settings, shown: Settings | None, seed: int, progress: float) -> _Loaded:
    faults = _missing_files(wanted)
    try:
        return _load_changes(_without(wanted, faults), shown, seed, progress, faults)
    except MazeError:
        faults = _unusable_files(_without(wanted, faults)) | faults
        return _load_changes(_without(wanted, faults), shown, seed, progress, faults)


def _load_changes(
    settings: Settings, shown: Settings | None, seed: int, progress: float, faults: dict[str, str]
) -> _Loaded:
    before = asdict(shown) if shown else {}
    changed = {
        name for name, value in asdict(settings).items() if (name, value) not in before.items()
    }
    groups = {OPTIONS[name].group for name in changed}
    loaded = _Loaded(settings, faults)
    settings = _shrunk(replace(settings, seed=seed) if settings.seed is None else settings)
    if "avatar" in changed:
        _try_avatar(settings)
    if "Look" in groups:
        loaded.look = load_look(settings)
    if groups & {"Maze", "Walk"} or "pictures" in changed:  # The round says where photos hang.
        # In the same maze, a new walk is replayed up to where the old one is.
        loaded.restarts = "Maze" in groups or progress / settings.speed > _LONGEST_REPLAY
        loaded.walk = Playback(Screensaver(settings))
        loaded.walk.seek(0 if loaded.restarts else progress / settings.speed)
    return loaded


def _missing_files(settings: Settings) -> dict[str, str]:
    """Only ordinary files pass: reading a pipe or a terminal might never end."""
    faults = {}
    for name, option in OPTIONS.items():
        value = getattr(settings, name)
        if not isinstance(option.kind, Location):
            continue
        exists = os.path.isdir if option.kind.what == "folder" else os.path.isfile
        if value == "-":
            faults[name] = "A screensaver has no standard input. Name a file."
        elif isinstance(value, Path) and not exists(value):
            faults[name] = f"There is no {option.kind.what} {value}"
    return faults


def _unusable_files(settings: Settings) -> dict[str, str]:
    """Try each file alone, to learn which option is to blame."""
    faults = {}
    for name, value in asdict(settings).items():
        if isinstance(value, Path):
            alone = replace(Settings(format=settings.format), **{name: value})
            try:
                _load_changes(alone, Settings(format=settings.format), 0, 0, {})
            except MazeError as error:
                faults[name] = str(error)
    return faults


def _try_avatar(settings: Settings) -> None:
    if isinstance(settings.avatar, Path):
        load_model(settings.avatar)


def _without(settings: Settings, names: dict[str, str]) -> Settings:
    return replace(settings, **{name: getattr(Settings(), name) for name in names})


def _shrunk(settings: Settings) -> Settings:
    """A maze that is quick to make, and as crowded as the real one."""
    if settings.maze is not None:
        return settings
    width, height = (min(side, _LONGEST_SIDE) for side in settings.size)
    share = width * height / (settings.size[0] * settings.size[1])
    rats, solids = (count and round(count * share) for count in (settings.rats, settings.solids))
    return replace(settings, size=(width, height), rats=rats, solids=solids)


def _in_background(job: Callable[[], _Loaded]) -> Future[_Loaded]:
    """An executor would make Cancel wait for the job's end."""
    future: Future[_Loaded] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future
