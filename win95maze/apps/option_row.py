"""The widgets for one option, chosen by its kind."""

import functools
import math

from win95maze.settings.kinds import Choice, Folders, Location, Number, Patterns, Switch
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.lists import combo_box, drop_down
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import button, check_box, slider

_LABEL_WIDTH = 78
_FIELD_WIDTH = 140
_BROWSE_WIDTH = 66
_SLIDER_STEPS = 20


def option_row(gui: Gui, rect: Rect, name: str, text: str, has_error: bool = False) -> str:
    """Draw an option's widgets, and return its value as text: empty if it is unset.

    The widget that holds the value has the option's name.
    """
    option = OPTIONS[name]
    if isinstance(option.kind, Switch) and not option.unset:
        checked = text.lower() == "true"
        ticked = check_box(gui, rect, option.label, checked, name=name)
        return text if ticked == checked else str(ticked).lower()
    label, rest = rect.cut_left(_LABEL_WIDTH)
    gui.canvas.text(label, f"{option.label}:", paint.MAROON if has_error else paint.BLACK)
    field = rest.cut_left(_FIELD_WIDTH)[0]
    match option.kind:
        case Switch():  # It has three states, which a check box can't show.
            texts = {option.unset: "", "on": "true", "off": "false"}
            shown = next((word for word in texts if texts[word] == text.lower()), text)
            return texts.get(drop_down(gui, field, name, tuple(texts), shown), text)
        case Choice(names):
            unset = (option.unset,) if option.unset else ()
            chosen = drop_down(gui, field, name, (*unset, *names), text or option.unset)
            return "" if chosen in unset else chosen
        case Location():
            field = rest.cut_right(_BROWSE_WIDTH, 6)[1]
            if built_in := _suggestions(option.kind):
                return combo_box(gui, field, name, built_in, text, option.unset)
        case Folders() | Patterns():
            field = rest.cut_right(_BROWSE_WIDTH, 6)[1]
        case Number(least, most) if not (option.kind.whole or option.unset):
            field, track = rest.cut_left(44, 6)
            text = text_field(gui, field, name, text)
            return _number_slider(gui, track, f"{name} slider", text, least, most)
    return text_field(gui, field, name, text, option.unset)


def browse_button(gui: Gui, rect: Rect, name: str) -> bool:
    """The Browse button at the end of a file's or a folder's row, and whether it was pressed."""
    return button(gui, rect.cut_right(_BROWSE_WIDTH)[0], "Browse...", name=f"{name} browse")


@functools.cache
def _suggestions(kind: Location) -> list[str]:
    return [name for name in kind.names if name != "-"]  # Standard input can't be kept.


def _number_slider(gui: Gui, rect: Rect, name: str, text: str, least: float, most: float) -> str:
    """A slider for a number. Its scale is logarithmic, unless the range starts at 0."""
    try:
        share = math.log(float(text) / least, most / least) if least else float(text) / most
        step = max(0, min(round(_SLIDER_STEPS * share), _SLIDER_STEPS))
    except (ValueError, OverflowError):
        step = 0
    if (moved := slider(gui, rect, name, step, _SLIDER_STEPS)) == step:
        return text
    share = moved / _SLIDER_STEPS
    number = least * (most / least) ** share if least else most * share
    return f"{float(f'{number:.2g}'):g}"
