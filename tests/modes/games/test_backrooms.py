import math

import pytest

from tests.modes.games.playing import autoplay, begin, cell_of, drawn, hold, pose_of, wait
from win95maze.engine.maze.blocks import is_made_of_blocks
from win95maze.engine.maze.grid import DIRECTIONS
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.scene import wall_face
from win95maze.modes.games.backrooms import RADIUS


def wall_at(game, bearing):
    scene = game.scene(1)
    side = DIRECTIONS[round((scene.pose.heading + bearing) / 90) % 4]
    assert not scene.maze.is_open(cell_of(game), side)
    return scene.pictures(wall_face(scene.maze, cell_of(game), side))


@pytest.fixture
def hall(tmp_path):
    """The player is by the west wall, and has turned to face it."""
    rows = ("#######", "#     #", "#     #", "#S   E#", "#     #", "#     #", "#######")
    game = begin("backrooms", maze=drawn(tmp_path, *rows))
    game.tick(Controls(turn=180.0))
    return game


@pytest.mark.parametrize("seed", range(6))
def test_it_runs_from_the_start_wall_to_the_end_wall_in_the_opposite_corner(seed):
    game = begin("backrooms", seed, size=(8, 8))
    assert is_made_of_blocks(game.maze)
    assert (game.maze.width, cell_of(game), wall_at(game, 180)) == (17, (1, 1), "start-wall")
    assert game.maze.is_open((1, 1), DIRECTIONS[round(game.heading / 90)])
    autoplay(game)
    wait(game, 70)
    assert (cell_of(game), wall_at(game, 0)) == ((15, 15), "end-wall")


def test_walking_into_a_wall_at_a_slant_slides_along_it(hall):
    hall.tick(Controls(turn=45.0))
    hold(hall, 60, Action.UP)
    assert hall.position == pytest.approx((1 + RADIUS, 3.5 - 2.4 * math.sqrt(0.5)))


def test_side_steps_keep_the_heading_and_are_no_faster_on_the_diagonal(hall):
    start = hall.position
    hold(hall, 30, Action.DOWN, Action.SIDE_RIGHT)
    assert pose_of(hall).heading == 270
    assert math.dist(start, hall.position) == pytest.approx(1.2)
    assert hall.position[0] > start[0] and hall.position[1] < start[1]


def test_a_turn_through_north_is_drawn_the_short_way(hall):
    hall.tick(Controls(turn=80.0))
    hall.tick(Controls(turn=20.0))
    assert hall.scene(0.25).pose.heading == pytest.approx(355)
