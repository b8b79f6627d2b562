"""Ends that a file states beside its maze, in a line of text or a JSON field.

They are used if they can mean only one thing. Otherwise the file is refused.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import SOLID, Cell, Maze
from win95maze.media.mazefiles.drawing import named_lines
from win95maze.media.mazefiles.ends import (
    FAR_APART,
    MARKED,
    MICROMOUSE,
    NOTED,
    ROLES,
    Clue,
    as_note,
    choose_ends,
    noted_ends,
    role_of,
)
from win95maze.media.mazefiles.found import Found

_PUNCTUATION = re.compile(r"[\s\[\](){},;]*+")
_AXIS = r"(?:([xyrcij]|row|col|column)\W{1,4})?"
_NAME_AND_NUMBERS = re.compile(
    rf"\b([a-z_]{{1,20}})(?: (?:at|is|cell|point|position))*(\W{{1,6}}?){_AXIS}(-?\d{{1,9}})\b"
    rf"(?:[\s,;'\"]{{1,4}}{_AXIS}(-?\d{{1,9}})\b(?![, ]+\d|[)\]}}], *[(\[{{]))?",
    re.IGNORECASE,
)
_NAME_AND_BRACKET = re.compile(r"\b([a-z_]{1,20})['\"]?\s*+[:=]\s*+\w*+[\[({]", re.IGNORECASE)
_SIZE = re.compile("size|shape|dim", re.IGNORECASE)
_NUMBERS_ALONE = re.compile(r"\W*+(?:\d{1,9}\b[\s,;()\[\]]*+){1,6}")
_MOST_CHARACTERS = 1000
"""How much of each end of a line is searched."""


class StatedEnd(NamedTuple):
    name: str
    """What the file calls it, for messages."""
    role: str | None
    """One of `ROLES`, or None if the name doesn't say."""
    pair: tuple[int, int] | None
    """None if it is given in some other way."""
    is_xy: bool = False
    """Whether the file says that x comes first. If not, the row may."""

    def cell(self, row_first: bool) -> Cell:
        assert self.pair
        return (self.pair[1], self.pair[0]) if row_first and not self.is_xy else self.pair


def with_notes(found: Found, lines: list[str], numbers: list[int]) -> Found:
    """The maze with what the rest of the text says of it. Its rows are on the lines `numbers`."""
    rows = set(numbers)
    notes = {
        number: line
        for number, line in enumerate(lines, 1)
        if number not in rows and not _PUNCTUATION.fullmatch(line)
    }
    start, goals = noted_ends([*notes.values()], found.maze)
    stated = [StatedEnd("its note", "start", cell, True) for cell in start.cells]
    stated += [StatedEnd("its note", "goal", cell, True) for cell in goals.cells]
    notes = {number: line for number, line in notes.items() if not as_note(line)}
    # A program's list may share its first or last line with other values.
    shared = [lines[number - 1] for number in {numbers[0], numbers[-1]}]
    stated += _named_ends([*notes.values(), *(line for line in shared if "[" in line)])
    found = with_stated_ends(found, [*stated, *_bare_pairs(notes)])
    _check_labels(found, notes, numbers[0])
    skipped = (f"skipped the text on {named_lines([*notes])}",) if notes else ()
    return replace(found, remarks=skipped + found.remarks)


def _named_ends(lines: list[str]) -> Iterator[StatedEnd]:
    """The ends in lines such as `start = (0, 1)`, and any other pair of numbers with a name."""
    for line in lines:
        if len(line) > 2 * _MOST_CHARACTERS:
            line = f"{line[:_MOST_CHARACTERS]} ; {line[-_MOST_CHARACTERS:]}"
        numbered = _NAME_AND_NUMBERS.findall(line)
        for name in _NAME_AND_BRACKET.findall(line):
            if all(name != each[0] for each in numbered):  # Such as end = (rows - 1, columns - 1).
                yield StatedEnd(repr(name), role_of(name), None)
        for name, between, axis, first, _, second in numbered:
            pair = (int(first), int(second)) if second else None
            if pair and axis.lower() in ("y", "row", "r", "i"):
                pair = pair[1], pair[0]
            if role_of(name) or between.strip():
                yield StatedEnd(repr(name), role_of(name), pair, bool(axis))


def _bare_pairs(notes: dict[int, str]) -> Iterator[StatedEnd]:
    """The pairs in lines of numbers alone, as exercises put the size and the ends above a maze."""
    for number, line in notes.items():
        values = [*map(int, re.findall(r"\d+", line))] if _NUMBERS_ALONE.fullmatch(line) else []
        is_heading = len(values) > 2 and values == [*range(values[0], values[0] + len(values))]
        for index in () if is_heading else range(len(values) % 2, len(values), 2):
            yield StatedEnd(f"line {number}", None, (values[index], values[index + 1]))


