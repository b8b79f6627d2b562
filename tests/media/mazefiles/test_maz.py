import pytest
from msgspec.structs import replace

from tests.media.mazefiles.samples import ends, perfect, read, written
from win95maze.base.errors import BadInputError

CENTRE = ((7, 7), (7, 8), (8, 7), (8, 8))
MAZE = replace(perfect(16, 16), start=(0, 15), goals=CENTRE)
DATA = bytes(MAZE.walls((x, 15 - y)) for x in range(16) for y in range(16))


def test_the_index_is_16x_plus_y_from_the_south():
    assert written(MAZE, "maz") == DATA
    assert (read(DATA).maze, read(DATA).format) == (MAZE, "maz")
    assert ends(read(DATA)) == ((0, 15), *CENTRE)


def test_other_programs_flags_are_ignored():
    assert read(bytes(bits | 0xF0 for bits in DATA)).maze == MAZE


def test_text_of_256_bytes_is_still_text():
    assert read("####\n#SE#\n####\n".ljust(256, "\n")).format == "blocks"
    assert read("####\n#SE#\n####\n".ljust(127, "\n").encode("utf-16")).format == "blocks"


def test_a_short_file():
    with pytest.raises(BadInputError, match="256 bytes, not 200"):
        read(DATA[:200])


def test_a_wall_with_one_side():
    with pytest.raises(BadInputError, match=r"byte 17: cell \(1, 14\) .* to the east disagree"):
        read(DATA[:17] + bytes([DATA[17] ^ 2]) + DATA[18:])


@pytest.mark.parametrize(
    ("maze", "message"),
    [(perfect(12, 12), "holds 16x16 cells"), (replace(MAZE, start=(1, 1)), "would lose")],
)
def test_what_it_cannot_hold(maze, message):
    with pytest.raises(BadInputError, match=message):
        written(maze, "maz")
