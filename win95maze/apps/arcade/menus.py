"""The windows around a game. Each returns the command of the button just pressed, if any."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import msgspec

from win95maze.apps.arcade.hud import GREEN, RED
from win95maze.apps.option_row import browse_button, option_row
from win95maze.games.game import Result, Rules
from win95maze.settings.kinds import Location
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, close_box, group_box, window

TITLE = "3D Maze Games"

Command = Callable[[], object]
Buttons = Mapping[str, Command | None]
"""What each button does, by its label. One with no command is greyed out."""

_CHROME = 38
"""The height of a window's title bar and margins."""
_LINE, _OPTION_ROW, _GAME_ROW = 14, 24, 40


class Table(msgspec.Struct, frozen=True):
    """A table of best scores, as the last screen shows it."""

    title: str
    rows: Sequence[tuple[str, str]] = ()
    """Each a score and its date."""
    own_row: int | None = None
    note: str = ""


def main_menu(
    gui: Gui,
    games: Sequence[Rules],
    choose: Callable[[Rules], object],
    open_save: Command,
    quit: Command,
) -> Command | None:
    """The list of games."""
    frame = gui.area.centre(350, _CHROME + len(games) * _GAME_ROW + 35)
    bottom, rest = window(gui, frame, TITLE).cut_bottom(BUTTON_SIZE[1], 8)
    gui.canvas.bevel(rest, paint.SUNKEN, paint.WHITE)
    rest = rest.inset(2)
    choice: Command | None = None
    for rules in games:
        row, rest = rest.cut_top(_GAME_ROW)
        if _game_row(gui, row, rules):
            choice = partial(choose, rules)
    if button(gui, bottom.cut_left(100)[0], "Open a Save..."):
        choice = open_save
    return _buttons(gui, frame, bottom, {"Quit": quit}, quit, default=False) or choice


def start_screen(
    gui: Gui,
    rules: Rules,
    texts: dict[str, str],
    best: str,
    buttons: Buttons,
    browse: Callable[[str], object],
) -> Command | None:
    """A game's rules and options. It edits `texts`, and `browse` takes an option's name."""
    width = 404
    goal_height = max(32, gui.canvas.height_of(rules.goal, width - 60))
    keys_height = _keys_height(rules)
    options_height = len(rules.options) * _OPTION_ROW + 20
    frame = gui.area.centre(width, _CHROME + goal_height + keys_height + options_height + 37)
    bottom, rest = window(gui, frame, rules.title).cut_bottom(BUTTON_SIZE[1], 6)
    top, rest = rest.cut_top(goal_height, 4)
    icon, words = top.cut_left(32, 10)
    gui.canvas.icon(icon.cut_top(32)[0], rules.icon, zoom=2)
    gui.canvas.paragraph(words, rules.goal)
    controls, rest = rest.cut_top(keys_height, 4)
    _keys(gui, controls, rules)
    gui.canvas.text(bottom.cut_right(3 * BUTTON_SIZE[0] + 12, 6)[1], best, paint.NAVY)
    choice = _buttons(gui, frame, bottom, buttons, on_close=[*buttons.values()][-1])

    rest = group_box(gui, rest, "Options")
    for name in rules.options:
        row, rest = rest.cut_top(_OPTION_ROW - 3, 3)
        texts[name] = option_row(gui, row, name, texts[name])
        if isinstance(OPTIONS[name].kind, Location) and browse_button(gui, row, name):
            choice = partial(browse, name)
    return choice


def pause_menu(gui: Gui, rules: Rules, status: str, buttons: Buttons) -> Command | None:
    keys_height = _keys_height(rules)
    frame = gui.area.centre(404, _CHROME + keys_height + 51)
    bottom, rest = window(gui, frame, f"{rules.title} - Paused").cut_bottom(BUTTON_SIZE[1], 5)
    controls, line = rest.cut_top(keys_height, 5)
    _keys(gui, controls, rules)
    gui.canvas.bevel(line, paint.SHALLOW)
    gui.canvas.text(line.inset(4, 0), status)
    return _buttons(gui, frame, bottom, buttons, on_close=next(iter(buttons.values())))