def _unmarked(found: Found) -> list[str]:
    reasons = {"start": found.start_from, "goal": found.goals_from}
    return [role for role, reason in reasons.items() if reason not in (MARKED, NOTED)]


def with_stated_ends(found: Found, stated: Sequence[StatedEnd]) -> Found:
    """The maze with these ends, wherever it has no marker of its own."""
    if named := [end for end in stated if end.role in _unmarked(found)]:
        placed = [*zip(named, _only_reading(found, named), strict=True)]
        start, goals = ({cell for end, cell in placed if end.role == role} for role in ROLES)
        if len(start) > 1 or start & goals:
            raise _refusal(named, "give more than one start, or a goal at the start")
        own_start, own_goals = _own_ends(found)
        clues = [Clue([*start], NOTED), own_start], [Clue([*goals], NOTED), own_goals]
        ends = choose_ends(found.maze, found.format, *clues)
        found = replace(ends, markers=found.markers, remarks=found.remarks)
    loose = [end for end in stated if not end.role and _may_be_a_cell(end, found.maze)]
    if loose and _unmarked(found) and not _are_the_ends(loose, found):
        raise _refusal(loose, "may give an end, but not in a way we know")
    return found


def _only_reading(found: Found, named: list[StatedEnd]) -> list[Cell]:
    """The cells of these ends, in the one order of coordinates that puts them all on a path."""
    if odd := [end for end in named if not end.pair]:
        raise _refusal(odd, "may give an end, but not as a pair of coordinates")
    maze, has_blocks = found.maze, found.format in ("blocks", "grid")
    readings = [
        cells
        for cells in {tuple(end.cell(row_first) for end in named) for row_first in (False, True)}
        if all(map(maze.contains, cells)) and not (has_blocks and SOLID in map(maze.walls, cells))
    ]
    if len(readings) > 1:
        readings = [cells for cells in readings if _are_own(cells, found)] or readings
    if len(readings) != 1:
        wrong = "may be x, y or row, column" if readings else "would be in a wall or outside"
        raise _refusal(named, f"{wrong}, counting from 0")
    return [*readings[0]]


def _own_ends(found: Found) -> list[Clue]:
    """The start and the goals, unless they were only chosen to be far apart."""
    ends = ([found.maze.start], found.start_from), (found.maze.goals, found.goals_from)
    return [Clue(cells if reason != FAR_APART else [], reason) for cells, reason in ends]


def _are_own(cells: Sequence[Cell], found: Found) -> bool:
    """Whether the maze itself shows these cells as ends, by a marker or an opening."""
    shown = (clue.cells for clue in _own_ends(found) if clue.reason != MICROMOUSE)
    return not {*cells}.difference(*shown)


def _may_be_a_cell(end: StatedEnd, maze: Maze) -> bool:
    """Whether this is a pair that lies within the maze, and is not its size in blocks or rooms."""
    if not end.pair or _SIZE.search(end.name):
        return False
    size, (low, high) = sorted((maze.width, maze.height)), sorted(end.pair)
    counts_rooms = end.name.startswith("line") and [low, high] == [side // 2 for side in size]
    return low <= size[0] and high <= size[1] and [low, high] != size and not counts_rooms


def _are_the_ends(loose: list[StatedEnd], found: Found) -> bool:
    """Whether these pairs run from the start to a goal that the maze itself shows."""
    is_in_order = len({end.name.split()[0] for end in loose}) == 1  # A route, or "line 2" and on.
    readings = [(loose[0].cell(swap), loose[-1].cell(swap)) for swap in (False, True)]
    firsts = {first for first, last in readings if first != last and _are_own((first, last), found)}
    return is_in_order and firsts == {found.maze.start}


def _refusal(ends: list[StatedEnd], cause: str) -> BadInputError:
    names = " and ".join([*dict.fromkeys(end.name for end in ends)][:4])
    example = '{"x": 1, "y": 3}'
    return BadInputError(
        f"{names} {cause}; mark the maze with S and E, or give a start and an end as {example}"
    )


def _check_labels(found: Found, notes: dict[int, str], top: int) -> None:
    """Refuse a label such as START above or below the maze, unless that end is on its side."""
    for number, line in notes.items():
        roles = {role_of(word) for word in re.findall(r"[^\W\d]+", line) if word not in "vV"}
        side = 0 if number < top else found.maze.height - 1
        for role, own in zip(ROLES, _own_ends(found), strict=True):
            is_label = role in roles and None not in roles and role in _unmarked(found)
            if is_label and (len(roles) > 1 or {y for _, y in own.cells} != {side}):
                raise BadInputError(
                    f"line {number}: we can't tell which cell this {role} is; put S and E inside"
                )
