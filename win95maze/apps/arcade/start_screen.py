"""A game's start screen: its goal and keys, and a tab for each way of choosing a maze."""

import datetime
from collections.abc import Callable, Mapping
from functools import partial

from win95maze.apps.arcade import ladder
from win95maze.apps.arcade.keys import key_table
from win95maze.apps.arcade.menus import CHROME, WIDTH, Buttons, Command, button_row
from win95maze.apps.arcade.records import readable_records, win_text
from win95maze.apps.arcade.start_options import CODE, DAILY, FREE, LADDER, StartOptions
from win95maze.apps.option_row import browse_button, option_row
from win95maze.modes.games.game import Rules
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS, spell
from win95maze.ui import canvas as paint
from win95maze.ui.canvas import LINE_HEIGHT
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import BUTTON_SIZE, FIELD_HEIGHT, tabs, window

_OPTION_ROW = 24
_FIRST_WIDGETS = {LADDER: "ladder", CODE: "code"}


class StartScreen:
    def __init__(self, rules: Rules, options: StartOptions) -> None:
        self.records, self._fault = readable_records()
        self.rung = self.records.next_rung(rules)
        """The level that is picked on the ladder."""
        self.best = ""
        """The best score with the options as they stand."""
        self._rules, self._options = rules, options

    def describe(
        self, gui: Gui, keys: Mapping[str, str], buttons: Buttons, browse: Callable[[str], object]
    ) -> Command | None:
        """Show the screen, which edits the options. `browse` takes an option's name."""
        rules = self._rules
        goal_height = max(32, gui.canvas.height_of(rules.goal, WIDTH - 60))
        keys_height = len(keys) * LINE_HEIGHT
        tabs_height = max(3, len(rules.options)) * _OPTION_ROW + 31
        frame = gui.area.centre(WIDTH, CHROME + goal_height + keys_height + tabs_height + 36)
        bottom, rest = window(gui, frame, rules.title).cut_bottom(BUTTON_SIZE[1], 5)
        choice = button_row(gui, frame, bottom, buttons, on_close=[*buttons.values()][-1])
        top, rest = rest.cut_top(goal_height, 3)
        icon, words = top.cut_left(32, 10)
        gui.canvas.icon(icon.cut_top(32)[0], rules.icon, zoom=2)
        gui.canvas.paragraph(words, rules.goal)
        controls, rest = rest.cut_top(keys_height, 5)
        key_table(gui, controls.cut_left(8)[1], keys)

        page, tab = self._tabs(gui, rest), self._options.tab
        best = self.best if tab == FREE else ""
        remark = "Your scores can't be read." if self._fault else best
        gui.canvas.text(bottom.cut_right(3 * BUTTON_SIZE[0] + 12, 6)[1], remark, paint.NAVY)
        if tab == FREE:
            return self._free_play(gui, page, browse) or choice
        if tab == CODE:
            self._code(gui, page)
        elif self._fault:
            gui.canvas.paragraph(page, self._fault, paint.MAROON)
        else:
            row, line = page.cut_top(ladder.ROW_HEIGHT, 4)
            caption = self._ladder(gui, row) if tab == LADDER else self._daily(gui, row)
            gui.canvas.text(line, caption, align="centre")
        return choice

    def _tabs(self, gui: Gui, rect: Rect) -> Rect:
        labels = [tab for tab in (FREE, LADDER, DAILY, CODE) if tab != LADDER or self._rules.ladder]
        before = self._options.tab if self._options.tab in labels else FREE
        self._options.tab, page = tabs(gui, rect, labels, before)
        if self._options.tab != before and (gui.focus != "tabs" or gui.grab):
            gui.focus = _FIRST_WIDGETS.get(self._options.tab, "Start")
        streak = ladder.streak_text(self.records)
        gui.canvas.text(rect.cut_top(18)[0], streak, paint.NAVY, align="right")
        return page.inset(-4, -5)

    def _free_play(self, gui: Gui, page: Rect, browse: Callable[[str], object]) -> Command | None:
        texts, choice = self._options.texts[self._rules.name], None
        for name in self._rules.options:
            row, page = page.cut_top(_OPTION_ROW - 3, 3)
            texts[name] = option_row(gui, row, name, texts[name])
            if isinstance(OPTIONS[name].kind, Location) and browse_button(gui, row, name):
                choice = partial(browse, name)
        return choice

    def _ladder(self, gui: Gui, row: Rect) -> str:
        rules = self._rules
        self.rung = ladder.ladder(gui, row, rules, self.records, self.rung)
        terms = [
            f"{'' if value else 'no '}{name}" if isinstance(value, bool) else spell(value)
            for name, value in rules.ladder[self.rung - 1].items()
            if name not in ("seed", *rules.implied_by_size)
        ]
        win = self.records.ladders.get(rules.name, {}).get(self.rung)
        status = f"Your best: {win_text(rules, win)}." if win else "Win it to climb."
        return f"Level {self.rung}: {', '.join(terms)}. {status}"

    def _daily(self, gui: Gui, row: Rect) -> str:
        today = datetime.date.today()
        ladder.week(gui, row, self._rules, self.records, today)
        if win := self.records.dailies.get(self._rules.name, {}).get(today):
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
        gui.canvas.text(label, "Code:")
        self._options.code = text_field(gui, field, "code", self._options.code)
