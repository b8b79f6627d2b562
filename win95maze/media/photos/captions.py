"""A photo's caption: its title or the name that a person gave its folder, and its date."""

import contextlib
import datetime
import locale
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import msgspec
from PIL import ExifTags, Image, IptcImagePlugin

from win95maze.base.files import decode_text
from win95maze.media.images import tags_of
from win95maze.media.photos.folder_names import is_named_by_a_person
from win95maze.media.photos.takeout import takeout_of
from win95maze.media.photos.xmp import values_of, xmp_of

_MOST_LETTERS = 200
_Tag = ExifTags.Base
_IPTC_TITLE, _IPTC_DESCRIPTION, _IPTC_DATE = (2, 5), (2, 120), (2, 55)
_BOILERPLATE = re.compile(
    r"""(.*\b)?digital\ (still\ )?camera | (sony|minolta|konica)\ dsc | <.*> | \W*
    | default | untitled | image | picture | photo | screenshot | camera | exif_jpeg\w* | dcim.*
    | (created\ with|created\ by|processed\ with|lead\ technologies|file\ written\ by)\ .*
    | (img|dsc\w?|dji|pxl|pict?|gopr|sam|p)[_-]?\d[\d_]* | .*\.(jpe?g|heic|png|tiff?)
    | dav | sdr | hdr | cof | mde | rpt | ptr | nor | edf | fbt | btr | bty | oznor\w* | rbt""",
    re.IGNORECASE | re.VERBOSE,
)
"""What cameras and editors write when nobody has given a title. The last line is Huawei's."""


class Caption(msgspec.Struct, frozen=True):
    title: str
    date: str = ""


def caption_of(file: Image.Image, path: Path) -> Caption:
    tags = tags_of(file)
    camera = (
        _text(tags.get(_Tag.Make)).lower().split() + _text(tags.get(_Tag.Model)).lower().split()
    )
    titles = (
        title
        for title in map(_text, _titles(file, path))
        if not _BOILERPLATE.fullmatch(title) and not set(title.lower().split()) <= set(camera)
    )
    day = day_of(file, path)
    return Caption(next(titles, ""), _format_date(day) if day else "")


def day_of(file: Image.Image, path: Path) -> datetime.date | None:
    """The day on which a photo was taken, if that is known."""
    return next((day for text in _dates(file, path) if (day := _parse_date(_text(text)))), None)


def _titles(file: Image.Image, path: Path) -> Iterator[object]:
    yield from values_of(xmp_of(file), "dc:title")
    yield _iptc(file, _IPTC_TITLE)
    if isinstance(typed := tags_of(file).get(_Tag.XPTitle), bytes):  # In Windows' Explorer.
        yield typed.decode("utf-16-le", "ignore")
    yield file.info.get("Title")
    yield from values_of(xmp_of(file), "dc:description")
    yield _iptc(file, _IPTC_DESCRIPTION)
    yield tags_of(file).get(_Tag.ImageDescription)
    yield takeout_of(path).description
    if is_named_by_a_person(path.parent):
        yield path.parent.name


def _dates(file: Image.Image, path: Path) -> Iterator[object]:
    """Tags that say when it was taken. EXIF's plain DateTime is when it was last edited."""
    with contextlib.suppress(Exception):  # Damaged EXIF.
        details = tags_of(file).get_ifd(ExifTags.IFD.Exif)
        yield from (details.get(_Tag.DateTimeOriginal), details.get(_Tag.DateTimeDigitized))
    yield tags_of(file).get(_Tag.DateTimeOriginal)
    for name in ("exif:DateTimeOriginal", "photoshop:DateCreated", "xmp:CreateDate"):
        yield from values_of(xmp_of(file), name)
    yield _iptc(file, _IPTC_DATE)
    yield takeout_of(path).day


def _iptc(file: Image.Image, field: tuple[int, int]) -> object:
    with contextlib.suppress(Exception):  # Damaged IPTC.
        return (IptcImagePlugin.getiptcinfo(file) or {}).get(field)  # type: ignore[arg-type]
    return None


def _text(value: object) -> str:
    """A tag as one clean line. Pillow reads any encoding as Latin-1."""
    if isinstance(value, str) and not value.isascii() and max(value) <= "\xff":
        value = value.encode("latin-1")
    if isinstance(value, bytes):
        value = decode_text(value.partition(b"\0")[0])
    if not isinstance(value, str):
        return ""
    words = unicodedata.normalize("NFC", value.partition("\0")[0]).split()
    letters = " ".join(words)[:_MOST_LETTERS]
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cc", "Cs"))


def _parse_date(text: str) -> datetime.date | None:
    if found := re.match(r"(\d{4})[:/-]?(\d\d)[:/-]?(\d\d)", text):
        with contextlib.suppress(ValueError):  # A camera whose clock was never set writes zeros.
            return datetime.date(*map(int, found.groups()))
    return None


def _format_date(day: datetime.date) -> str:
    """A date as the locale writes it, but with the whole year, since photos span centuries."""
    if locale.setlocale(locale.LC_TIME).partition(".")[0] in ("C", "POSIX"):
        return day.isoformat()
    pattern = "%x"
    if sys.platform != "win32":
        pattern = locale.nl_langinfo(locale.D_FMT).replace("%y", "%Y")
    return day.strftime(pattern)
