"""A place in the Playlist, and photos.json, which keeps it from one run to the next."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from win95maze.base.errors import MazeError
from win95maze.base.files import locked, make_folder, read_bytes, write_atomically
from win95maze.base.folders import data_folder

_VERSION = 1
_MOST_AHEAD = 1000
_MOST_BOOKMARKS = 8


class Bookmark(msgspec.Struct):
    salt: Annotated[bytes, msgspec.Meta(max_length=64)]
    """What the photos' paths are hashed with to make their keys, and so what sets the order."""
    last: bytes = b""
    """The key of the last photo that was taken in order."""
    ahead: list[bytes] = []
    """The keys taken early, as in a slow scan or for a pair. Each is skipped when it comes up."""

    def take(self, key: bytes, in_order: bool) -> None:
        """Record that the photo with this key has had its turn."""
        if not in_order:
            self.ahead.append(key)
            if len(self.ahead) <= _MOST_AHEAD:
                return
            key = self.ahead.pop(0)
        self.last = max(self.last, key)
        self.ahead = [each for each in self.ahead if each > self.last]

    def next_cycle(self) -> "Bookmark":
        """The start of another order of all the photos."""
        return Bookmark(hashlib.blake2b(self.salt, digest_size=8).digest())


class _File(msgspec.Struct):
    version: Literal[1]
    bookmarks: dict[str, Bookmark]
    """One for each set of folders, the latest last."""


def bookmark_file() -> Path:
    return data_folder() / "photos.json"


def load_bookmark(folders: Sequence[str]) -> Bookmark:
    """These folders' bookmark, or else the latest, since the user may just have added a folder."""
    known: dict[str, Bookmark] = {}
    with contextlib.suppress(MazeError, msgspec.ValidationError):
        known = msgspec.convert(_read(), _File).bookmarks
    latest = next(reversed(known.values()), Bookmark(os.urandom(8)))
    return known.get(_name(folders), latest)


def save_bookmark(folders: Sequence[str], bookmark: Bookmark) -> None:
    """Save a bookmark, unless the file has a newer version. Unknown fields in it are kept."""
    with contextlib.suppress(MazeError):  # A read-only home, a full disk, or an unreadable file.
        make_folder(data_folder())
        with locked(bookmark_file()):
            file = _read()
            if file.get("version", _VERSION) != _VERSION:
                return
            try:
                msgspec.convert(file, _File)
            except msgspec.ValidationError:
                file |= {"version": _VERSION, "bookmarks": {}}
            known, name = file["bookmarks"], _name(folders)
            known[name] = known.pop(name, {}) | msgspec.to_builtins(bookmark)
            file["bookmarks"] = dict(list(known.items())[-_MOST_BOOKMARKS:])
            write_atomically(bookmark_file(), msgspec.json.encode(file) + b"\n")


def _read() -> dict[str, Any]:
    """The file's JSON object, unchecked. It is empty if the file is missing or damaged."""
    if not os.path.exists(bookmark_file()):  # noqa: PTH110 (Path.exists can raise)
        return {}
    try:
        return msgspec.json.decode(read_bytes(bookmark_file(), 2**20), type=dict[str, Any])
    except (ValueError, RecursionError):
        return {}


def _name(folders: Sequence[str]) -> str:
    return os.pathsep.join(sorted(folders)).encode(errors="replace").decode()
