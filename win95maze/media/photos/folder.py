"""A folder that the user named, as the playlist sees it. It may hang, so it has its own threads."""

import contextlib
import datetime
import os
import threading
import time
from pathlib import Path
from typing import Literal

from win95maze.base.errors import BadInputError
from win95maze.media.photos.dates import Dated, dates_of
from win95maze.media.photos.photo_files import read_through
from win95maze.media.photos.scan import Scan
from win95maze.media.photos.selection import Selection

Outcome = Literal["good", "skipped", "unusable", "missing", "hung"]
"""How reading a photo went. One that is hidden, rejected or online-only is "skipped"."""

_STALLED_SECONDS = 10
"""A first scan that makes no progress for so long is no longer expected to add photos."""
_SHORTEST_REST, _LONGEST_REST, _LONGEST_EMPTY_REST = 2, 300, 10
"""The seconds between scans, which double for as long as nothing changes."""
_REST_A_SECOND_OF_SCAN = 200
_MOST_MISSING = 20
"""This many missing photos in a row mean that their folder has gone."""
_OPENING_SECONDS = 4.0
"""How long a count opens each folder's photos for, to find the damaged and the rejected."""
_NEW_FOR = datetime.timedelta(days=14)
_DATING_POLL = 2


class Folder:
    def __init__(self, path: str, index: int, selection: Selection) -> None:
        self.path, self.index, self.real_path, self._selection = path, index, path, selection
        self.scan = Scan(path, selection.exclude)
        """The first scan, even as it grows. Later it is the last one that found a change."""
        self.scanned = threading.Event()
        self.favoured: list[str] = []
        """The photos that are to be shown more often today, as far as they are known."""
        self.offline_at: str | None = None
        """A photo that hung or was missing. The folder is left out until it answers again."""
        self._unreadable: set[str] = set()
        self._missing = 0
        self._wake = threading.Event()
        threading.Thread(target=self._keep_scanning, daemon=True).start()
        if selection.favour_this_day or selection.favour_new:
            threading.Thread(target=self._keep_dating, daemon=True).start()

    @property
    def is_growing(self) -> bool:
        """Whether the first scan may still find more photos."""
        has_stalled = time.monotonic() - self.scan.progressed_at > _STALLED_SECONDS
        return not (self.scanned.is_set() or has_stalled)

    def can_read(self, path: str) -> bool:
        return not self.offline_at and path not in self._unreadable

    def report(self, path: str, outcome: Outcome) -> None:
        self._missing = self._missing + 1 if outcome == "missing" else 0
        (self._unreadable.discard if outcome == "good" else self._unreadable.add)(path)
        if outcome == "hung" or self._missing >= min(_MOST_MISSING, len(self.scan.photos) or 1):
            self.offline_at = path
        if self.offline_at or self._is_exhausted:
            self._wake.set()

    def open_photos(self) -> None:
        self.scanned.wait()
        scan, deadline = self.scan, time.monotonic() + _OPENING_SECONDS
        for path in scan.photos:
            if time.monotonic() > deadline:
                break
            scan.open_photo(path)

    @property
    def _is_exhausted(self) -> bool:
        return len(self._unreadable) >= len(self.scan.photos)

    def _keep_scanning(self) -> None:
        scan, rest = self.scan, 0
        while True:
            began = time.monotonic()
            if offline_at := self.offline_at:
                with contextlib.suppress(OSError, BadInputError):
                    read_through(Path(offline_at))  # This takes for as long as the drive hangs.
            self.real_path = os.path.realpath(self.path)
            scan.find_photos()
            if scan.photos != self.scan.photos:
                self.scan, rest = scan, 0
            if self.scanned.is_set():  # A file may have been mended, or have finished copying.
                self._unreadable, self._missing = set(), 0
            if offline_at:
                self.offline_at = None
            self.scanned.set()
            scan = Scan(self.path, self._selection.exclude)
            rest = min(2 * rest or _SHORTEST_REST, _LONGEST_REST)
            self._rest(rest, _REST_A_SECOND_OF_SCAN * (time.monotonic() - began))

    def _rest(self, seconds: float, least: float) -> None:
        """Wait for the next scan. It comes at once if the folder fails, and soon if it runs out."""
        began = time.monotonic()
        while not self.offline_at:
            wanted = min(seconds, _LONGEST_EMPTY_REST) if self._is_exhausted else seconds
            if not self._wake.wait(began + max(wanted, least) - time.monotonic()):
                break
            self._wake.clear()

    def _keep_dating(self) -> None:
        self.scanned.wait()
        dated = None
        while True:
            if dated != (dated := (self.scan, datetime.date.today())):
                scan, today = dated
                self.favoured = []
                for photo in dates_of(self.real_path, scan.photos):
                    if self._favours(photo, today):
                        self.favoured.append(photo.path)
            time.sleep(_DATING_POLL)

    def _favours(self, photo: Dated, today: datetime.date) -> bool:
        if self._selection.favour_new and today - _NEW_FOR < photo.added <= today:
            return True
        taken = photo.taken if self._selection.favour_this_day else None
        return bool(
            taken and taken < today and (taken.month, taken.day) == (today.month, today.day)
        )
