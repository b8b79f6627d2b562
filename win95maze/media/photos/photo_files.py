"""Which files in a user's folders are photos, and why the others are left out."""

import contextlib
import os
import stat
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from pathlib import Path, PurePath

from win95maze.base.errors import BadInputError
from win95maze.media.image_formats import PHOTO_FORMATS
from win95maze.media.photos.selection import Exclusions

_PHOTOS = tuple(suffix for suffixes in PHOTO_FORMATS.values() for suffix in suffixes)
_RAW = (".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".dng", ".raf", ".orf", ".rw2", ".pef")
_VIDEOS = (".mov", ".mp4", ".m4v", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".3gp", ".wmv")
_JUNK_FOLDERS = frozenset(
    {
        *("$recycle.bin", "recycler", "recycled", "#recycle", "@recycle", "@recycle.bin"),
        *("#snapshot", "@recently-snapshot", "@eadir", "@__thumb", "__macosx", "lost+found"),
        *("system volume information", "network trash folder"),
    }
)
_LIBRARIES = (
    *(".photoslibrary", ".photolibrary", ".migratedphotolibrary", "iphoto library"),
    *(".aplibrary", ".migratedaplibrary"),
)
"""The libraries of Photos, iPhoto and Aperture, which mix hidden and deleted photos with others."""

_HAS_FLAGS = sys.platform != "linux"
"""Whether files have hidden and online-only flags. Asking in vain would slow a network drive."""
_RECALL_ON_OPEN, _RECALL_ON_DATA_ACCESS = 0x40000, 0x400000  # Windows' attributes.
_SF_DATALESS = 0x40000000  # macOS's flag.
_MOST_HIDDEN_LIST = 2**20
_CHUNK, _MOST_CHUNKS = 2**18, 256

PHOTO, FOLDER = "photo", "folder"
# The reasons to skip something, worded to follow a number. "(s)" stands for a plural's ending.
JUNK = "recycle bin(s) or thumbnail folder(s)"
UNOPENABLE = "folder(s) that can't be opened"
HIDDEN = "hidden file(s) or folder(s)"
HIDDEN_IN_FRAME = "photo(s) hidden in the frame"
EXCLUDED = "excluded file(s) or folder(s)"
NO_MEDIA = "folder(s) marked .nomedia"
LIBRARY = "Apple Photos library folder(s)"
ONLINE = "online-only file(s) or folder(s)"
REJECTED = "photo(s) rated as rejected"
UNREADABLE = "damaged or unreadable image(s)"
RAW = "camera raw file(s)"
VIDEO = "video(s)"
OTHER = "file(s) of another kind"


def list_files(folder: str, exclude: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """The real path of everything in and under a folder, with PHOTO, FOLDER or why it is skipped.

    Links are followed. No folder is entered twice.
    """
    waiting, seen = [folder], set[str]()
    excluded = Exclusions(exclude, folder)
    while waiting:
        here, inside = os.path.realpath(waiting.pop()), []
        if (name := os.path.normcase(here)) in seen:
            continue
        seen.add(name)
        if reason := _why_not_entered(here):
            yield here, reason
            continue
        hidden = _listed_as_hidden(here)
        try:
            with os.scandir(here) as entries:
                for entry in entries:
                    path, kind = entry.path, _kind_of(entry, hidden)
                    if exclude and kind in (FOLDER, PHOTO) and _is_excluded(entry, excluded):
                        kind = EXCLUDED
                    elif kind == FOLDER:
                        inside.append(path)
                    elif kind == PHOTO and entry.is_symlink():
                        path = os.path.realpath(path)
                        kind = _why_not_entered(str(PurePath(path).parent)) or PHOTO
                    yield path, kind
        except OSError:
            yield here, UNOPENABLE
        waiting += sorted(inside, reverse=True)


def read_through(path: Path, on_progress: Callable[[], None] = lambda: None) -> None:
    """Bring a file into the system's cache. Progress tells a slow drive from one that has hung."""
    if is_online_only(path) or not stat.S_ISREG(path.stat().st_mode):
        raise BadInputError(f"{path} is not an ordinary file on this computer")
    with path.open("rb") as file:
        for _ in range(_MOST_CHUNKS):
            if not file.read(_CHUNK):
                break
            on_progress()


def is_online_only(path: Path) -> bool:
    """Whether reading a file or folder would download it from the cloud."""
    with contextlib.suppress(OSError):
        return _HAS_FLAGS and _flagged_online(path.stat())
    return False


def _flagged_online(status: os.stat_result) -> bool:
    remote = _RECALL_ON_OPEN
    # On a folder these two mean only that some of its files are online, and listing it is safe.
    if not stat.S_ISDIR(status.st_mode):
        remote |= _RECALL_ON_DATA_ACCESS | stat.FILE_ATTRIBUTE_OFFLINE
    return _has_flag(status, windows=remote, macos=_SF_DATALESS)


def _flagged_hidden(status: os.stat_result) -> bool:
    return _has_flag(status, windows=stat.FILE_ATTRIBUTE_HIDDEN, macos=stat.UF_HIDDEN)


def _has_flag(status: os.stat_result, windows: int, macos: int) -> bool:
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(attributes & windows or flags & macos)


def _is_excluded(entry: os.DirEntry[str], excluded: Exclusions) -> bool:
    leads_there = entry.is_symlink() and excluded.has_within(os.path.realpath(entry.path))
    return leads_there or excluded.has(entry.path)


def _why_not_entered(folder: str) -> str:
    """Why a folder is left out, even if the user named it. It is empty if there is no reason."""
    if any(part.endswith(_LIBRARIES) for part in PurePath(folder.lower()).parts):
        return LIBRARY
    if is_online_only(Path(folder)):  # Before any name is looked up in it, which would fetch it.
        return ONLINE
    return NO_MEDIA if os.path.lexists(Path(folder, ".nomedia")) else ""


def _listed_as_hidden(folder: str) -> set[str]:
    """The names in a folder's `.hidden` file, which is how Linux's file managers hide things."""
    listing = Path(folder, ".hidden")
    with contextlib.suppress(OSError):
        if listing.is_file() and not is_online_only(listing):
            with listing.open("rb") as file:
                names = file.read(_MOST_HIDDEN_LIST).splitlines()
            return {name.decode(errors="surrogateescape") for name in names}
    return set()


def _kind_of(entry: os.DirEntry[str], hidden: Container[str]) -> str:
    name = entry.name.lower()
    if name in _JUNK_FOLDERS or name.endswith(".lrdata"):  # Lightroom's previews.
        return JUNK
    if name.startswith(".") and name.endswith(".icloud"):  # A stub, before macOS 14.
        return ONLINE
    if name.startswith(".") or entry.name in hidden:
        return HIDDEN
    try:
        if not (entry.is_dir() or entry.is_file()):  # A pipe, or a link to nowhere.
            return OTHER
        if not entry.is_dir() and not name.endswith(_PHOTOS):
            return RAW if name.endswith(_RAW) else VIDEO if name.endswith(_VIDEOS) else OTHER
        # A link's own flags count, and so do those of what it leads to.
        statuses = (entry.stat(follow_symlinks=False), entry.stat()) if _HAS_FLAGS else ()
    except OSError:  # A link to itself.
        return OTHER
    if any(map(_flagged_hidden, statuses)):
        return HIDDEN
    if any(map(_flagged_online, statuses)):
        return ONLINE
    return FOLDER if entry.is_dir() else PHOTO
