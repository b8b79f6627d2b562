"""The parts that the games' windows share."""

from collections.abc import Mapping

from win95maze.modes.games.session import GameSession
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, close_box

TITLE = "3D Maze Games"
WIDTH, CHROME = 418, 38
"""A window's width, and the height of its title bar and margins."""
CODE_ROW = 19

Buttons = Mapping[str, bool]
"""The label of each button, and whether it is enabled."""


def button_row(
    gui: Gui, frame: Rect, row: Rect, buttons: Buttons, on_close: str, default: bool = True
) -> str:
    """Draw buttons at the right of a row, and return the label of any that was pressed.

    The window's close box counts as `on_close`. With `default`, Enter presses the first button.
    """
    row = row.cut_right(len(buttons) * (BUTTON_SIZE[0] + 6) - 6)[0]
    pressed = on_close if close_box(gui, frame) else ""
    for number, (label, enabled) in enumerate(buttons.items()):
        place, row = row.cut_left(BUTTON_SIZE[0], 6)
        if button(gui, place, label, default=default and not number, enabled=enabled):
            pressed = label
    return pressed


def code_row(gui: Gui, row: Rect, session: GameSession) -> None:
    """Show a maze's seed and code, and a button that copies the code. So does Ctrl+C."""
    code, setup = session.run.code, session.setup
    copy, line = row.cut_right(BUTTON_SIZE[0], 6)
    gui.canvas.bevel(line, paint.SHALLOW)
    line = line.inset(4, 0)
    if not code:
        why = "it is from a file" if setup else "none was saved with it"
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
