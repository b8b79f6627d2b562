"""Cleaning up a text maze: undoing what editors, mail and the clipboard do to characters.

Lines keep their numbers and characters their columns, so that errors can name both.
"""

import re
from collections import Counter

from win95maze.base.errors import BadInputError
from win95maze.settings.schema import MAX_SIDE

JUNCTION = "┼"
"""Stands for every box-drawing corner and junction."""

MOST_CHARACTERS = 8 * MAX_SIDE + 256
"""The limit across or down: the largest maze at the widest pitch, with an indent or a title."""

_LOOK_ALIKES = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\x1a\f",
    " ": "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "\n": "\v\x85\u2028\u2029",
    "#": "█▓■◼⬛🧱Û",  # The last is a DOS full block, read as Windows text.
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "|": "¦\u2223",
    ".": "·•",
}
_PLAIN = {odd: plain for plain, odds in _LOOK_ALIKES.items() for odd in odds} | {
    chr(code + 0xFEE0): chr(code)
    for code in range(0x21, 0x7F)  # Full-width forms.
}
_BOX_DRAWING = {"-": "─━═", "|": "│┃║", JUNCTION: "┌┐└┘├┤┬┴╭╮╯╰╴╵╶╷┏┓┗┛┣┫┳┻╋╸╹╺╻╔╗╚╝╠╣╦╩╬"}
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")
_QUOTING = re.compile(r" *(?:>(?: ?>)*|//+)")
_STRING = re.compile(r"""([\w\s=\[({]*+(["']))([^"']++)\2[\s,;+\])}]*+""")
OTHER_WALLS = "X*@%▒░"
OTHER_PATHS = "▒░□◻⬜"


def plain_text(text: str) -> str:
    for odd, plain in _PLAIN.items():
        text = text.replace(odd, plain)
    return _TERMINAL_COLOUR.sub("", text)


def plain_lines(text: str) -> list[str]:
    if text.count("\n") > MOST_CHARACTERS:
        raise BadInputError(f"it has too many lines for the limit of {MAX_SIDE} cells a side")
    if text.count("\t") > MOST_CHARACTERS + MAX_SIDE**2:
        raise BadInputError(f"it has too many tabs for the limit of {MAX_SIDE} cells a side")
    return _out_of_strings(_unquoted(text.split("\n")))


def check_lengths(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_CHARACTERS:
            raise BadInputError(f"line {number} is too long for the limit of {MAX_SIDE} cells")


def with_usual_marks(lines: list[str]) -> list[str]:
    """Rewrite box drawing with - and |, and a block maze of X or @ with # and dots."""
    text = "\n".join(lines)
    for plain, glyphs in _BOX_DRAWING.items():
        for glyph in glyphs:
            text = text.replace(glyph, plain)
    wall = max(OTHER_WALLS, key=text.count)
    if text.count(wall) > 8 * sum(map(text.count, "|-_")) + 7 and not _has_hash_walls(lines, wall):
        text = text.replace("#", "?").replace(wall, "#")  # The # was in a title, which is no row.
    for path in OTHER_PATHS:
        text = text.replace(path, ".")
    return text.split("\n")


def _has_hash_walls(lines: list[str], other: str) -> bool:
    """Whether # is among the rows that have the `other` symbol, as it is in a map full of traps."""
    widths = {len(line.rstrip()) for line in lines if other in line}
    rows = (line for line in lines if "#" in line and len(line.rstrip()) in widths)
    return any(not re.search("[a-z]{3}", row) for row in rows)


def _unquoted(lines: list[str]) -> list[str]:
    """Blank out the marks of a mail quotation or a code comment, if most lines begin with one."""
    marks = [_QUOTING.match(line) for line in lines]
    if 2 * sum(map(bool, marks)) <= sum(bool(line.strip()) for line in lines):
        return lines
    ends = (mark.end() if mark else 0 for mark in marks)
    return [" " * end + line[end:] for end, line in zip(ends, lines, strict=True)]


def _out_of_strings(lines: list[str]) -> list[str]:
    """Blank out the code round each row, if most lines are strings of a program or a CSV file."""
    strings = [_STRING.fullmatch(line) for line in lines]
    if 2 * sum(map(bool, strings)) <= sum(bool(line.strip()) for line in lines):
        return lines
    indent = max(string.end(1) for string in strings if string)
    return [
        " " * indent + string[3] if string else line
        for string, line in zip(strings, lines, strict=True)
    ]


def without_tabs(lines: list[str], drawn: list[int]) -> list[str]:
    """Expand tabs at the width that squares up the `drawn` lines."""
    tabbed = [index for index in drawn if "\t" in lines[index].rstrip()]
    if not tabbed:
        return [line.replace("\t", " ") for line in lines]
    if len(tabbed) == len(drawn) and all(_is_spreadsheet_row(lines[index]) for index in drawn):
        return ["".join(field or " " for field in line.split("\t")) for line in lines]

    def shape(size: int) -> tuple[int, tuple[str, ...]]:
        rows = [lines[index].rstrip().expandtabs(size) for index in drawn]
        indent = min(len(row) - len(row.lstrip()) for row in rows)
        return max(Counter(map(len, rows)).values()), tuple(row[indent:] for row in rows)

    shapes = {size: shape(size) for size in (8, 4, 3, 2, 1)}
    best = max(shapes, key=lambda size: shapes[size][0])
    if any(other[0] == shapes[best][0] and other != shapes[best] for other in shapes.values()):
        column = lines[tabbed[0]].index("\t") + 1
        raise BadInputError(
            f"line {tabbed[0] + 1}, column {column}: the width of this tab is unclear; use spaces"
        )
    return [line.expandtabs(best) for line in lines]


def _is_spreadsheet_row(line: str) -> bool:
    return all(len(field) <= 1 for field in line.rstrip().split("\t"))
