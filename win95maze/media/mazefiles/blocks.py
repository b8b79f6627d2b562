"""Block text: `#` is a wall and a space a path, at one or two characters a block."""

import contextlib
import math
import re

import numpy as np
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, cells_in, from_blocks, solid_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.drawing import (
    Characters,
    Drawing,
    Style,
    among,
    as_text,
    commonest,
    find_drawing,
    marked_in,
    named_lines,
)
from win95maze.media.mazefiles.ends import (
    FAR_APART,
    FEW,
    MARKED,
    UNKNOWN_MARK,
    Clue,
    block_openings,
    choose_ends,
    gaps,
    is_route,
)
from win95maze.media.mazefiles.found import HAZARDS, Found, check_size
from win95maze.media.mazefiles.likeness import is_one_maze, rim_share
from win95maze.settings.schema import MAX_SIDE

_PATHS = " .+"
_MARKERS = "SEFGsefg" + HAZARDS
STYLE = Style("blocks", "#.+" + _MARKERS, re.compile("#"), may_lack_border=True)


def has_border(lines: list[str]) -> bool:
    """Whether these lines hold block text with a top and a bottom wall, and no foreign symbol."""
    with contextlib.suppress(BadInputError):
        if (drawing := find_drawing(lines, STYLE)) and len(rows := drawing.rows) > 2:
            is_walled = all(row.count("#") > 0.6 * len(row) for row in (rows[0], rows[-1]))
            with_neighbours = lines[max(drawing.numbers[0] - 2, 0) : drawing.numbers[-1] + 1]
            drawn = rows + [line for line in with_neighbours if "#" in line]
            return is_walled and all(map(STYLE.has_symbols_of, drawn))
    return False


def read(drawing: Drawing) -> Found:
    width = _width(drawing)
    if width > 2 * MAX_SIDE or len(drawing.rows) > MAX_SIDE:  # Too big at either pitch.
        check_size(width, len(drawing.rows), "characters")
    characters = drawing.characters(width)
    drawing.forbid(
        ~among(characters, "#" + _PATHS + _MARKERS),
        "{} means nothing in a block maze; use # for a wall, a space for a path, S and E for ends",
    )
    grid, pitch = _one_character_a_block(drawing, characters)
    check_size(grid.shape[1], grid.shape[0])
    solid = grid == ord("#")
    remarks = _check_short_rows(drawing, solid, pitch)

    has_entrance = not among(grid, "Ss").any() and all(among(grid, e).any() for e in "Ee")
    starts = marked_in(grid, "E" if has_entrance else "Ss")
    goals = marked_in(grid, "eFfGg" if has_entrance else "EeFfGg")
    if len(starts) > 1:
        x, y = starts[1]
        raise drawing.fault(x * pitch, y, "a second start; keep only one")
    if len(grid) < 3 and not goals:
        raise drawing.fault(0, -1, "the maze ends before it has a bottom wall; complete it")
    no_way_out = solid | among(grid, HAZARDS)
    if _has_side_walls(no_way_out):
        remarks += drawing.check_bottom(no_way_out[0], no_way_out[-1], pitch, bool(goals))

    exits = Clue([(x, len(grid) - 1) for x in gaps(no_way_out[-1])], "a space in the last row")
    border = block_openings(no_way_out)
    first = Clue(cells_in(among(grid, _PATHS), 1) if exits.cells else [], "the first space")
    found = choose_ends(
        from_blocks(solid),
        "blocks",
        [Clue(starts, MARKED), first, border],
        [Clue(goals, MARKED), exits, border],
    )
    if not (starts and goals):
        _check_other_marks(drawing, grid, pitch, found)
    _check_walls(grid, found)
    hazards = {mark: tuple(marked_in(grid, mark)) for mark in HAZARDS}
    markers = {mark: cells for mark, cells in hazards.items() if cells}
    return replace(found, markers=markers, remarks=remarks)


def _check_other_marks(drawing: Drawing, grid: Characters, pitch: int, found: Found) -> None:
    """Refuse to choose an end if a hazard, or a stray + or ., may be meant as one."""
    hazards = among(grid, HAZARDS).repeat(pitch, axis=1)
    if found.goals_from == FAR_APART:
        cause = "it has no exit; put a space in the last row, or an E here if this {} is the goal"
        drawing.forbid(hazards, cause)
    if found.start_from == FAR_APART or not _has_side_walls(among(grid, "#" + HAZARDS)):
        drawing.forbid(hazards, UNKNOWN_MARK)
    usual = max(_PATHS, key=lambda path: np.count_nonzero(grid == ord(path)))
    others = among(grid, _PATHS[1:].replace(usual, ""))
    others[:, [0, -1]] &= grid[:, [0, -1]] != ord(".")  # There a dot keeps a space from trimming.
    if 0 < np.count_nonzero(others) <= FEW and not is_route(others, np.unique(grid[others]), found):
        drawing.forbid(others.repeat(pitch, axis=1), UNKNOWN_MARK)


