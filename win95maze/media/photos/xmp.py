"""Finding a property in a photo's XMP. It is not parsed, so a flaw elsewhere changes nothing."""

import contextlib
import html
import re
from collections.abc import Iterator

from PIL import Image

_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
}
"""By their usual prefixes. A file may give one any other."""
_ATTRIBUTE = r"""\s*=\s*(?:"([^"<]*)"|'([^'<]*)')"""
_TAG_END = r"(?:\s[^<>]{0,400})?(?<!/)>"
_ELEMENT = rf"{_TAG_END}(?:\s*<[\w-]+:Alt{_TAG_END}\s*<[\w-]+:li{_TAG_END})?([^<]*)"
"""It may hold a list of translations."""


def xmp_of(image: Image.Image) -> str:
    """An open image's own XMP. A PNG's may be found only once it is loaded."""
    packet = image.info.get("xmp") or ""
    if profile := image.info.get("Raw profile type xmp"):  # ImageMagick's way: a heading, and hex.
        with contextlib.suppress(ValueError):
            packet = packet or bytes.fromhex("".join(profile.split()[2:]))
    return xmp_in(packet) if isinstance(packet, bytes) else str(packet)


def xmp_in(data: bytes) -> str:
    """Any bytes as text in which XMP can be found."""
    return data.replace(b"\0", b"").decode(errors="ignore")  # Which makes ASCII of UTF-16.


def values_of(xmp: str, name: str) -> Iterator[str]:
    """Each value of a property such as `xmp:Rating`, whether it is an attribute or an element."""
    usual, local = name.split(":")
    declared = re.findall(rf"""xmlns:([\w-]+)\s*=\s*["']{re.escape(_NAMESPACES[usual])}""", xmp)
    prefixes = "|".join({usual, *declared, *["xap"] * (usual == "xmp")})
    for found in re.finditer(rf"[\s<](?:{prefixes}):{local}(?:{_ATTRIBUTE}|{_ELEMENT})", xmp):
        yield html.unescape("".join(found.groups(""))).strip()
