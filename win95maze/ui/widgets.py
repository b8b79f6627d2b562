"""Windows, buttons, check boxes, sliders, tabs and group boxes.

A widget that has a value is given the present one, and returns it or the user's new one.
"""

from collections.abc import Sequence

from win95maze.desktop.display.input import Pointer
from win95maze.ui import canvas as paint
from win95maze.ui.access_keys import Labelled
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

BUTTON_SIZE = (75, 23)
FIELD_HEIGHT = 21
GROUP_MARGINS = (18, 25)
"""How much wider and taller a group box is than the space inside it."""
_TITLE_HEIGHT = 18
_TAB_HEIGHT = 18

_CROSS = "##....## .##..##. ..####.. ...##... ..####.. .##..##. ##....##"
TICK = "......# .....## #...### ##.###. #####.. .###... ..#...."


def window(gui: Gui, rect: Rect, title: str) -> Rect:
    """Draw a window with its title bar, and return the space inside its margins."""
    gui.canvas.bevel(rect, paint.WINDOW)
    bar, inside = rect.inset(3).cut_top(_TITLE_HEIGHT)
    active = gui.listening or gui.popup
    gui.canvas.fill(bar, paint.NAVY if active else paint.SHADOW)
    gui.canvas.text(bar.inset(3, 0), title, paint.WHITE if active else paint.FACE, bold=True)
    return inside.inset(6, 7)


def close_box(gui: Gui, window_rect: Rect) -> bool:
    """The cross in a window's title bar. Esc presses it too."""
    rect = Rect(window_rect.right - 21, window_rect.y + 5, 16, 14)
    held = gui.held("close box", rect)
    gui.canvas.bevel(rect, paint.SUNKEN if held else paint.RAISED)
    gui.canvas.icon(rect.moved(held, held), _CROSS)
    return gui.clicked("close box", rect) or bool(gui.take("escape"))


def drag_by_title(gui: Gui, window_rect: Rect) -> Rect:
    """Where a window now is, if the user can move it. It stays on the screen."""
    gui.held("title bar", window_rect.inset(3).cut_top(_TITLE_HEIGHT)[0].cut_right(20)[1])
    x, y = window_rect.x, window_rect.y
    if gui.grab == "title bar" and isinstance(gui.event, Pointer):
        x, y = x + gui.motion[0], y + gui.motion[1]
    x = max(0, min(x, gui.area.width - window_rect.width))
    y = max(0, min(y, gui.area.height - window_rect.height))
    return Rect(x, y, window_rect.width, window_rect.height)


def button(
    gui: Gui,
    rect: Rect,
    label: str,
    *,
    default: bool = False,
    enabled: bool = True,
    name: str = "",
    letter: str = "",
) -> bool:
    """A button, and whether it was pressed. Enter presses the focused one, or else the default.

    It has `letter` as its access key, if that is given.
    """
    name = name or label
    if not enabled:
        if letter:  # It keeps the letter from the others.
            gui.access_key(Labelled(name, label, letter=letter))
        gui.canvas.bevel(rect, paint.RAISED)
        gui.canvas.text(rect.moved(1, 1), label, paint.WHITE, align="centre")
        gui.canvas.text(rect, label, paint.SHADOW, align="centre")
        return False
    gui.buttons.add(name)
    focused, held = gui.focused(name, rect), gui.held(name, rect)
    ringed = focused or (default and gui.focus not in gui.buttons)
    ring = paint.OUTLINE if ringed else ()
    gui.canvas.bevel(rect, ring + (paint.PRESSED if held else paint.RAISED))
    underline = gui.access_key(Labelled(name, label, True, letter))
    gui.canvas.text(rect.moved(held, held), label, align="centre", underline=underline)
    if focused:
        gui.canvas.dotted(rect.inset(4))
    keys = ("enter", "space") if focused else ("enter",) if ringed else ()
    return gui.clicked(name, rect) or bool(gui.take(*keys))


def check_box(gui: Gui, rect: Rect, label: str, checked: bool, *, name: str = "") -> bool:
    name = name or label
    box, caption = rect.centre(rect.width, 13).cut_left(13, 6)
    caption = caption.cut_left(gui.canvas.width_of(label))[0]
    reach = Rect(rect.x, rect.y, caption.right - rect.x, rect.height)
    if gui.focused(name, reach):
        gui.canvas.dotted(caption.inset(-2))
        checked ^= gui.clicked(name, reach) or bool(gui.take("space"))
    gui.canvas.bevel(box, paint.SUNKEN, paint.FACE if gui.held(name, reach) else paint.WHITE)
    if checked:
        gui.canvas.icon(box, TICK)
    gui.canvas.text(caption, label, underline=gui.access_key(Labelled(name, label, True)))
    return checked


def label_for(gui: Gui, rect: Rect, name: str, label: str, colour: int = paint.BLACK) -> None:
    """The label beside a field or a list. Its access key gives that the focus."""
    gui.canvas.text(rect, label, colour, underline=gui.access_key(Labelled(name, label)))


