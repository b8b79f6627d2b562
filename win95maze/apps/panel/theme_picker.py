"""Two rows of thumbnails from which to choose a theme. The real renderer draws each one."""

import contextlib
import math

from PIL import Image

from win95maze.apps.background import in_background
from win95maze.base.child_process import ChildError, ChildProcess
from win95maze.engine.theme.theme import built_in_themes
from win95maze.settings.schema import PRESETS
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

_DEFAULT = "classic"
_ROWS, _GAP, _CAPTION_HEIGHT = 2, 4, 13
_LONGEST_DRAWING = 60


class ThemePicker:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._themes = _themes_to_offer()
        self._columns = math.ceil(len(self._themes) / _ROWS)
        self._pictures: list[Image.Image] = []
        self._thumbnails: list[int] = []
        """The Gui's ids for the pictures."""
        self._process = ChildProcess(
            "win95maze.apps.panel.thumbnails", "the thumbnail process", low_priority=True
        )
        in_background(self._fetch_pictures)

    @property
    def missing(self) -> int:
        """How many thumbnails are still to be drawn."""
        return len(self._themes) - len(self._thumbnails)

    def update(self) -> None:
        self._thumbnails += map(self._gui.add_image, self._pictures[len(self._thumbnails) :])

    def close(self) -> None:
        self._process.close()

    def describe(self, rect: Rect, theme: str) -> str:
        """Show the thumbnails, and return the chosen theme. Empty means the default."""
        gui, themes = self._gui, self._themes
        chosen = marked = theme or _DEFAULT
        focused = gui.focused("looks", rect)
        steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        if focused and (key := gui.take(*steps)):
            index = themes.index(chosen) + steps[key] if chosen in themes else 0
            if key in ("left", "right") or 0 <= index < len(themes):
                chosen = themes[index % len(themes)]
        for number, name in enumerate(themes):
            cell = self._cell(rect, number)
            if gui.pressed(cell):
                chosen = name
            caption, frame = cell.cut_bottom(_CAPTION_HEIGHT)
            if name == marked:
                gui.canvas.fill(cell, paint.NAVY)
            gui.canvas.bevel(frame, paint.SUNKEN, paint.BLACK)
            if number < len(self._thumbnails):
                gui.canvas.image(frame.inset(2), self._thumbnails[number])
            ink = paint.WHITE if name == marked else paint.BLACK
            gui.canvas.text(caption, name.capitalize(), ink, align="centre")
            if focused and name == (marked if marked in themes else themes[0]):
                gui.canvas.dotted(caption, ink)
        return theme if chosen == marked else chosen

    def _cell(self, rect: Rect, number: int) -> Rect:
        row, column = divmod(number, self._columns)
        width, height = (rect.width + _GAP) // self._columns, (rect.height + 1) // _ROWS
        return Rect(rect.x + column * width, rect.y + row * height, width - _GAP, height - 1)

    def _fetch_pictures(self) -> None:
        process = self._process
        while (missing := self._themes[len(self._pictures) :]) and not process.closed.is_set():
            with contextlib.suppress(ChildError):
                process.start(*missing)
                for _ in missing:
                    self._pictures.append(process.receive(_LONGEST_DRAWING))
        process.close()


def _themes_to_offer() -> list[str]:
    """The default, the other plain themes, and then the worlds, which presets name.

    A variant such as `garden-snow` is left to the Look page's list.
    """
    names, worlds = built_in_themes(), [preset.options.get("theme") for preset in PRESETS.values()]
    offered = (name for name in names if name.rpartition("-")[0] not in names)
    return sorted(offered, key=lambda name: (name != _DEFAULT, name in worlds))
