"""Whether the user has rejected a photo, by the XMP in its file or in a sidecar file beside it."""

import contextlib
import os
import re
from pathlib import Path

from PIL import Image

_REJECTIONS = (
    (b"xmp|xap", b"http://ns.adobe.com/xap/1.0/", b"Rating", b"-1"),  # Bridge, darktable.
    (b"xmpDM", b"http://ns.adobe.com/xmp/1.0/DynamicMedia/", b"pick", b"-1"),  # Lightroom's flag.
    (b"digiKam", b"http://www.digikam.org/ns/1.0/", b"PickLabel", b"1"),
)
"""The usual prefixes, the namespace, the property, and its value for a rejected photo."""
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
        return _rejects(file.read(_MOST_BYTES))
    return False


def image_rejects(image: Image.Image, path: Path) -> bool:
    """Whether an open image's own XMP rejects it. A PNG's XMP may be found only by `load`."""
    if image.format in _UNPARSED:
        return file_rejects(path)
    packet = image.info.get("xmp")
    if profile := image.info.get("Raw profile type xmp"):  # ImageMagick's way: a heading, and hex.
        with contextlib.suppress(ValueError):
            packet = packet or bytes.fromhex("".join(profile.split()[2:]))
    return _rejects(packet if isinstance(packet, bytes) else str(packet).encode(errors="ignore"))


def _rejects(xmp: bytes) -> bool:
    """Search XMP for a rejection. It is not parsed, so that a flaw elsewhere changes nothing."""
    xmp = xmp.replace(b"\0", b"")  # Which makes ASCII of UTF-16.
    for usual, namespace, name, value in _REJECTIONS:
        declared = re.findall(rb"""xmlns:([\w-]+)\s*=\s*["']""" + re.escape(namespace), xmp)
        prefixes = b"|".join([usual, *set(declared)])
        as_attribute_or_element = rb"""(?:\s*=\s*["']|(?:\s[^<>]{0,200})?>)"""
        pattern = rb"""[\s<](?:%b):%b%b\s*%b(?:\.0*)?\s*["'<]"""
        if re.search(pattern % (prefixes, name, as_attribute_or_element, value), xmp):
            return True
    return False
