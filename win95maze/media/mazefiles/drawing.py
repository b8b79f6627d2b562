"""A maze drawn in text: finding it among titles and notes, and naming a fault's line and column."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, cells_in
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.ends import gaps
from win95maze.media.mazefiles.text import JUNCTION, MOST_CHARACTERS, without_tabs
from win95maze.settings.schema import MAX_SIDE

Characters = NDArray[np.uint8]

CUT_SHORT = "much of the bottom wall is open, so the file seems cut short"

_MOST_AREA = MOST_CHARACTERS**2 // 4
_MOST_MARKERS = 100_000


class Drawing(msgspec.Struct, frozen=True):
    """The lines of a text file that are the maze itself."""

    rows: list[str]
    """Those lines, with no indent and no trailing spaces."""
    numbers: list[int]
    """The line that each row came from."""
    indent: int = 0
    is_open: bool = False
    """Whether it has no border, so that its rows may begin and end anywhere."""

    def characters(self, width: int) -> Characters:
        """The rows as ASCII codes, padded to `width`. What ASCII lacks is a question mark."""
        for y, row in enumerate(self.rows):
            if len(row) > width:
                x = len(row) - len(row[width:].lstrip())
                raise self.fault(x, y, f"{row[x]!r} is beyond the maze's right edge; remove it")
        if width * len(self.rows) > _MOST_AREA:
            raise BadInputError(f"the drawing is too big for the limit of {MAX_SIDE} cells a side")
        padded = (row.ljust(width).replace(JUNCTION, "+") for row in self.rows)
        codes = b"".join(row.encode("ascii", "replace") for row in padded)
        return np.frombuffer(codes, np.uint8).reshape(len(self.rows), width)

    def fault(self, x: int, y: int, cause: str) -> BadInputError:
        return BadInputError(f"line {self.numbers[y]}, column {self.indent + x + 1}: {cause}")

    def forbid(self, wrong: Mask, cause: str) -> None:
        """Refuse the first character that is `wrong`. It takes the place of {} in `cause`."""
        for x, y in cells_in(wrong, 1):
            raise self.fault(x, y, cause.format(repr(self.rows[y][x : x + 1] or " ")))

    def check_bottom(self, top: Mask, bottom: Mask, pitch: int, has_goal: bool) -> tuple[str, ...]:
        """Remark on a bottom wall with holes in it, or refuse it: the file may be cut short."""
        holes, open_share = gaps(bottom), (~bottom).mean()
        if np.count_nonzero(top) <= np.count_nonzero(bottom) + 1:
            return ()
        if open_share <= (0.15 if len(holes) > 2 else 0.4):
            return (f"the bottom wall has {len(holes)} openings",) if len(holes) > 1 else ()
        if has_goal:
            return (CUT_SHORT,)
        raise self.fault(holes[0] * pitch, -1, f"{CUT_SHORT}; complete the maze, or mark its goal")


def named_lines(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:6]))
    return f"line{'s' * (len(numbers) > 1)} {listed}{' and more' * (len(numbers) > 6)}"


def among(characters: Characters, wanted: str) -> Mask:
    """Where the characters are any of those `wanted`."""
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[characters]


def marked_in(characters: Characters, marks: str) -> list[Cell]:
    return marked_cells(among(characters, marks), marks[0])


def marked_cells(marked: Mask, name: str) -> list[Cell]:
    places = cells_in(marked, _MOST_MARKERS + 1)
    if len(places) > _MOST_MARKERS:
        raise BadInputError(f"its {name} markers are over the limit of {_MOST_MARKERS:,}")
    return places


def as_text(characters: Characters) -> bytes:
    return np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def commonest(values: Collection[int]) -> int:
    """The commonest value, or the larger of two that are as common."""
    return max((count, value) for value, count in Counter(values).items())[1]


class Style(msgspec.Struct, frozen=True):
    """How to tell one text format's rows from prose."""

    name: str
    alphabet: str
    """The characters of which a row is made, spaces aside."""
    pattern: re.Pattern[str]
    """A pattern that every row has somewhere."""
    may_lack_border: bool = False

    def has_symbols_of(self, line: str) -> bool:
        """Whether every character of the line is in this style's alphabet."""
        return bool(re.fullmatch(f"[{re.escape(self.alphabet)} \t]*+", line))

    def is_row(self, line: str) -> bool:
        return self.has_symbols_of(line) and bool(self.pattern.search(line))

    def resembles(self, line: str) -> bool:
        """Whether most of the line's characters are this style's."""
        ink = "".join(line.split())
        return 2 * sum(map(ink.count, self.alphabet)) > len(ink)


def find_drawing(lines: list[str], style: Style) -> Drawing | None:
    """The maze among these lines, or None if no line is a row in this style."""
    drawn = [index for index, line in enumerate(lines) if style.is_row(line)]
    if not drawn:
        return None
    lines = without_tabs(lines, drawn)
    first, last = _span(lines, drawn, style)
    indices = [index for index in range(first, last + 1) if lines[index].strip()]
    rows = _with_first_indent([lines[index].rstrip() for index in indices])
    is_open = style.may_lack_border and not _shows_its_edges(rows)
    if is_open:
        indices = _open_span(lines, drawn, style)
        rows = [lines[index].rstrip() for index in indices]
    indent = min(_indent_of(row) for row in rows if row)
    drawing = Drawing(
        [row[indent:] for row in rows], [index + 1 for index in indices], indent, is_open
    )
    if is_open:
        _check_margins(drawing, lines, style)
    else:
        _check_left_edge(drawing)
        _check_blank_lines(drawing, lines)
    return drawing


