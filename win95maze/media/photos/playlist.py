"""The Playlist: every photo in the user's folders, shuffled, and numbered for each monitor.

The photos are sorted by key, which is a salted hash of the path. So a Bookmark is just a key, and
stays valid as photos are added and removed. `loader` runs this module as a child process.
"""

import bisect
import contextlib
import copy
import hashlib
import math
import os
import threading
import time
from collections.abc import Container, Sequence
from pathlib import Path

import msgspec

from win95maze.base import child_process
from win95maze.base.errors import BadInputError
from win95maze.media.photos.bookmark import Bookmark, load_bookmark, save_bookmark
from win95maze.media.photos.photo_files import read_through
from win95maze.media.photos.scan import Count, Scan, count_of

_STALLED_SECONDS = 10
"""A first scan that makes no progress for so long is no longer expected to add photos."""
_RESCAN_SECONDS, _EMPTY_RESCAN_SECONDS = 300, 20
_MOST_MISSING = 20
"""This many missing photos in a row mean that their folder has gone."""
_OPENING_SECONDS = 4.0
"""How long a count opens each folder's photos for, to find the damaged and the rejected."""
_MOST_CHECKED = 100
"""When a request jumps ahead, only this many of the photos before it are checked."""
_MOST_REMEMBERED = 10_000
"""How many numbers each monitor can go back."""
_GOLDEN = (math.sqrt(5) - 1) / 2
"""Each monitor starts this share of the list after the last, which spreads any number evenly."""


class _Folder:
    """A folder that the user named. It may hang, so a thread of its own scans it now and then."""

    def __init__(self, path: str, index: int) -> None:
        self.path, self.index, self.real_path = path, index, path
        self.scan = Scan(path)
        """The first scan, even as it grows. Later it is the last one that was finished."""
        self.scanned = threading.Event()
        self.unreadable: set[str] = set()
        self.offline_at: str | None = None
        """A photo that hung or was missing. The folder is left out until it answers again."""
        self._missing = 0
        self._wake = threading.Event()
        threading.Thread(target=self._keep_scanning, daemon=True).start()

    @property
    def is_growing(self) -> bool:
        """Whether the first scan may still find more photos."""
        has_stalled = time.monotonic() - self.scan.progressed_at > _STALLED_SECONDS
        return not (self.scanned.is_set() or has_stalled)

    def can_read(self, path: str) -> bool:
        return not self.offline_at and path not in self.unreadable

    def report(self, path: str, outcome: str) -> None:
        self._missing = self._missing + 1 if outcome == "missing" else 0
        if outcome != "good":
            self.unreadable.add(path)
        if outcome == "hung" or self._missing >= min(_MOST_MISSING, len(self.scan.photos) or 1):
            self.offline_at = path
            self._wake.set()

    def open_photos(self) -> None:
        self.scanned.wait()
        scan, deadline = self.scan, time.monotonic() + _OPENING_SECONDS
        for path in scan.photos:
            if time.monotonic() > deadline:
                break
            scan.open_photo(path)

    def _keep_scanning(self) -> None:
        scan = self.scan
        while True:
            began = time.monotonic()
            if offline_at := self.offline_at:
                with contextlib.suppress(OSError, BadInputError):
                    read_through(Path(offline_at))  # This takes for as long as the drive hangs.
            self.real_path = os.path.realpath(self.path)
            scan.find_photos()
            if scan is not self.scan:  # A file may have been mended, or have finished copying.
                self.scan, self.unreadable, self._missing = scan, set(), 0
            if offline_at:
                self.offline_at = None
            self.scanned.set()
            rest = max(_RESCAN_SECONDS, 50 * (time.monotonic() - began))
            self._wake.wait(rest if scan.photos else _EMPTY_RESCAN_SECONDS)
            self._wake.clear()
            scan = Scan(self.path)


class _Entry(msgspec.Struct):
    """A photo that has been given a number."""

    path: str
    folder: _Folder
    key: bytes
    in_order: bool
    loaded: bool = False
    """Whether it has been decoded for drawing. From then on its number can't go to another."""


class _Monitor(msgspec.Struct):
    """One monitor's position in the playlist, and the photos that it has been given."""

    bookmark: Bookmark
    entries: dict[int, _Entry] = {}
    checked: int = 0
    """The numbers below this have a photo that proved readable, or were jumped over."""


