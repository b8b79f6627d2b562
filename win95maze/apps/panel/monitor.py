"""The drawn monitor in which the panel shows the maze."""

from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import fill_around

_DESKTOP = paint.rgb(0, 128, 128)
_LAMP = paint.rgb(0, 224, 0)
_BEZEL, _CHIN, _NECK, _FOOT = 24, 12, 16, 14


def monitor(gui: Gui, room: Rect) -> Rect:
    """Fill the window with a desktop that has a monitor in `room`. Return its glass, left clear."""
    around = 2 * _BEZEL + _CHIN + _NECK + _FOOT
    width = min(room.width - 2 * _BEZEL, (room.height - around) * 4 // 3)
    whole = room.centre(width + 2 * _BEZEL, width * 3 // 4 + around)
    foot, rest = whole.cut_bottom(_FOOT)
    neck, case = rest.cut_bottom(_NECK)
    glass = case.cut_bottom(_CHIN)[1].inset(_BEZEL)

    canvas = gui.canvas
    fill_around(gui, gui.area.inset(-1), case, _DESKTOP)
    canvas.bevel(neck.centre(width // 3, _NECK + 4), paint.RAISED, paint.SHADOW)
    canvas.bevel(foot.centre(width * 2 // 3, _FOOT), paint.RAISED)
    fill_around(gui, case, glass, paint.FACE)
    canvas.bevel(case, paint.RAISED, None)
    canvas.bevel(glass.inset(-6), paint.SHALLOW, None)
    canvas.bevel(glass.inset(-2), paint.SUNKEN, None)
    switch = Rect(glass.right - 28, glass.bottom + 14, 28, 12)
    canvas.bevel(switch, paint.RAISED)
    canvas.bevel(Rect(switch.x - 18, switch.y + 3, 10, 6), paint.SHALLOW, _LAMP)
    return glass
