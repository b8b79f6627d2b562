"""Maze files: one module a format. Import this only when there is a file to read."""

import re
import sys
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.maze.formats import blocks, maz, posts, underscore
from win95maze.maze.formats.drawing import find_drawing
from win95maze.maze.formats.ends import NOTED, as_note
from win95maze.maze.formats.found import Found
from win95maze.maze.formats.text import plain_lines
from win95maze.maze.grid import MAX_SIDE

_MOST_BYTES = 72 * 2**20
"""Enough for the largest maze, drawn with posts and saved as UTF-16."""
_STYLES = {"blocks": blocks.STYLE, "posts": posts.STYLE, "underscore": underscore.STYLE}
_IMAGE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|P[1-6]\s+(?:#[^\n]*\n\s*){0,20}\d+\s+\d+\s",
    re.DOTALL,
)


def find_maze(source: str | Path, format: str | None = None) -> Found:
    """The maze in a file, with all else that the file says. "-" is standard input."""
    data = _standard_input() if source == "-" else read_bytes(Path(source), _MOST_BYTES)
    try:
        return replace(read_maze(data, format), source=_name_of(source))
    except BadInputError as error:
        raise BadInputError(f"{_name_of(source)}: {error}") from None


def _name_of(source: str | Path) -> str:
    return "standard input" if source == "-" else str(source)


def read_maze(data: bytes, format: str | None = None) -> Found:
    """The maze in a file's bytes. With no `format`, the content decides which it is."""
    if format == "image" or (format is None and _IMAGE.match(data)):
        from win95maze.maze.formats import image  # Text needs no Pillow.

        return image.read(data)
    if format == "maz" or (format is None and maz.resembles(data)):
        return maz.read(data)
    return _read_text(plain_lines(data), format)


def _read_text(lines: list[str], format: str | None) -> Found:
    if not any(line.strip() for line in lines):
        raise BadInputError("it is empty; give a file with a maze in it")
    style = "posts" if format == "micromouse" else format or _likeliest(lines)
    drawing = find_drawing(lines, _STYLES[style])
    if drawing is None and format:
        raise BadInputError(f"no line of it is in the {format} format; try without --format")
    if drawing is None:
        raise BadInputError(
            "found no maze in it; give text drawn with #, with +--+ and | or with _ and |, "
            "a .maz file or an image"
        )
    if style == "posts":
        found = posts.read(drawing, format)
    else:
        found = blocks.read(drawing) if style == "blocks" else underscore.read(drawing)
    if NOTED in (found.start_from, found.goals_from):
        unread = {number: line for number, line in drawing.notes.items() if not as_note(line)}
        drawing = replace(drawing, notes=unread)
    return replace(found, remarks=drawing.remarks + found.remarks)


def _likeliest(lines: list[str]) -> str:
    """The name of the text format with the most characters on lines that only it would draw."""
    ink = dict.fromkeys(_STYLES, 0)
    for line in lines:
        for name, style in _STYLES.items():
            # Bars alone are as much a row of posts text as one of underscore text.
            if style.is_row(line) and line.strip("| \t."):
                ink[name] += min(len(line.strip()), 10)  # So that no divider outweighs a maze.
                break
    return max(ink, key=lambda name: ink[name])


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise BadInputError("there is no standard input; name a maze file")
    data: bytes = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInputError(f"standard input is too long for the limit of {MAX_SIDE} cells a side")
    return data
