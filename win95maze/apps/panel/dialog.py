"""The app behind `win95maze settings`: its pages, and a preview beside them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import moderngl

from win95maze.apps.panel import first_page
from win95maze.apps.panel.dropping import options_for
from win95maze.apps.panel.export_window import ExportWindow
from win95maze.apps.panel.first_page import FirstPage
from win95maze.apps.panel.help import help_for
from win95maze.apps.panel.monitor import monitor
from win95maze.apps.panel.option_pages import PAGES, OptionPages
from win95maze.apps.panel.preview import Preview
from win95maze.base.errors import MazeError
from win95maze.desktop.display.display import Corners, Screen
from win95maze.desktop.display.input import Dropped, InputEvent, Key, Pointer
from win95maze.settings.draft import Draft
from win95maze.settings.schema import OPTIONS
from win95maze.ui import canvas as paint
from win95maze.ui import widgets
from win95maze.ui.dialogs import WARNING, Modal
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import BUTTON_SIZE, button, group_box

TITLE = "3D Maze Properties"
_NOTE_HEIGHT, _SHORT_NOTE_HEIGHT = 80, 54
_MARGIN, _NARROWEST_PREVIEW = 24, 200
_FRAME = Rect(556, _MARGIN, 396, 463)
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
        self._page = first_page.NAME
        self._by_pointer = False
        """The mouse was used last, so the help follows it and not the focus."""
        self._once_saved: Callable[[], object] | None = None
        """What follows a save that is waiting for the files to be checked, or for an install."""
        self.modal = Modal(gui, TITLE)
        self.first_page = FirstPage(screen.gl, gui, self.modal, draft, self._after_saving)
        self.option_pages = OptionPages(gui, self.modal, draft, self.preview)
        self.export_window = ExportWindow(gui, self.modal, self.preview)
        if draft.file_error:
            self.modal.tell(f"{draft.file_error}\n\nNothing can be saved until that is fixed.")

    @property
    def errors(self) -> dict[str, str]:
        return self.preview.errors | self._draft.errors | self.first_page.errors

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        for event in events:
            self._handle(event)
        self.first_page.update()
        self.option_pages.update()
        self.export_window.update()
        width, height = size = self._screen.size
        if min(size) > 0:
            # On a small screen, the whole dialog matters more than its size.
            scale = min(self._scale(), width / _FRAME.width, height / _FRAME.height)
            self._gui.update(events, size, max(scale, 0.25), self._describe)
        self.preview.follow(self._draft.settings, elapsed)
        ready = self.preview.settled and not self.first_page.installation.busy
        if self._once_saved and ready and not self.finished:
            self._save(self._once_saved)

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self.preview.draw(target, screen.size, self._view)
        self._gui.draw(target)

    def close(self) -> None:
        self.export_window.close()
        self.first_page.close()
        self.option_pages.close()
        self.preview.release()
        self._gui.release()

    def _handle(self, event: InputEvent) -> None:
        if isinstance(event, Pointer | Key):
            self._by_pointer = isinstance(event, Pointer)
        elif isinstance(event, Dropped) and not (self.modal.is_open or self.export_window.is_open):
            try:
                for name, paths in options_for(event.paths).items():
                    for path in paths:
                        self.option_pages.use_path(name, Path(path))
                    self._go_to(name)
            except MazeError as error:
                self.modal.tell(str(error), focus_after=self._gui.focus)

    def _describe(self) -> None:
        self._describe_desktop()
        with self._gui.blocked(self.modal.is_open or self.finished):
            with self._gui.blocked(exporting := self.export_window.is_open):
                self._describe_dialog()
            if exporting:
                self.export_window.describe(self._frame)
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
            self._view = gui.canvas.corners(monitor(gui, view))

    def _describe_dialog(self) -> None:
        gui = self._gui
        self._frame = widgets.drag_by_title(gui, self._frame)
        buttons, sheet = widgets.window(gui, self._frame, TITLE).cut_bottom(BUTTON_SIZE[1], 6)
        self._page, page = widgets.tabs(gui, sheet, [first_page.NAME, *PAGES], self._page)
        note: Rect | None = None
        if self._page == first_page.NAME:
            page = page.inset(0, -4)
            if self.errors or not self.first_page.has_faults:  # Else the check-up needs its room.
                note, page = page.cut_bottom(_SHORT_NOTE_HEIGHT, 4)
            if self.first_page.describe(page):
                self.export_window.open()
        else:
            note, page = page.cut_bottom(_NOTE_HEIGHT)
            self.option_pages.describe(self._page, page, self.errors)
        self._describe_buttons(buttons)
        if note:
            self._describe_note(note)

    def _describe_buttons(self, row: Rect) -> None:
        gui, width = self._gui, BUTTON_SIZE[0]
        apply, row = row.cut_right(width, 6)
        cancel, row = row.cut_right(width, 6)
        if button(gui, row.cut_right(width)[0], "OK", default=True, letter="k"):
            self._after_saving(lambda: setattr(self, "finished", True))
        self.finished |= button(gui, cancel, "Cancel", letter="c")
        self.finished |= widgets.close_box(gui, self._frame)
        is_changed = self._draft.is_changed or self.first_page.is_changed
        if button(gui, apply, "Apply", enabled=is_changed, letter="a"):
            self._after_saving(lambda: None)
            gui.focus = "OK"  # This button is about to be greyed.
        if button(gui, row.cut_left(width)[0], "Defaults", letter="d"):
            self._draft.restore_defaults()

    def _describe_note(self, rect: Rect) -> None:
        """Show any error, beside its control if that has the focus. With no error, show help."""
        gui, errors = self._gui, self.errors
        control = (self._by_pointer and gui.pointed) or gui.focus
        if gui.focus in errors and gui.focus in gui.places and gui.listening:
            widgets.balloon(gui, gui.places[gui.focus], rect, errors.pop(gui.focus))
        if self._once_saved:
            gui.canvas.paragraph(group_box(gui, rect, "Saving"), "One moment...")
        elif errors:
            name = control.partition(" ")[0]
            name = name if name in errors else next(iter(errors))
            label, _ = help_for(name) or (name, "")
            icon, words = group_box(gui, rect, label).cut_left(14, 6)
            gui.canvas.icon(icon.cut_top(14)[0], WARNING)
            gui.canvas.paragraph(words, errors[name], paint.MAROON)
        elif found := (
            self.first_page.help_for(control, self._by_pointer)
            or self.option_pages.photo_row.help_for(control)
            or help_for(control)
            or help_for("tabs")
        ):
            gui.canvas.paragraph(group_box(gui, rect, found[0]), found[1])

    def _after_saving(self, then: Callable[[], object]) -> None:
        self._once_saved = then
        self.preview.check_again()  # A file may have been fixed or deleted since.

    def _save(self, then: Callable[[], object]) -> None:
        self._once_saved = None
        if self.modal.is_open:  # The wait could not be set, so nothing else is saved either.
            return
        for name, error in self.errors.items():
            self._go_to(name)
            self.modal.tell(error, focus_after=name)
            return
        if self.first_page.apply_wait():
            self._once_saved = then
            return
        try:
            if self._draft.is_changed:
                self._draft.save()
        except MazeError as error:
            message = f"The settings were not saved, and are still here.\n\n{error}"
            self.modal.tell(message, focus_after=self._gui.focus)
        else:
            then()

    def _go_to(self, name: str) -> None:
        self._page = self.option_pages.reveal(name) if name in OPTIONS else first_page.NAME
        self._gui.focus = name
