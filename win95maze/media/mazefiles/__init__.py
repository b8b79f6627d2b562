"""Maze files: one module a format. Import this only when there is a file to read."""

import re
import sys
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes
from win95maze.media.mazefiles import json_lists, maz, symbols
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.lines import read_lines
from win95maze.media.mazefiles.tables import Table
from win95maze.media.mazefiles.text import plain_lines, plain_text
from win95maze.settings.schema import MAX_SIDE

_MOST_BYTES = 72 * 2**20
"""Enough for the largest maze, drawn with posts and saved as UTF-16."""
_IMAGE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|P[1-6]\s+(?:#[^\n]*\n\s*){0,20}\d+\s+\d+\s",
    re.DOTALL,
)
_SVG = re.compile(r"\s*+(?=<).{0,4000}?<(?:(?:\w+:)?svg\b|!ENTITY)", re.DOTALL)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_OTHER_FILES = {
    b"%PDF-": "a PDF; save its page as PNG or SVG",
    b"PK\x03\x04": "a zip archive, such as a workbook; unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it",
    b"\x93NUMPY": "a numpy array; save it as text, with numpy.savetxt",
}


def find_maze(source: str | Path, format: str | None = None, wall: str | None = None) -> Found:
    """The maze in a file, with all else that the file says. "-" is standard input."""
    data = _standard_input() if source == "-" else read_bytes(Path(source), _MOST_BYTES)
    try:
        return replace(read_maze(data, format, wall), source=_name_of(source))
    except BadInputError as error:
        raise type(error)(f"{_name_of(source)}: {error}") from None


def _name_of(source: str | Path) -> str:
    return "standard input" if source == "-" else str(source)


def read_maze(data: bytes, format: str | None = None, wall: str | None = None) -> Found:
    """The maze in a file's bytes. Its content tells the `format` and the `wall`, unless they do."""
    if format in ("image", "pixels") or (format is None and _IMAGE.match(data)):
        from win95maze.media.mazefiles import image  # Text needs no Pillow.

        return image.read(data, as_pixels=format == "pixels")
    if format == "maz" or (format is None and maz.resembles(data)):
        return maz.read(data)
    for signature, what in _OTHER_FILES.items():
        if data.startswith(signature):
            raise BadInputError(f"it is {what}")
    text = plain_text(decode_text(data))
    if len(_CONTROL.findall(text, 0, 4000)) > 40:
        raise BadInputError("it is neither text nor an image of a kind we read; save it as PNG")
    if not text.strip():
        raise BadInputError("it is empty; give a file with a maze in it")
    if format == "svg" or (format is None and _SVG.match(text)):
        from win95maze.media.mazefiles import svg_walls

        return svg_walls.read(text)
    listed = json_lists.read(text) if format in (None, "grid") else None
    if isinstance(listed, Found):
        return listed
    if isinstance(listed, Table):
        return symbols.read(listed, wall)
    return read_lines(plain_lines(plain_text("\n".join(listed)) if listed else text), format, wall)


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise BadInputError("there is no standard input; name a maze file")
    data: bytes = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInputError(f"standard input is too long for the limit of {MAX_SIDE} cells a side")
    return data
