import contextlib
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.media.mazefiles.samples import SAMPLES, TEXTS, marked, mazes, perfect, read, written
from tests.media.mazefiles.styles import outcome
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import from_walls, is_made_of_blocks, to_blocks, walls_of
from win95maze.engine.maze.solve import route_of
from win95maze.media.mazefiles.convert import fit
from win95maze.media.mazefiles.describe import as_json
from win95maze.media.mazefiles.formats import FORMATS as TABLE
from win95maze.settings.schema import OPTIONS

FORMATS = OPTIONS["format"].kind.names
ANY_SIZE = ["blocks", "posts", "micromouse", "underscore", "image"]
FILES = [text.encode() for text in TEXTS.values()] + [written(perfect(4, 3), "image")]
FILES += [path.read_bytes() for path in sorted(SAMPLES.iterdir())]


def test_the_option_names_the_formats_of_the_table():
    assert {row.name for row in TABLE} == {*FORMATS}


def test_no_random_style_is_misread():
    once_misread = [
        4236,
        4671,
        14568,
        17095,
        20350,
        25446,
        35308,
        36875,
        38781,
        39017,
        40295,
        73805,
    ]
    results = Counter(outcome(seed)[1] for seed in [*range(200), *once_misread])
    assert not results["misread"]
    assert results["right"] > 150


@pytest.mark.parametrize("format", ANY_SIZE)
@settings(max_examples=200)
@given(maze=mazes())
def test_write_then_read_is_the_identity(format, maze):
    expands = format in ("blocks", "image") and not is_made_of_blocks(maze)
    expected = to_blocks(maze) if expands else fit(marked(maze), format).maze
    data = written(maze, format)
    assert read(data, format).maze == expected
    assert (read(data).maze, read(data).format) == (expected, format)


@given(mazes(), st.sampled_from(ANY_SIZE), st.sampled_from(ANY_SIZE))
def test_there_and_back_again(maze, home, away):
    original = read(written(maze, home)).maze
    assert read(written(read(written(original, away)).maze, home)).maze == original


@given(mazes(), st.sampled_from(["blocks", "posts", "micromouse", "image"]))
def test_a_drawn_route_does_not_change_the_maze(maze, format):
    assert read(written(maze, format, solved=True)).maze == read(written(maze, format)).maze


@given(mazes(), st.booleans())
def test_our_svg_and_json_read_back(maze, solved):
    assert read(written(maze, "svg", solved)).maze == maze
    assert read(as_json(maze, solved)).maze == maze


@given(mazes())
def test_svg_shows_the_ends_and_the_route(maze):
    root = ElementTree.fromstring(written(maze, "svg", solved=True))
    start, route = root.find(".//*[@id='start']"), root.find(".//*[@id='route']")
    assert (int(start.get("cx")), int(start.get("cy"))) == maze.start
    assert len(root.findall(".//*[@class='goal']")) == len(maze.goals)
    points = [] if route is None else route.get("points").split()
    assert points == [f"{x},{y}" for x, y in route_of(maze)]


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(FILES))
    for _ in range(draw(st.integers(1, 4))):
        place, lost = draw(st.integers(0, len(data))), draw(st.integers(0, 20))
        added = draw(st.text("#+o-|_ .SEG\t\n", max_size=3).map(str.encode) | st.binary(max_size=2))
        data = data[:place] + added + data[place + lost :]
    return data


@settings(max_examples=600)
@given(
    st.binary() | st.binary(min_size=256, max_size=256) | damaged_files(),
    st.none() | st.sampled_from(FORMATS),
)
def test_any_bytes_give_a_sound_maze_or_our_own_error(data, format):
    with contextlib.suppress(BadInputError):
        maze = read(data, format).maze
        assert from_walls(*walls_of(maze)).cells == maze.cells
        assert maze.goals
        assert maze.start not in maze.goals
        assert all(map(maze.contains, (maze.start, *maze.goals)))


@pytest.mark.parametrize("format", ["blocks", "posts", "underscore"])
def test_no_single_slip_is_misread(format):
    """Drop or double any character: the walls are the same, or we say what we made of it."""
    data = written(perfect(6, 5), format).split(b"\n\n")[0]
    cells = read(data).maze.cells
    for place in range(len(data)):
        for slipped in data[:place] + data[place + 1 :], data[: place + 1] + data[place:]:
            with contextlib.suppress(BadInputError):
                found = read(slipped)
                assert found.maze.cells == cells or found.remarks, slipped.decode()
