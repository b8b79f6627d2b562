"""Widgets that choose from a list."""

from collections.abc import Mapping, Sequence

from win95maze.desktop.display.input import Button, Key, Pointer, Typed, Wheel
from win95maze.ui import canvas as paint
from win95maze.ui.canvas import Canvas
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.scroll_bar import BAR_WIDTH, DOWN, ScrollBar, arrow_button
from win95maze.ui.text_field import bare_text_field

ROW_HEIGHT = 15
_ICON_WIDTH = 18
_MOST_DROPPED_ROWS = 12
_FOCUS_ON_NAVY = paint.rgb(255, 255, 128)


def list_box(
    gui: Gui,
    rect: Rect,
    name: str,
    items: Sequence[str],
    chosen: int,
    icons: Sequence[str | int] = (),
    columns: Mapping[str, int] = {},
) -> tuple[int, bool]:
    """A scrolling list. Returns the chosen row, or -1, and whether it was just double-clicked.

    An icon is text for `Canvas.icon`, or an image's id.
    `columns` gives headings and widths, and tabs divide the items.
    """
    gui.canvas.bevel(rect, paint.SUNKEN, paint.WHITE)
    focused, before = gui.focused(name, rect), chosen
    if focused:
        chosen = _choose_by_key(gui, items, chosen, int(rect.height // ROW_HEIGHT) - 1)
    inside = rect.inset(2)
    if columns:
        headings, inside = inside.cut_top(ROW_HEIGHT + 2)
        _headings(gui.canvas, headings, columns, _ICON_WIDTH * bool(icons))
    rows = _Rows(gui, gui.canvas, inside, name, items)
    if chosen != before:
        rows.bar.reveal(chosen)
    if gui.listening:
        rows.bar.scroll()
    clicked = gui.pressed(rect) and rows.pointed_at() >= 0
    if clicked:
        chosen = rows.pointed_at()
    rows.draw(chosen, focused, icons, [*columns.values()])
    return chosen, clicked and chosen == before and gui.double_click


def drop_down(gui: Gui, rect: Rect, name: str, items: Sequence[str], chosen: str) -> str:
    """A drop-down list. Space, F4 or Alt+Down opens it; arrows and letters work open or closed."""
    gui.canvas.bevel(rect, paint.SUNKEN, paint.WHITE)
    focused = gui.focused(name, rect)
    if focused:
        opening = gui.pressed(rect) or bool(gui.take("space"))
        chosen = _dropped_list(gui, rect, name, items, chosen, opening, by_letter=True)
    line = _drop_arrow(gui, rect, name).inset(1)
    lit = focused and not gui.popup
    if lit:
        gui.canvas.fill(line, paint.NAVY)
        gui.canvas.dotted(line, _FOCUS_ON_NAVY)
    gui.canvas.text(line.inset(1, 0).moved(1, 0), chosen, paint.WHITE if lit else paint.BLACK)
    return chosen


def combo_box(
    gui: Gui, rect: Rect, name: str, items: Sequence[str], text: str, hint: str = ""
) -> str:
    """A text field with a list of suggestions."""
    gui.canvas.bevel(rect, paint.SUNKEN, paint.WHITE)
    arrow, field = rect.cut_right(BAR_WIDTH + 2)
    focused = gui.focused(name, rect)
    if focused:
        text = _dropped_list(gui, rect, name, items, text, gui.pressed(arrow), by_letter=False)
    _drop_arrow(gui, rect, name)
    return bare_text_field(gui, field, name, text, hint, focused)


def _headings(canvas: Canvas, row: Rect, columns: Mapping[str, int], indent: int) -> None:
    for number, (heading, width) in enumerate(columns.items(), 1):
        place, row = row.cut_left(width + indent if number < len(columns) else row.width)
        canvas.bevel(place, paint.RAISED)
        canvas.text(place.cut_left(indent + 3)[1], heading)
        indent = 0


def _drop_arrow(gui: Gui, rect: Rect, name: str) -> Rect:
    arrow, rest = rect.inset(2).cut_right(BAR_WIDTH)
    arrow_button(gui.canvas, arrow, DOWN, gui.held(name, arrow))
    return rest


def _dropped_list(
    gui: Gui,
    field: Rect,
    name: str,
    items: Sequence[str],
    value: str,
    opening: bool,
    by_letter: bool,
) -> str:
    """Open, use or close the list under a field that has the focus. Return the field's value."""
    height = min(len(items), _MOST_DROPPED_ROWS) * ROW_HEIGHT + 2
    top = field.bottom if field.bottom + height <= gui.area.bottom else max(0, field.y - height)
    box = Rect(field.x, top, field.width, height)
    rows = _Rows(gui, gui.overlay, box.inset(1), name, items)
    chosen = items.index(value) if value in items else -1

    was_open, gui.popup = gui.popup == name, ""  # Listen again, for this widget alone.
    toggled = opening or bool(gui.take("f4", "alt+down", "alt+up"))
    if by_letter or was_open or gui.event in (Key("up", True), Key("down", True)):
        stepped = _choose_by_key(gui, items, chosen, _MOST_DROPPED_ROWS - 1)
        if stepped != chosen:
            chosen, value, gui.pointed_row = stepped, items[stepped], -1
            rows.bar.reveal(chosen)
    if toggled and not was_open:
        gui.pointed_row = -1
        rows.bar.reveal(chosen)
    elif was_open and not toggled:
        rows.bar.scroll()
        if isinstance(gui.event, Pointer | Wheel):
            gui.pointed_row = rows.pointed_at()
        if gui.event == Button("left", False) and gui.grab in ("", name) and rows.pointed_at() >= 0:
            value, toggled = items[rows.pointed_at()], True
        elif gui.event == Button("left", True) and not box.holds(*gui.pointer):
            toggled = True
        else:
            toggled = bool(gui.take("enter", "escape", "space", "tab"))
        gui.event = None
    if was_open != toggled:
        gui.popup = name
        gui.overlay.bevel(box, paint.OUTLINE, paint.WHITE)
        rows.draw(gui.pointed_row if gui.pointed_row >= 0 else chosen)
    return value


def _choose_by_key(gui: Gui, items: Sequence[str], chosen: int, page: int) -> int:
    steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
    steps |= {"home": -len(items), "end": len(items)}
    if key := gui.take(*steps):
        return min(max(0, chosen + steps[key]), len(items) - 1)
    if gui.listening and isinstance(gui.event, Typed):
        letter = gui.event.character.casefold()
        following = (*range(chosen + 1, len(items)), *range(chosen + 1))
        return next((row for row in following if items[row].casefold().startswith(letter)), chosen)
    return chosen


class _Rows:
    """The rows of a list, with a scroll bar if they don't all fit."""

    def __init__(
        self, gui: Gui, canvas: Canvas, rect: Rect, name: str, items: Sequence[str]
    ) -> None:
        self._gui, self._canvas, self._items = gui, canvas, items
        self.bar = ScrollBar(gui, rect, name, len(items), max(1, int(rect.height // ROW_HEIGHT)))

    def pointed_at(self) -> int:
        view, pointer = self.bar.view, self._gui.pointer
        row = self.bar.first + int((pointer[1] - view.y) // ROW_HEIGHT)
        return row if view.holds(*pointer) and row < len(self._items) else -1

    def draw(
        self,
        chosen: int,
        focused: bool = False,
        icons: Sequence[str | int] = (),
        widths: Sequence[int] = (),
    ) -> None:
        canvas, rest, first = self._canvas, self.bar.view, self.bar.first
        for row in range(first, min(first + self.bar.shown, len(self._items))):
            line, rest = rest.cut_top(ROW_HEIGHT)
            if icons:
                place, line = line.cut_left(_ICON_WIDTH)
                if isinstance(icon := icons[row], int):
                    canvas.image(place.centre(13, 13), icon)
                elif icon:
                    canvas.icon(place, icon)
            if row == chosen:
                canvas.fill(line, paint.NAVY)
            if focused and row == max(chosen, 0):
                canvas.dotted(line, _FOCUS_ON_NAVY if row == chosen else paint.BLACK)
            colour = paint.WHITE if row == chosen else paint.BLACK
            *cells, last = self._items[row].split("\t", max(0, len(widths) - 1))
            for cell, width in zip(cells, widths, strict=False):
                place, line = line.cut_left(width)
                canvas.text(place.inset(2, 0), cell, colour)
            canvas.text(line.inset(2, 0), last, colour)
        self.bar.draw(canvas)
