"""The grid of pictures from which to choose a scene."""

import math

from PIL import Image

from win95maze.apps.background import in_background
from win95maze.apps.panel.scene_choices import BUILT_IN, THUMBNAIL_SIZE, SceneChoice, own_scenes
from win95maze.base.child_process import ChildError, ChildProcess
from win95maze.settings.schema import Settings
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.scroll_bar import ScrollBar

NAME = "scenes"
LEAST_HEIGHT = 46
"""That of a row. Where fewer rows fit than there are, the grid scrolls."""
_COLUMNS, _GAP, _CAPTION_HEIGHT = 4, 4, 14
_LONGEST_DRAWING = 60
_CHOSEN: paint.Bevel = ((paint.NAVY, paint.NAVY),) * 2


class ScenePicker:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self.scenes = [*BUILT_IN, *own_scenes()]
        self.cells: dict[SceneChoice, Rect] = {}
        """Where each scene that is in sight was last drawn."""
        self._pictures = [Image.open(scene.thumbnail).convert("RGB") for scene in BUILT_IN]
        self._thumbnails: list[int] = []
        """The Gui's ids for the pictures."""
        self._shown: object = None
        self._process = ChildProcess(
            "win95maze.apps.panel.thumbnails", "the thumbnail process", low_priority=True
        )
        in_background(self._fetch_pictures)

    @property
    def missing(self) -> int:
        """How many of the user's themes have no thumbnail yet."""
        return len(self.scenes) - len(self._thumbnails)

    def chosen(self, settings: Settings) -> SceneChoice | None:
        return next((scene for scene in self.scenes if scene.matches(settings)), None)

    def pointed(self) -> SceneChoice | None:
        return next((s for s, cell in self.cells.items() if cell.holds(*self._gui.pointer)), None)

    def update(self) -> None:
        self._thumbnails += map(self._gui.add_image, self._pictures[len(self._thumbnails) :])

    def close(self) -> None:
        self._process.close()

    def describe(self, rect: Rect, settings: Settings) -> SceneChoice | None:
        """Show the pictures, and return any that the user has just picked."""
        gui, scenes, chosen = self._gui, self.scenes, self.chosen(settings)
        index = scenes.index(chosen) if chosen else -1
        rows = math.ceil(len(scenes) / _COLUMNS)
        bar = ScrollBar(gui, rect, NAME, rows, max(1, min(rows, int(rect.height // LEAST_HEIGHT))))
        if self._shown != (shown := (index, bar.shown)):
            self._shown = shown
            bar.reveal(max(index, 0) // _COLUMNS)
        focused = gui.focused(NAME, rect)
        picked = self._picked_by_key(index) if focused else None
        if gui.listening:
            bar.scroll()
        bar.draw(gui.canvas)
        self.cells = {}
        width, height = (bar.view.width + _GAP) // _COLUMNS, rect.height // bar.shown
        for number, scene in enumerate(scenes):
            row, column = divmod(number - bar.first * _COLUMNS, _COLUMNS)
            if 0 <= row < bar.shown:
                cell = Rect(
                    rect.x + column * width, rect.y + row * height, width - _GAP, height - 2
                )
                self.cells[scene] = cell
                self._draw(cell, number, number == index, focused and number == max(index, 0))
                picked = scene if gui.pressed(cell) else picked
        return picked

    def _picked_by_key(self, index: int) -> SceneChoice | None:
        steps = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS, "space": 0}
        if not (key := self._gui.take(*steps)):
            return None
        index = index + steps[key] if index >= 0 else 0
        return self.scenes[index] if 0 <= index < len(self.scenes) else None

    def _draw(self, cell: Rect, number: int, is_chosen: bool, has_focus: bool) -> None:
        canvas, (caption, frame) = self._gui.canvas, cell.cut_bottom(_CAPTION_HEIGHT)
        if is_chosen:
            canvas.fill(cell, paint.NAVY)
        canvas.bevel(frame, _CHOSEN if is_chosen else paint.SUNKEN, paint.BLACK)
        if number < len(self._thumbnails):
            shape = THUMBNAIL_SIZE[0] / THUMBNAIL_SIZE[1]
            canvas.image(frame.inset(2), self._thumbnails[number], shape)
        ink = paint.WHITE if is_chosen else paint.BLACK
        canvas.text(caption, self.scenes[number].label, ink, align="centre")
        if has_focus:
            canvas.dotted(caption, ink)

    def _fetch_pictures(self) -> None:
        process = self._process
        while (missing := self.scenes[len(self._pictures) :]) and not process.closed.is_set():
            try:
                process.start(*(scene.theme for scene in missing))
                for _ in missing:
                    self._pictures.append(process.receive(_LONGEST_DRAWING))
            except ChildError:  # That theme may be the cause, so it is not tried again.
                self._pictures.append(Image.new("RGB", THUMBNAIL_SIZE))
        process.close()
