import pytest

from tests.media.mazefiles.samples import BLOCKS, DOUBLE, ends, read, walls
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import to_thin_walls
from win95maze.media.mazefiles import read_maze
from win95maze.media.mazefiles.convert import fit, write
from win95maze.media.mazefiles.ends import FAR_APART, MARKED, OPENING

BARE = BLOCKS.replace("S", " ").replace("E", " ")


def opened(*cells):
    rows = [list(row) for row in BARE.splitlines()]
    for x, y in cells:
        rows[y][x] = " "
    return "\n".join("".join(row).rstrip() for row in rows)


def test_a_block_is_a_cell():
    found = read("####\n#SE#\n####\n")
    assert walls(found) == [[15] * 4, [15, 13, 7, 15], [15] * 4]
    assert (found.format, found.start_from, found.goals_from) == ("blocks", MARKED, MARKED)


def test_it_is_the_same_maze_as_the_thin_walled_samples():
    assert to_thin_walls(read(BLOCKS).maze).cells == bytes(
        [13, 5, 1, 3, 9, 3, 14, 10, 14, 12, 5, 6]
    )


@pytest.mark.parametrize(
    "text",
    [
        DOUBLE,
        DOUBLE.replace("SS", "S ").replace("EE", " E"),
        "\n".join(map(" ".join, BLOCKS.splitlines())),
        BLOCKS.replace(" ", "."),
        BLOCKS.replace("   ", "+++"),
        BLOCKS.replace("E", "F"),
        BLOCKS.replace("E", "G"),
        BLOCKS.replace("E", "e").replace("S", "E"),
        BLOCKS.lower(),
    ],
)
def test_other_spellings(text):
    assert read(text).maze == read(BLOCKS).maze


@pytest.mark.parametrize(
    ("cells", "expected", "reasons"),
    [
        ([(7, 0), (1, 6)], ((7, 0), (1, 6)), ("the first space", "a space in the last row")),
        ([(7, 6)], ((1, 1), (7, 6)), ("the first space", "a space in the last row")),
        ([(0, 1), (8, 5)], ((0, 1), (8, 5)), (OPENING, OPENING)),
        ([(0, 1)], ((0, 1), (1, 5)), (OPENING, FAR_APART)),
        ([], ((1, 5), (1, 1)), (FAR_APART, FAR_APART)),
    ],
)
def test_unmarked_ends(cells, expected, reasons):
    found = read(opened(*cells))
    assert ends(found) == expected
    assert (found.start_from, found.goals_from) == reasons


def test_doubts_are_reported():
    assert read(opened((8, 5))).remarks == ("read the missing end of line 6 as path",)
    assert "seems cut short" in read(BLOCKS[:60]).remarks[0]


def test_one_marker_is_completed():
    assert ends(read(BLOCKS.replace("S", " "))) == ((1, 1), (1, 5))
    assert ends(read(BLOCKS.replace("E", " "))) == ((1, 1), (1, 5))


def test_far_apart_ends_are_not_put_in_a_sealed_pocket():
    assert set(ends(read("#########\n#  #    #\n#########"))) == {(4, 1), (7, 1)}


@pytest.mark.parametrize("hazard", "*TX")
def test_a_hazard_in_the_border_is_no_end(hazard):
    assert ends(read(f"#####\n#   #\n##{hazard} #\n")) == ((1, 1), (3, 2))
    with pytest.raises(BadInputError, match="it has no exit"):
        read(f"#####\n{hazard}   #\n##{hazard}##\n")


def test_the_explorer_markers_are_path():
    found = read("#######\n#*T  X#\n#  T  #\n##### #\n")
    assert found.markers == {"*": ((1, 1),), "T": ((2, 1), (3, 2)), "X": ((5, 1),)}
    assert ends(found) == ((3, 1), (5, 3))
    assert walls(found) == walls(read("#######\n#     #\n#     #\n##### #\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOCKS.replace("#   #", "# Q #"), "line 4, column 3: 'Q' means nothing"),
        (BLOCKS.replace("#########", "####3####", 1), "line 1, column 5: '3' means nothing"),
        (BLOCKS.replace("E", "S"), "line 6, column 2: a second start"),
        (BLOCKS.replace("#   #", "#  #"), "line 4, column 9: this row is shorter"),
        (BLOCKS.replace("#   #", "#    #"), "line 4, column 10: '#' is beyond"),
        (BLOCKS[:-5], "line 7, column 6: this row is shorter"),
        ("#########\n#       #\n# # # # #\n", "line 3, column 2: .* seems cut short"),
        (DOUBLE.replace("##      ##", "##     ###"), "line 4, column 7: half a block"),
        (DOUBLE.replace("SS", "SE"), "line 2, column 3: two markers"),
        (BLOCKS.strip() + " The end.", "line 7, column 11: 'T'"),
        (BLOCKS[:14], "line 2, column 1: the maze ends before"),
        ("###\n#S#\n###\n", "nowhere to walk"),
        ("####\n" * 3, "nowhere to walk"),
    ],
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)


def test_hazards_in_the_last_row_are_no_sign_of_a_file_cut_short():
    found = read("#######\n#     #\n# # # #\n#X#*# #\n")
    assert (found.maze.goals, found.remarks) == (((5, 3),), ())


@pytest.mark.parametrize("hazard", "*TX")
def test_a_map_of_mostly_hazards(hazard):
    rows = ["#S" + hazard * 10, *[hazard * 12] * 4, hazard * 11 + "E"]
    found = read("\n".join(rows))
    assert (ends(found), len(found.markers[hazard])) == (((1, 0), (11, 5)), 69)
    assert read(write(fit(found, "blocks"))) == found


def test_walls_of_x_with_a_route_of_hashes_are_not_taken_for_hazards():
    text = BLOCKS.replace("#", "X").replace("S   ", "S###")
    with pytest.raises(BadInputError, match="its walls may be X or #; add --wall-symbol 'X'"):
        read(text)
    assert read_maze(text.encode(), wall="X").maze == read(BLOCKS).maze


def test_with_no_border_an_empty_line_is_path_and_a_margin_is_refused():
    text = "  S\n# ##\n\n## #\nE\n"
    assert read(text).maze == read("..S.\n#.##\n....\n##.#\nE...").maze
    with pytest.raises(BadInputError, match="may be margin or path"):
        read(" " + text.replace("\n", "\n "))
