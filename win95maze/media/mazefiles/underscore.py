"""Underscore text: a line a row, with each cell's south wall and then its east wall."""

import re

import numpy as np
from msgspec.structs import replace

from win95maze.engine.maze.blocks import Mask, from_walls, walls_of
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.drawing import Drawing, Style, among, as_text, commonest
from win95maze.media.mazefiles.ends import FAR_APART, choose_ends, note_of, openings
from win95maze.media.mazefiles.found import Found, check_size

STYLE = Style("underscore", "_|.", re.compile(r"_|\|\s*\S"))


def read(drawing: Drawing) -> Found:
    if "|" not in "".join(drawing.rows):
        raise drawing.fault(0, 0, "a line of underscores has no rows below it; complete the maze")
    has_top = "|" not in drawing.rows[0]
    body = replace(drawing, rows=drawing.rows[has_top:], numbers=drawing.numbers[has_top:])
    lengths = [len(row) for row in body.rows]
    walled = [len(row) for row in body.rows if row.endswith("|")]
    width = max(1, commonest(walled or lengths) // 2)
    check_size(width, len(body.rows))

    characters = body.characters(2 * width + 1)
    wrong = ~among(characters, "|_ .")
    wrong[:, 1::2] = ~among(characters[:, 1::2], "_ ")
    body.forbid(wrong, "{} is out of place: each cell is _ or a space, then | or not; line it up")
    if lengths[-1] < 2 * width - 2:
        raise body.fault(lengths[-1], -1, "the last row is cut short; complete the maze")
    top = _top(drawing, width) if has_top else np.ones(width, bool)
    across = np.vstack([top, characters[:, 1::2] == ord("_")])
    down = characters[:, ::2] == ord("|")
    remarks = body.check_bottom(top, across[-1], 2, has_goal=False)
    border = openings(across, down)
    found = choose_ends(from_walls(across, down), "underscore", [border], [border])
    return replace(found, remarks=remarks)


def _top(drawing: Drawing, width: int) -> Mask:
    line = drawing.rows[0]
    if line.startswith("_") and len(line) == 2 * width - 1:
        line = " " + line  # Trimming the text took its leading space.
    characters = replace(drawing, rows=[line]).characters(2 * width + 1)
    drawing.forbid(~among(characters, "_ ."), "{} is out of place in the top line; use _")
    walls: Mask = characters[0, 1::2] == ord("_")
    if np.count_nonzero(~walls) > max(2, width // 3):
        raise drawing.fault(
            2 * int(walls.argmin()) + 1, 0, "the top line is mostly open; complete or remove it"
        )
    return walls


def write(found: Found, route: list[Cell]) -> bytes:
    """The maze as text. The ends go in a note below, unless a reader would choose the same ones."""
    maze = found.maze
    across, down = walls_of(maze)
    grid = np.full((maze.height + 1, 2 * maze.width + 1), ord(" "), np.uint8)
    grid[:, 1::2][across] = ord("_")
    grid[:, 2:-1:2][across[:, :-1] & across[:, 1:]] = ord("_")
    grid[1:, ::2][down] = ord("|")
    unmarked = (
        found.start_from == FAR_APART and choose_ends(maze, found.format, [], []).maze == maze
    )
    note = b"" if unmarked else f"\n{note_of(maze)}\n".encode()
    return as_text(grid).replace(b" \n", b"\n", 1) + note
