"""The notice, such as "Sound off", that a game shows when the mute key is pressed."""

from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui


def sound_notice(gui: Gui, text: str) -> None:
    """Draw it in a small box at the top right, unless it is empty."""
    if text:
        strip = gui.area.inset(6).cut_top(paint.LINE_HEIGHT + 10)[0]
        box = strip.cut_right(gui.canvas.width_of(text) + 16)[0]
        gui.canvas.bevel(box, paint.WINDOW)
        gui.canvas.text(box.inset(8, 0), text)
