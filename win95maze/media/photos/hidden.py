"""The photos that the user has hidden in the frame, and hidden-photos.json, which lists them."""

import contextlib
import functools
import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.files import delete_file, locked, make_folder, read_bytes, write_atomically
from win95maze.base.folders import data_folder
from win95maze.media.photos.photo_files import is_online_only

_VERSION = 1
_MOST_BYTES, _SAMPLE_BYTES = 2**25, 2**20

Hidden = dict[str, str]
"""The real path of each photo, with a fingerprint by which it is known after a move."""


def hidden_file() -> Path:
    return data_folder() / "hidden-photos.json"


def hidden_photos() -> Hidden:
    """The list as it is now. Raises BadInputError if it can't be read: then no photo is safe."""
    try:
        status = hidden_file().stat()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise BadInputError(f"can't read {hidden_file()}: {error.strerror}") from None
    return _read(hidden_file(), status.st_ino, status.st_size, status.st_mtime_ns)


def is_hidden(photo: Path) -> bool:
    """Whether a photo is listed, or is a listed one that was moved, copied or mounted elsewhere."""
    hidden, ending = hidden_photos(), os.sep + photo.name
    namesakes = {mark for path, mark in hidden.items() if mark and path.endswith(ending)}
    return str(photo) in hidden or bool(namesakes and _fingerprint(photo) in namesakes)


def hide(photo: Path) -> None:
    fingerprint = _fingerprint(photo)
    with _editing() as hidden:
        hidden[str(photo)] = fingerprint


def unhide(photo: Path) -> None:
    with _editing() as hidden:
        hidden.pop(str(photo), None)


def unhide_all() -> None:
    """Empty the list, even if it is damaged."""
    with locked(hidden_file()):
        if os.path.lexists(hidden_file()):
            _table_in(hidden_file())  # This refuses a later release's.
            delete_file(hidden_file())


@contextlib.contextmanager
def _editing() -> Iterator[Hidden]:
    make_folder(data_folder())
    with locked(hidden_file()):
        yield (hidden := dict(hidden_photos()))
        # Unlike msgspec, json keeps a name that is not UTF-8.
        text = json.dumps({"version": _VERSION, "photos": hidden}, indent=1)
        write_atomically(hidden_file(), f"{text}\n".encode())


@functools.lru_cache(1)
def _read(path: Path, *_stamp: int) -> Hidden:
    table = _table_in(path)
    try:
        return msgspec.convert(table.get("photos"), Hidden)
    except msgspec.ValidationError:
        raise BadInputError(
            f"the list of hidden photos, {path}, is damaged, so no photo is shown: "
            "mend it, or clear it on the control panel's Photos page"
        ) from None


def _table_in(path: Path) -> dict[str, object]:
    """The file's JSON object, or an empty one if it is damaged."""
    table = {}
    with contextlib.suppress(ValueError, RecursionError):
        table = msgspec.convert(json.loads(read_bytes(path, _MOST_BYTES)), dict[str, object])
    if table.get("version", _VERSION) != _VERSION:
        raise BadInputError(f"{path} is from a later win95maze, so no photo is shown: upgrade")
    return table


def _fingerprint(photo: Path) -> str:
    """It is empty if the file can't be read."""
    if not is_online_only(photo):
        with contextlib.suppress(OSError), photo.open("rb") as file:
            digest = hashlib.blake2b(file.read(_SAMPLE_BYTES), digest_size=8).hexdigest()
            return f"{os.fstat(file.fileno()).st_size}:{digest}"
    return ""
