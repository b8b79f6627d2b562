"""How many photos some folders hold, and how many things in them are skipped and why.

The counting is a process of its own, which reports as it goes, with a thread for each folder.
"""

import collections
import contextlib
import os
import random
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from win95maze.base import child_process as workers
from win95maze.media.photos.photo_files import FOLDER, PHOTO, counted, spell_reasons, walk

_OPENING_SECONDS = 4.0
"""How long each folder's photos are opened for, to find the unreadable and the rejected."""
_REPORT_SECONDS = 0.1


class Count(msgspec.Struct, frozen=True):
    photos: int = 0
    skipped: dict[str, int] = {}
    """How many were skipped for each reason."""
    unopened: int = 0
    """How many of the photos are known only by their names."""
    finished: bool = False

    def briefly(self) -> str:
        found = counted(self.photos, "photo(s)")
        return f"{found} found, {sum(self.skipped.values()):,} skipped"

    def reasons(self) -> list[str]:
        return spell_reasons(self.skipped)


class Census:
    """A count that is under way."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._count = Count()
        self._worker = workers.Worker(__name__)
        self._worker.send([os.fsencode(folder) for folder in map(os.path.abspath, folders)])

    def count(self, seconds: float = 0) -> Count:
        """The count so far, after waiting up to so long for it to finish."""
        deadline = time.monotonic() + seconds
        with contextlib.suppress(TimeoutError, EOFError):
            while not self._count.finished:
                report = self._worker.receive(max(0, deadline - time.monotonic()))
                self._count = msgspec.convert(report, Count)
        return self._count

    def close(self) -> None:
        self._worker.close()


class _Tally:
    """In the counting process, what has been found so far."""

    def __init__(self, folders: Sequence[str]) -> None:
        self._lock = threading.Lock()
        self._kinds = collections.Counter[str]()
        self._entered: set[str] = set()
        self._photos: set[str] = set()
        self._opened = self._unusable = 0
        self._threads = [threading.Thread(target=self._add, args=[each]) for each in folders]
        for thread in self._threads:
            thread.start()

    def report(self) -> None:
        finished = False
        while not finished:
            time.sleep(_REPORT_SECONDS)
            finished = not any(thread.is_alive() for thread in self._threads)
            with self._lock:
                found, skipped = len(self._photos), dict(self._kinds)
                count = Count(found - self._unusable, skipped, found - self._opened, finished)
            workers.reply(count)

    def _add(self, folder: str) -> None:
        from win95maze.media.photos.photo_reading import examine

        photos = []
        for path, kind in walk(folder, self._entered):
            with self._lock:
                if kind == PHOTO and path not in self._photos:
                    self._photos.add(path)
                    photos.append(path)
                elif kind not in (PHOTO, FOLDER):
                    self._kinds[kind] += 1
        random.Random(0).shuffle(photos)
        deadline = time.monotonic() + _OPENING_SECONDS
        while photos and time.monotonic() < deadline:
            kind = examine(Path(photos.pop()))
            with self._lock:
                self._opened += 1
                if kind != PHOTO:
                    self._kinds[kind] += 1
                    self._unusable += 1


def main() -> None:
    for folders in workers.requests():
        _Tally([os.fsdecode(folder) for folder in folders]).report()
        return


if __name__ == "__main__":
    main()