def slider(gui: Gui, rect: Rect, name: str, value: int, most: int) -> int:
    """A slider of whole steps from 0 to `most`, with a tick mark at each."""
    track = rect.inset(7, 0)
    if gui.focused(name, rect):
        gui.canvas.dotted(rect)
        page = max(1, most // 5)
        steps = {"left": -1, "right": 1, "page_up": -page, "page_down": page}
        steps |= {"home": -most, "end": most}
        value += steps.get(gui.take(*steps), 0)
        if gui.grab == name:
            value = round((gui.pointer[0] - track.x) / track.width * most)
    value = max(0, min(value, most))

    def place(step: int) -> int:
        return round(track.x + track.width * step / most)

    gui.canvas.bevel(Rect(rect.x + 3, rect.y + 6, rect.width - 6, 4), paint.SUNKEN)
    for step in range(most + 1):
        gui.canvas.fill(Rect(place(step), rect.y + 17, 1, 3), paint.BLACK)
    gui.canvas.icon(Rect(place(value) - 5, rect.y + 1, 11, 15), _THUMB)
    return value


_THUMB = (
    "wwwwwwwwww# "
    + "wffffffffs# " * 9
    + ".wffffffs#. ..wffffs#.. ...wffs#... ....ws#.... .....#....."
)


def progress_bar(gui: Gui, rect: Rect, share: float) -> None:
    gui.canvas.bevel(rect, paint.SHALLOW)
    track = rect.inset(2)
    with gui.canvas.clipped(track):
        for block in range(round(share * (track.width + 9) // 10)):
            gui.canvas.fill(Rect(track.x + 10 * block, track.y, 8, track.height), paint.NAVY)


def tabs(gui: Gui, rect: Rect, labels: Sequence[str], chosen: str) -> tuple[str, Rect]:
    """A row of tabs over a page. Return the chosen tab and the space inside the page's margins."""
    strip, page = rect.cut_top(_TAB_HEIGHT + 2)
    row, places = strip.inset(2, 0).cut_top(2)[1], {}
    for label in labels:
        places[label], row = row.cut_left(max(44, gui.canvas.width_of(label) + 16))
        if gui.pressed(places[label]):
            chosen = label
    steps = {"control+tab": 1, "control+shift+tab": -1}
    steps |= {"control+page_down": 1, "control+page_up": -1}
    focused = gui.focused("tabs", places[chosen])
    if focused:
        steps |= {"right": 1, "left": -1}
    chosen = labels[(labels.index(chosen) + steps.get(gui.take(*steps), 0)) % len(labels)]

    gui.canvas.bevel(page, paint.RAISED)
    for label in labels:
        if label != chosen:
            _tab(gui, places[label], label)
    raised = places[chosen].inset(-2)
    _tab(gui, raised, chosen)
    if focused:
        gui.canvas.dotted(raised.inset(3).cut_bottom(1)[1])
    return chosen, page.inset(12)


def _tab(gui: Gui, rect: Rect, label: str) -> None:
    x, y, width, height = rect.x, rect.y, rect.width, rect.height
    gui.canvas.fill(rect, paint.FACE)
    for line, colour in (
        (Rect(x, y + 2, 1, height - 2), paint.WHITE),
        (Rect(x + 1, y + 1, 1, 1), paint.WHITE),
        (Rect(x + 2, y, width - 4, 1), paint.WHITE),
        (Rect(rect.right - 2, y + 1, 1, 1), paint.BLACK),
        (Rect(rect.right - 2, y + 2, 1, height - 2), paint.SHADOW),
        (Rect(rect.right - 1, y + 2, 1, height - 2), paint.BLACK),
    ):
        gui.canvas.fill(line, colour)
    gui.canvas.text(Rect(x, y + 1, width, _TAB_HEIGHT), label, align="centre")


def group_box(gui: Gui, rect: Rect, label: str, *, around: str = "") -> Rect:
    """Draw a labelled frame, and return the space inside its margins.

    The label has an access key if it is `around` the control of some name.
    """
    gui.canvas.bevel(rect.cut_top(6)[1], paint.ETCHED, None)
    caption = Rect(rect.x + 7, rect.y, gui.canvas.width_of(label) + 4, 13)
    gui.canvas.fill(caption, paint.FACE)
    underline = gui.access_key(Labelled(around, label)) if around else None
    gui.canvas.text(caption, label, align="centre", underline=underline)
    return rect.cut_top(9)[1].inset(9, 8)


def fill_around(gui: Gui, whole: Rect, hole: Rect, colour: int) -> None:
    """Fill all of `whole` but `hole`."""
    for strip in (
        Rect(whole.x, whole.y, whole.width, hole.y - whole.y),
        Rect(whole.x, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.x, hole.y, hole.x - whole.x, hole.height),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.height),
    ):
        gui.canvas.fill(strip, colour)


def frame_around(gui: Gui, view: Rect, colour: int) -> None:
    """Fill all of the screen but `view`, and give that a sunken edge."""
    fill_around(gui, gui.area.inset(-1), view, colour)
    gui.canvas.bevel(view.inset(-2), paint.SUNKEN, None)


def balloon(gui: Gui, control: Rect, within: Rect, text: str) -> None:
    """An error message under a control, drawn in front of everything."""
    width = min(within.width, gui.canvas.width_of(text) + 12)
    height = gui.canvas.height_of(text, width - 10) + 6
    rect = Rect(min(control.x, within.right - width), control.bottom + 2, width, height)
    gui.overlay.bevel(rect, paint.OUTLINE, paint.rgb(255, 255, 225))
    gui.overlay.paragraph(rect.inset(5, 3), text, paint.MAROON)
