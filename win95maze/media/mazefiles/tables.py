"""Finding a table of symbols in text: CSV, a program's lists, JSON, or a character a cell."""

import csv
import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.media.mazefiles.drawing import (
    Style,
    commonest,
    find_drawing,
)
from win95maze.media.mazefiles.found import check_size
from win95maze.media.mazefiles.text import check_lengths
from win95maze.settings.schema import MAX_SIDE

BLANK = " "

Rows = list[tuple[int, Sequence[str]]]
"""Rows of symbols, each with the number of its line."""

_ENDS = "ABSEFG"
_HEADINGS = 64
"""Room for headings and an index, beside the largest maze."""
_SYMBOL = re.compile(r".|(?!(.)\1+$)(?:-?\d{1,3}(?:\.\d+)?|[A-Za-z]{2,6})")
_NUMBER = re.compile(r"-?\d{1,8}(?=[.,eE])(?:[.,]\d*)?(?:[eE][-+]?\d\d?)?")
_LISTS = [re.compile(rf"\{a}([^\[\](){{}}]++)\{b}") for a, b in ("[]", "{}", "()")]
_RULE = re.compile(r"[\s|:]*-{3}[\s|:-]*")


class Table(msgspec.Struct, frozen=True):
    """Rows of symbols, each a block of a maze."""

    rows: list[Sequence[str]]
    numbers: list[int]
    """The line that each row came from, or its place in a list."""
    indent: int = 0
    unit: str = "line"

    def fault(self, x: int, y: int, cause: str) -> BadInputError:
        return BadInputError(
            f"{self.unit} {self.numbers[y]}, column {self.indent + x + 1}: {cause}"
        )

    def check_shape(self) -> None:
        width = commonest([len(row) for row in self.rows])
        check_size(width, len(self.rows))
        for y, row in enumerate(self.rows):
            if len(row) != width:
                cause = f"this row has {len(row)} cells and most have {width}; even them up"
                raise self.fault(min(len(row), width), y, cause)


@functools.lru_cache(1024)
def symbol_of(field: str) -> str:
    """One spelling for all that mean the same: 1, "1", 1.0 and True."""
    text = field.strip().strip("\"'").strip() or BLANK
    if _NUMBER.fullmatch(text):
        return format(float(text.replace(",", ".")), "g")
    return {"true": "1", "false": "0"}.get(text.lower(), text)


def find_table(lines: list[str]) -> Table | None:
    """The tallest table that any bracket or separator gives, or else one of bare characters."""
    text = "\n".join(lines)
    splits = chain(
        (_rows_in_brackets(text, pattern) for pattern in _LISTS),
        (_rows_split_at(lines, separator) for separator in ",;\t| "),
    )
    tables = [*filter(None, (_table_among(rows, lines) for rows in splits))]
    wide = [table for table in tables if len(table.rows[1]) > 2]  # Pairs may be ends, or a route.
    if wide:
        return max(wide, key=lambda table: len(table.rows))
    return _table_of_characters(lines) or next(iter(tables), None)


def table_of_lists(lists: list[list[object]]) -> Table:
    check_size(max(map(len, lists)), len(lists))
    rows: list[Sequence[str]] = [[symbol_of(str(item)[:40]) for item in row] for row in lists]
    return Table(rows, [*range(1, len(rows) + 1)], unit="row")


def _rows_in_brackets(text: str, pattern: re.Pattern[str]) -> Rows:
    """The innermost lists, as Python, numpy, C or MATLAB write them."""

    def parts() -> Iterator[tuple[int, str]]:
        number, counted = 1, 0
        for match in pattern.finditer(text):
            if match[1].count(",") == 1 and text[
                max(match.start() - 2, 0) : match.start()
            ].strip() in (":", "="):
                continue  # A named pair, such as an end.
            for part in re.finditer(r"[^;\s][^;]*", match[1]):
                place = match.start(1) + part.start()
                number, counted = number + text.count("\n", counted, place), place
                yield number, part[0].replace("\n", " ").strip().removesuffix(",")

    found = list(islice(parts(), 8 * MAX_SIDE))
    return _split(found, "," if 2 * sum("," in part for _, part in found) > len(found) else " ")


def _rows_split_at(lines: list[str], separator: str) -> Rows:
    numbered = enumerate(lines, 1)
    return _split([pair for pair in numbered if separator in pair[1].strip(" ")], separator)


def _split(lines: list[tuple[int, str]], separator: str) -> Rows:
    def fields(line: str) -> Iterable[str]:
        if separator == " ":
            return line.split(maxsplit=MAX_SIDE + _HEADINGS)
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])

    if separator != " " and len(lines) > 1:
        width = commonest([line.count(separator) + 1 for _, line in lines])
        if max(width, len(lines)) > MAX_SIDE + _HEADINGS and separator != "|":
            check_size(width, len(lines))
    small = (pair for pair in lines if len(pair[1]) <= 32 * MAX_SIDE)
    rows = islice(small, MAX_SIDE + _HEADINGS)
    return [(number, [*map(symbol_of, fields(line))]) for number, line in rows]


