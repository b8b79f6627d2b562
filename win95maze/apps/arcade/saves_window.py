"""The Saved Games window."""

import os
from pathlib import Path

from win95maze.apps.arcade.navigation import Browse, Request, Resume, ShowMenu
from win95maze.apps.arcade.window_parts import WIDTH, button_row
from win95maze.modes.games import saves
from win95maze.modes.games.save_list import SaveInfo, list_saves
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import FileBrowser
from win95maze.ui.gui import Gui
from win95maze.ui.lists import list_box
from win95maze.ui.widgets import BUTTON_SIZE, window

_COLUMNS = {"Game": 62, "Level": 92, "Progress": 132, "Date": 0}
_EMPTY = "No saved games yet. To save one, press Esc while you play."


class SavesWindow:
    def __init__(self) -> None:
        self._saves = list_saves()
        self.rows = [_row_of(each) for each in self._saves]
        self._row = 0 if self._saves else -1

    def describe(self, gui: Gui, settings: Settings) -> Request | None:
        frame = gui.area.centre(WIDTH, 272)
        bottom, rest = window(gui, frame, "Saved Games").cut_bottom(BUTTON_SIZE[1], 4)
        line, listing = rest.cut_bottom(14, 3)
        self._row, opened = list_box(gui, listing, "saves", self.rows, self._row, columns=_COLUMNS)
        path = self._saves[self._row].path if self._row >= 0 else None
        if path:
            gui.canvas.text(line, path.name, paint.NAVY)
        else:
            gui.canvas.text(listing, _EMPTY, paint.SHADOW, align="centre")
        buttons = {"Open": bool(path), "Browse...": True, "Back": True}
        pressed = button_row(gui, frame, bottom, buttons, "Back")
        if path and (opened or pressed == "Open"):
            return Resume(saves.resume(path, settings))
        if pressed == "Browse...":
            folder = saves.saves_folder() if os.path.isdir(saves.saves_folder()) else Path()  # noqa: PTH112
            browser = FileBrowser("Open a Saved Game", "file", folder)
            return Browse(browser, lambda chosen: Resume(saves.resume(chosen, settings)))
        return ShowMenu("Saves") if pressed == "Back" else None


def _row_of(save: SaveInfo) -> str:
    game = GAMES[save.game].title if save.game else "?"
    return "\t".join((game, save.level, save.progress, f"{save.date:%Y-%m-%d %H:%M}"))
