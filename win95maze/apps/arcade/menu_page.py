"""The main menu: the list of games, over the screensaver's maze."""

import datetime
from collections.abc import Sequence

import moderngl

from win95maze.apps.arcade.keys import Letters
from win95maze.apps.arcade.navigation import Quit, Request, ShowMenu, ShowStart
from win95maze.apps.arcade.records_window import RecordsWindow
from win95maze.apps.arcade.saves_window import SavesWindow
from win95maze.apps.arcade.start_options import DAILY, StartOptions, for_a_backdrop
from win95maze.apps.arcade.window_parts import CHROME, TITLE, button_row
from win95maze.apps.stage import Stage
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.mode import Playback
from win95maze.media.look import load_look
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import records_or_error
from win95maze.modes.games.table import GAMES
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, window

_GAME_ROW = 40
_BUTTONS = {"Saves": True, "Records": True, "Quit": True}


class MenuPage:
    def __init__(self, gl: moderngl.Context, options: StartOptions) -> None:
        self.window: RecordsWindow | SavesWindow | None = None
        """What is open in the menu's place."""
        self._settings, self._daily = options.settings(), options.tab == DAILY
        self._records = records_or_error()[0]
        backdrop = for_a_backdrop(self._settings)
        look = load_look(backdrop)
        self.stage = Stage(gl, look, Playback(Screensaver(backdrop, look=look)))

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui, letters: Letters) -> Request | None:
        request = self.window.describe(gui, self._settings) if self.window else self._menu(gui)
        if isinstance(request, ShowMenu):  # This page stays, so that the maze behind it runs on.
            self.window, gui.focus = None, request.focus
            return None
        return request

    def _menu(self, gui: Gui) -> Request | None:
        title = f"{TITLE} - Today's Mazes" if self._daily else TITLE
        frame = gui.area.centre(350, CHROME + len(GAMES) * _GAME_ROW + 35)
        bottom, rest = window(gui, frame, title).cut_bottom(BUTTON_SIZE[1], 8)
        gui.canvas.bevel(rest, paint.SUNKEN, paint.WHITE)
        rest, request = rest.inset(2), None
        for rules in GAMES.values():
            row, rest = rest.cut_top(_GAME_ROW)
            if self._game_row(gui, row, rules):
                request = ShowStart(rules)
        pressed = button_row(gui, frame, bottom, _BUTTONS, "Quit", default=False)
        if pressed in ("Saves", "Records"):
            self.window = SavesWindow() if pressed == "Saves" else RecordsWindow()
            gui.focus, gui.scrolls = "", {}
        return Quit() if pressed == "Quit" else request

    def _game_row(self, gui: Gui, row: Rect, rules: Rules) -> bool:
        gui.buttons.add(rules.name)
        lit = gui.focused(rules.name, row)
        if lit:
            gui.canvas.fill(row, paint.NAVY)
        icon, words = row.inset(6, 5).cut_left(32, 10)
        title, tagline = words.cut_top(15)
        ink = paint.WHITE if lit else paint.BLACK
        gui.canvas.icon(icon, rules.icon, zoom=2)
        gui.canvas.text(title, rules.title, ink, bold=True)
        gui.canvas.text(title, self._progress(rules), ink, align="right")
        gui.canvas.text(tagline, rules.tagline, ink)
        return gui.clicked(rules.name, row) or bool(lit and gui.take("enter", "space"))

    def _progress(self, rules: Rules) -> str:
        if self._daily:
            win = self._records.dailies.get(rules.name, {}).get(datetime.date.today())
            return f"Today: {win.medal(rules.measure) or 'won'}" if win else "Not yet won today"
        levels = len(self._records.ladders.get(rules.name, {}))
        return f"Ladder: {levels} of {len(rules.ladder)}" if levels else ""