def _table_among(rows: Rows, lines: list[str]) -> Table | None:
    """The rows that are a grid of a few symbols, without the headings and notes round them."""
    rows = [row for row in rows if not _RULE.fullmatch(lines[row[0] - 1])]
    if len(rows) < 2:
        return None
    width = commonest([len(row) for _, row in rows for _ in row[:8]] or [0])
    counts = Counter(chain.from_iterable(row for _, row in rows if len(row) == width))
    inked = [symbol for symbol, _ in counts.most_common(3) if symbol != BLANK][:2]
    main = {symbol for symbol in inked if _SYMBOL.fullmatch(symbol)}

    def is_row(row: Sequence[str], least: int) -> bool:
        ink = [symbol for symbol in row if symbol != BLANK]
        if not ink or _counts_up(ink):
            return False
        if len(row) != width:
            return len(row) >= least and set(ink) <= main
        return 2 * sum(symbol in main or len(symbol) == 1 for symbol in ink) > len(ink)

    # A short last row was cut off, but a short line above gives the size or an end.
    first = next((y for y, (_, row) in enumerate(rows) if is_row(row, max(5, width // 2))), None)
    if first is None or width < 2:
        return None
    last = next(y for y in reversed(range(len(rows))) if is_row(rows[y][1], 1))
    rows = rows[first : last + 1]
    even = [row for _, row in rows if len(row) == width]
    usual = sum(counts[symbol] for symbol in {*main, BLANK})
    if len(even) < max(2, 0.65 * len(rows)) or usual < 0.55 * width * len(even):
        return None
    if len(counts) < 2 or len(main) < len(inked) or main & set("+|") or main <= set("_-."):
        return None
    taken = {number for number, _ in rows}
    around = range(max(rows[0][0] - 1, 1), min(rows[-1][0] + 1, len(lines)) + 1)
    letters = {*"".join(counts), BLANK}
    left_out = (lines[number - 1].strip() for number in around if number not in taken)
    if any(len(line) >= width and set(line) <= letters for line in left_out):
        return None  # That line is a row too, so the spaces that we split at are paths.
    return _without_margins(rows)


def _counts_up(symbols: Sequence[str]) -> bool:
    """Whether these are the numbers of a spreadsheet's rows or columns."""
    numbers = [str(number) for number in range(len(symbols) + 1)]
    return len(symbols) > 2 and list(symbols) in (numbers[:-1], numbers[1:])


def _without_margins(rows: Rows) -> Table:
    """Drop a spreadsheet's empty columns at either side, its index and its empty rows."""
    filled = [(number, row) for number, row in rows if set(row) - {BLANK}]
    left = min(next(x for x, symbol in enumerate(row) if symbol != BLANK) for _, row in filled)
    left += _counts_up([row[left] for _, row in filled])
    right = max(next(x for x in range(len(row), 0, -1) if row[x - 1] != BLANK) for _, row in filled)
    if any(BLANK in row[left:right] for _, row in filled):
        filled = rows  # Blank is a symbol here, so a blank row is a row.
    return Table([row[left:right] for _, row in filled], [number for number, _ in filled], left)


def _table_of_characters(lines: list[str]) -> Table | None:
    """The table with a character for each cell."""
    check_lengths(lines)
    inks = [ink for ink in map(str.strip, lines) if 1 < len(set(ink)) <= 6]
    counts = Counter("".join(ink[:200] for ink in inks[:200]))
    main = "".join(symbol for symbol, _ in counts.most_common(2))
    inks = [ink for ink in inks if 2 * sum(map(ink.count, main)) >= len(ink)]
    inks = [ink for ink in inks if set(ink) & set(main.strip()) and len(set(ink) - {*main}) < 4]
    if not inks:
        return None
    alphabet = "".join(set(_ENDS).union(*inks) - {BLANK, "\t"})
    pattern = re.compile(f"[{re.escape(main.strip())}{_ENDS}]")
    drawing = find_drawing(lines, Style("grid", alphabet, pattern, may_lack_border=BLANK in counts))
    if drawing is None or len(drawing.rows) < 2:
        return None
    rows = drawing.rows
    if not any(row[1::2].strip() for row in rows):  # Spaced out.
        rows = [row[::2] for row in rows]
    elif len(rows[0]) > 4 and all(_is_doubled(row, main) for row in rows):
        rows = ["".join(map(max, row[::2], row[1::2] + BLANK)) for row in rows]
    if any(BLANK in row for row in rows):  # Then an editor may have trimmed some.
        width = max(map(len, rows))
        check_size(width, len(rows))
        rows = [row.ljust(width) for row in rows]
    return Table([*rows], drawing.numbers, drawing.indent)


def _is_doubled(row: str, main: str) -> bool:
    """Whether each cell is two characters wide. A marker may have a space for its other half."""
    halves = zip(row[::2], row[1::2] + BLANK, strict=False)
    return all(a == b or (BLANK in (a, b) and max(a, b) not in main) for a, b in halves)
