"""The check-up on the panel's first page. It takes room only while something is wrong."""

from win95maze.apps.findings import SOFTWARE_NOTE
from win95maze.apps.panel.installation import Installation, InstallStatus, can_mend
from win95maze.base import log
from win95maze.desktop.install.plan import Fault
from win95maze.ui import canvas as paint
from win95maze.ui.dialogs import WARNING, sentence
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, GROUP_MARGINS, button, group_box

_ICON_WIDTH, _GAP = 20, 4


def checkup_box(gui: Gui, page: Rect, most_height: float, installation: Installation) -> Rect:
    """Draw it at the top of a page, and return the room that is left below it.

    A fault shows whole, or else is left for Details.
    """
    if not (installation.status and (faults := _distinct(installation.status))):
        return page
    first = faults[0]
    action = "Mend" if can_mend(first) else "Copy" if first.as_root else ""
    width = page.width - GROUP_MARGINS[0] - _ICON_WIDTH - (BUTTON_SIZE[0] + 6) * bool(action)
    for count in range(len(faults), -1, -1):
        text = _summary(faults, count)
        height = max(gui.canvas.height_of(text, width), BUTTON_SIZE[1]) + GROUP_MARGINS[1]
        if height + _GAP <= most_height:
            break
    box, page = page.cut_top(height, _GAP)
    icon, words = group_box(gui, box, "Check-up").cut_left(_ICON_WIDTH)
    gui.canvas.icon(Rect(icon.x, icon.y, 14, 14), WARNING)
    gui.canvas.paragraph(words.cut_left(width)[0], text, paint.MAROON)
    place = words.cut_right(BUTTON_SIZE[0])[0].cut_top(BUTTON_SIZE[1])[0]
    if action and button(gui, place, action):
        if action == "Copy":
            gui.copy(first.root_command)
        elif not installation.busy:
            installation.mend(first)
    return page


def details(status: InstallStatus, is_software: bool) -> str:
    """All that the check-up has found, and not only the faults."""
    faults = [*map(_text_of, _distinct(status))] or ["Nothing is wrong."]
    lately = [f"From the screen saver's log: {line}" for line in log.recent()[-2:]]
    notes = [*status.schedule, *[SOFTWARE_NOTE] * is_software, *lately]
    return "\n\n".join(dict.fromkeys([*faults, *notes]))


def _distinct(status: InstallStatus) -> list[Fault]:
    """The faults that read differently, with those that the panel can help with first."""
    faults = {_text_of(fault): fault for fault in status.faults}.values()
    return sorted(faults, key=lambda fault: (not can_mend(fault), not fault.as_root))


def _summary(faults: list[Fault], count: int) -> str:
    """The first so many faults, and a line on any others."""
    lines, others = [*map(_text_of, faults[:count])], len(faults) - count
    if others:
        lines.append(f"Details has {others} more." if count else "Something is wrong: see Details.")
    return "\n".join(lines)


def _text_of(fault: Fault) -> str:
    if can_mend(fault):
        remedy = "press Mend" + (", and give your password" if fault.as_root else "")
    elif fault.as_root:
        remedy = f"run this in a terminal: {fault.root_command}"
    else:
        remedy = fault.remedy
    return fault.in_panel or " ".join(sentence(part) for part in (fault.cause, remedy) if part)
