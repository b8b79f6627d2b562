"""When each photo was taken and added, and the cache that spares reading every file again."""

import contextlib
import datetime
import hashlib
import os
import struct
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from win95maze.base.errors import MazeError
from win95maze.base.files import make_folder, read_bytes, write_atomically
from win95maze.base.folders import cache_folder

_FOLDER = "photo-dates-1"
"""The format's version is in the name, so that a later one is never overwritten."""
_RECORD = struct.Struct("<8s q i i")
"""A hash of the path, the time of the file's last change, and the two days as ordinals."""
_PARTIAL, _WHOLE = b"\0", b"\1"
"""The file's first byte says whether it has ever had every photo of its folder."""
_MOST_BYTES = 2**25
_SAVE_SECONDS = 5
_LAST_DAY = datetime.date.max.toordinal()


class Dated(NamedTuple):
    path: str
    taken: datetime.date | None
    added: datetime.date


def dates_of(folder: str, photos: Sequence[str]) -> Iterator[Dated]:
    """The dates of all of a folder's photos. Only those that are new or have changed are opened.

    A photo was added when we first saw it. For those that were there before we first looked, the
    time of their last change stands in.
    """
    cache = _Cache(folder)
    is_saved, save_at = True, time.monotonic() + _SAVE_SECONDS
    for path in photos:
        try:
            changed = int(os.stat(path).st_mtime)  # noqa: PTH116 (a Path is slow to make)
        except OSError:
            continue
        key = _hash(path)
        known, taken, added = cache.get(key) or (None, 0, 0)
        if known != changed:
            added = added or _ordinal(time.time() if cache.is_whole else changed)
            taken, is_saved = _taken(Path(path)), False
            cache.put(key, changed, taken, added)
        yield Dated(path, _day(taken) if taken else None, _day(added))
        if not is_saved and time.monotonic() > save_at:  # A screensaver may end at any moment.
            cache.save()
            is_saved, save_at = True, time.monotonic() + _SAVE_SECONDS
    if photos and not (is_saved and cache.is_whole):
        cache.is_whole = True
        cache.save()


class _Cache:
    """One folder's records. Those of photos that have gone stay, as a drive may come back."""

    def __init__(self, folder: str) -> None:
        self._path = cache_folder() / _FOLDER / _hash(folder).hex()
        data = _PARTIAL
        with contextlib.suppress(MazeError):
            data = read_bytes(self._path, _MOST_BYTES)
        self._data = bytearray(data if len(data) % _RECORD.size == 1 else _PARTIAL)
        self.is_whole = self._data[:1] == _WHOLE
        places = range(1, len(self._data), _RECORD.size)
        self._places = {int.from_bytes(self._data[at : at + 8]): at for at in places}

    def get(self, key: bytes) -> tuple[int, ...] | None:
        place = self._places.get(int.from_bytes(key))
        return _RECORD.unpack_from(self._data, place)[1:] if place else None

    def put(self, key: bytes, *values: int) -> None:
        place = self._places.get(int.from_bytes(key), len(self._data))
        self._data[place : place + _RECORD.size] = _RECORD.pack(key, *values)

    def save(self) -> None:
        self._data[:1] = _WHOLE if self.is_whole else _PARTIAL
        with contextlib.suppress(MazeError):  # Then the next start reads them again.
            make_folder(self._path.parent)
            write_atomically(self._path, bytes(self._data))


def _taken(path: Path) -> int:
    # Late, as they load Pillow.
    from win95maze.media.images import open_image
    from win95maze.media.photos.captions import day_of
    from win95maze.media.photos.photo_files import is_online_only

    if not is_online_only(path):
        with contextlib.suppress(MazeError), open_image(path) as file:
            if day := day_of(file, path):
                return day.toordinal()
    return 0


def _hash(path: str) -> bytes:
    return hashlib.blake2b(os.fsencode(path), digest_size=8).digest()


def _ordinal(seconds: float) -> int:
    with contextlib.suppress(OverflowError, OSError, ValueError):
        return datetime.date.fromtimestamp(seconds).toordinal()
    return 1


def _day(ordinal: int) -> datetime.date:
    return datetime.date.fromordinal(min(max(ordinal, 1), _LAST_DAY))
