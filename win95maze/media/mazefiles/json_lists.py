"""A maze in JSON: our own `--json`, or rows of symbols as lists or as strings."""

import re
from typing import Annotated

import msgspec
import numpy as np
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import bits_of, cells_in, from_walls, sides_of
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.ends import MARKED, Clue, choose_ends
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.tables import Table, table_of_lists
from win95maze.settings.schema import MAX_SIDE

_OPENING = re.compile(r'\s*+(?:\[\s*+[\["]|\{\s*+")')
_MOST_LISTS = MAX_SIDE**2 // 2
"""Enough for a long route, with a list for each step."""


class _Ours(msgspec.Struct):
    walls: list[list[Annotated[int, msgspec.Meta(ge=0, le=15)]]]
    start: Cell
    goals: list[Cell]


def read(text: str) -> Found | Table | list[str] | None:
    """Our own maze, a table, or lines of text to read further. None if this is not JSON."""
    if not _OPENING.match(text):
        return None
    if text.count(",") > 2 * MAX_SIDE**2 or text.count("[") + text.count("{") > _MOST_LISTS:
        raise BadInputError(f"it has too many values for the limit of {MAX_SIDE} cells a side")
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None  # It may be a program's list, with its other quotes and its last comma.
    fields = document if isinstance(document, dict) else {"": document}
    if fields.keys() >= {"walls", "start", "goals", "dead_ends"}:
        return _ours(fields)
    grids = {name: rows for name, rows in fields.items() if _is_grid(rows)}
    if not grids:
        raise BadInputError("this JSON has no list of rows; give one such as [[1, 0], [0, 0]]")
    name = max(grids, key=lambda name: (len(grids[name][0]) > 2, sum(map(len, grids[name]))))
    if isinstance(grids[name][0], str):
        return list(grids[name])
    unread = ", ".join(repr(other[:20]) for other in [*fields][:6] if other != name)
    return replace(table_of_lists(grids[name]), remarks=(f"skipped {unread}",) * bool(unread))


def _is_grid(rows: object) -> bool:
    return isinstance(rows, list) and {*map(type, rows)} in ({list}, {str}) and all(rows)


def _ours(fields: dict[str, object]) -> Found:
    try:
        ours = msgspec.convert(fields, _Ours)
    except msgspec.ValidationError as error:
        raise BadInputError(f"{error}; correct it") from None
    if not _is_grid(ours.walls) or len({*map(len, ours.walls)}) > 1:
        raise BadInputError("the rows of its walls are not all of one length; even them up")
    check_size(len(ours.walls[0]), len(ours.walls))
    bits = np.array(ours.walls, np.uint8)
    north, east, south, west = sides_of(bits)
    maze = from_walls(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]))
    for cell in cells_in(bits_of(maze) != bits, 1):
        raise BadInputError(f"a wall of cell {cell} is set from one side only; set it from both")
    for cell in (ours.start, *ours.goals):
        if not maze.contains(cell):
            raise BadInputError(
                f"{cell} is outside the {maze.width}x{maze.height} maze; correct it"
            )
    return choose_ends(maze, "grid", [Clue([ours.start], MARKED)], [Clue(ours.goals, MARKED)])
