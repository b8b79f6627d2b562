"""The list of saved games."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from win95maze.apps.arcade.menus import WIDTH, Buttons, Command, button_row
from win95maze.modes.games import saves
from win95maze.modes.games.save_list import Listed, list_saves
from win95maze.modes.games.table import GAMES
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import FileBrowser
from win95maze.ui.gui import Gui
from win95maze.ui.lists import list_box
from win95maze.ui.widgets import BUTTON_SIZE, window

if TYPE_CHECKING:
    from win95maze.apps.arcade.arcade import Arcade

_COLUMNS = {"Game": 62, "Level": 92, "Progress": 132, "Date": 0}


class SavesWindow:
    def __init__(self) -> None:
        self._saves = list_saves()
        self.rows = [_row_of(each) for each in self._saves]
        self._row = 0 if self._saves else -1

    def describe(self, gui: Gui, arcade: "Arcade", back: Command) -> Command | None:
        frame = gui.area.centre(WIDTH, 272)
        bottom, rest = window(gui, frame, "Saved Games").cut_bottom(BUTTON_SIZE[1], 4)
        line, listing = rest.cut_bottom(14, 3)
        self._row, opened = list_box(gui, listing, "saves", self.rows, self._row, columns=_COLUMNS)
        resume = None
        if self._row >= 0:
            path = self._saves[self._row].path
            resume = partial(arcade.resume, path)
            gui.canvas.text(line, path.name, paint.NAVY)
        else:
            gui.canvas.text(
                listing, "None yet. The pause menu saves.", paint.SHADOW, align="centre"
            )
        buttons: Buttons = {"Open": resume, "Browse...": partial(_browse, arcade), "Back": back}
        choice = button_row(gui, frame, bottom, buttons, back)
        return resume if opened else choice


def _row_of(save: Listed) -> str:
    game = GAMES[save.game].title if save.game else "?"
    return "\t".join((game, save.level, save.progress, f"{save.date:%Y-%m-%d %H:%M}"))


def _browse(arcade: "Arcade") -> None:
    folder = saves.saves_folder() if os.path.isdir(saves.saves_folder()) else Path()  # noqa: PTH112
    arcade.browse(FileBrowser("Open a Saved Game", "file", folder), arcade.resume)
