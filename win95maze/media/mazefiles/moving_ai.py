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


def read(lines: list[str]) -> Found | None:
    """The map, or None if the lines begin with no such header."""
    head = "\n".join(line[:100] for line in lines[:20])
    header = _HEADER.search(head)
    if not (header and header[1] and header[2]):
        return None
    height, width = int(header[1]), int(header[2])
    check_size(width, height)
    below = head.count("\n", 0, header.end()) + 1
    rows = {n: line.strip() for n, line in enumerate(lines, 1) if n > below and line.strip()}
    if len(rows) != height or not rows:
        raise BadInputError(
            f"its header promises {height} rows, and it has {len(rows)}; correct it"
        )
    drawing = Drawing([row.upper() for row in rows.values()], [*rows], 0, {})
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
