"""Grids of symbols, as courses, spreadsheets and programs write them."""

import json
from random import Random

import numpy as np
import pytest

from tests.media.mazefiles.samples import SAMPLES, ends, perfect, read, walls
from tests.media.mazefiles.test_text import HABITS
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks
from win95maze.engine.maze.solve import steps_to_goal
from win95maze.media.mazefiles import read_maze
from win95maze.media.mazefiles.describe import as_json

SOLID = solid_blocks(to_blocks(perfect(5, 4)))
SOLID[0, 1] = SOLID[-1, 9] = False
MAZE = from_blocks(SOLID, (1, 0), [(9, 8)])
BITS = SOLID.astype(int)


def joined(separator="", wall="1", path="0", start=None, goal=None, solid=SOLID, line="{}"):
    rows = np.where(solid, wall, path).astype(object)
    if start:
        rows[0, 1], rows[-1, 9] = start, goal
    return "".join(line.format(separator.join(row)) + "\n" for row in rows)


CSV = joined(",")
SPELLINGS = {
    **{f"between: {each!r}": joined(each) for each in ("", ",", ", ", ";", "\t", " ", "  ", "|")},
    **{f"{a} and {b}": joined("", a, b) for a, b in ("XO", "xo", "01", "W.", "#-", "#_", "+ ")},
    **{f"{a} and {b}, CSV": joined(",", a, b) for a, b in ("XO", "01", "# ", "#.", ("1", ""))},
    "two characters a cell": joined("", "XX", "OO"),
    "two characters a cell, A and B": joined("", "##", "  ", "A ", " B"),
    "its size above": "9 11\n" + CSV,
    "1 and spaces": joined("", "1", " "),
    "coloured squares": joined("", "🟫", "🟩", "🐭", "🧀").replace("🐭", "S"),
    "A and B": joined("", "#", " ", "A", "B"),
    "a and b among dots": joined("", "#", ".", "a", "b"),
    "A and B among blocks": joined("", "█", " ", "A", "B"),
    "A and B, spaced out": joined(" ", "#", " ", "A", "B"),
    "Pac-Man": joined("", "%", " ", "P", "."),
    "S and E": joined(",", "0", "1", "S", "E"),
    "2 and 3": joined(" ", "1", "0", "2", "3"),
    "words": joined(",", "wall", "path", "start", "end"),
    "a spreadsheet's truths": joined(";", "TRUE", "FALSE"),
    "numpy.savetxt": joined(" ", "1.000000000000000000e+00", "0.000000000000000000e+00"),
    "exponents": joined(",", "1E+00", "0e0"),
    "decimal commas": joined(";", "1,0", "0,0"),
    "0 and 255": joined(",", "0", "255"),
    "quoted": joined(",", '"1"', '"0"'),
    "a last comma": joined(",", line="{},"),
    "away from the sheet's corner": ",,,,,,,,,,,,\n" + joined(",", line=",,{}"),
    "an empty row": CSV.replace("\n", "\n" + "," * 10 + "\n", 1),
    "a title in its first cell": "My maze" + "," * 10 + "\n" + CSV,
    "a hint for Excel": "sep=;\n" + joined(";"),
    "pandas": ",".join(["", *map(str, range(11))])
    + "\n"
    + "".join(f"{y},{line}\n" for y, line in enumerate(CSV.split())),
    "its size and ends above": "9 11\n0 1\n8 9\n" + joined(" "),
    "its size above its digits": "11\n9\n" + joined(),
    "Markdown": joined(" | ", line="| {} |").replace("\n", "\n" + "|---" * 11 + "|\n", 1),
    "JSON": json.dumps(BITS.tolist()),
    "JSON, indented": json.dumps({"name": "x", "maze": SOLID.tolist()}, indent=2),
    "JSON strings": json.dumps(joined("", "#", " ").splitlines()),
    "JSON digits": json.dumps({"rows": joined().splitlines()}),
    "Python": f"maze = {BITS.tolist()}\nstart = (0, 1)\nend = (8, 9)\n",
    "Python, a row a line": "# 1 = wall\nmaze = [\n" + joined(", ", line="  [{}],  # (a, b)") + "]",
    "Python characters": repr(np.where(SOLID, "#", " ").tolist()),
    "Python truths": repr(tuple(map(tuple, SOLID.tolist()))),
    "numpy": str(BITS),
    "numpy floats": repr(BITS.astype(float)),
    "C": "int maze[9][11] = {\n" + joined(",", line="  {{{}}},") + "};",
    "an empty list": "[" + joined(", ", line="[{}],").replace("\n", "[,],\n", 1) + "]",
    "MATLAB": "m = [" + joined(" ", line="{};") + "];",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_grids_as_people_have_them(name):
    assert read(SPELLINGS[name]).maze == MAZE


@pytest.mark.parametrize("name", ["between: ','", "between: ''", "X and O", "A and B"])
@pytest.mark.parametrize(
    "habit",
    [name for name in HABITS if not name.startswith(("tabs of", "from a", "a list on", "size"))],
)
def test_habits_change_nothing(name, habit):
    assert read(HABITS[habit](SPELLINGS[name])).maze == MAZE


@pytest.mark.parametrize(
    "name", ["margin.png", "tiles.png", "a-to-b.txt", "x-and-o.txt", "bits.csv", "bits-marked.csv"]
)
def test_the_sample_files(name):
    maze = read((SAMPLES / name).read_bytes()).maze
    assert (maze.width, maze.height, steps_to_goal(maze)) == (7, 7, 14)


@pytest.mark.parametrize(("wall", "path"), ["# ", "#.", "X."])
def test_a_and_b_may_lie_anywhere_in_a_maze_with_no_border(wall, path):
    for seed in range(60):
        random = Random(seed)
        solid = solid_blocks(to_blocks(perfect(random.randint(3, 7), random.randint(3, 6), seed)))
        solid = solid[1:-1, 1:-1]
        solid[0, -1] = solid[-1, 0] = True  # Or nothing would show how far the spaces reach.
        start, goal = random.sample(cells_in(~solid), 2)
        rows = np.where(solid, wall, path)
        rows[start[::-1]], rows[goal[::-1]] = "AB"
        text = "\n".join("".join(row).rstrip() for row in rows)
        assert read(text).maze == from_blocks(solid, start, [goal]), text


def test_a_border_settles_which_symbol_is_the_wall():
    assert read(CSV).remarks == read(joined(",", "0", "1")).remarks == ()


@pytest.mark.parametrize(("wall", "path"), ["10", "01"])
def test_with_no_border_the_wall_is_the_symbol_that_leaves_the_paths_joined(wall, path):
    solid = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0]], bool)
    assert read(joined(" ", wall, path, solid=solid)).maze.cells == from_blocks(solid).cells


