import json

import pytest

from tests.media.mazefiles.samples import BLOCKS, POSTS, UNDERSCORE, WALLS, read
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.schema import Settings

SEALED = POSTS.replace("+   +   +---+", "+---+   +---+")


def test_a_generated_maze_is_the_first_of_its_seed(win95maze):
    options = ("--seed", 7, "--size", "5x4", "--generator", "kruskal")
    maze = Mazes(Settings(size=(5, 4), generator="kruskal"), 7).of_round(0)
    assert read(win95maze("maze", *options).stdout).maze == maze
    described = json.loads(win95maze("maze", "--json", *options).stdout)
    assert described["walls"] == [list(row) for row in maze.rows()]


def test_json_of_standard_input(win95maze):
    assert json.loads(win95maze("maze", "-", "--json", input=POSTS).stdout) == {
        "width": 4,
        "height": 3,
        "walls": WALLS,
        "start": [0, 0],
        "goals": [[0, 2]],
        "shortest": 10,
        "dead_ends": 3,
        "loops": 0,
    }


def test_the_report(win95maze, tmp_path):
    (tmp_path / "mine.txt").write_text("Level 1\n" + BLOCKS.replace("E", " "))
    assert win95maze("maze", "mine.txt").stdout.splitlines() == [
        "format     blocks",
        "size       9x7",
        "start      (1, 1): marked in the file",
        "goals      (1, 5): not marked: chosen far apart",
        "shortest   20 steps",
        "dead ends  3",
        "loops      0",
        "note       skipped the text on line 1",
    ]


def test_an_unreachable_goal(win95maze):
    assert "unreachable" in win95maze("maze", "-", "--solve", input=SEALED).stdout
    assert "no route" in win95maze("maze", "-", "--solve", "--to", "svg", input=SEALED).stderr
    described = json.loads(win95maze("maze", "-", "--json", "--solve", input=SEALED).stdout)
    assert (described["shortest"], described["route"]) == (None, None)


def test_solve_draws_the_route(win95maze):
    drawn = win95maze("maze", "-", "--solve", input=BLOCKS).stdout
    assert drawn.splitlines()[1:4] == ["#S++++++#", "##### #+#", "#+++# #+#"]
    assert " . . " in win95maze("maze", "-", "--solve", input=UNDERSCORE).stdout


@pytest.mark.parametrize(
    ("name", "beginning"),
    [("a.PNG", b"\x89PNG"), ("a.svg", b"<svg"), ("a.txt", b"+---"), ("a.json", b'{"width"')],
)
def test_the_extension_gives_the_format(win95maze, tmp_path, name, beginning):
    assert win95maze("maze", "-", "-o", name, input=POSTS).stdout == ""
    assert (tmp_path / name).read_bytes().startswith(beginning)


def test_a_round_trip_through_an_image(win95maze):
    there = win95maze("maze", "-", "--to", "image", input=POSTS.encode(), text=False)
    assert b"written as 9x7 blocks" in there.stderr
    back = win95maze("maze", "-", "--to", "posts", input=there.stdout, text=False)
    assert back.stdout.decode() == POSTS


def test_a_generated_maze_takes_the_ends_of_a_maz_file_and_says_so(win95maze, tmp_path):
    assert "starts bottom left" in win95maze("maze", "--size", 16, "-o", "a.maz").stderr
    assert read((tmp_path / "a.maz").read_bytes()).maze.start == (0, 15)


def test_explorer_markers_are_kept_or_their_loss_is_named(win95maze):
    level = BLOCKS.replace("#   #", "#*TX#")
    assert win95maze("maze", "-", "--to", "blocks", input=level).stdout == level
    assert "plain path" in win95maze("maze", "-", "--to", "posts", input=level).stderr


def test_a_format_in_the_settings_file_is_for_its_own_maze(win95maze, tmp_path):
    (tmp_path / "own.txt").write_text(BLOCKS)
    (tmp_path / "config.toml").write_text('maze = "own.txt"\nformat = "blocks"\n')
    assert "9x7" in win95maze("maze", "--config", "config.toml").stdout
    assert "4x3" in win95maze("maze", "-", "--config", "config.toml", input=POSTS).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.txt"], "can't read missing.txt"),
        (["-", "--format", "blocks"], "standard input: no line of it is in the blocks format"),
        (["-", "-o", "kept.maz"], "holds 16x16 cells"),
        (["-", "--to", "underscore", "--solve", "-o", "kept.maz"], "can't show a route"),
        (["-o", "a.pdf"], "add --to"),
        (["--to", "image", "-o", "a.jpg"], "written as PNG"),
        (["--to", "svg", "--json"], "both want standard output"),
        (["--format", "blocks"], "use --to blocks"),
    ],
)
def test_refusals_leave_files_alone(win95maze, tmp_path, words, message):
    (tmp_path / "kept.maz").write_text("old")
    assert message in win95maze("maze", *words, input=POSTS, status=2).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.maz", "old")]


@pytest.mark.parametrize("game", [(), ("--mode", "classic")])
def test_walking_a_doubtful_file_warns_as_reading_it_does(win95maze, tmp_path, game):
    (tmp_path / "cut.txt").write_text("Mine\n#######\n#S   E#\n# # # #\n")
    notes = win95maze("maze", "cut.txt", "--json").stderr
    warnings = win95maze("trace", "--maze", "cut.txt", "--seconds", 0, *game).stderr
    assert "skipped the text on line 1" in notes and "cut short" in notes
    assert warnings.replace("cut.txt: ", "") == notes