def _shows_its_edges(rows: list[str]) -> bool:
    """Whether the rows fill a rectangle, or have walls along the top, bottom and left."""
    indents = [*map(_indent_of, rows)]
    edge, right = commonest(indents), commonest([*map(len, rows)])
    if {*indents} == {edge} and {*map(len, rows)} == {right}:
        return True
    wall = Counter(row.lstrip()[0] for row in rows).most_common(1)[0][0]
    ink = min(rows[0].count(wall), rows[-1].count(wall)) / max(right - edge, 1)
    ink *= 1 if any(row.lstrip()[1::2].strip() for row in rows) else 2  # Spaced out, as in # # #.
    has_left_wall = edge == min(indents) and indents.count(edge) >= 0.6 * len(rows)
    return ink >= 0.6 and (has_left_wall or _has_stray_row(indents))


def _has_stray_row(indents: list[int]) -> bool:
    """Whether a row begins left of a wall that the last row and most others begin with."""
    edge = commonest(indents)
    return min(indents) < edge == indents[-1] and 3 * indents.count(edge) > 2 * len(indents)


def _open_span(lines: list[str], drawn: list[int], style: Style) -> list[int]:
    """The lines of a maze that has no border. An empty line within it is a row of path."""
    inked = [
        index for index, line in enumerate(lines) if line.strip() and style.has_symbols_of(line)
    ]
    step = 2 if len(drawn) > 3 and len({index % 2 for index in inked}) == 1 else 1  # Double-spaced.
    return [*range(inked[0], inked[-1] + 1, step)]


def _check_margins(drawing: Drawing, lines: list[str], style: Style) -> None:
    """With no border, refuse spaces round the maze, or a line next to it that may be a row."""
    first, last, width = drawing.numbers[0], drawing.numbers[-1], max(map(len, drawing.rows))
    beside = {
        number: lines[number - 1] for number in (first - 1, last + 1) if 0 < number <= len(lines)
    }
    for number in (number for number, line in beside.items() if style.resembles(line)):
        raise BadInputError(f"line {number} may be a row, but has unknown symbols; correct it")
    is_padded = all(len(lines[number - 1]) > width for number in drawing.numbers)
    if drawing.indent or is_padded or any(line.startswith(" " * width) for line in beside.values()):
        raise drawing.fault(
            0, 0, "the spaces round this maze may be margin or path; draw each path as a ."
        )


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _span(lines: list[str], drawn: list[int], style: Style) -> tuple[int, int]:
    """The first and last line of the maze. Whatever lies between must be part of it."""
    ends = [len(line.rstrip()) for line in lines]
    # Bare comment signs are not rows, though a last row that was cut short is one.
    inks = {index: lines[index].strip() for index in drawn}
    rows = {index for index, ink in inks.items() if len(ink) > 2 or ink.isalpha()} | {drawn[-1]}
    right = commonest([ends[index] for index in rows])

    def fits(index: int) -> bool:
        """Whether this is a row, though perhaps one with a slip in it."""
        if not 0 <= index < len(lines) or ends[index] < right - 2:
            return False
        if ends[index] <= right + 2:
            return style.resembles(lines[index])
        return index not in rows and style.is_row(lines[index][:right])  # It has a note beside it.

    # A line of another length that stands alone is a divider, and no row.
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
    """Give the first row back its indent, which copying and pasting often leaves behind."""
    is_open_map = "#" in rows[0] and rows[0].count(" ") > max(2, 0.4 * len(rows[0]))
    if len(rows) > 2 and not _indent_of(rows[0]) and not is_open_map:
        indent = min(map(_indent_of, rows[1:]))
        if indent + len(rows[0]) <= max(map(len, rows[1:])):
            return [" " * indent + rows[0], *rows[1:]]
    return rows


def _check_left_edge(drawing: Drawing) -> None:
    indents = [_indent_of(row) for row in drawing.rows]
    if _has_stray_row(indents):
        y = indents.index(0)
        raise drawing.fault(0, y, "this row begins left of the others; line it up with them")


def _check_blank_lines(drawing: Drawing, lines: list[str]) -> None:
    """Refuse a blank line that might be a row, or that parts two mazes. Others mean nothing."""
    steps = [below - above for above, below in pairwise(drawing.numbers)]
    width = max(map(len, drawing.rows))
    wall = {*drawing.rows[0][:1]} - {"+", "|", " "}
    pitch = 2 if width % 2 and any(row[1::2].strip() for row in drawing.rows) else 4
    for y, step in enumerate(steps):
        if step == min(steps):
            continue
        if _closes_a_maze(drawing.rows[y], drawing.rows[y + 1], width):
            raise drawing.fault(0, y + 1, "a second maze seems to begin here; keep one in a file")
        blank = lines[drawing.numbers[y]]
        # Two rows of posts never adjoin, so the line between them may be a corridor right across.
        is_between_posts = {*drawing.rows[y][::pitch], *drawing.rows[y + 1][::pitch]} == wall
        if not blank.strip() and (len(blank) == drawing.indent + width or is_between_posts):
            raise BadInputError(
                f"line {drawing.numbers[y] + 1}, column {drawing.indent + 1}: this blank line may "
                "be a row of path; delete it, or put a . at each end"
            )


def _closes_a_maze(row: str, next_row: str, width: int) -> bool:
    """Whether a bottom wall is followed by a top wall, each with one opening at most."""
    if "_" in row:  # Underscore text needs no top line.
        return " " not in row[1::2] or "|" not in next_row
    if " " not in row + next_row and not set(row) & set("+-"):  # Its paths are drawn too.
        return all(len(ink) - max(map(ink.count, set(ink))) <= 1 for ink in (row, next_row))
    return all(
        len(ink.split()) <= 2 and 4 * ink.count(" ") <= width and "|" not in ink[1:-1]
        for ink in (row.strip(), next_row.strip())
    )
