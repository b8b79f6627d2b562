"""A game's start screen: its goal, its keys, and a tab for each way of choosing a maze."""

import contextlib
import datetime
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import moderngl
from msgspec.structs import replace

from win95maze.apps.arcade import medal_rows
from win95maze.apps.arcade.keys import Letters, key_labels, key_table
from win95maze.apps.arcade.navigation import Browse, Request, Resume, ShowMenu
from win95maze.apps.arcade.start_options import (
    CODE,
    DAILY,
    FREE,
    LADDER,
    StartOptions,
    for_a_backdrop,
)
from win95maze.apps.arcade.window_parts import CHROME, WIDTH, button_row
from win95maze.apps.option_row import browse_button, option_row
from win95maze.apps.stage import Stage
from win95maze.base.errors import MazeError
from win95maze.desktop.display.input import InputEvent
from win95maze.engine.sim.mode import Playback
from win95maze.modes.games import saves
from win95maze.modes.games.game import Rules
from win95maze.modes.games.scores import records_or_error, win_text
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS, Settings, reset, spell
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import FileBrowser
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.typeface import LINE_HEIGHT
from win95maze.ui.widgets import BUTTON_SIZE, FIELD_HEIGHT, label_for, tabs, window

_OPTION_ROW = 24
_FIRST_WIDGETS = {LADDER: "ladder", CODE: "code"}


