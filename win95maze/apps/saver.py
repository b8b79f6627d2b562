"""The program that every screensaver display runs: a maze for each screen."""

from collections.abc import Sequence

import moderngl

from win95maze.base.errors import ErrorHandler
from win95maze.display.display import Display, Screen
from win95maze.display.input import InputEvent
from win95maze.look.look import load_look
from win95maze.render.renderer import Renderer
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
        self.walks = [Playback(Screensaver(settings, self._mazes))]
        self._renderers: dict[Screen, Renderer] = {}

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        screens = self._display.screens
        # An unplugged screen took its context, and so all of its GL objects, with it.
        for unplugged in self._renderers.keys() - screens:
            del self._renderers[unplugged]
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
        if screen not in self._renderers:
            self._renderers[screen] = Renderer(screen.gl, self._look)
        self._renderers[screen].draw(self.walks[number].scene(), target, screen.size)

    def close(self) -> None:
        self._look.close()
