"""Choosing the reader for lines of text. The drawn formats come first, and then any grid."""

import contextlib

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import solid_blocks
from win95maze.media.mazefiles import (
    blocks,
    compact,
    moving_ai,
    posts,
    symbols,
    underscore,
)
from win95maze.media.mazefiles.drawing import find_drawing
from win95maze.media.mazefiles.ends import MARKED, NOTED, as_note
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.likeness import is_walled
from win95maze.media.mazefiles.tables import Table, find_table
from win95maze.media.mazefiles.text import check_lengths, with_usual_marks

_STYLES = {"blocks": blocks.STYLE, "posts": posts.STYLE, "underscore": underscore.STYLE}


def read_lines(lines: list[str], format: str | None, wall: str | None) -> Found:
    if format not in (None, "grid"):
        return _read_drawing(lines, format)
    if found := moving_ai.read(lines):
        return found
    if format or wall:
        if table := find_table(lines):
            return symbols.read(table, wall)
        raise BadInputError("found no grid of symbols in it; try without --format or --wall-symbol")
    try:
        found = _read_drawing(lines, None)
    except BadInputError:
        if table := _other_table(lines):
            return symbols.read(table)
        raise
    # Lines that were skipped as notes may be rows that only a table's reader knows.
    with contextlib.suppress(BadInputError):
        if found.remarks and found.format == "blocks" and (table := _other_table(lines)):
            whole = symbols.read(table)
            is_marked = whole.start_from == whole.goals_from == MARKED
            is_open = not is_walled(solid_blocks(found.maze))
            if whole.maze.height > found.maze.height * (1 if is_marked and is_open else 2):
                return whole
    return found


def _other_table(lines: list[str]) -> Table | None:
    """The table in these lines, unless they are a drawing, whose own reader knows its faults."""
    usual = with_usual_marks(lines)
    ruled = [line for line in usual if posts.STYLE.is_row(line) or underscore.STYLE.is_row(line)]
    if len(ruled) > 2 and any("|" in line for line in ruled):
        return None
    table = find_table(lines)
    if table is None:
        return None
    rows = [usual[number - 1] for number in table.numbers]
    has_top_wall = rows[0].count("#") > 0.6 * len(table.rows[0])
    return None if has_top_wall and blocks.STYLE.is_row("".join({*rows})) else table


def _read_drawing(lines: list[str], format: str | None) -> Found:
    check_lengths(lines)
    if format in (None, "compact") and (boxes := compact.find_drawing(lines)):
        return compact.read(boxes)
    if format == "compact":
        raise BadInputError("no line of it is in the compact format; try without --format")
    lines = with_usual_marks(lines)
    style = "posts" if format == "micromouse" else format or _likeliest(lines)
    drawing = find_drawing(lines, _STYLES[style])
    if drawing is None and format:
        raise BadInputError(f"no line of it is in the {format} format; try without --format")
    if drawing is None:
        raise BadInputError(
            "found no maze in it; give text drawn with #, with +--+ and | or with _ and |, "
            "a grid of 0 and 1, a .maz file, an SVG or an image"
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
