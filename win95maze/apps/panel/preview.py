"""The live maze in the settings dialog.

Loading happens on a thread, once the settings stop changing for a moment. The old maze runs on
until the new one is ready, so neither typing nor a big file holds up the dialog.
"""

from concurrent.futures import Future
from functools import partial

import moderngl

from win95maze.apps.background import in_background
from win95maze.apps.panel.preview_loader import Loaded, PreviewLoader
from win95maze.apps.stage import Stage
from win95maze.desktop.display.display import Corners
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.look import Look
from win95maze.settings.schema import Settings

_STILL_SECONDS, _SKIP_SECONDS = 0.2, 0.05


class Preview:
    def __init__(self, gl: moderngl.Context, settings: Settings) -> None:
        self.errors: dict[str, str] = {}
        """What is wrong with the file or folder that each option names."""
        self.shown: Settings | None = None
        self.exact = settings
        """Settings that repeat what is shown: they have its seed and its size."""
        self.walk: Playback | None = None
        self.is_paused = False
        self._gl = gl
        self._stage: Stage | None = None
        self._loader = PreviewLoader()
        self._progress = 0.0
        """How far the walk has got, in seconds at speed 1."""
        self._wanted = settings
        self._wait: float | None = 0.0
        self._loading: Future[Loaded] | None = None

    @property
    def settled(self) -> bool:
        """Whether the view and the errors are those of the latest settings."""
        return self._wait is None and self._loading is None

    @property
    def look(self) -> Look | None:
        return self._stage.look if self._stage else None

    @property
    def seconds(self) -> float:
        """How long the walk has gone on."""
        return self._progress / self.exact.speed

    def skip_to_standing_walls(self) -> None:
        while self.walk and self.walk.scene().pose.state in ("rising", "sinking"):
            self._progress += _SKIP_SECONDS * self.exact.speed
            self.walk.seek(self.seconds)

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
            self._loading = in_background(
                partial(self._loader.load, self._wanted, self.shown, self._progress)
            )
        if self.walk and not self.is_paused:
            self._progress += elapsed * self.exact.speed
            self.walk.seek(self.seconds)
        elif self.walk and self.walk.scene().pose.state == "rising":  # That is no picture to keep.
            self.skip_to_standing_walls()

    def draw(self, target: moderngl.Framebuffer, size: tuple[int, int], view: Corners) -> None:
        if self._stage:
            self._stage.view = view
            self._stage.draw(target, size)
        else:
            target.clear(alpha=1.0, viewport=(0, 0, *size))

    def release(self) -> None:
        if self._stage:
            self._stage.close()

    def _show(self, loaded: Loaded) -> None:
        self.shown, self.exact, self.errors = loaded.settings, loaded.exact, loaded.errors
        self.walk = loaded.walk or self.walk
        if loaded.restarts:
            self._progress = 0.0
        if loaded.look and self.walk:
            self.release()
            self._stage = Stage(self._gl, loaded.look, self.walk)
        elif self._stage and self.walk:
            self._stage.playback = self.walk
