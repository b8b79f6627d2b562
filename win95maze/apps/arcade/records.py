"""The records screen: each game's ladder and tables of best scores."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from win95maze.apps.arcade import ladder
from win95maze.apps.arcade.medal_art import small_medal
from win95maze.apps.arcade.menus import WIDTH, Command, button_row
from win95maze.base.errors import MazeError
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import Entry, Records, read_records, score_text
from win95maze.modes.games.table import GAMES
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.lists import list_box
from win95maze.ui.widgets import BUTTON_SIZE, tabs, window

if TYPE_CHECKING:
    from win95maze.apps.arcade.arcade import Arcade

_COLUMNS = {"Maze": 72, "Score": 66, "Par": 44, "Date": 62, "Code": 0}


def readable_records() -> tuple[Records, str]:
    """The records and no message, or empty ones and what is wrong with their file."""
    try:
        return read_records(), ""
    except MazeError as error:
        return Records(2, {}), f"You can play, but no score is kept: {error}."


def win_text(rules: Rules, win: Entry) -> str:
    return ", ".join(filter(None, (score_text(rules.measure, win.score), win.medal(rules.measure))))


def par_text(rules: Rules, par: int | None) -> str:
    """A par with no unit, to go beside a score. Old scores have none."""
    return "-" if par is None else score_text(rules.measure, par).split()[0]


class RecordsWindow:
    def __init__(self) -> None:
        self._records, self._fault = readable_records()
        self._games = {rules.title: rules for rules in GAMES.values()}
        self._title, self._row = next(iter(self._games)), -1

    def describe(self, gui: Gui, arcade: "Arcade", back: Command) -> Command | None:
        frame = gui.area.centre(WIDTH, 308)
        bottom, rest = window(gui, frame, "Records").cut_bottom(BUTTON_SIZE[1], 6)
        title, page = tabs(gui, rest, [*self._games], self._title)
        if title != self._title:
            self._title, self._row, gui.scrolls["records"] = title, -1, 0
        gui.canvas.text(bottom, ladder.streak_text(self._records), paint.NAVY)
        rules, code, opened = self._games[title], None, False
        if self._fault:
            gui.canvas.paragraph(page, self._fault, paint.MAROON)
        else:
            levels, listing = page.inset(-6).cut_top(ladder.ROW_HEIGHT, 5)
            ladder.ladder(gui, levels, rules, self._records)
            rows = list(self._rows(rules))
            medals = [win and win.medal(rules.measure) for _, win in rows]
            icons = [small_medal(gui, which) if which else "" for which in medals]
            items = [text for text, _ in rows]
            self._row, opened = list_box(gui, listing, "records", items, self._row, icons, _COLUMNS)
            if not rows:
                gui.canvas.text(listing, "No wins yet", paint.SHADOW, align="centre")
            elif self._row >= 0 and (win := rows[self._row][1]):
                code = win.code
        play = partial(arcade.play_code, code) if code else None
        choice = button_row(gui, frame, bottom, {"Play Maze": play, "Back": back}, back)
        return play if opened else choice

    def _rows(self, rules: Rules) -> Iterator[tuple[str, Entry | None]]:
        for key, table in self._records.games.get(rules.name, {}).items():
            if len(key) > 12:  # Too long for its column.
                yield key, None
            for number, win in enumerate(table):
                maze = "" if number or len(key) > 12 else key
                score, par = score_text(rules.measure, win.score), par_text(rules, win.par)
                yield "\t".join((maze, score, par, str(win.date), win.code or "")), win
