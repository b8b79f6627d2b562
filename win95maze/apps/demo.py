"""The app in the plain window: the screensaver, with a few keys."""

from collections.abc import Sequence

import moderngl

from win95maze.apps.player_input import Keyboard
from win95maze.apps.screenshot import save_screenshot
from win95maze.apps.stage import Stage
from win95maze.base.errors import MazeError
from win95maze.base.log import warn
from win95maze.display.display import Screen
from win95maze.display.input import InputEvent, Key
from win95maze.display.window import Window
from win95maze.look.look import load_look
from win95maze.screensaver.modes import Screensaver
from win95maze.settings.schema import Settings
from win95maze.sim.mode import Playback


class Demo:
    def __init__(self, window: Window, settings: Settings) -> None:
        self.finished = False
        self._window = window
        self._keyboard = Keyboard()
        self._maze = Screensaver(settings)
        warn(*self._maze.mazes.warnings)
        playback = Playback(self._maze, self._keyboard.take)
        self._stage = Stage(window.screen.gl, load_look(settings), playback)
        self._paused = False

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self._keyboard.hear(events)
        for event in events:
            if isinstance(event, Key) and event.down and not event.repeat:
                self._press(event.name)
        if not self._paused:
            self._stage.playback.advance(elapsed)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self._stage.draw(target, screen.size)

    def close(self) -> None:
        self._stage.close()

    def _press(self, key: str) -> None:
        match key:
            case "escape":
                self.finished = True
            case "f11":
                self._window.toggle_fullscreen()
            case "f12":
                self._screenshot()
            case "space":
                self._paused = not self._paused
            case "m":
                self._maze.shows_map = not self._maze.shows_map
            case "n":
                self._maze.round.leave()
                self._paused = False

    def _screenshot(self) -> None:
        try:
            print(f"Saved {save_screenshot(self._window.screen, self.draw)}", flush=True)
        except MazeError as error:
            warn(error)
