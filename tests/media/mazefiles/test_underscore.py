import pytest

from tests.media.mazefiles.samples import UNDERSCORE, WALLS, ends, read, walls, written
from win95maze.base.errors import BadInputError
from win95maze.media.mazefiles.convert import fit, write


@pytest.mark.parametrize(
    "text",
    [
        UNDERSCORE,
        UNDERSCORE.split("\n", 1)[1],
        UNDERSCORE.replace(" _______", "_________"),
        " _ _ _ _\n|_ _    |\n|   |_| |\n|_|_ _ _|\n",
        "._._._._.\n|_._. . |\n| . |_| |\n|_|_._._|\n",
    ],
)
def test_top_lines_and_fillers(text):
    assert walls(read(text)) == WALLS
    assert read(text).format == "underscore"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("   _____\n|___    |\n|   |_| |\n|_|____ |\n", ((0, 0), (3, 2))),
        (" _______\n|___    |\n    |_| |\n|_|_____\n", ((0, 1), (3, 2))),
    ],
)
def test_openings(text, expected):
    assert (walls(read(text)), ends(read(text))) == (WALLS, expected)


def test_the_note_is_written_only_when_it_is_needed():
    assert b"start" not in write(fit(read(UNDERSCORE), "underscore"))
    noted = read(UNDERSCORE + "start 2,1 goals 1,1 3,0")
    assert ends(noted) == ((2, 1), (1, 1), (3, 0))
    assert noted.remarks == ()
    assert written(noted.maze, "underscore").decode() == UNDERSCORE + "\nstart 2,1 goals 1,1 3,0\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (UNDERSCORE.replace("|   |", "|  |"), r"line 3, column 4: '\|' is out of place"),
        (UNDERSCORE.replace("|   |", "| S |"), "line 3, column 3: 'S' is out of place"),
        (UNDERSCORE.replace("|   |", "|     |"), "line 3, column 11: .* beyond"),
        (UNDERSCORE.replace("|_|_____|\n", ""), "line 3, column 1: .* cut short"),
        (UNDERSCORE[:-5], "line 4, column 6: the last row is cut short"),
        (UNDERSCORE + "start 0,0 goals 4,0", r"its note names \(4, 0\), outside"),
    ],
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)
