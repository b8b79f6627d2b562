"""Maze files. `formats.py` has the table of formats; each reads a file exactly, or refuses it."""

import sys
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.files import read_bytes
from win95maze.media.mazefiles import formats
from win95maze.media.mazefiles.contents import Contents
from win95maze.media.mazefiles.found import Found
from win95maze.settings.schema import MAX_SIDE

_MOST_BYTES = 72 * 2**20
"""Enough for the largest maze, drawn with posts and saved as UTF-16."""


def find_maze(source: str | Path, format: str | None = None, wall: str | None = None) -> Found:
    """The maze in a file, with all else that the file says. "-" is standard input."""
    data = _standard_input() if source == "-" else read_bytes(Path(source), _MOST_BYTES)
    name = "standard input" if source == "-" else str(source)
    try:
        return replace(read_maze(data, format, wall), source=name)
    except BadInputError as error:
        raise type(error)(f"{name}: {error}") from None


def read_maze(data: bytes, format: str | None = None, wall: str | None = None) -> Found:
    """The maze in a file's bytes. The `format` and a grid's `wall` symbol are detected if None."""
    found = formats.read(Contents(data, wall), format)
    if (start := found.maze.start) in found.maze.goals:
        raise BadInputError(f"there is nowhere to walk from the start at {start}; open a way")
    return found


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise BadInputError("there is no standard input; name a maze file")
    data: bytes = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInputError(f"standard input is too long for the limit of {MAX_SIDE} cells a side")
    return data
