"""The app behind `win95maze settings`: its pages, and a preview beside them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import moderngl

from win95maze.apps.option_row import browse_button, option_row
from win95maze.apps.panel import first_page, frame_row
from win95maze.apps.panel.dropping import options_for
from win95maze.apps.panel.first_page import FirstPage
from win95maze.apps.panel.frame_row import FrameRow
from win95maze.apps.panel.help import help_for
from win95maze.apps.panel.monitor import monitor
from win95maze.apps.panel.photo_row import PhotoRow
from win95maze.apps.panel.preview import Preview
from win95maze.base.errors import MazeError
from win95maze.desktop.display.display import Corners, Screen
from win95maze.desktop.display.input import Dropped, InputEvent, Key, Pointer
from win95maze.settings.draft import Draft
from win95maze.settings.kinds import Folders, Location, Patterns
from win95maze.settings.load import to_text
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
_NOTE_HEIGHT, _SHORT_NOTE_HEIGHT = 80, 54
_MARGIN, _NARROWEST_PREVIEW = 24, 200
_FRAME = Rect(556, _MARGIN, 396, max(map(len, _PAGES.values())) * (FIELD_HEIGHT + _ROW_GAP) + 193)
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
        self._accepting = False
        """OK was pressed, and is waiting for the files to be checked or for an install."""
        self.modal = Modal(gui, TITLE)
        self.first_page = FirstPage(screen.gl, gui, self.modal, draft)
        self.photo_row = PhotoRow(gui, draft)
        self._frame_row = FrameRow(gui, self.modal, draft)
        if draft.file_error:
            self.modal.tell(f"{draft.file_error}\n\nNothing can be saved until that is fixed.")

    @property
    def errors(self) -> dict[str, str]:
        return self.preview.errors | self._draft.errors | self.first_page.errors

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        for event in events:
            self._handle(event)
        self.first_page.update()
        self._frame_row.update()
        width, height = size = self._screen.size
        if min(size) > 0:
            # On a small screen, the whole dialog matters more than its size.
            scale = min(self._scale(), width / _FRAME.width, height / _FRAME.height)
            self._gui.update(events, size, max(scale, 0.25), self._describe)
        self.preview.follow(self._draft.settings, elapsed)
        ready = self.preview.settled and not self.first_page.installation.busy
        if self._accepting and ready and not self.finished:
            self._accept()

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        self.preview.draw(target, screen.size, self._view)
        self._gui.draw(target)

    def close(self) -> None:
        self.first_page.close()
        self.photo_row.close()
        self._frame_row.close()
        self.preview.release()
        self._gui.release()

    def _handle(self, event: InputEvent) -> None:
        if isinstance(event, Pointer | Key):
            self._by_pointer = isinstance(event, Pointer)
        elif isinstance(event, Dropped) and not self.modal.is_open:
            try:
                for name, paths in options_for(event.paths).items():
                    for path in paths:
                        self._choose(name, Path(path))
                    self._go_to(name)
            except MazeError as error:
                self.modal.tell(str(error), focus_after=self._gui.focus)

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
            self._view = gui.canvas.corners(monitor(gui, view))

    def _describe_dialog(self) -> None:
        gui = self._gui
        self._frame = widgets.drag_by_title(gui, self._frame)
        buttons, sheet = widgets.window(gui, self._frame, TITLE).cut_bottom(BUTTON_SIZE[1], 6)
        self._page, page = widgets.tabs(gui, sheet, [first_page.NAME, *_PAGES], self._page)
        if self._page == first_page.NAME:
            note, rest = page.inset(0, -4).cut_bottom(_SHORT_NOTE_HEIGHT, 4)
            self.first_page.describe(rest)
        else:
            note, rows = page.cut_bottom(_NOTE_HEIGHT)
            for name in _PAGES[self._page]:
                if name == "on_battery" and not first_page.offers_wallpaper():
                    continue
                row, rows = rows.cut_top(FIELD_HEIGHT, _ROW_GAP)
                self._describe_option(row, name)
                if name == "pictures":
                    row, rows = rows.cut_top(FIELD_HEIGHT, _ROW_GAP)
                    self.photo_row.describe(row)
            if self._page == OPTIONS["pictures"].group:
                self._frame_row.describe(rows.cut_top(frame_row.HEIGHT)[0])

        width = BUTTON_SIZE[0]
        ok, buttons = buttons.cut_right(3 * width + 12)[0].cut_left(width, 6)
        cancel, defaults = buttons.cut_left(width, 6)
        if button(gui, ok, "OK", default=True):
            self._accepting = True
            self.preview.check_again()  # A file may have been fixed or deleted since.
        self.finished |= button(gui, cancel, "Cancel") | widgets.close_box(gui, self._frame)
        if button(gui, defaults, "Defaults"):
            self._draft.restore_defaults()
        self._describe_note(note)

    def _describe_option(self, row: Rect, name: str) -> None:
        gui, option, text = self._gui, OPTIONS[name], self._draft.texts[name]
        self._draft.edit(name, option_row(gui, row, name, text, name in self.errors))
        if isinstance(option.kind, Location | Folders | Patterns) and browse_button(gui, row, name):
            value = getattr(self._draft.settings, "pictures" if name == "exclude" else name)
            value = value[-1] if isinstance(value, tuple) else value
            start = value if isinstance(value, Path) else Path.home()
            browser = FileBrowser(f"Browse: {option.label}", option.kind.what, start)
            self.modal.browse(browser, lambda path: self._choose(name, path), gui.focus)

    def _choose(self, name: str, path: Path) -> None:
        if name == "pictures":
            self.photo_row.add(path)
        elif name == "exclude":
            patterns = (*(self._draft.settings.exclude or ()), str(path))
            self._draft.edit(name, to_text(tuple(dict.fromkeys(patterns))))
        else:
            self._draft.edit(name, str(path))

    def _describe_note(self, rect: Rect) -> None:
        """Show any error, beside its control if that has the focus. With no error, show help."""
        gui, errors = self._gui, self.errors
        control = (self._by_pointer and gui.pointed) or gui.focus
        if gui.focus in errors and gui.focus in gui.places and gui.listening:
            widgets.balloon(gui, gui.places[gui.focus], rect, errors.pop(gui.focus))
        if self._accepting:
            gui.canvas.paragraph(group_box(gui, rect, "OK"), "One moment...")
        elif errors:
            name = control.partition(" ")[0]
            name = name if name in errors else next(iter(errors))
            label, _ = help_for(name) or (name, "")
            icon, words = group_box(gui, rect, label).cut_left(14, 6)
            gui.canvas.icon(icon.cut_top(14)[0], WARNING)
            gui.canvas.paragraph(words, errors[name], paint.MAROON)
        elif found := self.photo_row.help_for(control) or help_for(control) or help_for("tabs"):
            gui.canvas.paragraph(group_box(gui, rect, found[0]), found[1])

    def _accept(self) -> None:
        self._accepting = False
        if self.modal.is_open:  # The wait could not be set, so nothing else is saved either.
            return
        for name, error in self.errors.items():
            self._go_to(name)
            self.modal.tell(error, focus_after=name)
            return
        if self.first_page.apply_wait():
            self._accepting = True
            return
        try:
            self._draft.save()
        except MazeError as error:
            message = f"The settings were not saved, and are still here.\n\n{error}"
            self.modal.tell(message, focus_after=self._gui.focus)
        else:
            self.finished = True

    def _go_to(self, name: str) -> None:
        self._page = OPTIONS[name].group if name in OPTIONS else first_page.NAME
        self._gui.focus = name
