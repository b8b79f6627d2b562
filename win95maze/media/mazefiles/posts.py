"""Post-and-dash text at any pitch. With `o` for its posts, it is micromouse text."""

import re
from itertools import pairwise
from math import gcd
from string import ascii_lowercase, digits

import numpy as np
from msgspec.structs import replace

from win95maze.engine.maze.blocks import Mask, cells_in, from_walls, walls_of
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.media.mazefiles.drawing import (
    Characters,
    Drawing,
    Style,
    among,
    as_text,
    commonest,
    marked_in,
)
from win95maze.media.mazefiles.ends import (
    MARKED,
    UNKNOWN_MARK,
    Clue,
    choose_ends,
    is_route,
    micromouse_ends,
    openings,
)
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.text import JUNCTION

_POSTS = "+o"
_DASHES = "-="
_GOALS = "GFE"
_SMALL_MARKERS = "s" + _GOALS.lower()
_LABELS = re.sub(f"[{_SMALL_MARKERS}ov]", "", ascii_lowercase + digits)
_IN_DOORWAYS = " .*<>^vS" + _GOALS
"""What may stand where a wall could: a route, or a marker. Anything else may be a mistyped wall."""
_LABELLED = 0.9
"""If this share of the cells have text in them, it is labels, such as distances."""
_POST = re.compile(f"[+o{JUNCTION}]")

STYLE = Style(
    "posts",
    f"+o{JUNCTION}-|=.*S{_GOALS}{_SMALL_MARKERS}",
    re.compile(rf"\||[+o{JUNCTION}](?:\t?[-=]|\s+[+o{JUNCTION}])|[-=][+o{JUNCTION}]"),
)


def are_round(lines: list[str]) -> bool:
    """Whether the posts are `o`, as in micromouse text."""
    firsts = [line.lstrip()[0] for line in lines if STYLE.is_row(line)]
    return firsts.count("o") > firsts.count("+")


def read(drawing: Drawing, format: str = "posts") -> Found:
    across_pitch, down_pitch = pitch = _pitch(drawing)
    ruled = drawing.rows[::down_pitch]
    width = max(1, round((commonest([len(row) for row in ruled]) - 1) / across_pitch))
    check_size(width, len(ruled) - 1)
    characters = _with_capital_markers(drawing.characters(width * across_pitch + 1))
    _check_lattice(drawing, characters, pitch)

    across = _walls(drawing, among(characters, _DASHES), pitch, transposed=False)
    down = _walls(drawing, characters == ord("|"), pitch, transposed=True)
    maze = from_walls(across, down)
    starts, goals = (_marked(characters, marks, pitch, maze) for marks in ("S", _GOALS))
    for cell, (x, y) in list(starts.items())[1:]:
        raise drawing.fault(x, y, f"a second start, in cell {cell}; keep only one")
    for cell in starts.keys() & goals.keys():
        raise drawing.fault(*goals[cell], "a goal in the same cell as the start; move one")
    remarks = drawing.check_bottom(across[0], across[-1], across_pitch, bool(goals))

    border = openings(across, down)
    start_clues, goal_clues = [Clue([*starts], MARKED), border], [Clue([*goals], MARKED), border]
    if format == "micromouse":
        corner, centre = micromouse_ends(maze)
        start_clues.append(corner)
        goal_clues.append(centre)
    found = choose_ends(maze, format, start_clues, goal_clues)
    if not (starts and goals):
        _check_other_marks(drawing, characters, pitch, found)
    return replace(found, remarks=remarks)


def _check_other_marks(
    drawing: Drawing, characters: Characters, pitch: tuple[int, int], found: Found
) -> None:
    """Refuse marks that may be the ends. A route between the ends is none, nor are labels."""
    ink = ~among(characters, f" |S{_DASHES}{_GOALS}")
    ink[:: pitch[1], :: pitch[0]] = False
    inside = ink[:-1, :-1].reshape(-1, pitch[1], found.maze.width, pitch[0])[:, 1:, :, 1:]
    cells = np.asarray(inside.any(axis=(1, 3)))
    kinds = {"0" if chr(code).isdigit() else chr(code) for code in np.unique(characters[ink])}
    if kinds and cells.mean() < _LABELLED and not is_route(cells, kinds, found):
        drawing.forbid(ink, UNKNOWN_MARK)


def _pitch(drawing: Drawing) -> tuple[int, int]:
    """How many characters lie from post to post: across, and down."""
    rows = drawing.rows
    if any(JUNCTION in row for row in rows):
        # Box drawing shows a post only where walls meet or end, so any mark may give the pitch.
        across = 0
        for row in (row.replace(JUNCTION, "|") for row in rows):
            if not across or row[::across].count("|") < row.count("|"):
                across = gcd(across, *(x for x, mark in enumerate(row) if mark == "|"))
        down = gcd(*(y for y, row in enumerate(rows) if JUNCTION in row or "-" in row))
    else:
        ruled = [y for y, row in enumerate(rows) if _POST.match(row.lstrip())]
        spans = [len(span) + 1 for y in ruled[:9] for span in _POST.split(rows[y])[1:-1]]
        across = commonest(spans or [0])
        down = commonest([below - above for above, below in pairwise(ruled)] or [0])
        if down > 2 and any(below - above == 2 for above, below in pairwise(ruled)):
            down = 2
    if across < 2 or down < 2:
        raise drawing.fault(0, 0, "the posts form no grid; draw cells as +---+ above |   |")
    return across, down


