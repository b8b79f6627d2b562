"""The app behind `win95maze --wallpaper`: the screensaver, at rest whenever that loses nothing."""

import contextlib
import os
from collections.abc import Sequence

import moderngl

from win95maze.apps import loop
from win95maze.apps.saver import Saver
from win95maze.base import log
from win95maze.display.display import Screen
from win95maze.display.input import InputEvent
from win95maze.display.wallpaper import Wallpaper
from win95maze.install.idle import instance
from win95maze.install.idle.kwin import KWinCovers
from win95maze.install.idle.resting import Resting
from win95maze.install.idle.watcher import SessionEndedError
from win95maze.settings.schema import Settings

_NAP = 0.5
"""Seconds between wakings at rest, and so the longest that moving on can take."""
_OPENING = 3.0
"""Seconds for which a new screen moves even on battery, so that it stops with its walls up."""


class LiveWallpaper:
    finished = False

    def __init__(
        self, display: Wallpaper, saver: Saver, resting: Resting, kwin: KWinCovers | None
    ) -> None:
        self._display, self._saver, self._resting, self._kwin = display, saver, resting, kwin
        self._screens: Sequence[Screen] = ()
        self._opening = _OPENING

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        display = self._display
        if display.screens is not self._screens:
            self._screens, self._opening = display.screens, _OPENING
        moves = not display.still and any(screen.visible for screen in display.screens)
        step = elapsed if moves else 0.0
        self._saver.update(events, step)
        self._opening -= step
        self._resting.poll()
        display.still = self._resting.unseen or (self._resting.spares_battery and self._opening < 0)
        if self._kwin:
            display.covered_elsewhere = self._kwin.covered()

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self._saver.draw(screen, target)


def run(settings: Settings) -> None:
    """Be the session's wallpaper, in place of any other, until stopped or logged out."""
    with contextlib.suppress(SessionEndedError), contextlib.ExitStack() as undo:
        display = undo.enter_context(contextlib.closing(Wallpaper()))
        saver = undo.enter_context(contextlib.closing(Saver(display, settings, log.record)))
        # Only now, so that one which can't start leaves the old one running.
        undo.enter_context(instance.taking_over(role=instance.WALLPAPER))
        resting = undo.enter_context(contextlib.closing(Resting(settings.on_battery)))
        kwin = None
        if os.environ.get("PYGLFW_LIBRARY_VARIANT") == "wayland":
            kwin = undo.enter_context(contextlib.closing(KWinCovers()))
        loop.run(display, LiveWallpaper(display, saver, resting, kwin), settings.fps, nap=_NAP)