def _check_walls(grid: Characters, found: Found) -> None:
    """Refuse a maze whose walls may be X or *, with # for something else, such as its route."""
    for hazard in HAZARDS:
        solid, ends = grid == ord(hazard), [found.maze.start, *found.maze.goals]
        is_likely = rim_share(solid) > 0.5 and 0.25 < solid.mean() < 0.75
        if is_likely and is_one_maze(from_blocks(solid), ~solid, ends):
            raise BadInputError(
                f"its walls may be {hazard} or #; add --wall-symbol '{hazard}', or a border of #"
            )


def _has_side_walls(solid: Mask) -> bool:
    """Whether this is a maze with a border, and not an open map, whose last row may be anything."""
    sides = np.concatenate([solid[0], solid[1:, 0], solid[1:, -1]])
    return bool(np.count_nonzero(~sides) <= max(2, len(sides) // 5))


def _width(drawing: Drawing) -> int:
    """The maze's width in characters: that of most rows, so that a long row is the fault."""
    lengths = [len(row) for row in drawing.rows]
    usual = commonest(lengths)
    squared = usual in (lengths[0], lengths[-1]) and 2 * lengths.count(usual) > len(lengths)
    return usual if squared and not drawing.is_open else max(lengths)


def _halves(characters: Characters) -> tuple[Characters, Characters]:
    even = np.pad(characters, ((0, 0), (0, characters.shape[1] % 2)), constant_values=ord(" "))
    return even[:, ::2], even[:, 1::2]


def _split_pairs(characters: Characters) -> Mask | None:
    """The pairs that are half wall, or None if so many rows have one that blocks are single."""
    left, right = (half == ord("#") for half in _halves(characters))
    split: Mask = left != right
    telling = np.count_nonzero(~(left & right).all(axis=1))
    are_rare = np.count_nonzero(split) <= np.count_nonzero(left & right) / 2
    return split if are_rare and 4 * np.count_nonzero(split.any(axis=1)) <= telling else None


def _is_spaced_out(characters: Characters) -> bool:
    """Whether a space follows every block, as in `# # #`."""
    return characters.shape[1] > 4 and bool((characters[:, 1::2] == ord(" ")).all())


def _one_character_a_block(drawing: Drawing, characters: Characters) -> tuple[Characters, int]:
    """The blocks, and how many characters wide each was drawn."""
    left, right = _halves(characters)
    if _is_spaced_out(characters):
        return left, 2
    split = _split_pairs(characters)
    if split is None:
        return characters, 1
    drawing.forbid(
        split.repeat(2, axis=1), "half a block, in a maze of two characters a block; line it up"
    )
    drawing.forbid(
        (among(left, _MARKERS) & among(right, _MARKERS) & (left != right)).repeat(2, axis=1),
        "two markers in one block of two characters; keep one",
    )
    return np.where(among(right, _MARKERS), right, left), 2


def _check_short_rows(drawing: Drawing, solid: Mask, pitch: int) -> tuple[str, ...]:
    """Remark on rows that lack their trailing spaces, and refuse one that has lost a wall."""
    if solid[:, -1].mean() <= 0.5:
        return ()
    edge = np.pad(solid[:, -1], 1, constant_values=True)
    short = []
    for y, row in enumerate(drawing.rows):
        missing = solid.shape[1] - math.ceil(len(row) / pitch)
        if not missing:
            continue
        leads_nowhere = y in (0, len(solid) - 1) or (missing == 1 and row.endswith("#"))
        if leads_nowhere and edge[y] and edge[y + 2]:
            raise drawing.fault(
                len(row), y, "this row is shorter than the others; complete it (a . is a path)"
            )
        short.append(drawing.numbers[y])
    return (f"read the missing end of {named_lines(short)} as path",) if short else ()


def write(found: Found, route: list[Cell]) -> bytes:
    maze = found.maze
    grid = np.where(solid_blocks(maze), np.uint8(ord("#")), np.uint8(ord(" ")))
    for side in (grid[:, 0], grid[:, -1]):
        side[side == ord(" ")] = ord(".")  # Spaces here could be trimmed, or taken for an indent.
    marks = {"+": route, **found.markers, "S": [maze.start], "E": maze.goals}
    for mark, cells in marks.items():
        for x, y in cells:
            grid[y, x] = ord(mark)
    looks_double = _is_spaced_out(grid) or _split_pairs(grid) is not None
    return as_text(grid.repeat(2, axis=1) if looks_double else grid)
