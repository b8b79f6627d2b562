"""The app behind `win95maze --wallpaper`: the screensaver, at rest whenever that loses nothing."""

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
from win95maze.desktop.idle.kwin import KWinCovers
from win95maze.desktop.idle.resting import Resting
from win95maze.settings.schema import Settings

_NAP = 0.5
"""Seconds between wakings at rest, and so the longest that moving on can take."""
_OPENING = 3.0
"""Seconds for which a new screen moves whatever holds, so that it rests with its walls up."""


class LiveWallpaper:
    """It finishes when its settings file no longer has the stamp that it was read with."""

    def __init__(
        self,
        display: Wallpaper,
        saver: Saver,
        resting: Resting,
        kwin: KWinCovers,
        source: tuple[Path, int],
    ) -> None:
        self._display, self._saver, self._resting, self._kwin = display, saver, resting, kwin
        self.finished = False
        self._file, self._stamp = source
        self._screens: Sequence[Screen] = ()
        self._opening = _OPENING

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        display = self._display
        if display.screens is not self._screens:
            self._screens, self._opening = display.screens, _OPENING
        may_move = display.opening or not display.still
        step = elapsed if may_move and any(screen.visible for screen in display.screens) else 0.0
        self._saver.update(events, step)
        self._opening -= step
        if self._resting.poll():
            display.covered_elsewhere = self._kwin.covered()
            self.finished = _stamp_of(self._file) != self._stamp
        display.still, display.opening = self._resting.rests, self._opening > 0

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
                stamp, settings = _stamp_of(file), load()
                display = undo.enter_context(contextlib.closing(Wallpaper()))
                saver = undo.enter_context(contextlib.closing(Saver(display, settings, log.record)))
                if on_ready:
                    display.poll()
                    on_ready()
                    on_ready = None
                resting = undo.enter_context(contextlib.closing(Resting(settings.on_battery)))
                kwin = undo.enter_context(contextlib.closing(KWinCovers(wants_wayland())))
                app = LiveWallpaper(display, saver, resting, kwin, (file, stamp))
                loop.run(display, app, settings.fps, nap=_NAP)
            if display.finished:
                return


def _stamp_of(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
