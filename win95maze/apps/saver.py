"""The app that every screensaver host runs: a maze on each screen."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

import moderngl

from win95maze.apps.background import in_background
from win95maze.apps.lookahead import Lookahead
from win95maze.apps.stage import Stage
from win95maze.base.errors import ErrorHandler
from win95maze.base.folders import log_file
from win95maze.base.log import warn
from win95maze.desktop.display.display import Display, Screen
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.mode import Playback
from win95maze.media.look import load_look
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings, is_slow_to_make, seed_of

if TYPE_CHECKING:
    from win95maze.apps.sound_switch import SoundSwitch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


class Saver:
    """The App of the screensaver. Making one needs no GL, so that can be done on a thread."""

    finished = False

    def __init__(self, display: Display, settings: Settings, on_error: ErrorHandler) -> None:
        self._display = display
        self._settings = settings
        if settings.theme == "random":
            give_back_freed_images()
        self._look = load_look(settings, on_error)
        self._mazes = Mazes(settings, seed_of(settings), on_error)
        warn(*self._mazes.warnings)
        self._slow = is_slow_to_make(settings)
        self._job: Future[None] | None = None
        """A big maze that is being made on a thread, so that input is still noticed."""
        self._monitors = settings.monitors
        self._screens: Sequence[Screen] = ()
        self._shown: dict[Screen, Lookahead] = {}
        self._modes: list[Screensaver] = []
        self.walks: list[Playback] = []
        self._add_walk()
        self._sound = _sound_for(display, settings) if settings.sound else None

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        if self._monitors == "mirror":  # Screens may differ in rate, so none can run ahead.
            self.walks[0].advance(elapsed)
        for shown in self._shown.values():
            shown.lateness += elapsed
        if self._slow or self._display.screens != self._screens:
            self._follow_screens()
        if self._sound:
            self._sound.update((), elapsed, self._stage_to_hear() if elapsed else None)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        unlit = self._monitors == "primary" and screen is not self._screens[0]
        if unlit or not (shown := self._shown.get(screen) or self._show(screen)):
            target.clear()
        elif self._monitors == "mirror":
            shown.stage.draw(target, screen.size)
        else:
            shown.draw(target, screen.size, screen.period)

    def close(self) -> None:
        if self._sound:
            self._sound.close()
        self._look.close()

    def _stage_to_hear(self) -> Stage | None:
        """The stage whose sound is played: the first monitor's, while that can be seen."""
        if not (self._screens and (first := self._screens[0]).visible):
            return None
        if first not in self._shown:  # Before it is drawn, or it would record frames ahead.
            first.activate()
            self._show(first)
        return self._shown[first].stage if first in self._shown else None

    def _show(self, screen: Screen) -> Lookahead | None:
        """Start to show a maze on a screen, if there is one for it."""
        taken = [shown.stage.playback for shown in self._shown.values()]
        free = (walk for walk in self.walks if walk not in taken or self._monitors != "separate")
        if not (walk := next(free, None)):
            return None
        self._shown[screen] = Lookahead(Stage(screen.gl, self._look, walk))
        return self._shown[screen]

    def _follow_screens(self) -> None:
        """Follow the screens as they come and go, and make the mazes that they need."""
        screens = self._screens = self._display.screens
        # An unplugged screen took its context, and so all of its GL objects, with it.
        self._shown = {screen: shown for screen, shown in self._shown.items() if screen in screens}
        if self._job and self._job.done():
            self._job = self._job.result()
        while not self._job and (work := self._next_work(len(screens))):
            self._job = in_background(work) if self._slow else work()

    def _next_work(self, screens: int) -> Callable[[], None] | None:
        """A job that makes a maze, for a screen that has none or whose round is over."""
        if len(self.walks) < screens and self._monitors == "separate":
            return self._add_walk
        ended = (mode for mode in self._modes if mode.round.is_over)
        return next((mode.begin_next_round for mode in ended), None) if self._slow else None

    def _add_walk(self) -> None:
        number = len(self.walks)
        mazes = self._mazes.for_monitor(number) if number else self._mazes
        mode = Screensaver(self._settings, mazes, self._look)
        mode.waits_between_rounds = self._slow
        self._modes.append(mode)
        self.walks.append(Playback(mode))


def _sound_for(display: Display, settings: Settings) -> "SoundSwitch":
    from win95maze.apps.sound_switch import SoundSwitch
    from win95maze.desktop.display.embedded import Embedded

    # A host such as XScreenSaver runs one of us for each monitor.
    lock = log_file().with_name("sound.lock") if isinstance(display, Embedded) else None
    return SoundSwitch(settings, usually=False, lock=lock)


def give_back_freed_images() -> None:
    """Stop glibc from keeping large freed blocks: each theme's textures left holes in the heap."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 2**19)
        mallopt(_M_TRIM_THRESHOLD, 2**22)
