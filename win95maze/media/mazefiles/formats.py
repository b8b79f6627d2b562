"""The table of formats. A file is read by the first row that recognises it."""

import re
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles import (
    blocks,
    compact,
    json_file,
    maz,
    moving_ai,
    posts,
    symbols,
    underscore,
)
from win95maze.media.mazefiles.contents import Contents
from win95maze.media.mazefiles.drawing import Drawing, Style, find_drawing
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.notes import with_notes, with_stated_ends
from win95maze.media.mazefiles.svg import writer
from win95maze.media.mazefiles.text import check_lengths

_IMAGE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|P[1-6]\s+(?:#[^\n]*\n\s*){0,20}\d+\s+\d+\s",
    re.DOTALL,
)
_SVG = re.compile(r"\s*+(?=<).{0,4000}?<(?:(?:\w+:)?svg\b|!ENTITY)", re.DOTALL)


class Format(NamedTuple):
    """How to recognise, read and write one kind of maze file."""

    name: str
    """As --format and --to spell it. Rows may share one."""
    recognises: Callable[[Contents], object] | None
    """None if it is read only when --format names it."""
    read: Callable[[Contents], Found]
    write: Callable[[Found, list[Cell]], bytes] | None = None
    """It takes the maze and a route to draw."""
    extension: str = ".txt"


def read(file: Contents, name: str | None = None) -> Found:
    """Read the file by the first row that recognises it, or else by the last of this `name`."""
    rows = [row for row in FORMATS if name in (None, row.name)]
    for row in rows:
        if (name and row is rows[-1]) or (row.recognises and row.recognises(file)):
            return row.read(file)
    raise BadInputError(
        "found no maze in it; give text drawn with #, with +--+ and | or with _ and |, "
        "a grid of 0 and 1, a .maz file, an SVG or an image"
    )


def _image() -> ModuleType:
    from win95maze.media.mazefiles import image  # Text needs no Pillow.

    return image


def _read_svg(file: Contents) -> Found:
    from win95maze.media.mazefiles.svg import walls  # Text needs no Pillow.

    return walls.read(file.text)


def _read_json(file: Contents) -> Found:
    rows, stated = json_file.rows_and_ends(file.json or {})
    if isinstance(rows, str):
        return with_stated_ends(read(Contents(rows.encode(), file.wall)), stated)
    return with_stated_ends(symbols.read(rows, file.wall, stated), stated)


def _is_grid(file: Contents) -> bool:
    """Whether the text is a table of symbols that none of the drawn formats has."""
    if file.wall:
        return True
    lines = file.drawn_lines
    ruled = [line for line in lines if posts.STYLE.is_row(line) or underscore.STYLE.is_row(line)]
    is_ruled = len(ruled) > min(2, sum(map(bool, lines)) / 2) and any("|" in line for line in lines)
    if is_ruled or blocks.has_border(lines):
        return False
    rows = [lines[number - 1] for number in file.table.numbers] if file.table else []
    are_blocks = file.style is blocks.STYLE and blocks.STYLE.has_symbols_of("".join({*rows}))
    return bool(rows) and not are_blocks


def _read_grid(file: Contents) -> Found:
    if file.table is None:
        raise BadInputError("found no grid of symbols in it; try without --format or --wall-symbol")
    return with_notes(symbols.read(file.table, file.wall), file.lines, file.table.numbers)


def _read_drawing(style: Style, reader: Callable[[Drawing], Found], file: Contents) -> Found:
    lines = file.lines if style is compact.STYLE else file.drawn_lines
    check_lengths(lines)
    drawing = find_drawing(lines, style)
    if drawing is None:
        raise BadInputError(f"no line of it is in the {style.name} format; try without --format")
    return with_notes(reader(drawing), file.lines, drawing.numbers)


FORMATS = (
    Format(
        "image",
        lambda file: _IMAGE.match(file.data),
        lambda file: _image().read(file.data),
        lambda found, route: _image().write(found, route),
        ".png",
    ),
    Format("pixels", None, lambda file: _image().read(file.data, as_pixels=True)),
    Format(
        "maz",
        lambda file: maz.resembles(file.data),
        lambda file: maz.read(file.data),
        maz.write,
        ".maz",
    ),
    Format("svg", lambda file: _SVG.match(file.text), _read_svg, writer.write, ".svg"),
    Format(
        "grid",
        lambda file: json_file.is_ours(file.json),
        lambda file: json_file.read_ours(file.json),
    ),
    Format("grid", lambda file: file.json, _read_json),
    Format(
        "grid", lambda file: moving_ai.header(file.lines), lambda file: moving_ai.read(file.lines)
    ),
    Format(
        "compact",
        lambda file: compact.resembles(file.lines),
        partial(_read_drawing, compact.STYLE, compact.read),
    ),
    Format("grid", _is_grid, _read_grid),
    Format(
        "blocks",
        lambda file: file.style is blocks.STYLE,
        partial(_read_drawing, blocks.STYLE, blocks.read),
        blocks.write,
    ),
    Format(
        "micromouse",
        lambda file: file.style is posts.STYLE and posts.are_round(file.drawn_lines),
        partial(_read_drawing, posts.STYLE, partial(posts.read, format="micromouse")),
        posts.write,
    ),
    Format(
        "posts",
        lambda file: file.style is posts.STYLE,
        partial(_read_drawing, posts.STYLE, posts.read),
        posts.write,
    ),
    Format(
        "underscore",
        lambda file: file.style is underscore.STYLE,
        partial(_read_drawing, underscore.STYLE, underscore.read),
        underscore.write,
    ),
)

WRITERS = {row.name: row.write for row in FORMATS if row.write}
