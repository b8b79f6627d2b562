"""The main menu, the pause menu, and the parts that all the games' windows share.

Each window returns the command of the button just pressed, if any.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from win95maze.apps.arcade.keys import key_table
from win95maze.modes.games.game import Rules
from win95maze.modes.games.session import GameSession
from win95maze.ui import canvas as paint
from win95maze.ui.canvas import LINE_HEIGHT
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, close_box, group_box, window

TITLE = "3D Maze Games"

Command = Callable[[], object]
Buttons = Mapping[str, Command | None]
"""What each button does, by its label. One with no command is greyed out."""

WIDTH, CHROME = 418, 38
"""A window's width, and the height of its title bar and margins."""
CODE_ROW = 19
_GAME_ROW = 40


def main_menu(
    gui: Gui,
    title: str,
    games: Sequence[tuple[Rules, str]],
    choose: Callable[[Rules], object],
    buttons: Buttons,
) -> Command | None:
    """The list of games, each with a remark on how far the player has got."""
    frame = gui.area.centre(350, CHROME + len(games) * _GAME_ROW + 35)
    bottom, rest = window(gui, frame, title).cut_bottom(BUTTON_SIZE[1], 8)
    gui.canvas.bevel(rest, paint.SUNKEN, paint.WHITE)
    rest = rest.inset(2)
    choice: Command | None = None
    for rules, remark in games:
        row, rest = rest.cut_top(_GAME_ROW)
        if _game_row(gui, row, rules, remark):
            choice = partial(choose, rules)
    return button_row(gui, frame, bottom, buttons, [*buttons.values()][-1], default=False) or choice


def pause_menu(
    gui: Gui,
    title: str,
    keys: Mapping[str, str],
    status: str,
    buttons: Buttons,
    session: GameSession,
) -> Command | None:
    keys_height = len(keys) * LINE_HEIGHT + 20
    frame = gui.area.centre(WIDTH, CHROME + keys_height + CODE_ROW + 56)
    bottom, rest = window(gui, frame, f"{title} - Paused").cut_bottom(BUTTON_SIZE[1], 5)
    choice = button_row(gui, frame, bottom, buttons, on_close=next(iter(buttons.values())))
    controls, rest = rest.cut_top(keys_height, 5)
    key_table(gui, group_box(gui, controls, "Controls").moved(0, -2), keys)
    code, line = rest.cut_top(CODE_ROW, 5)
    code_row(gui, code, session)
    gui.canvas.bevel(line, paint.SHALLOW)
    gui.canvas.text(line.inset(4, 0), status)
    return choice


def code_row(gui: Gui, row: Rect, session: GameSession) -> None:
    """A maze's seed and code, and a button that copies the code. So does Ctrl+C."""
    code, setup = session.run.code, session.setup
    copy, line = row.cut_right(BUTTON_SIZE[0], 6)
    gui.canvas.bevel(line, paint.SHALLOW)
    line = line.inset(4, 0)
    if not code:
        why = "it is from a file" if setup else "its save holds none"
        gui.canvas.text(line, f"This maze has no code: {why}.")
    else:
        shown, rest = line.cut_left(gui.canvas.width_of(f"Code {code}", bold=True), 8)
        gui.canvas.text(shown, f"Code {code}", paint.NAVY, bold=True)
        if setup:
            number = f", maze {setup.number + 1}" if setup.number else ""
            gui.canvas.text(rest, f"Seed {setup.seed}{number}", align="right")
    label = "Copied" if code and gui.copied == code else "Copy Code"
    pressed = button(gui, copy, label, enabled=bool(code), name="Copy Code")
    if code and (pressed or gui.take("control+c", "super+c")):
        gui.copy(code)


def _game_row(gui: Gui, row: Rect, rules: Rules, remark: str) -> bool:
    gui.buttons.add(rules.name)
    lit = gui.focused(rules.name, row)
    if lit:
        gui.canvas.fill(row, paint.NAVY)
    icon, words = row.inset(6, 5).cut_left(32, 10)
    title, tagline = words.cut_top(15)
    ink = paint.WHITE if lit else paint.BLACK
    gui.canvas.icon(icon, rules.icon, zoom=2)
    gui.canvas.text(title, rules.title, ink, bold=True)
    gui.canvas.text(title, remark, ink, align="right")
    gui.canvas.text(tagline, rules.tagline, ink)
    return gui.clicked(rules.name, row) or bool(lit and gui.take("enter", "space"))


def button_row(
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
