"""Ends that a file gives in its own way are used, or else the file is refused."""

import json

import pytest

from tests.media.mazefiles.samples import BLOCKS, POSTS, ends, read
from tests.media.mazefiles.test_lines import WALLS, page
from win95maze.base.errors import BadInputError
from win95maze.media.mazefiles import read_maze
from win95maze.media.mazefiles.ends import FAR_APART

BARE = BLOCKS.replace("S", " ").replace("E", " ")
BITS = [[int(mark == "#") for mark in row] for row in BARE.splitlines()]
CSV = "".join(",".join(map(str, row)) + "\n" for row in BITS)
OPEN = BARE.replace("#########", "# #######", 1)[:-3] + " #\n"
ENDS = (7, 1), (3, 3)
NUMBERED = [
    [{(7, 1): 3, (3, 3): 2}.get((x, y), bit) for x, bit in enumerate(row)]
    for y, row in enumerate(BITS)
]


def in_json(rows=BITS, **fields):
    return json.dumps({"grid": rows, **fields})


def dot(x, y, attributes):
    return f'<circle cx="{20 + 20 * x}" cy="{20 + 20 * y}" r="5" {attributes}/>'


def label(x, y, text):
    return f'<text x="{20 + 20 * x}" y="{20 + 20 * y}">{text}</text>'


USED = {
    "x and y": in_json(start=[7, 1], end=[3, 3]),
    "row and column": in_json(entrance=[1, 7], exit=[3, 3]),
    "named axes": in_json(startPos={"row": 1, "col": 7}, goals=[{"x": 3, "y": 3}]),
    "a field an axis": in_json(start_x=7, start_y=1, endRow=3, endCol=3),
    "nested": in_json(task={"from": "7,1", "to": "3,3"}, size=[7, 9]),
    "beside strings": in_json(BARE.splitlines(), start=[7, 1], finish=[3, 3]),
    "a legend": in_json(NUMBERED, start=3, end=2),
    "Python": f"start = (1, 7)\nmaze = {BITS}\nend = [3, 3]",
    "a Python dictionary": repr({"start": (7, 1), "to_r": 3, "to_c": 3, "maze": BITS}),
    "prose": BARE + "Start: row 1, col 7\nGoal at (3, 3)",
    "our own note": CSV + "start 7,1 goals 3,3",
    "named dots": page(WALLS + dot(7, 1, 'id="start"') + dot(3, 3, 'class="big exit"')),
    "labels": page(WALLS + label(7, 1, "Start") + label(3, 3, "E")),
    "a route": page(WALLS + '<path fill="none" stroke="red" d="M80 80h40v-40h40"/>'),
}


@pytest.mark.parametrize("name", USED)
def test_ends_that_can_mean_one_thing_are_used(name):
    assert ends(read(USED[name])) == ENDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (in_json(start=[1, 3], end=[5, 1]), "'start' and 'end' may be x, y or row, column"),
        (in_json(start=[0, 0], end=[3, 3]), "'start' and 'end' would be in a wall"),
        (in_json(start=10, end="bottom"), "'start' and 'end' may give an end, but not as a pair"),
        (in_json(mouse=[1, 1], cheese={"x": 3, "y": 3}), "'cheese' and 'mouse' may give an end"),
        (in_json(starts=[[1, 1], [3, 3]], end=[5, 5]), "more than one start"),
        (json.dumps({"across": BITS, "down": BITS}), "both 'across' and 'down' may be the maze"),
        (f"maze = {BITS}\nend = (rows - 2, 1)", "'end' may give an end, but not as a pair"),
        (CSV + "goals = [(1, 1), (3, 3)]", "'goals' may give an end, but not as a pair"),
        ("1 1\n5 5\n" + CSV, "line 1 and line 2 may give an end"),
        ("EXIT\n" + OPEN + "START", "line 1: we can't tell which cell this goal is"),
        ("#########\n#o..#...#\n###.#.#.#\n#o..#*#*#\n#########", r"'o' or '\*' may mark an end"),
        (BLOCKS.replace("E", "X"), "line 6, column 2: it has no exit.*'X'"),
        (BLOCKS.replace("S", "*"), r"line 2, column 2: '\*' may mark an end"),
        (BLOCKS.replace("S", "+"), r"line 2, column 2: '\+' may mark an end"),
        (BLOCKS.replace("S", "B"), "'B' or 'E' may mark an end"),
        (BLOCKS.replace("S", "M").replace("E", "C"), "'M' or 'C' means nothing"),
        (CSV.replace("1,0,0", "1,2,0", 1), "'2' means nothing"),
        (POSTS.replace("S", "A").replace("G", "B"), "line 2, column 3: 'A' may mark an end"),
        (POSTS.replace("G", "$"), r"line 6, column 3: '\$' may mark an end"),
        (page(WALLS + dot(7, 1, 'fill="blue"') + dot(3, 3, 'fill="red"')), "#0000ff circle"),
        (page(WALLS + dot(7, 1, 'fill="green"') + dot(3, 3, 'fill="green"')), "#008000 circle"),
        (page(WALLS + dot(7, 1, 'fill="white" stroke="blue"')), "#0000ff circle"),
        (page(WALLS + '<path stroke="lime" d="M10 10h20"/>'), "or #00ff00 of width 1"),
        (page(WALLS + label(7, 1, "A") + label(3, 3, "B")), "'A' or #000000 'B' may mark an end"),
        (page(WALLS + '<path stroke="red" d="M75 75l9 9m0-9l-9 9"/>'), "lines off the grid"),
    ],
    ids=lambda value: value[-24:],
)
def test_other_marks_are_refused_by_name(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)


def test_naming_the_wall_does_not_excuse_unknown_marks():
    with pytest.raises(BadInputError, match="'M' or 'C' may mark an end"):
        read_maze(BLOCKS.replace("S", "M").replace("E", "C").encode(), wall="#")


@pytest.mark.parametrize(
    "text",
    [
        "START\n" + OPEN + "EXIT",
        "7 9\n0 1\n6 7\n" + OPEN,
        OPEN.replace("# #######\n#       #", "#o#######\n#ooooooo#").replace(" #\n", "o#\n"),
    ],
)
def test_what_agrees_with_the_openings_is_accepted(text):
    assert ends(read(text)) == ((1, 0), (7, 6))


def test_a_label_in_every_cell_marks_no_end():
    assert read("+-+-+\n|1 2|\n+-+ +\n|4 3|\n+-+-+").goals_from == FAR_APART
