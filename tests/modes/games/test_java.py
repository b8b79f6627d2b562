import math

import pytest

from tests.modes.games import java_files
from tests.modes.games.playing import autoplay, cell_of, pose_of
from win95maze.apps.export.frames import frames_of_game
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import EAST, SOLID, SOUTH
from win95maze.engine.sim.scene import wall_face
from win95maze.modes.games import java, saves
from win95maze.settings.schema import Settings


@pytest.fixture
def resume(tmp_path):
    def resume(data, **options):
        (tmp_path / "game.save").write_bytes(data)
        return saves.resume(tmp_path / "game.save", Settings(**options))

    return resume


def test_a_save_resumes_exactly_and_can_be_won(resume):
    game = resume(java_files.save()).game
    pose = pose_of(game)
    assert (pose.x, pose.y, pose.heading) == (1.4, 1.62, pytest.approx(42, abs=1e-3))
    assert (game.maze.width, game.maze.height, game.readouts()["Time"]) == (5, 6, "0:42.0")
    assert (autoplay(game), cell_of(game)) == ("won", (3, 3))
    assert game.scene(1).pictures(wall_face(game.maze, (3, 3), EAST)) == "end-wall"


def test_an_id_is_a_wall_only_if_the_manifest_has_it(resume, tmp_path):
    assert resume(java_files.save()).game.maze.walls((2, 2)) != SOLID
    java_files.tiles_in(tmp_path / "tiles")
    maze = resume(java_files.save()).game.maze
    assert maze.walls((2, 2)) == SOLID and maze.is_open((1, 2), SOUTH)


@pytest.mark.parametrize(
    ("position", "heading", "colour"),
    [
        ((1.5, 1.5), (0, -1), (255, 0, 0)),
        ((2.5, 3.5), (1, 0), (0, 255, 0)),
        ((1.5, 1.5), (-1, 0), (0, 0, 255)),
        ((2.5, 1.5), (0, 1), (255, 255, 255)),
    ],
)
def test_each_tile_shows_on_its_walls(resume, tmp_path, position, heading, colour):
    tiles = java_files.tiles_in(tmp_path / "elsewhere")
    data = java_files.save(position=position, heading=heading)
    [frame] = frames_of_game(resume(data, tiles=tiles, resolution=(200, 200)), [0])
    assert frame.getpixel((100, 100)) == pytest.approx(colour, rel=0.25)  # Plain walls are shaded.


def test_saved_again_it_leaves_the_java_file_alone_and_plays_without_the_tiles(resume, tmp_path):
    session = resume(java_files.save(heading=(1, 1)), tiles=java_files.tiles_in(tmp_path / "t"))
    again = saves.resume(saves.save(session), Settings(resolution=(200, 200)))
    assert (tmp_path / "game.save").read_bytes() == java_files.save(heading=(1, 1))
    [frame] = frames_of_game(again, [0])
    red, _, blue = frame.getpixel((100, 100))
    assert red > blue + 40


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (java_files.save()[:-1], "not a whole save"),
        (java_files.save(position=(math.nan, 1)), "outside the maze"),
        (java_files.save(position=(0.5, 0.5)), "inside a wall"),
        (java_files.save(heading=(0, 0)), "has no direction"),
        (java_files.save(heading=(math.inf, 0)), "has no direction"),
        (java_files.save(milliseconds=-1), "negative"),
        (java_files.save(("333", "3 3", "333")), "no END wall"),
        (java_files.save(("33333", "3 3 2", "33333")), "walled in"),
        (java_files.save((" " * 600,) * 3), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused(resume, data, cause):
    with pytest.raises(BadInputError, match=cause):
        resume(data)


def test_a_tile_is_read_by_rows_from_the_top_and_its_alpha_is_ignored():
    image = java.read_tile(java_files.tile())
    corners = [image.getpixel(at) for at in ((0, 0), (255, 0), (0, 255))]
    assert corners == [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("end.tile", java_files.tile()[:-1], "cut short"),
        ("end.tile", b"\xff", "no colours"),
        ("end.tile", java_files.tile(rows=[[3]]), "not in its palette"),
        ("end.tile", java_files.tile(rows=[[]]), "no pixels"),
        ("tiles.manifest", b"", "cut short"),
        ("tiles.manifest", java_files.manifest("../start"), "no tile's name"),
        ("tiles.manifest", java_files.manifest("a\0b"), "no tile's name"),
        ("tiles.manifest", java_files.manifest("absent"), r"absent\.tile: there is no such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_tiles_are_refused(tmp_path, name, data, cause):
    (java_files.tiles_in(tmp_path) / name).write_bytes(data)
    with pytest.raises(BadInputError, match=cause):
        java.load_tiles(tmp_path)
