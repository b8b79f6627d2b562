"""The app behind `win95maze --wallpaper`: the screensaver, paused when it can't be seen."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

import moderngl

from win95maze.apps import loop
from win95maze.apps.saver import Saver
from win95maze.base import log
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.input import InputEvent
from win95maze.desktop.display.library import wants_wayland
from win95maze.desktop.display.wallpaper import Wallpaper
from win95maze.desktop.idle.idle_source import SessionEndedError
from win95maze.desktop.idle.kwin import KWinScript
from win95maze.desktop.idle.rest import RestConditions
from win95maze.settings.schema import Settings

_POLL_SECONDS = 0.5
"""Seconds between polls while nothing is drawn."""
_OPENING = 3.0
"""Seconds for which a new screen always moves, so that its walls are up before it pauses."""


class LiveWallpaper:
    """The loop's app for the wallpaper. It finishes when the settings file changes."""

    def __init__(
        self,
        display: Wallpaper,
        saver: Saver,
        rest: RestConditions,
        kwin: KWinScript,
        source: tuple[Path, int],
    ) -> None:
        self._display, self._saver, self._rest, self._kwin = display, saver, rest, kwin
        self.finished = False
        self._file, self._modified = source
        self._screens: Sequence[Screen] = ()
        self._opening = _OPENING

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        display = self._display
        if display.screens is not self._screens:
            self._screens, self._opening = display.screens, _OPENING
        may_move = display.opening or not display.still
        step = elapsed if may_move and any(screen.visible for screen in display.screens) else 0.0
        self._saver.update(events, step)
        self._opening -= 0.0 if self._saver.rests else step
        if self._rest.poll():
            display.covered_elsewhere = self._kwin.covered()
            self.finished = _modified_time(self._file) != self._modified
        display.still = self._rest.should_rest or self._saver.rests
        display.opening = self._opening > 0 and not self._saver.rests

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self._saver.draw(screen, target)


def run(
    load: Callable[[], Settings], file: Path, on_ready: Callable[[], None] | None = None
) -> None:
    """Be the wallpaper until stopped, and start afresh when `file` changes.

    `on_ready` is called once, when the first windows are made.
    """
    with contextlib.suppress(SessionEndedError):
        while True:
            with contextlib.ExitStack() as undo:
                stamp, settings = _modified_time(file), load()
                display = undo.enter_context(contextlib.closing(Wallpaper()))
                saver = undo.enter_context(contextlib.closing(Saver(display, settings, log.record)))
                if on_ready:
                    display.poll()
                    on_ready()
                    on_ready = None
                rest = undo.enter_context(contextlib.closing(RestConditions(settings.on_battery)))
                kwin = undo.enter_context(contextlib.closing(KWinScript(wants_wayland())))
                app = LiveWallpaper(display, saver, rest, kwin, (file, stamp))
                loop.run(display, app, settings.fps, nap=_POLL_SECONDS)
            if display.finished:
                return


def _modified_time(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
