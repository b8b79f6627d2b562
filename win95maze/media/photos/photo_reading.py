"""Opening a photo that a scan found, unless it is online-only, rejected or hidden."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image
from win95maze.media.photos.hidden import is_hidden
from win95maze.media.photos.photo_files import (
    HIDDEN_IN_FRAME,
    ONLINE,
    PHOTO,
    REJECTED,
    UNREADABLE,
    is_online_only,
)
from win95maze.media.photos.ratings import file_rejects, image_rejects, sidecars_of

_QUICK_PIXELS = 2_000_000


class SkippedError(BadInputError):
    """A photo is not to be shown. The message is one of the reasons in `photo_files`."""


@contextlib.contextmanager
def open_photo(path: Path) -> Iterator[Image.Image]:
    """Open a photo's image. It may raise SkippedError, even as the block ends."""
    # A file may have gone back to the cloud since the scan. An unread sidecar may be a rejection.
    if is_online_only(path) or any(map(is_online_only, sidecars := sidecars_of(path))):
        raise SkippedError(ONLINE)
    if is_hidden(path):
        raise SkippedError(HIDDEN_IN_FRAME)
    if any(map(file_rejects, sidecars)):
        raise SkippedError(REJECTED)
    with open_image(path) as file:
        if image_rejects(file, path):
            raise SkippedError(REJECTED)
        yield file
        if file.format == "PNG" and image_rejects(file, path):  # Its tags may follow its pixels.
            raise SkippedError(REJECTED)


def check_photo(path: Path, decode: bool = True) -> None:
    """Raise as `open_photo` does. The photo is decoded only if that is quick."""
    with open_photo(path) as file:
        quick = file.format in ("JPEG", "MPO") or file.width * file.height < _QUICK_PIXELS
        if decode and quick:
            file.draft(None, (1, 1))
            file.load()


def examine(path: Path, decode: bool = True) -> str:
    """PHOTO, or why the file is skipped."""
    try:
        check_photo(path, decode)
    except SkippedError as error:
        return str(error)
    except BadInputError:
        return UNREADABLE
    return PHOTO
