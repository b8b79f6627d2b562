import pytest

from tests.media.mazefiles.samples import MICROMOUSE, POSTS, WALLS, ends, read, walls
from win95maze.base.errors import BadInputError
from win95maze.media.mazefiles.ends import MICROMOUSE as BY_RULE
from win95maze.media.mazefiles.ends import OPENING

BARE = POSTS.replace("S", " ").replace("G", " ")
BOXES = """\
┌───────────────┐
│ S             │
├───────┐   ╷   │
│       │   │   │
│   ╷   └───┘   │
│ G │           │
└───┴───────────┘
"""


def with_columns(*kept):
    rows = POSTS.splitlines()
    return "\n".join("".join(c for x, c in enumerate(row) if x % 4 in kept) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        POSTS,
        MICROMOUSE,
        BOXES,
        with_columns(0, 2),
        with_columns(0, 1, 2),
        "".join(row * (2 if row[0] == "|" else 1) for row in POSTS.splitlines(keepends=True)),
        POSTS.replace("-", "="),
        POSTS.replace("G", "F"),
        POSTS.lower(),
        POSTS.replace("|   |   |\n", "| d | e |\n"),
        POSTS.replace(" G ", "END"),
        POSTS.replace("|   |   |\n", "| T |12 |\n"),
        POSTS.replace("| S             |", "| S . . * * > > |"),
    ],
)
def test_pitches_and_spellings(text):
    found = read(text)
    assert walls(found) == WALLS
    assert ends(found) == ((0, 0), (0, 2))


def test_openings_are_ends_and_the_border_closes_behind_them():
    found = read(
        BARE.replace("+---", "+   ", 1).replace(
            "|           |\n+---+---+---+", "|\n" + "+---" * 3 + "+"
        )
    )
    assert walls(found) == WALLS
    assert ends(found) == ((0, 0), (3, 2))
    assert found.start_from == found.goals_from == OPENING


def test_markers_may_stand_in_openings():
    found = read("+-+-+\nE   |\n+ + +\n| | S\n+-+-+")
    assert ends(found) == ((1, 1), (0, 0))
    assert walls(found) == [[9, 3], [14, 14]]


def test_unmarked_micromouse_mazes_run_from_the_corner_to_the_centre():
    for found in read(BARE.replace("+", "o")), read(BARE, "micromouse"):
        assert ends(found) == ((0, 2), (1, 1), (2, 1))
        assert (found.format, found.start_from) == ("micromouse", BY_RULE)
    assert read(BARE.replace("+", "o"), "posts").maze == read(BARE).maze


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("|       |   |", "|      |   |", r"line 4, column 8: '\|' where the inside of a cell"),
        ("|       |   |", "|       I   |", r"line 4, column 9: 'I' where a \| or a gap"),
        ("+   +---+   +", "+   +- -+   +", "line 5, column 11: only part of this wall"),
        ("+   +---+   +", "+   +___+   +", "line 5, column 10: '_' where a - or a gap"),
        ("+   +---+   +", "+   +---+", "line 5, column 17: the end of the line where a post"),
        ("|       |   |   |\n", "", r"line 4, column 1: '\+' where"),
        ("|\n+---+---+---+---+", "|", "line 6, column 1: no row of posts follows"),
        ("|   |   |\n", "|   |   | <- here\n", "line 4, column 19: '<' is beyond"),
        ("| G |           |\n+---+---+---+---+\n", "", "line 5, column 1: .* cut short"),
        ("G", "S", "line 6, column 3: a second start"),
        ("S ", "SG", "line 2, column 4: a goal in the same cell"),
    ],
)
def test_faults(old, new, message):
    with pytest.raises(BadInputError, match=message):
        read(POSTS.replace(old, new))
