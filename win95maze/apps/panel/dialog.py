"""The app behind `win95maze settings`: a tab for each group of options, and a preview."""

from collections.abc import Callable, Sequence
from pathlib import Path

import moderngl

from win95maze.apps.option_row import browse_button, option_row
from win95maze.apps.panel.preview import Preview
from win95maze.base.errors import MazeError
from win95maze.display.display import Corners, Screen
from win95maze.display.input import InputEvent
from win95maze.settings.draft import Draft
from win95maze.settings.kinds import Choice, Location, Number, Size
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui import widgets
from win95maze.ui.dialogs import WARNING, FileBrowser, Modal
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, FIELD_HEIGHT, button, group_box

TITLE = "3D Maze Properties"
_PAGES = {
    group: [name for name in OPTIONS if OPTIONS[name].group == group]
    for group in (option.group for option in OPTIONS.values())
}
_ROW_GAP = 6
_NOTE_HEIGHT = 80
_MARGIN, _NARROWEST_PREVIEW = 24, 200
_DESKTOP = paint.rgb(0, 128, 128)
_FRAME = Rect(556, _MARGIN, 380, max(map(len, _PAGES.values())) * (FIELD_HEIGHT + _ROW_GAP) + 193)
WINDOW_SIZE = (int(_FRAME.right + _MARGIN), int(_FRAME.bottom + _MARGIN))


class SettingsDialog:
    def __init__(self, screen: Screen, gui: Gui, scale: Callable[[], float], draft: Draft) -> None:
        self.finished = False
        self.preview = Preview(screen.gl, draft.settings)
        self._screen = screen
        self._gui = gui
        self._scale = scale
        self._draft = draft
        self._frame = _FRAME
        self._area: Rect | None = None
        self._view: Corners = (0, 0), (0, 0)
        self._page = next(iter(_PAGES))
        self._accepting = False
        """OK was pressed, and waits for the preview's verdict on the files."""
        self.modal = Modal(gui, TITLE)
        if draft.file_fault:
            self.modal.tell(f"{draft.file_fault}\n\nNothing can be saved until that is mended.")

    @property
    def faults(self) -> dict[str, str]:
        return self.preview.faults | self._draft.faults

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        width, height = size = self._screen.size
        if min(size) > 0:
            # On a small screen, the whole dialog matters more than its size.
            scale = min(self._scale(), width / _FRAME.width, height / _FRAME.height)
            self._gui.update(events, size, max(scale, 0.25), self._describe)
        self.preview.follow(self._draft.settings, elapsed)
        if self._accepting and self.preview.settled and not self.finished:
            self._accepting = False
            self._accept()

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self.preview.draw(target, screen.size, self._view)
        self._gui.draw(target)

    def close(self) -> None:
        self.preview.release()
        self._gui.release()

    def _describe(self) -> None:
        self._describe_desktop()
        with self._gui.blocked(self.modal.is_open or self.finished):
            self._describe_dialog()
        self.modal.describe()

    def _describe_desktop(self) -> None:
        """Lay out the dialog at the right, and the preview beside it if there is room."""
        gui = self._gui
        home, view = gui.area.inset(_MARGIN).cut_right(_FRAME.width, _MARGIN)
        if gui.area != self._area:
            self._area, self._frame = gui.area, home.cut_top(_FRAME.height)[0]
        if min(view.width, view.height) < _NARROWEST_PREVIEW:
            self._view = (0, 0), self._screen.size
        else:
            widgets.frame_round(gui, view.inset(2), _DESKTOP)
            self._view = gui.canvas.corners(view.inset(2))

    def _describe_dialog(self) -> None:
        gui = self._gui
        self._frame = widgets.drag_by_title(gui, self._frame)
        buttons, sheet = widgets.window(gui, self._frame, TITLE).cut_bottom(BUTTON_SIZE[1], 6)
        self._page, page = widgets.tabs(gui, sheet, list(_PAGES), self._page)
        note, rows = page.cut_bottom(_NOTE_HEIGHT)
        for name in _PAGES[self._page]:
            row, rows = rows.cut_top(FIELD_HEIGHT, _ROW_GAP)
            self._describe_option(row, name)
        self._describe_note(note)

        width = BUTTON_SIZE[0]
        ok, buttons = buttons.cut_right(3 * width + 12)[0].cut_left(width, 6)
        cancel, defaults = buttons.cut_left(width, 6)
        if button(gui, ok, "OK", default=True):
            self._accepting = True
            self.preview.check_again()  # A file may have been mended, or have gone.
        self.finished |= button(gui, cancel, "Cancel") | widgets.close_box(gui, self._frame)
        if button(gui, defaults, "Defaults"):
            self._draft.restore_defaults()

    def _describe_option(self, row: Rect, name: str) -> None:
        gui, option, text = self._gui, OPTIONS[name], self._draft.texts[name]
        self._draft.edit(name, option_row(gui, row, name, text, name in self.faults))
        if isinstance(option.kind, Location) and browse_button(gui, row, name):
            value = getattr(self._draft.settings, name)
            start = value if isinstance(value, Path) else Path.home()
            browser = FileBrowser(f"Browse: {option.label}", option.kind.what, start)
            self.modal.browse(browser, lambda path: self._draft.edit(name, str(path)), gui.focus)

    def _describe_note(self, rect: Rect) -> None:
        """Show what is wrong, or else what the option that has the focus is for."""
        gui, faults = self._gui, self.faults
        name = gui.focus.partition(" ")[0]
        if self._accepting:
            gui.canvas.paragraph(group_box(gui, rect, "Settings"), "Checking the files...")
        elif faults:
            name = name if name in faults else next(iter(faults))
            icon, words = group_box(gui, rect, OPTIONS[name].label).cut_left(14, 6)
            gui.canvas.icon(icon.cut_top(14)[0], WARNING)
            gui.canvas.paragraph(words, faults[name], paint.MAROON)
        elif name in OPTIONS:
            gui.canvas.paragraph(group_box(gui, rect, OPTIONS[name].label), _help(name))
        else:
            note = f"The maze shows each change. OK saves them in:\n{self._draft.path}"
            gui.canvas.paragraph(group_box(gui, rect, "Settings"), note)

    def _accept(self) -> None:
        for name, fault in self.faults.items():
            self._page, self._gui.focus = OPTIONS[name].group, name
            self.modal.tell(fault, focus_after=name)
            return
        try:
            self._draft.save()
        except MazeError as error:
            message = f"The settings were not saved, and are still here.\n\n{error}"
            self.modal.tell(message, focus_after=self._gui.focus)
        else:
            self.finished = True


def _help(name: str) -> str:
    option = OPTIONS[name]
    lines = [f"{option.help[0].upper()}{option.help[1:]}."]
    if isinstance(option.kind, Number | Size):
        lines.append(f"Type {option.kind.wanted}.")
    if option.unset and not isinstance(option.kind, Choice):
        lines.append(f"If empty: {option.unset}.")
    return "\n".join(lines)
