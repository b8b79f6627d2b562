"""Find the drawing of a maze among titles, code fences, blank lines and notes."""

import re
from itertools import pairwise

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.maze.formats.drawing import Drawing, commonest
from win95maze.maze.formats.text import without_tabs


class Style(msgspec.Struct, frozen=True):
    """How to tell a format's rows from prose."""

    alphabet: str
    """All that a tidy row is made of, spaces aside."""
    sign: re.Pattern[str]
    """Something that a row has."""

    def draws(self, line: str) -> bool:
        tidy = re.fullmatch(f"[{re.escape(self.alphabet)} \t]*+", line)
        return bool(tidy and self.sign.search(line))

    def resembles(self, line: str) -> bool:
        ink = "".join(line.split())
        return 2 * sum(map(ink.count, self.alphabet)) > len(ink)


def find_drawing(lines: list[str], style: Style) -> Drawing | None:
    drawn = [index for index, line in enumerate(lines) if style.draws(line)]
    if not drawn:
        return None
    lines = without_tabs(lines, drawn)
    first, last = _span(lines, drawn, style)
    inked = [index for index, line in enumerate(lines) if line.strip()]
    indices = [index for index in inked if first <= index <= last]
    rows = _with_first_indent([lines[index].rstrip() for index in indices])
    indent = min(map(_indent_of, rows))
    drawing = Drawing(
        rows=[row[indent:] for row in rows],
        numbers=[index + 1 for index in indices],
        indent=indent,
        notes={index + 1: lines[index] for index in inked if not first <= index <= last},
    )
    _check_left_edge(drawing)
    _check_blank_lines(drawing, lines)
    return drawing


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _span(lines: list[str], drawn: list[int], style: Style) -> tuple[int, int]:
    """The first and last line of the maze. Whatever lies between must be part of it."""
    ends = [len(line.rstrip()) for line in lines]
    # Bare comment signs are not rows, though a last row that was cut short is one.
    rows = {index for index in drawn if len(lines[index].strip()) > 2 or index == drawn[-1]}
    right = commonest([ends[index] for index in rows])

    def fits(index: int) -> bool:
        """Whether this is a row, though perhaps one with a slip in it."""
        if not 0 <= index < len(lines) or ends[index] < right - 2:
            return False
        if ends[index] <= right + 2:
            return style.resembles(lines[index])
        return index not in rows and style.draws(lines[index][:right])  # It has a note beside it.

    # A line of another length that stands alone is a rule.
    beside = {near for index in rows for near in (index - 1, index + 1)} - rows
    likely = rows | set(filter(fits, beside))
    kept = [
        index for index in rows if abs(ends[index] - right) <= 2 or {index - 1, index + 1} & likely
    ]
    first, last = min(kept), max(kept)
    while fits(first - 1):
        first -= 1
    while fits(last + 1):
        last += 1
    return first, last


def _with_first_indent(rows: list[str]) -> list[str]:
    """A selection often begins at the first mark, and leaves behind that line's indent."""
    if len(rows) > 2 and not _indent_of(rows[0]):
        indent = min(map(_indent_of, rows[1:]))
        if indent + len(rows[0]) <= max(map(len, rows[1:])):
            return [" " * indent + rows[0], *rows[1:]]
    return rows


def _check_left_edge(drawing: Drawing) -> None:
    indents = [_indent_of(row) for row in drawing.rows]
    edge = commonest(indents)
    if edge and indents[-1] == edge and 3 * indents.count(edge) > 2 * len(indents):
        y = indents.index(0)
        raise drawing.fault(0, y, "this row begins left of the others; line it up with them")


def _check_blank_lines(drawing: Drawing, lines: list[str]) -> None:
    """Blank lines between rows mean nothing, unless they might be a row or part two mazes."""
    steps = [below - above for above, below in pairwise(drawing.numbers)]
    width = max(map(len, drawing.rows))
    for y, step in enumerate(steps):
        if step == min(steps):
            continue
        if _closes_a_maze(drawing.rows[y], drawing.rows[y + 1], width):
            raise drawing.fault(0, y + 1, "a second maze seems to begin here; keep one in a file")
        blank = lines[drawing.numbers[y]]
        if not blank.strip() and len(blank) == drawing.indent + width:
            raise BadInputError(
                f"line {drawing.numbers[y] + 1}, column {drawing.indent + 1}: these spaces may be "
                "a blank line or a row of path; delete the line, or put a . at each end"
            )


def _closes_a_maze(row: str, next_row: str, width: int) -> bool:
    """Whether a bottom wall is followed by a top wall, each with one opening at most."""
    if "_" in row:  # Underscore text needs no top line.
        return " " not in row[1::2] or "|" not in next_row
    return all(
        len(ink.split()) <= 2 and 4 * ink.count(" ") <= width and "|" not in ink[1:-1]
        for ink in (row.strip(), next_row.strip())
    )
