"""The app that every screensaver host runs: a maze on each screen."""

from collections.abc import Sequence

import moderngl

from win95maze.apps.stage import Stage
from win95maze.base.errors import ErrorHandler
from win95maze.base.log import warn
from win95maze.display.display import Display, Screen
from win95maze.display.input import InputEvent
from win95maze.look.look import load_look
from win95maze.screensaver.mazes import Mazes
from win95maze.screensaver.modes import Screensaver
from win95maze.settings.schema import Settings, seed_of
from win95maze.sim.mode import Playback


class Saver:
    finished = False

    def __init__(self, display: Display, settings: Settings, on_error: ErrorHandler) -> None:
        self._display = display
        self._settings = settings
        self._look = load_look(settings, on_error)
        self._mazes = Mazes(settings, seed_of(settings), on_error)
        warn(*self._mazes.warnings)
        self.walks = [Playback(Screensaver(settings, self._mazes))]
        self._stages: dict[Screen, Stage] = {}

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        screens = self._display.screens
        # An unplugged screen took its context, and so all of its GL objects, with it.
        for unplugged in self._stages.keys() - screens:
            del self._stages[unplugged]
        for walk in self.walks[: len(screens)]:
            walk.advance(elapsed)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        number = 0 if self._settings.monitors == "mirror" else self._display.screens.index(screen)
        if number and self._settings.monitors == "primary":
            target.clear()
            return
        while len(self.walks) <= number:
            mazes = self._mazes.for_monitor(len(self.walks))
            self.walks.append(Playback(Screensaver(self._settings, mazes)))
        if screen not in self._stages:
            self._stages[screen] = Stage(screen.gl, self._look, self.walks[number])
        stage = self._stages[screen]
        stage.playback = self.walks[number]  # Its number changes when another is unplugged.
        stage.draw(target, screen.size)

    def close(self) -> None:
        self._look.close()
