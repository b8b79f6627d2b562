"""A line of text to edit."""

from slimgui import imgui

from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.typeface import LINE_HEIGHT

_COLOURS = {
    imgui.Col.TEXT: paint.BLACK,
    imgui.Col.INPUT_TEXT_CURSOR: paint.BLACK,
    imgui.Col.FRAME_BG: paint.WHITE,
    imgui.Col.NAV_CURSOR: 0,
    # ImGui can't turn selected text white, so it gets Windows' sky blue behind it, not navy.
    imgui.Col.TEXT_SELECTED_BG: paint.rgb(166, 202, 240),
}


def text_field(gui: Gui, rect: Rect, name: str, text: str, hint: str = "") -> str:
    """An editable line of text. `hint` shows in grey while it is empty."""
    gui.canvas.bevel(rect, paint.SUNKEN, paint.WHITE)
    return bare_text_field(gui, rect, name, text, hint, gui.focused(name, rect))


def bare_text_field(gui: Gui, rect: Rect, name: str, text: str, hint: str, focused: bool) -> str:
    line = rect.centre(rect.width - 8, LINE_HEIGHT)
    if focused and not gui.popup:
        gui.take("left", "right")  # They move the caret, not the focus.
        text = _edit(gui, rect, name, text)
    else:
        # The end of a long path says more than its start.
        hidden = max(0, gui.canvas.width_of(text) - line.width)
        with gui.canvas.clipped(line):
            gui.canvas.text(Rect(line.x - hidden, line.y, line.width + hidden, line.height), text)
    if not text:
        gui.canvas.text(line, hint, paint.SHADOW)
    return text


def _edit(gui: Gui, rect: Rect, name: str, text: str) -> str:
    # ImGui keeps its own copy of the text. When ours has changed, it must see a new field.
    serial = gui.edited[2] + (gui.edited[:2] != (name, text))
    (left, top), (right, _) = gui.canvas.corners(rect.centre(rect.width - 4, LINE_HEIGHT + 2))
    imgui.set_cursor_screen_pos((left, top))
    imgui.set_next_item_width(right - left)
    imgui.push_style_var(imgui.StyleVar.FRAME_PADDING, (round(2 * gui.scale), round(gui.scale)))
    for part, colour in _COLOURS.items():
        imgui.push_style_color(part, colour)
    changed, typed = imgui.input_text(f"##{serial}", gui.canvas.printable(text))
    imgui.pop_style_color(len(_COLOURS))
    imgui.pop_style_var()
    if not imgui.is_item_active():
        imgui.set_keyboard_focus_here(-1)
    gui.edited = (name, typed if changed else text, serial)
    return gui.edited[1]
