"""The Records window: each game's ladder and tables of best scores."""

from collections.abc import Iterator

from win95maze.apps.arcade import medal_rows
from win95maze.apps.arcade.medal_art import small_medal
from win95maze.apps.arcade.navigation import Play, Request, ShowMenu
from win95maze.apps.arcade.window_parts import WIDTH, button_row
from win95maze.modes.games.codes import from_code
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import Entry, par_text, records_or_error, score_text
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.lists import list_box
from win95maze.ui.widgets import BUTTON_SIZE, tabs, window

_COLUMNS = {"Maze": 72, "Score": 66, "Par": 44, "Date": 62, "Code": 0}


class RecordsWindow:
    def __init__(self) -> None:
        self._records, self._error = records_or_error()
        self._games = {rules.title: rules for rules in GAMES.values()}
        self._title, self._row = next(iter(self._games)), -1

    def describe(self, gui: Gui, settings: Settings) -> Request | None:
        frame = gui.area.centre(WIDTH, 308)
        bottom, rest = window(gui, frame, "Records").cut_bottom(BUTTON_SIZE[1], 6)
        title, page = tabs(gui, rest, [*self._games], self._title)
        if title != self._title:
            self._title, self._row, gui.scrolls["records"] = title, -1, 0
        gui.canvas.text(bottom, medal_rows.streak_text(self._records), paint.NAVY)
        rules, code, opened = self._games[title], None, False
        if self._error:
            gui.canvas.paragraph(page, self._error, paint.MAROON)
        else:
            levels, listing = page.inset(-6).cut_top(medal_rows.ROW_HEIGHT, 5)
            medal_rows.ladder(gui, levels, rules, self._records)
            rows = list(self._rows(rules))
            medals = [win and win.medal(rules.measure) for _, win in rows]
            icons = [small_medal(gui, which) if which else "" for which in medals]
            items = [text for text, _ in rows]
            self._row, opened = list_box(gui, listing, "records", items, self._row, icons, _COLUMNS)
            if not rows:
                gui.canvas.text(listing, "No wins yet", paint.SHADOW, align="centre")
            elif self._row >= 0 and (win := rows[self._row][1]):
                code = win.code
        pressed = button_row(gui, frame, bottom, {"Play Maze": bool(code), "Back": True}, "Back")
        if code and (opened or pressed == "Play Maze"):
            return Play(*from_code(code, settings))
        return ShowMenu("Records") if pressed == "Back" else None

    def _rows(self, rules: Rules) -> Iterator[tuple[str, Entry | None]]:
        for key, table in self._records.games.get(rules.name, {}).items():
            if len(key) > 12:  # Too long for its column.
                yield key, None
            for number, win in enumerate(table):
                maze = "" if number or len(key) > 12 else key
                score, par = score_text(rules.measure, win.score), par_text(rules, win.par)
                yield "\t".join((maze, score, par, str(win.date), win.code or "")), win
