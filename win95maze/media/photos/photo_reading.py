"""Opening a photo that a listing found, unless it is online-only or the user has rejected it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image
from win95maze.media.photos.photo_files import ONLINE, PHOTO, REJECTED, UNREADABLE, is_online_only
from win95maze.media.photos.ratings import file_rejects, image_rejects, sidecars_of

_QUICK_PIXELS = 2_000_000


class SkippedError(BadInputError):
    """A photo is not to be shown. The message is one of the reasons in `photo_files`."""


def require_local(path: Path) -> None:
    """Call it before any read: a file may have gone back to the cloud since it was listed."""
    if is_online_only(path):
        raise SkippedError(ONLINE)


@contextlib.contextmanager
def open_photo(path: Path) -> Iterator[Image.Image]:
    """As `open_image`. It may raise SkippedError, even as the block ends."""
    require_local(path)
    for sidecar in sidecars_of(path):
        require_local(sidecar)  # Unread, it may be a rejection.
        if file_rejects(sidecar):
            raise SkippedError(REJECTED)
    with open_image(path) as file:
        if image_rejects(file, path):
            raise SkippedError(REJECTED)
        yield file
        if file.format == "PNG" and image_rejects(file, path):  # Its tags may follow its pixels.
            raise SkippedError(REJECTED)


def examine(path: Path, decode: bool = True) -> str:
    """PHOTO, or why the file is skipped. It is decoded only if that is quick."""
    try:
        with open_photo(path) as file:
            quick = file.format in ("JPEG", "MPO") or file.width * file.height < _QUICK_PIXELS
            if decode and quick:
                file.draft(None, (1, 1))
                file.load()
    except SkippedError as error:
        return str(error)
    except BadInputError:
        return UNREADABLE
    return PHOTO
