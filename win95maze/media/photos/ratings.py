"""Whether the user has rejected a photo, by the XMP in its file or in a sidecar file beside it."""

import contextlib
import os
from pathlib import Path

from PIL import Image

from win95maze.media.photos.xmp import values_of, xmp_in, xmp_of

_REJECTIONS = {
    "xmp:Rating": "-1",  # Bridge and darktable.
    "xmpDM:pick": "-1",  # Lightroom's flag.
    "digiKam:PickLabel": "1",
}
_UNPARSED = ("GIF", "JPEG2000", "PSD")
"""The formats that may hold XMP which Pillow doesn't give us."""
_MOST_BYTES = 64 * 2**20


def sidecars_of(photo: Path) -> list[Path]:
    """A photo's XMP files: `a.jpg.xmp` from darktable or digiKam, and `a.xmp` from Adobe."""
    names = (name + suffix for name in (photo.name, photo.stem) for suffix in (".xmp", ".XMP"))
    # Path.is_file would raise for a name that is too long.
    return [path for path in map(photo.with_name, names) if os.path.isfile(path)]  # noqa: PTH113


def file_rejects(path: Path) -> bool:
    """Whether XMP anywhere in a file, such as a sidecar, marks a photo as rejected."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return _rejects(xmp_in(file.read(_MOST_BYTES)))
    return False


def image_rejects(image: Image.Image, path: Path) -> bool:
    """Whether an open image's own XMP rejects it."""
    return file_rejects(path) if image.format in _UNPARSED else _rejects(xmp_of(image))


def _rejects(xmp: str) -> bool:
    return any(
        (value.rstrip("0").rstrip(".") if "." in value else value) == rejected
        for name, rejected in _REJECTIONS.items()
        for value in values_of(xmp, name)
    )