class StartPage:
    """Edits the game's options, while the autopilot plays that game in the background."""

    def __init__(self, gl: moderngl.Context, rules: Rules, options: StartOptions) -> None:
        self._gl, self._rules, self._options = gl, rules, options
        self.latest_save = saves.latest_save(rules.name)
        self.best = ""
        """The best score with the options as they stand."""
        self._records, self._error = records_or_error()
        self._rung = self._records.next_rung(rules)
        self._texts = options.texts[rules.name]
        self._last_texts: dict[str, str] = {}
        self._shown = self._backdrop_settings()
        self.stage = self._backdrop()

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        ended = self.stage.playback.mode.outcome
        if self._texts != self._last_texts or ended:
            self._last_texts, self.best = dict(self._texts), self._best_score()
            if (wanted := self._backdrop_settings()) != self._shown or ended:
                self._shown, old = wanted, self.stage
                self.stage = self._backdrop()
                old.close()
        self.stage.playback.advance(elapsed)

    def describe(self, gui: Gui, letters: Letters) -> Request | None:
        rules, keys = self._rules, key_labels(self._rules, letters)
        goal_height = max(32, gui.canvas.height_of(rules.goal, WIDTH - 60))
        keys_height = len(keys) * LINE_HEIGHT
        tabs_height = max(3, len(rules.options)) * _OPTION_ROW + 31
        frame = gui.area.centre(WIDTH, CHROME + goal_height + keys_height + tabs_height + 36)
        bottom, rest = window(gui, frame, rules.title).cut_bottom(BUTTON_SIZE[1], 5)
        buttons = {"Start": True, "Resume": bool(self.latest_save), "Back": True}
        pressed = button_row(gui, frame, bottom, buttons, on_close="Back")
        top, rest = rest.cut_top(goal_height, 3)
        icon, words = top.cut_left(32, 10)
        gui.canvas.icon(icon.cut_top(32)[0], rules.icon, zoom=2)
        gui.canvas.paragraph(words, rules.goal)
        controls, rest = rest.cut_top(keys_height, 5)
        key_table(gui, controls.cut_left(8)[1], keys)
        request = self._tab_page(gui, self._tabs(gui, rest))
        best = self.best if self._options.tab == FREE else ""
        remark = "Your scores can't be read." if self._error else best
        gui.canvas.text(bottom.cut_right(3 * BUTTON_SIZE[0] + 12, 6)[1], remark, paint.NAVY)

        if pressed == "Start":
            return self._options.chosen(rules, self._rung)
        if pressed == "Resume" and self.latest_save:
            return Resume(saves.resume(self.latest_save, self._options.settings(rules)))
        return ShowMenu(rules.name) if pressed == "Back" else request

    def _tabs(self, gui: Gui, rect: Rect) -> Rect:
        labels = [tab for tab in (FREE, LADDER, DAILY, CODE) if tab != LADDER or self._rules.ladder]
        before = self._options.tab if self._options.tab in labels else FREE
        self._options.tab, page = tabs(gui, rect, labels, before)
        if self._options.tab != before and (gui.focus != "tabs" or gui.grab):
            gui.focus = _FIRST_WIDGETS.get(self._options.tab, "Start")
        streak = medal_rows.streak_text(self._records)
        gui.canvas.text(rect.cut_top(18)[0], streak, paint.NAVY, align="right")
        return page.inset(-4, -5)

    def _tab_page(self, gui: Gui, page: Rect) -> Browse | None:
        if self._options.tab == FREE:
            return self._free_play(gui, page)
        if self._options.tab == CODE:
            self._code(gui, page)
        elif self._error:
            gui.canvas.paragraph(page, self._error, paint.MAROON)
        else:
            row, line = page.cut_top(medal_rows.ROW_HEIGHT, 4)
            draw_medals = self._ladder if self._options.tab == LADDER else self._daily
            gui.canvas.text(line, draw_medals(gui, row), align="centre")
        return None

    def _free_play(self, gui: Gui, page: Rect) -> Browse | None:
        texts, request = self._texts, None
        for name in self._rules.options:
            row, page = page.cut_top(_OPTION_ROW - 3, 3)
            texts[name], option = option_row(gui, row, name, texts[name]), OPTIONS[name]
            if isinstance(option.kind, Location) and browse_button(gui, row, name):
                start = Path(texts[name]) if texts[name] not in ("", *option.kind.names) else None
                browser = FileBrowser(option.label, option.kind.what, start)
                request = Browse(browser, partial(self._set_path, name))
        return request

    def _set_path(self, name: str, path: Path) -> None:
        self._texts[name] = str(path)

    def _ladder(self, gui: Gui, row: Rect) -> str:
        rules = self._rules
        self._rung = medal_rows.ladder(gui, row, rules, self._records, self._rung)
        details = [
            f"{'' if value else 'no '}{name}" if isinstance(value, bool) else spell(value)
            for name, value in rules.ladder[self._rung - 1].items()
            if name not in ("seed", *rules.implied_by_size)
        ]
        win = self._records.ladders.get(rules.name, {}).get(self._rung)
        status = f"Your best: {win_text(rules, win)}." if win else "Not won yet."
        return f"Level {self._rung}: {', '.join(details)}. {status}"

    def _daily(self, gui: Gui, row: Rect) -> str:
        today = datetime.date.today()
        medal_rows.week(gui, row, self._rules, self._records, today)
        if win := self._records.dailies.get(self._rules.name, {}).get(today):
            return f"The maze of {today}. Your best: {win_text(self._rules, win)}."
        return f"The maze of {today} is the same for everyone."

    def _code(self, gui: Gui, page: Rect) -> None:
        words, rest = page.cut_top(2 * LINE_HEIGHT, 8)
        gui.canvas.paragraph(
            words,
            "Type or paste a friend's code to play the same maze by the same rules. "
            "Your own mazes show their codes when you pause or finish.",
        )
        label, field = rest.cut_top(FIELD_HEIGHT)[0].cut_left(40)
        label_for(gui, label, "code", "Code:")
        self._options.code = text_field(gui, field, "code", self._options.code)

    def _best_score(self) -> str:
        with contextlib.suppress(MazeError):
            key = self._rules.score_key(self._options.setup(self._rules))
            for win in self._records.table(self._rules, key):
                return f"Best: {win_text(self._rules, win)}"
        return ""

    def _backdrop_settings(self) -> Settings:
        rules, settings = self._rules, self._options.settings()
        with contextlib.suppress(MazeError):  # Start will say what is wrong.
            settings = self._options.settings(rules)
        # A user's files are for the game itself: they may be half typed, or slow to load.
        files = [name for name in rules.options if isinstance(getattr(settings, name), Path)]
        return replace(reset(for_a_backdrop(settings), *files), **rules.implied_by_size)

    def _backdrop(self) -> Stage:
        session = GameSession.begin(self._rules, Setup.of(self._shown), on_autopilot=True)
        return Stage(self._gl, self._rules.load_look(session.settings), Playback(session))