def ending(
    gui: Gui, rules: Rules, won: bool, result: Result, table: Table, buttons: Buttons
) -> Command | None:
    width, tables_height = 380, 5 * _LINE + 22
    note_height = gui.canvas.height_of(table.note, width - 18) + 5 if table.note else 0
    frame = gui.area.centre(width, _CHROME + 66 + tables_height + note_height + 29)
    bottom, rest = window(gui, frame, rules.title).cut_bottom(BUTTON_SIZE[1], 6)
    sign, rest = rest.cut_top(62, 4)
    gui.canvas.bevel(sign, paint.SUNKEN, paint.BLACK)
    remark, headline = sign.inset(6, 4).cut_bottom(_LINE)
    zoom = 3 if gui.canvas.width_of(result.headline, bold=True, zoom=3) < headline.width else 2
    colour = GREEN if won else RED
    gui.canvas.text(headline, result.headline, colour, align="centre", bold=True, zoom=zoom)
    gui.canvas.text(remark, result.remark, paint.WHITE, align="centre")

    tables, note = rest.cut_top(tables_height, 5)
    left, right = tables.cut_left(136, 6)
    _figures(gui, group_box(gui, left, "This game"), result.figures)
    _scores(gui, right, table)
    gui.canvas.paragraph(note, table.note, paint.NAVY)
    return _buttons(gui, frame, bottom, buttons, on_close=[*buttons.values()][-1])


def _game_row(gui: Gui, row: Rect, rules: Rules) -> bool:
    gui.buttons.add(rules.name)
    lit = gui.focused(rules.name, row)
    if lit:
        gui.canvas.fill(row, paint.NAVY)
    icon, words = row.inset(6, 5).cut_left(32, 10)
    title, tagline = words.cut_top(15)
    ink = paint.WHITE if lit else paint.BLACK
    gui.canvas.icon(icon, rules.icon, zoom=2)
    gui.canvas.text(title, rules.title, ink, bold=True)
    gui.canvas.text(tagline, rules.tagline, ink)
    return gui.clicked(rules.name, row) or bool(lit and gui.take("enter", "space"))


def _buttons(
    gui: Gui,
    frame: Rect,
    row: Rect,
    buttons: Buttons,
    on_close: Command | None,
    default: bool = True,
) -> Command | None:
    """A row of buttons that ends at the right. With `default`, Enter presses the first."""
    row = row.cut_right(len(buttons) * (BUTTON_SIZE[0] + 6) - 6)[0]
    choice = on_close if close_box(gui, frame) else None
    for number, (label, command) in enumerate(buttons.items()):
        place, row = row.cut_left(BUTTON_SIZE[0], 6)
        if button(gui, place, label, default=default and not number, enabled=bool(command)):
            choice = command
    return choice


def _keys_height(rules: Rules) -> int:
    return (len(rules.keys) + 1) * _LINE + 20


def _keys(gui: Gui, rect: Rect, rules: Rules) -> None:
    rest = group_box(gui, rect, "Controls").moved(0, -2)
    for key, effect in (*rules.keys.items(), ("Esc, Tab", "Pause or save; autopilot on or off")):
        row, rest = rest.cut_top(_LINE)
        left, right = row.cut_left(128)
        gui.canvas.text(left, key, paint.NAVY)
        gui.canvas.text(right, effect)


def _figures(gui: Gui, rect: Rect, figures: Mapping[str, str]) -> None:
    rect = rect.moved(0, -2)
    for label, value in figures.items():
        row, rect = rect.cut_top(_LINE)
        gui.canvas.text(row, label)
        gui.canvas.text(row, value, align="right", bold=True)


def _scores(gui: Gui, rect: Rect, table: Table) -> None:
    with gui.canvas.clipped(rect):
        rest = group_box(gui, rect, f"Best: {table.title}").moved(0, -2)
    if not table.rows:
        gui.canvas.text(rest, "None yet", paint.SHADOW, align="centre")
    for number, (score, date) in enumerate(table.rows):
        row, rest = rest.cut_top(_LINE)
        ink = paint.WHITE if number == table.own_row else paint.BLACK
        if number == table.own_row:
            gui.canvas.fill(row.inset(-3, 0), paint.NAVY)
        gui.canvas.text(row, f"{number + 1}.  {score}", ink)
        gui.canvas.text(row, date, ink, align="right")