def _with_capital_markers(characters: Characters) -> Characters:
    """Turn small s, g, f and e into markers, unless other letters show that cells are labelled."""
    small = among(characters, _SMALL_MARKERS)
    if not small.any() or among(characters, _LABELS).any():
        return characters
    return np.where(small, characters - np.uint8(ord("a") - ord("A")), characters)


def _check_lattice(drawing: Drawing, characters: Characters, pitch: tuple[int, int]) -> None:
    """Refuse any post, dash or bar that is not where the pitch puts it."""
    height, width = characters.shape
    upright, ruled = np.arange(width) % pitch[0] == 0, np.arange(height) % pitch[1] == 0
    boxed = any(JUNCTION in row for row in drawing.rows)
    post, bar, dash = _POSTS + "-=| " * boxed, "|" + _IN_DOORWAYS, _DASHES + _IN_DOORWAYS
    wrong = among(characters, "+|-")
    wrong[np.ix_(ruled, upright)] = ~among(characters[np.ix_(ruled, upright)], post)
    wrong[np.ix_(ruled, ~upright)] = ~among(characters[np.ix_(ruled, ~upright)], dash)
    wrong[np.ix_(~ruled, upright)] = ~among(characters[np.ix_(~ruled, upright)], bar)
    # Some programs leave out a post that no wall touches, or run a wall through it.
    inner = np.s_[pitch[1] : -1 : pitch[1], pitch[0] : -1 : pitch[0]]
    wrong[inner] &= ~among(characters[inner], " .")
    for x, y in cells_in(wrong, 1):
        places = (("the inside of a cell", "a | or a gap"), ("a - or a gap", "a post"))
        wanted = places[int(ruled[y])][int(upright[x])]
        seen = repr(drawing.rows[y][x]) if x < len(drawing.rows[y]) else "the end of the line"
        raise drawing.fault(
            x, y, f"{seen} where {wanted} belongs, with posts {pitch[0]} apart; line the row up"
        )
    if not ruled[-1]:
        raise drawing.fault(0, -1, "no row of posts follows this one; complete the bottom wall")


def _walls(drawing: Drawing, ink: Mask, pitch: tuple[int, int], transposed: bool) -> Mask:
    """The walls that run across `ink`, or down it if `transposed`. Each is whole or absent."""
    along, apart = pitch[::-1] if transposed else pitch
    lines = (ink.T if transposed else ink)[::apart, :-1]
    spans = lines.reshape(len(lines), -1, along)[:, :, 1:]
    walls: Mask = np.logical_and.reduce(spans, axis=2)
    for span, line in cells_in(spans.any(axis=2) & ~walls, 1):
        place = span * along + 1 + int(spans[line, span].argmin()), line * apart
        x, y = place[::-1] if transposed else place
        raise drawing.fault(x, y, "only part of this wall is drawn; finish it or clear it")
    return walls.T if transposed else walls


def _marked(
    characters: Characters, marks: str, pitch: tuple[int, int], maze: Maze
) -> dict[Cell, tuple[int, int]]:
    """The cells that hold one of `marks`, or have it in their opening, and where it stands."""
    return {
        (min(x // pitch[0], maze.width - 1), min(y // pitch[1], maze.height - 1)): (x, y)
        for x, y in marked_in(characters, marks)
    }


def write(found: Found, route: list[Cell]) -> bytes:
    maze = found.maze
    across, down = walls_of(maze)
    grid = np.full((2 * maze.height + 1, 4 * maze.width + 1), ord(" "), np.uint8)
    grid[::2, ::4] = ord("o" if found.format == "micromouse" else "+")
    grid[1::2, ::4][down] = ord("|")
    for offset in (1, 2, 3):
        grid[::2, offset::4][across] = ord("-")
    for (x, y), (next_x, next_y) in pairwise(route):
        grid[2 * y + 1, 4 * x + 2] = grid[y + next_y + 1, 2 * (x + next_x) + 2] = ord(".")
    corner, centre = micromouse_ends(maze)
    by_rule = [maze.start, *maze.goals] == [*corner.cells, *centre.cells]
    if route or not (by_rule and found.format == "micromouse"):
        for mark, cells in {"S": [maze.start], "G": maze.goals}.items():
            for x, y in cells:
                grid[2 * y + 1, 4 * x + 2] = ord(mark)
    return as_text(grid)
