"""Which files in a user's folders are photos, and why the others are left out."""

import os
from collections.abc import Iterator

HEIF_SUFFIXES = (".heic", ".heif", ".hif")
_PHOTOS = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".webp", ".avif", ".gif"),
    *(".tif", ".tiff", ".bmp", ".dib", ".jp2", ".j2k", ".psd", ".qoi", ".tga", ".pcx"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".rgb", ".rgba", ".sgi", ".bw", *HEIF_SUFFIXES),
)
_RAW = (".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".dng", ".raf", ".orf", ".rw2", ".pef")
_VIDEOS = (".mov", ".mp4", ".m4v", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".3gp", ".wmv")
_BINS = frozenset(
    {
        *("$recycle.bin", "recycler", "recycled", "#recycle", "@recycle", "@recycle.bin"),
        *("#snapshot", "@recently-snapshot", "@eadir", "@__thumb", "__macosx", "lost+found"),
        *("system volume information", "network trash folder"),
    }
)

PHOTO, FOLDER = "photo", "folder"
# The reasons to skip something, worded to follow a number. "(s)" stands for a plural's ending.
BIN = "recycle bin(s) or thumbnail folder(s)"
CLOSED = "folder(s) that can't be opened"
HIDDEN = "hidden file(s) or folder(s)"
RAW = "camera raw file(s)"
VIDEO = "video(s)"
OTHER = "file(s) of another kind"


def walk(folder: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """The real path of everything in and under a folder, with PHOTO, FOLDER or why it is skipped.

    Links are followed. `seen` gathers the folders entered, and none is entered twice.
    """
    waiting = [folder]
    while waiting:
        here, inside = os.path.realpath(waiting.pop()), []
        if (name := os.path.normcase(here)) in seen:
            continue
        seen.add(name)
        try:
            with os.scandir(here) as entries:
                for entry in entries:
                    if (kind := _kind_of(entry)) == FOLDER:
                        inside.append(entry.path)
                    linked = kind == PHOTO and entry.is_symlink()
                    yield os.path.realpath(entry.path) if linked else entry.path, kind
        except OSError:
            yield here, CLOSED
        waiting += sorted(inside, reverse=True)


def _kind_of(entry: os.DirEntry[str]) -> str:
    name = entry.name.lower()
    if name in _BINS or name.endswith(".lrdata"):  # Lightroom's previews.
        return BIN
    if name.startswith("."):
        return HIDDEN
    try:
        if entry.is_dir():
            return FOLDER
        if not entry.is_file():  # A pipe, or a link to nowhere.
            return OTHER
    except OSError:  # A link to itself.
        return OTHER
    if name.endswith(_PHOTOS):
        return PHOTO
    return RAW if name.endswith(_RAW) else VIDEO if name.endswith(_VIDEOS) else OTHER
