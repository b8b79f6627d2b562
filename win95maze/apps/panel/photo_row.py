"""The line under the photo folders: what is in them, and the offer of the gallery preset."""

import contextlib
import time
from pathlib import Path

from win95maze.apps.background import in_background
from win95maze.media.photos.census import Census, Count
from win95maze.settings.draft import Draft
from win95maze.settings.load import to_text
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import check_box

_OFFER = "pictures gallery"
_OFFER_WIDTH = 92
_TYPING_SECONDS = 0.4
"""Folders are counted once their names have stayed the same for this long."""


class PhotoRow:
    def __init__(self, gui: Gui, draft: Draft) -> None:
        self.count: Count | None = None
        self._gui, self._draft = gui, draft
        self._folders: tuple[Path, ...] | None = None
        self._changed = 0.0
        self._census: Census | None = None
        self._other_preset = "none"

    def add(self, folder: Path) -> None:
        """Put a folder after those that are already chosen."""
        chosen = (*(self._draft.settings.pictures or ()), folder)
        self._draft.edit("pictures", to_text(tuple(dict.fromkeys(chosen))))

    def describe(self, row: Rect) -> None:
        self._keep_counting()
        if not self._folders:
            return
        offer, words = row.cut_right(_OFFER_WIDTH, 6)
        text = self.count.briefly() if self.count and self.count != Count() else "Counting"
        done = self.count and self.count.finished
        self._gui.canvas.text(words, text + ("" if done else "..."))
        preset = self._draft.settings.preset
        if check_box(self._gui, offer, "Gallery tour", preset == "gallery", name=_OFFER):
            if preset != "gallery":
                self._other_preset = preset
                self._draft.edit("preset", "gallery")
        elif preset == "gallery":
            self._draft.edit("preset", self._other_preset)

    def help_for(self, control: str) -> tuple[str, str] | None:
        if control == _OFFER:
            return "Gallery tour", (
                "Chooses the gallery preset: the camera walks to each photo and stays there a "
                "while, never turns over, and shows each photo's title and date."
            )
        if control.partition(" ")[0] != "pictures" or not self.count:
            return None
        reasons = ", ".join(self.count.reasons())
        return "Photo folders", (
            f"{self.count.briefly()}{': ' if reasons else ''}{reasons}. "
            "Browse adds a folder. Tick Gallery tour to stop at each photo."
        )

    def close(self) -> None:
        if self._census:
            self._census.close()

    def _keep_counting(self) -> None:
        if (folders := self._draft.settings.pictures) != self._folders:
            if self._census:
                in_background(self._census.close)
            self._folders, self._changed = folders, time.monotonic()
            self._census = self.count = None
        if self._census:
            self.count = self._census.count()
        elif folders and time.monotonic() - self._changed > _TYPING_SECONDS:
            with contextlib.suppress(OSError):
                self._census = Census(folders)
