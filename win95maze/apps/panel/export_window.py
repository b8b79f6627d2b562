"""The window that saves a picture or a clip of what the panel's monitor shows."""

import importlib.util
import time
from pathlib import Path

import platformdirs
from msgspec.structs import replace

from win95maze.apps.panel.exporter import Export
from win95maze.apps.panel.preview import Preview
from win95maze.base.errors import MazeError
from win95maze.base.files import unused_path
from win95maze.settings.kinds import Location, Number
from win95maze.ui.dialogs import FileBrowser, Modal, sentence
from win95maze.ui.gui import Gui
from win95maze.ui.lists import drop_down
from win95maze.ui.rect import Rect
from win95maze.ui.text_field import text_field
from win95maze.ui.widgets import (
    BUTTON_SIZE,
    FIELD_HEIGHT,
    button,
    close_box,
    label_for,
    progress_bar,
    window,
)

_SIZE = (340, 148)
_LABEL_WIDTH = 48
_LENGTH = Number(0.5, 600.0)
_PICTURES = {"A picture (PNG)": ".png", "A picture (JPEG)": ".jpg"}
_VIDEOS = {"A video clip (MP4)": ".mp4"}
_ANIMATIONS = {"A small animation (GIF)": ".gif", "An animation (WebP)": ".webp"}


class ExportWindow:
    def __init__(self, gui: Gui, modal: Modal, preview: Preview) -> None:
        self._gui, self._modal, self._preview = gui, modal, preview
        self.export: Export | None = None
        videos = _VIDEOS if importlib.util.find_spec("av") else {}
        self._kinds = _PICTURES | videos | _ANIMATIONS
        self._kind, self._length = next(iter(self._kinds)), "10"
        self._folder = str(platformdirs.user_pictures_path())

    @property
    def is_open(self) -> bool:
        """The monitor stands still meanwhile, so that it shows what will be saved."""
        return self._preview.is_paused

    def open(self) -> None:
        self._preview.is_paused, self._gui.focus = True, "kind"

    def close(self) -> None:
        if self.export:
            self.export.cancel()
        self.export, self._preview.is_paused, self._gui.focus = None, False, "export"

    def update(self) -> None:
        if (export := self.export) and export.job.done():
            self.export = None
            try:
                export.job.result()
            except MazeError as error:
                self._modal.tell(sentence(str(error)), focus_after="Save")
            else:
                self.close()
                self._modal.inform(f"Saved as {export.path}", focus_after="export")

    def describe(self, over: Rect) -> None:
        """Draw it in the middle of a rectangle."""
        gui, frame = self._gui, over.centre(*_SIZE)
        buttons, rows = window(gui, frame, "Save a picture or a clip").cut_bottom(BUTTON_SIZE[1], 6)
        cancel, buttons = buttons.cut_right(BUTTON_SIZE[0], 6)
        if self.export:
            words, rows = rows.cut_top(FIELD_HEIGHT, 6)
            gui.canvas.text(words, f"Saving {self.export.path.name}...")
            progress_bar(gui, rows.cut_top(FIELD_HEIGHT)[0], self.export.progress)
        else:
            self._describe_fields(rows)
            if button(gui, buttons.cut_right(BUTTON_SIZE[0])[0], "Save", default=True):
                self._start()
        if button(gui, cancel, "Cancel", name="cancel saving") | close_box(gui, frame):
            self.close()

    def _describe_fields(self, rows: Rect) -> None:
        gui = self._gui

        def next_row(name: str, label: str) -> Rect:
            nonlocal rows
            row, rows = rows.cut_top(FIELD_HEIGHT, 6)
            place, field = row.cut_left(_LABEL_WIDTH)
            label_for(gui, place, name, label)
            return field

        self._kind = drop_down(gui, next_row("kind", "Kind:"), "kind", [*self._kinds], self._kind)
        browse, field = next_row("folder", "Folder:").cut_right(BUTTON_SIZE[0], 6)
        self._folder = text_field(gui, field, "folder", self._folder)
        if button(gui, browse, "Browse...", name="folder browse"):
            browser = FileBrowser("Save in", "folder", Path(self._folder))
            self._modal.browse(browser, self._use_folder, "folder browse")
        if self._kind not in _PICTURES:
            field, unit = next_row("length", "Length:").cut_left(44, 6)
            self._length = text_field(gui, field, "length", self._length)
            gui.canvas.text(unit, "seconds")

    def _use_folder(self, folder: Path) -> None:
        self._folder = str(folder)

    def _start(self) -> None:
        preview, seconds, wrong = self._preview, None, ("folder", "Name a folder to save it in.")
        try:
            folder = Path(Location("folder").parse(self._folder.strip(' "'), Path.home()))
            wrong = "length", f"Length must be {_LENGTH.wanted}."
            if self._kind not in _PICTURES:
                seconds = _LENGTH.parse(self._length, folder)
                preview.skip_to_standing_walls()
        except ValueError:
            self._modal.tell(wrong[1], focus_after=wrong[0])
            return
        # An export has a fixed time of day, and the monitor is never dimmed.
        hour = preview.exact.hour or time.strftime("%H:%M")
        settings = replace(preview.exact, hour=hour, night=None)
        path = unused_path(folder, "win95maze", self._kinds[self._kind])
        self.export = Export(path, settings, preview.seconds, seconds)
