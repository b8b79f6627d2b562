"""A row of thumbnails from which to choose a theme. The real renderer draws each one."""

import contextlib
from concurrent.futures import Future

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

_DEFAULT = "classic"
_PIXELS = (224, 168)
_SCENE, _SECONDS = Settings(seed=4, rats=0, solids=0), 2.2  # A view down a corridor.
_GAP = 4


class ThemePicker:
    def __init__(self, gl: moderngl.Context, gui: Gui) -> None:
        self._gl, self._gui = gl, gui
        self._themes = sorted(built_in_themes(), key=lambda theme: theme != _DEFAULT)
        self._thumbnails: list[int] = []
        self._loading = self._load_next()

    @property
    def settled(self) -> bool:
        return len(self._thumbnails) == len(self._themes)

    def draw_next(self) -> None:
        """Draw one more thumbnail, if its theme has loaded. One a frame avoids a long stall."""
        if self.settled or not self._loading.done():
            return
        walk, target = Playback(Screensaver(_SCENE)), RenderTarget(self._gl, _PIXELS)
        walk.seek(_SECONDS)
        with contextlib.closing(Stage(self._gl, self._loading.result(), walk)) as stage:
            stage.draw(target.framebuffer, _PIXELS)
        self._thumbnails.append(self._gui.add_image(target.read()))
        target.release()
        if not self.settled:
            self._loading = self._load_next()

    def describe(self, rect: Rect, theme: str) -> str:
        """Show the thumbnails, and return the chosen theme. Empty means the default."""
        gui, themes = self._gui, self._themes
        chosen = marked = theme or _DEFAULT
        focused = gui.focused("looks", rect)
        if focused and (key := gui.take("left", "right")):
            index = themes.index(chosen) + (1 if key == "right" else -1) if chosen in themes else 0
            chosen = themes[index % len(themes)]
        width = (rect.width + _GAP) // len(themes) - _GAP
        for number, name in enumerate(themes):
            cell, rect = rect.cut_left(width, _GAP)
            if gui.pressed(cell):
                chosen = name
            frame, caption = cell.cut_top(width * 3 // 4 + 1, 1)
            if name == marked:
                gui.canvas.fill(cell.inset(-1), paint.NAVY)
            gui.canvas.bevel(frame.inset(1), paint.SUNKEN, paint.BLACK)
            if number < len(self._thumbnails):
                gui.canvas.image(frame.inset(3), self._thumbnails[number])
            ink = paint.WHITE if name == marked else paint.BLACK
            gui.canvas.text(caption, name.capitalize(), ink, align="centre")
            if focused and name == (marked if marked in themes else themes[0]):
                gui.canvas.dotted(caption, ink)
        return theme if chosen == marked else chosen

    def _load_next(self) -> Future[Look]:
        settings = Settings(theme=self._themes[len(self._thumbnails)])
        return in_background(lambda: load_look(settings))
