"""The word that the mute key puts on a game's screen."""

from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui


def sound_notice(gui: Gui, text: str) -> None:
    """Draw it on a small plate at the top right, unless it is empty."""
    if text:
        strip = gui.area.inset(6).cut_top(paint.LINE_HEIGHT + 10)[0]
        plate = strip.cut_right(gui.canvas.width_of(text) + 16)[0]
        gui.canvas.bevel(plate, paint.WINDOW)
        gui.canvas.text(plate.inset(8, 0), text)
