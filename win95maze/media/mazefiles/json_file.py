"""A maze in JSON: our own `--json`, or rows of symbols as lists or as strings."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import bits_of, cells_in, from_walls, sides_of
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.ends import MARKED, Clue, choose_ends, role_of
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.notes import StatedEnd
from win95maze.media.mazefiles.tables import Table, symbol_of, table_of_lists
from win95maze.settings.schema import MAX_SIDE

Fields = dict[str, Any]

_OPENING = re.compile(r'\s*+(?:\[\s*+[\["]|\{\s*+[\'"])')
_MOST_LISTS = MAX_SIDE**2 // 2
"""Enough for a long route, with a list for each step."""
_MOST_PYTHON = 200_000
_MOST_DEPTH = 8
_COORDINATE = re.compile(r"(.*?)[._]?(?:(x|col|column|c|j)|y|row|r|i)", re.IGNORECASE)
_ROLES_OF_PAIRS = {"from": "start", "source": "start", "player": "start", "to": "goal"}
"""Names that mean an end only if their value is a pair of numbers."""
_PAIR_IN_TEXT = re.compile(r"\W*(\d{1,9})[, ]+(\d{1,9})\W*")


class _Ours(msgspec.Struct):
    walls: list[list[Annotated[int, msgspec.Meta(ge=0, le=15)]]]
    start: Cell
    goals: list[Cell]


def decode(text: str) -> Fields | None:
    """The fields of a JSON object, or a list under the empty name. None if this is not JSON."""
    if not _OPENING.match(text):
        return None
    if text.count(",") > 2 * MAX_SIDE**2 or text.count("[") + text.count("{") > _MOST_LISTS:
        raise BadInputError(f"it has too many values for the limit of {MAX_SIDE} cells a side")
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        document = _python_dictionary(text)
        if document is None and '"dead_ends"' in text:
            raise BadInputError(f"{error}; correct it") from None
    return document if document is None or isinstance(document, dict) else {"": document}


def _python_dictionary(text: str) -> Any:
    """The same as Python prints it, with other quotes or a last comma. None if it isn't one."""
    if len(text) > _MOST_PYTHON or not text.lstrip().startswith("{"):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return msgspec.json.decode(msgspec.json.encode({**ast.literal_eval(text.strip())}))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, msgspec.MsgspecError):
        return None


def rows_and_ends(fields: Fields) -> tuple[Table | str, list[StatedEnd]]:
    """The maze as a table or as lines of text, and the ends that the other fields state."""
    grids = {name: rows for name, rows in fields.items() if _is_grid(rows)}
    if not grids:
        raise BadInputError("this JSON has no list of rows; give one such as [[1, 0], [0, 0]]")
    areas = {name: sum(map(len, rows)) * (len(rows[0]) > 2) for name, rows in grids.items()}
    large = [name for name in grids if 2 * areas[name] >= max(areas.values())]
    name, *rivals = [name for name in large if name in ("maze", "grid", "map")] or large
    if rivals:
        raise BadInputError(f"both {name!r} and {rivals[0]!r} may be the maze; keep one")
    values = dict(_flattened({key: value for key, value in fields.items() if key != name}))
    if isinstance(grids[name][0], str):
        return "\n".join(grids[name]), _stated_ends(values)
    return _with_legend(table_of_lists(grids[name]), values), _stated_ends(values)


def _is_grid(rows: object) -> bool:
    return isinstance(rows, list) and {*map(type, rows)} in ({list}, {str}) and all(rows)


def _flattened(value: object, name: str = "", depth: int = 0) -> Iterator[tuple[str, object]]:
    """Each plain value and each pair of numbers, under a name such as `goals.0.x`."""
    if _pair_in(value) or depth > _MOST_DEPTH or not isinstance(value, dict | list):
        yield name, value
        return
    if isinstance(value, list) and not role_of(name):
        value = value[:1] + value[1:][-1:]  # Of a route, only the ends matter.
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from _flattened(item, f"{name}.{key}".lstrip("."), depth + 1)


def _pair_in(value: object) -> tuple[int, int] | None:
    if isinstance(value, str) and (match := _PAIR_IN_TEXT.fullmatch(value)):
        return int(match[1]), int(match[2])
    numbers = [symbol_of(str(item)[:9]) for item in value[:3]] if isinstance(value, list) else []
    is_pair = len(numbers) == 2 and all(re.fullmatch(r"-?\d+", number) for number in numbers)
    return (int(numbers[0]), int(numbers[1])) if is_pair else None


def _stated_ends(values: Fields) -> list[StatedEnd]:
    """Each field as an end. Two such as `start.x` and `start.y` make one."""
    axes: dict[str, dict[str, str]] = defaultdict(dict)
    for name in values:
        if match := _COORDINATE.fullmatch(name[-80:]):
            axes[match[1]]["x" if match[2] else "y"] = name
    points = {stem: (names["x"], names["y"]) for stem, names in axes.items() if len(names) == 2}
    stated = [_stated(stem, [values[x], values[y]], True) for stem, (x, y) in points.items()]
    paired = {name for names in points.values() for name in names}
    others = (name for name in values if name not in paired and values[name] is not None)
    return stated + [_stated(name, values[name], False) for name in others]


def _stated(name: str, value: object, is_xy: bool) -> StatedEnd:
    name, pair = re.sub(r"\.\d+", "", name)[:40], _pair_in(value)
    role = role_of(name) or (_ROLES_OF_PAIRS.get(name.rpartition(".")[2]) if pair else None)
    return StatedEnd(repr(name), role, pair, is_xy)


def _with_legend(table: Table, values: Fields) -> Table:
    """The table with S and E for the symbols that fields such as `"start": 2` name."""
    legend = {
        symbol_of(str(value)[:40]): "S" if role == "start" else "E"
        for name, value in values.items()
        if (role := role_of(name)) and not (_COORDINATE.fullmatch(name[-80:]) or _pair_in(value))
    }
    legend = {symbol: end for symbol, end in legend.items() if symbol not in ("0", "1")}
    if not legend:
        return table
    return replace(table, rows=[[legend.get(each, each) for each in row] for row in table.rows])


def is_ours(fields: Fields | None) -> bool:
    return fields is not None and fields.keys() >= {"walls", "start", "goals", "dead_ends"}


def read_ours(fields: Fields | None) -> Found:
    try:
        ours = msgspec.convert(fields, _Ours, strict=False)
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
