"""The panel's row under the photo folders: a count of their photos, and the Gallery tour box."""

import time
from pathlib import Path

from win95maze.apps.background import in_background
from win95maze.media.photos.loader import PhotoCounter
from win95maze.media.photos.scan import Count
from win95maze.settings.draft import Draft
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import check_box

_CHECK_BOX = "pictures gallery"
_CHECK_BOX_WIDTH = 92
_TYPING_SECONDS = 0.4
"""Folders are counted once their names have stayed the same for this long."""


class PhotoRow:
    def __init__(self, gui: Gui, draft: Draft) -> None:
        self.count: Count | None = None
        self._gui, self._draft = gui, draft
        self._folders: tuple[Path, ...] | None = None
        self._exclude: tuple[str, ...] | None = None
        self._changed = 0.0
        self._counter: PhotoCounter | None = None
        self._other_preset = "none"
        """The preset to go back to when Gallery tour is unticked."""

    def describe(self, row: Rect) -> None:
        self._keep_counting()
        if not self._folders:
            self._gui.canvas.text(row, "Choose a folder, to hang its photos on the walls.")
            return
        box, words = row.cut_right(_CHECK_BOX_WIDTH, 6)
        text = self.count.briefly() if self.count and self.count != Count() else "Counting"
        done = self.count and self.count.finished
        self._gui.canvas.text(words, text + ("" if done else "..."))
        preset = self._draft.settings.preset
        if check_box(self._gui, box, "Gallery tour", preset == "gallery", name=_CHECK_BOX):
            if preset != "gallery":
                self._other_preset = preset
                self._draft.edit("preset", "gallery")
        elif preset == "gallery":
            self._draft.edit("preset", self._other_preset)

    def help_for(self, control: str) -> tuple[str, str] | None:
        if control == _CHECK_BOX:
            return "Gallery tour", (
                "The camera walks through a museum to each photo, stays there a while, "
                "and shows its title and date."
            )
        if control.partition(" ")[0] != "pictures" or not self.count:
            return None
        reasons = ", ".join(self.count.reasons())
        return "Photo folders", (
            f"{self.count.briefly()}{': ' if reasons else ''}{reasons}. "
            "Browse adds a folder. Tick Gallery tour to stop at each photo."
        )

    def close(self) -> None:
        if self._counter:
            self._counter.close()

    def _keep_counting(self) -> None:
        folders, exclude = self._draft.settings.pictures, self._draft.settings.exclude
        if (folders, exclude) != (self._folders, self._exclude):
            if self._counter:
                in_background(self._counter.close)
            self._folders, self._exclude, self._changed = folders, exclude, time.monotonic()
            self._counter = self.count = None
        if self._counter:
            self.count = self._counter.count()
        elif folders and time.monotonic() - self._changed > _TYPING_SECONDS:
            self._counter = PhotoCounter(folders, exclude)
