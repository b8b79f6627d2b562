"""The maps of the Moving AI path-finding benchmarks: a header, and a character a cell."""

import re

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import from_blocks
from win95maze.media.mazefiles.drawing import Drawing, among
from win95maze.media.mazefiles.ends import choose_ends
from win95maze.media.mazefiles.found import Found, check_size

_HEADER = re.compile(
    r"^[ \t]*+(?:(?:height[ \t]++(\d{1,9})|width[ \t]++(\d{1,9}))\s++){2}map[ \t]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_PASSABLE, _BLOCKED = ".GS", "@OTW"


def header(lines: list[str]) -> re.Match[str] | None:
    match = _HEADER.search("\n".join(line[:100] for line in lines[:20]))
    return match if match and all(match.groups()) else None


def read(lines: list[str]) -> Found:
    match = header(lines)
    assert match
    height, width = map(int, match.groups())
    check_size(width, height)
    below = match.string.count("\n", 0, match.end()) + 1
    rows = {n: line.strip() for n, line in enumerate(lines, 1) if n > below and line.strip()}
    if len(rows) != height or not rows:
        raise BadInputError(
            f"its header promises {height} rows, and it has {len(rows)}; correct it"
        )
    drawing = Drawing([row.upper() for row in rows.values()], [*rows])
    for y, row in enumerate(drawing.rows):
        if len(row) != width:
            cause = f"its header promises {width} cells a row, and this has {len(row)}; correct it"
            raise drawing.fault(min(len(row), width), y, cause)
    characters = drawing.characters(width)
    drawing.forbid(
        ~among(characters, _PASSABLE + _BLOCKED),
        f"{{}} means nothing in a Moving AI map; use one of {_PASSABLE} or {_BLOCKED}",
    )
    return choose_ends(from_blocks(among(characters, _BLOCKED)), "grid", [], [])