def test_where_either_symbol_makes_a_maze_the_wall_has_to_be_named():
    solid = np.array([[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0]], bool)
    with pytest.raises(BadInputError, match="either 0 or 1 may be the wall; add --wall-symbol"):
        read(joined(" ", solid=solid))
    told = read_maze(joined(" ", solid=solid).encode(), wall="0")
    assert told.maze.cells == from_blocks(~solid).cells


def test_several_symbols_can_be_named_as_walls():
    assert read_maze(CSV.replace("1,1,1,1", "1,2,2,1").encode(), wall="1,2").maze == MAZE
    with pytest.raises(BadInputError, match="has no 'X' for a wall; it has '1', '0'"):
        read_maze(CSV.encode(), wall="X")


def test_ends_with_no_telling_name_are_named():
    assert "took '2' for the start and '3' for the goal" in read(SPELLINGS["2 and 3"]).remarks[0]
    assert ends(read("1,1,1,1\n0,0,9,1\n1,1,1,1\n")) == ((0, 1), (2, 1))


def test_an_open_border_is_not_called_cut_short():
    found = read("##.###\n......\n.#..#.\n....#.\n")
    assert (found.maze.width, found.remarks) == (6, ())


MAP = (SAMPLES / "field.map").read_text()


@pytest.mark.parametrize("text", [MAP, MAP.replace("T", "W").replace("..@", "GSO"), MAP.upper()])
def test_a_moving_ai_map(text):
    assert walls(read(text)) == [
        [9, 7, 15, 9, 5, 3],
        [10, 15, 15, 10, 15, 10],
        [12, 1, 1, 2, 15, 10],
        [15, 12, 4, 4, 5, 6],
    ]


def test_trees_in_a_walled_map_are_no_teleporters():
    found = read("type octile\nheight 3\nwidth 6\nmap\n@@@@@@\n@..T.@\n@@@@@@\n")
    assert walls(found)[1] == [15, 13, 7, 15, 15, 15]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV[:-7], "line 9, column 9: this row has 8 cells and most have 11"),
        (CSV.replace("\n1,0,", "\n1,", 1), "line 2, column 11: this row has 10 cells"),
        (CSV.replace("\n1,0,", "\n1,,", 1), "line 2, column 2: an empty cell means nothing"),
        (CSV.replace("\n1,0,", "\n1,O,", 1), "line 2, column 2: 'O' means nothing among '1'"),
        (joined().replace("\n10", "\n1", 1), "line 2, column 11: this row has 10 cells"),
        (joined("", "#", " ", "A", "A"), "line 9, column 10: a second start"),
        ("".join(CSV.splitlines(True)[:6]), "line 6, column 1: .* seems cut short"),
        (CSV + "\n" + CSV, "line 11, column 1: a second maze"),
        ("[[1, 0, 1], [1, 0, 1], [1, 0]]", "row 3, column 3: this row has 2 cells"),
        ('{"name": "maze"}', "no list of rows"),
        (as_json(MAZE, False).decode().replace("[[15,", "[[14,"), "set from one side only"),
        (as_json(MAZE, False).decode().replace("15", "NaN"), "JSON is malformed"),
        ("00000\n01110\n01E10\n01010\n0101S\n01010\n00000", "either 0 or 1 may be the wall"),
        (MAP.replace("height 4", "height 5"), "promises 5 rows, and it has 4"),
        (MAP.replace("@.....", "@...."), "line 8, column 6: its header promises 6 cells"),
        (MAP.replace("T", "?"), "line 6, column 5: '\\?' means nothing in a Moving AI map"),
        (MAP.replace("width 6", "width 2049"), "2049x4 cells is over the limit"),
        (("1,0," * 1024 + "1\n") * 3, "2049x3 cells is over the limit"),
        (("1,0," * 10**5 + "1\n") * 3, "over the limit"),
        (("1 0 " * 10**4 + "1\n") * 3, "the limit"),
        ("1,0,1\n" * 5000, "3x5000 cells is over the limit"),
        ("1 0 1\n" * 5000, "over the limit"),
        ("101\n" * 2049, "3x2049 cells is over the limit"),
        (json.dumps([[1, 0]] * 2049), "2x2049 cells is over the limit"),
        ("[[" + "1," * 9_000_000 + "1]]", "too many values"),
        ("a \x1c b\nb \x1c a \x1e,", "line 2 may be a row, but has unknown symbols"),
        (Random(0).randbytes(9000).decode("latin-1"), "neither text nor an image"),
        ("%PDF-1.4", "it is a PDF"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)
