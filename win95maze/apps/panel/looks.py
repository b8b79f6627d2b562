"""The choice of a look by its picture. The real renderer draws each, from its theme."""

import contextlib
from functools import partial

import moderngl

from win95maze.apps.background import in_background
from win95maze.apps.stage import Stage
from win95maze.engine.render.offscreen import RenderTarget
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import built_in_themes
from win95maze.media.look import load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

_USUAL = "classic"
_PIXELS = (224, 168)
_SCENE, _SECONDS = Settings(seed=4, rats=0, solids=0), 2.2  # A view down a corridor.
_GAP = 4


class Looks:
    def __init__(self, gl: moderngl.Context, gui: Gui) -> None:
        self._gl, self._gui = gl, gui
        self._themes = sorted(built_in_themes(), key=lambda theme: theme != _USUAL)
        self._pictures: dict[str, int] = {}
        self._loading = in_background(partial(_look_of, self._themes[0]))

    @property
    def settled(self) -> bool:
        return len(self._pictures) == len(self._themes)

    def draw_next(self) -> None:
        """Draw one more picture, if its theme has loaded. One a frame keeps the panel lively."""
        if self.settled or not self._loading.done():
            return
        walk, target = Playback(Screensaver(_SCENE)), RenderTarget(self._gl, _PIXELS)
        walk.seek(_SECONDS)
        with contextlib.closing(Stage(self._gl, self._loading.result(), walk)) as stage:
            stage.draw(target.framebuffer, _PIXELS)
        self._pictures[self._themes[len(self._pictures)]] = self._gui.add_picture(target.read())
        target.release()
        if not self.settled:
            self._loading = in_background(partial(_look_of, self._themes[len(self._pictures)]))

    def describe(self, rect: Rect, theme: str) -> str:
        """Show the row of pictures, and return the theme that is chosen. Empty is the usual one."""
        gui, themes = self._gui, self._themes
        chosen = marked = theme or _USUAL
        focused = gui.focused("looks", rect)
        if focused and (key := gui.take("left", "right")):
            index = themes.index(chosen) + (1 if key == "right" else -1) if chosen in themes else 0
            chosen = themes[index % len(themes)]
        width = (rect.width + _GAP) // len(themes) - _GAP
        for name in themes:
            cell, rect = rect.cut_left(width, _GAP)
            if gui.pressed(cell):
                chosen = name
            frame, caption = cell.cut_top(width * 3 // 4 + 1, 1)
            if name == marked:
                gui.canvas.fill(cell.inset(-1), paint.NAVY)
            gui.canvas.bevel(frame.inset(1), paint.SUNKEN, paint.BLACK)
            if name in self._pictures:
                gui.canvas.picture(frame.inset(3), self._pictures[name])
            ink = paint.WHITE if name == marked else paint.BLACK
            gui.canvas.text(caption, name.capitalize(), ink, align="centre")
            if focused and name == (marked if marked in themes else themes[0]):
                gui.canvas.dotted(caption, ink)
        return theme if chosen == marked else chosen


def _look_of(theme: str) -> Look:
    return load_look(Settings(theme=theme))