class Playlist:
    def __init__(
        self, folders: Sequence[str], seed: int | None, start: Bookmark | None = None
    ) -> None:
        """Number 0 comes after `start`, or else where the seed says or the last run stopped."""
        self._seed = seed
        self._start = start or (
            load_bookmark(folders) if seed is None else Bookmark(str(seed).encode())
        )
        self._shown, self._next_to_show = copy.deepcopy(self._start), 0
        self._folders = [_Folder(path, index) for index, path in enumerate(folders)]
        self._monitors: dict[int, _Monitor] = {}
        self._order: list[str] = []
        """The paths in the folders that are answering, sorted by key."""
        self._folder_of: dict[str, _Folder] = {}
        self._sorted_from: list[tuple[Scan, int]] = []
        self._openers: list[threading.Thread] = []

    def start(self) -> Bookmark:
        """Where it began. A Playlist that is given this has the same numbers."""
        return self._start

    def unfinished_scans(self) -> dict[str, float]:
        """Each folder that has yet to be scanned once, and when that last made progress."""
        unfinished = (folder for folder in self._folders if not folder.scanned.is_set())
        return {folder.path: folder.scan.progressed_at for folder in unfinished}

    def find(self, monitor: int, number: int) -> tuple[int, str] | None:
        """The number and path of the file to `report` on next, or None if there is none for now.

        Earlier numbers come before the wanted one, since a file that can't be read gives its number
        to the next. That way a number has the same photo in whatever order they are asked for.
        """
        is_complete = self._refresh()
        if not self._order:
            return None
        if monitor not in self._monitors:
            self._monitors[monitor] = _Monitor(self._start_of(monitor))
        position = self._monitors[monitor]
        while True:
            at = min(number, position.checked)
            entry = position.entries.get(at)
            if not entry or not entry.folder.can_read(entry.path):
                if entry and entry.loaded:
                    return None
                if not (entry := self._assign(position, at, is_complete)):
                    return None
            if number - at <= _MOST_CHECKED:
                return at, entry.path
            position.checked += 1

    def report(self, monitor: int, number: int, outcome: str, loaded: bool) -> None:
        """Learn how reading a file went: "good", "unusable", "missing" or "hung"."""
        position = self._monitors[monitor]
        entry = position.entries[number]
        entry.folder.report(entry.path, outcome)
        entry.loaded |= loaded
        if outcome == "good":
            position.checked = max(position.checked, number + 1)

    def mark_shown(self, number: int) -> None:
        """Save that monitor 0 has got this far, so that the next run begins after it."""
        if position := self._monitors.get(0):
            numbers = range(self._next_to_show, min(number + 1, position.checked))
            for entry in filter(None, map(position.entries.get, numbers)):
                self._shown.take(entry.key, entry.in_order)
            if numbers:
                self._next_to_show = numbers.stop
                save_bookmark([folder.path for folder in self._folders], self._shown)

    def has_photos(self) -> bool:
        """Whether any photo may be readable, or may yet be found."""
        return not self._refresh() or self._after(b"") is not None

    def count(self) -> Count:
        """The count so far. The first call starts opening photos, to make it more exact."""
        if not self._openers:
            for folder in self._folders:
                self._openers.append(threading.Thread(target=folder.open_photos, daemon=True))
                self._openers[-1].start()
        finished = not any(thread.is_alive() for thread in self._openers)
        return count_of([folder.scan for folder in self._folders], finished=finished)

    def _assign(self, position: _Monitor, number: int, is_complete: bool) -> _Entry | None:
        """Give a number the next photo after its monitor's bookmark."""
        bookmark = position.bookmark
        path = self._after(bookmark.last, skipping=set(bookmark.ahead))
        if not path and is_complete:  # While more are being found, wait rather than repeat one.
            path = self._after(bookmark.last)
        if not path:
            return None
        in_order = is_complete and number == position.checked
        entry = _Entry(path, self._folder_of[path], self._key(path), in_order)
        bookmark.take(entry.key, in_order)
        position.entries[number] = entry
        position.entries.pop(number - _MOST_REMEMBERED, None)
        return entry

    def _after(self, key: bytes, skipping: Container[bytes] = ()) -> str | None:
        """The next photo that may be readable, wrapping round at the end."""
        start = bisect.bisect_right(self._order, key, key=self._key)
        for index in range(start - len(self._order), start):
            path = self._order[index]
            if self._folder_of[path].can_read(path) and self._key(path) not in skipping:
                return path
        return None

    def _start_of(self, monitor: int) -> Bookmark:
        if monitor == 0:
            return copy.deepcopy(self._start)
        first = bisect.bisect_right(self._order, self._start.last, key=self._key)
        before = first - 1 + round(monitor * _GOLDEN * len(self._order))
        return Bookmark(self._start.salt, self._key(self._order[before % len(self._order)]))

    def _refresh(self) -> bool:
        """Bring the order up to date with the scans, and say whether they are complete."""
        is_complete = not any(folder.is_growing for folder in self._folders)
        folders = [folder for folder in self._folders if not folder.offline_at]
        state = [(folder.scan, len(folder.scan.photos)) for folder in folders]
        if state != self._sorted_from:  # A photo that two folders lead to belongs to the first.
            self._folder_of = {path: each for each in folders[::-1] for path in each.scan.photos}
            self._order, self._sorted_from = sorted(self._folder_of, key=self._key), state
        return is_complete

    def _key(self, path: str) -> bytes:
        name = os.fsencode(path)
        if self._seed is not None:  # A seed has the same order wherever its folders are moved to.
            folder = self._folder_of[path]
            name = folder.index.to_bytes(2) + name.removeprefix(os.fsencode(folder.real_path))
        return hashlib.blake2b(name, digest_size=8, key=self._start.salt).digest()


def main() -> None:
    """Each request names a method and its arguments. Two of the methods have no reply."""
    requests = child_process.requests()
    playlist = Playlist(*next(requests))
    for method, *arguments in requests:
        result = getattr(playlist, method)(*arguments)
        if method not in ("report", "mark_shown"):
            child_process.reply(result)


if __name__ == "__main__":
    main()
