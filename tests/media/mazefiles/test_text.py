"""A file as people save, paste or type it reads the same as a clean one."""

import re
import textwrap

import pytest

from tests.media.mazefiles.samples import BLOCKS, POSTS, TEXTS, read
from win95maze.base.errors import BadInputError


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def tabbed(size):
    return each_line(lambda line: "".join(_tab_stops(" " * size + line, size)))


def _tab_stops(line, size):
    for start in range(0, len(line), size):
        stop = line[start : start + size]
        yield re.sub("  +$", "\t", stop) if len(stop) == size else stop


HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "bare CR": lambda text: text.replace("\n", "\r"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252 title": lambda text: ("Labyrinthe d’été\n" + text).encode("cp1252"),
    "DOS end of file": lambda text: text + "\x1a",
    "trimmed": str.strip,
    "blank lines around": lambda text: f"\n \n{text}\n\t\n",
    "a blank line inside": lambda text: text.replace("\n", "\n\n", 2).replace("\n\n", "\n", 1),
    "trailing spaces": each_line(lambda line: line + " " * (len(line.split()) % 3)),
    "trailing tabs": each_line(lambda line: line + "\t"),
    "indented": each_line(lambda line: "     " + line),
    "indented with tabs": each_line(lambda line: "\t\t" + line),
    "indented but for the first line": lambda text: textwrap.indent(text, "    ").strip(),
    "tabs of 4": tabbed(4),
    "tabs of 8": tabbed(8),
    "from a spreadsheet": each_line(lambda line: "\t".join(map(str.strip, line))),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": each_line(lambda line: "\u200b" + line),
    "typographic dashes": lambda text: text.replace("-", "–").replace("|", "│"),
    "terminal colours": each_line(lambda line: f"\x1b[1;34m{line}\x1b[0m"),
    "quoted in a mail": each_line(lambda line: "> > " + line),
    "in a code comment": each_line(lambda line: "// " + line),
    "a list of strings": lambda text: "rows = [\n" + each_line('    "{}",'.format)(text) + "]",
    "a list on its name's line": lambda text: "m = " + repr(text.splitlines()).replace(",", ",\n"),
    "code fence": lambda text: f"```text\n{text}```\n",
    "title": lambda text: f"My maze\n{text}",
    "title as wide as the maze": lambda text: f"# My maze\n{text}",
    "underlined title": lambda text: f"Level 2\n=======\n\n{text}",
    "title over dashes": lambda text: f"A maze\n------\n{text}",
    "comment block": lambda text: f"#\n# Made in 1995\n#\n{text}",
    "rule": lambda text: f"{'#' * 60}\n\n{text}\n{'_' * 60}\n",
    "size line": lambda text: f"4 3\n{text}",
    "legend": lambda text: f"{text}# = wall, S = start, E = end\nSolved in 9 steps - good luck!\n",
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("habit", HABITS)
def test_habits_change_nothing(name, habit):
    clean, changed = read(TEXTS[name]), read(HABITS[habit](TEXTS[name]))
    assert (changed.maze, changed.format) == (clean.maze, clean.format)


@pytest.mark.parametrize(
    ("wall", "path"),
    ["█ ", "▓░", "⬛⬜", "▒ ", "X ", "* ", "@.", "% ", "#·", ("\uff03", "\u3000")],
)
def test_other_block_characters(wall, path):
    assert read(BLOCKS.replace("#", wall).replace(" ", path)).maze == read(BLOCKS).maze


def test_dos_blocks():
    assert read(BLOCKS.replace("#", "█").encode("cp437")).maze == read(BLOCKS).maze


def test_skipped_lines_are_reported():
    assert read(f"Title\n\n{POSTS}Bye\n").remarks == ("skipped the text on lines 1, 10",)


def test_errors_count_lines_and_columns_as_an_editor_does():
    broken = textwrap.indent(BLOCKS.replace("#   #", "# ? #"), ">  ")
    with pytest.raises(BadInputError, match=r"^line 6, column 6: '\?'"):
        read(f"Title\n\n{broken}".replace("\n", "\r\n").encode("utf-16"))


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("between", ["\n", "Level 2\n", "\nLevel 2\n\n"])
def test_two_mazes_are_not_read_as_one(name, between):
    with pytest.raises(BadInputError, match=r"^line \d+, column \d+"):
        read(between.join([re.sub("[SEG]", " ", TEXTS[name])] * 2))


def test_a_tab_of_unclear_width_is_refused():
    with pytest.raises(BadInputError, match="line 1, column 2: the width of this tab"):
        read("#\t##\n#\t##\n")


@pytest.mark.parametrize(
    ("row", "blank", "line"), [("##### # #", " " * 9, 3), ("#   # # #", "", 4)]
)
def test_a_blank_line_that_may_be_a_corridor_is_refused(row, blank, line):
    with pytest.raises(BadInputError, match=f"line {line}, column 1: this blank line may be"):
        read(BLOCKS.replace(row, blank))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        (" \r\n\n", "it is empty"),
        (" _______\n", "has no rows below it"),
        ("Dear Sam,\nno maze today.\n", "found no maze"),
        ("#" * 2049 + "\n#" + " " * 2047 + "#\n" + "#" * 2049, "2049x3 cells is over the limit"),
        (("#" * 4098 + "\n") * 3, "4098x3 characters is over the limit"),
        ("+-+\n" + "| |\n+ +\n" * 2049, "1x2049 cells is over the limit"),
        ("|_|\n" * 2049, "1x2049 cells is over the limit"),
        ("#" * 10**6, "line 1 is too long"),
        ("#\n" * 10**6, "too many lines"),
        (("\t" * 4000 + "#\n") * 2000, "too many tabs"),
        ("#" * 402 + "\n" + ("#" + "G" * 400 + "#\n") * 400, "over the limit of 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_maze_or_too_big(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(text)


def test_a_wrong_format_is_named():
    with pytest.raises(BadInputError, match="no line of it is in the blocks format"):
        read(POSTS, "blocks")
