"""A message that must be answered."""

from collections.abc import Sequence

from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, close_box, window

_WIDTH = 360
WARNING = """
    ......##......
    .....#yy#.....
    .....#yy#.....
    ....#yyyy#....
    ....#y##y#....
    ...#yy##yy#...
    ...#yy##yy#...
    ..#yyy##yyy#..
    ..#yyy##yyy#..
    .#yyyyyyyyyy#.
    .#yyyy##yyyy#.
    #yyyyy##yyyyy#
    #yyyyyyyyyyyy#
    .############.
"""


def message_box(gui: Gui, title: str, message: str, answers: Sequence[str] = ("OK",)) -> str:
    """Return the answer once it is given. Enter gives the first, and Esc the last."""
    height = max(28, gui.canvas.height_of(message, _WIDTH - 70)) + 86
    frame = gui.area.centre(_WIDTH, min(height, gui.area.height))
    row, body = window(gui, frame, title).inset(5, 3).cut_bottom(BUTTON_SIZE[1], 12)
    icon, words = body.cut_left(28, 14)
    gui.canvas.icon(Rect(icon.x, icon.y, 28, 28), WARNING, zoom=2)
    gui.canvas.paragraph(words, message)
    answer = answers[-1] if close_box(gui, frame) else ""
    row = row.centre(len(answers) * (BUTTON_SIZE[0] + 6) - 6, row.height)
    for label in answers:
        place, row = row.cut_left(BUTTON_SIZE[0], 6)
        if button(gui, place, label, name=f"answer {label}"):
            answer = label
    return answer
