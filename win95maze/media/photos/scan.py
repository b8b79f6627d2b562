"""A scan of one photo folder. The playlist, its count and the check at start-up all use this."""

import itertools
import os
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from win95maze.media.image_formats import FORMATS
from win95maze.media.photos.photo_files import (
    FOLDER,
    NO_MEDIA,
    PHOTO,
    UNOPENABLE,
    is_online_only,
    list_files,
)

_MOST_PHOTOS = 500_000
_CHECKED_AT_START = 200
"""How many of a folder's entries are checked before the maze starts."""


class Scan:
    """What has been found in and under a folder. Other threads may read it as it grows."""

    def __init__(self, folder: str, exclude: Sequence[str] = ()) -> None:
        self.folder, self._exclude = folder, exclude
        self.photos: list[str] = []
        """The real path of each file that has a photo's extension."""
        self.opened: dict[str, str] = {}
        """For each photo that has been opened, PHOTO or the reason to skip it."""
        self.skipped = Counter[tuple[str, str]]()
        """Counts by subfolder and reason, so that overlapping scans don't count anything twice."""
        self.progressed_at = time.monotonic()

    def find_photos(self, most_entries: int | None = None) -> int:
        """Go through the folder, and return how many entries were seen."""
        seen = 0
        for path, kind in itertools.islice(list_files(self.folder, self._exclude), most_entries):
            self.progressed_at, seen = time.monotonic(), seen + 1
            if kind == PHOTO:
                self.photos.append(path)
            elif kind != FOLDER:
                is_folder = kind in (NO_MEDIA, UNOPENABLE)
                self.skipped[path if is_folder else path.rpartition(os.sep)[0], kind] += 1
            if len(self.photos) == _MOST_PHOTOS:
                break
        return seen

    def open_photo(self, path: str, *, decode: bool = True) -> bool:
        """Find out whether a photo can be shown: it may be damaged, or rated as rejected."""
        from win95maze.media.photos.photo_reading import examine  # Late, as it loads Pillow.

        self.opened[path] = examine(Path(path), decode)
        return self.opened[path] == PHOTO


class Count(msgspec.Struct, frozen=True):
    """How many photos some folders hold, and how many things in them are skipped."""

    photos: int = 0
    skipped: dict[str, int] = {}
    """How many for each reason."""
    unopened: int = 0
    """How many of the photos were not opened, and so may be damaged or rejected."""
    finished: bool = False

    def briefly(self) -> str:
        return f"{_counted(self.photos, 'photo(s)')} found, {sum(self.skipped.values()):,} skipped"

    def reasons(self) -> list[str]:
        """Each reason after its number, the commonest first."""
        ordered = sorted(self.skipped.items(), key=lambda item: (-item[1], item[0]))
        return [_counted(number, reason) for reason, number in ordered]


def count_of(scans: Sequence[Scan], *, finished: bool) -> Count:
    opened: dict[str, str] = {}
    by_subfolder = Counter[tuple[str, str]]()
    for scan in scans:
        opened |= scan.opened
        by_subfolder |= scan.skipped.copy()
    skipped = Counter(kind for kind in opened.values() if kind != PHOTO)
    found = len(set[str]().union(*(scan.photos for scan in scans)))
    usable = found - skipped.total()
    for (_, reason), number in by_subfolder.items():
        skipped[reason] += number
    return Count(usable, skipped, found - len(opened), finished)


def fault_of(folder: Path, exclude: Sequence[str] = ()) -> str:
    """Why a folder has no photo to show. It is empty if it has one, or is too large to be sure."""
    try:
        if not is_online_only(folder):
            os.scandir(folder.absolute()).close()  # A current folder that was deleted has no path.
    except OSError as error:
        return f"can't open the photo folder {folder}: {error.strerror}"
    scan = Scan(str(folder), exclude)
    if scan.find_photos(_CHECKED_AT_START) == _CHECKED_AT_START:
        return ""
    for path in scan.photos:
        # HEIC's reader is too big to load for this.
        if path.lower().endswith(FORMATS["HEIF"]) or scan.open_photo(path, decode=False):
            return ""
    reasons = ", ".join(count_of([scan], finished=True).reasons())
    skipped = f" (skipped: {reasons})" if reasons else ""
    return (
        f"{folder} has no pictures that can be shown{skipped}: name a folder of JPEG, HEIC or PNG"
    )


def _counted(number: int, things: str) -> str:
    return f"{number:,} {things.replace('(s)', '' if number == 1 else 's')}"
