from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.modes.games.playing import autoplay, begin, cell_of, drawn, hold, pose_of, tap, wait
from win95maze.engine.sim.controls import Action
from win95maze.modes.games.cave import DIFFICULTIES, Cave
from win95maze.settings.schema import Settings


@pytest.fixture
def crossroads(tmp_path):
    rows = ("#######", "### ###", "### ###", "#  S  #", "### # #", "### #E#", "#######")
    return begin("cave", maze=drawn(tmp_path, *rows))


def test_keys_are_compass_directions_whatever_came_before(crossroads):
    walk = [(Action.UP, (3, 2)), (Action.LEFT, (3, 2)), (Action.DOWN, (3, 3))]
    walk += [(Action.LEFT, (2, 3)), (Action.RIGHT, (3, 3)), (Action.DOWN, (3, 4))]
    for key, cell in walk:
        tap(crossroads, key)
        assert cell_of(crossroads) == cell


def test_the_camera_looks_straight_down_with_north_at_the_top(crossroads):
    camera = crossroads.scene(1).camera
    assert (*camera.direction, *camera.up) == pytest.approx((0, -1, 0, 0, 0, -1))


def test_steps_are_smooth_and_even(crossroads):
    places = []
    for _ in range(18):
        hold(crossroads, 1, Action.LEFT)
        places.append(pose_of(crossroads).x)
    gaps = [first - second for first, second in pairwise(places[1:])]
    assert gaps == pytest.approx([5.5 / 60] * len(gaps))


def test_with_two_keys_held_it_takes_the_turning(crossroads):
    tap(crossroads, Action.UP)
    hold(crossroads, 120, Action.DOWN, Action.RIGHT)
    assert crossroads.outcome == "won"


def test_gems_and_speed_make_the_score(crossroads):
    assert sorted(crossroads.gems) == [(1, 3), (3, 1), (3, 5)]
    hold(crossroads, 40, Action.LEFT)
    assert crossroads.readouts()["Gems"] == "1/3"
    wait(crossroads, 600)
    autoplay(crossroads)
    assert crossroads.result().score == 1000 + 200


def test_a_quick_way_out_earns_a_bonus(crossroads):
    autoplay(crossroads)
    assert crossroads.result().figures["Time bonus"] == "52"


def test_the_score_shown_is_what_getting_out_would_earn(crossroads):
    assert crossroads.readouts()["Score"] == "1060"
    hold(crossroads, 60, Action.LEFT)
    assert crossroads.readouts()["Score"] == "1250"
    autoplay(crossroads)
    assert crossroads.readouts()["Score"] == str(crossroads.result().score)


def test_explored_ground_is_remembered_and_saved():
    game = begin("cave", difficulty="hard")
    autoplay(game, until=lambda: cell_of(game)[0] > 15)
    explored, maze = game.scene(1).explored, game.maze
    assert explored[maze.index_of(maze.start)] and not explored[maze.index_of(maze.goals[0])]
    assert Cave.resume(game.saved(), Settings()).scene(1).explored == explored
    with pytest.raises(ValueError, match="explored ground"):
        Cave.resume(replace(game.saved(), explored=b"x"), Settings())


def test_harder_caves_are_bigger_and_darker():
    scenes = [begin("cave", difficulty=name).scene(1) for name in DIFFICULTIES]
    areas, torches = [len(s.maze.cells) for s in scenes], [s.torch for s in scenes]
    assert areas[0] < areas[1] < areas[2] and torches[0] > torches[1] > torches[2]


def test_the_fog_can_be_switched_off_and_lifts_at_the_end():
    assert begin("cave", fog=False).scene(1).torch is None
    game = begin("cave")
    autoplay(game)
    assert game.scene(1).torch is None


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_with_no_fog_the_player_stays_in_even_a_square_view(difficulty):
    game = begin("cave", difficulty=difficulty, fog=False)
    while not game.outcome:
        game.tick(game.autopilot())
        scene = game.scene(1)
        x, height, y = scene.camera.position
        assert max(abs(scene.pose.x - x), abs(scene.pose.y - y)) + 0.5 < 0.75 * height


def test_no_gem_lies_beyond_the_exit(tmp_path):
    game = begin("cave", maze=drawn(tmp_path, "########", "#  S E #", "########"))
    assert game.gems == [(1, 1)]
