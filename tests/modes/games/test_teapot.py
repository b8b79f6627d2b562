import math

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.modes.games.playing import autoplay, begin, cell_of, hold, pose_of, wait
from win95maze.engine.maze.blocks import from_blocks
from win95maze.engine.maze.solve import reachable
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.orbit import LOWEST_PITCH, Orbit
from win95maze.engine.sim.sliding import centre_of
from win95maze.modes.games.teapot import AVATAR_HEIGHT, RADIUS, WALL_HEIGHT, Save, Teapot
from win95maze.settings.schema import Settings

HALF_A_WALL = 0.06


def on_screen(camera, point):
    """Right and up, as slopes from the middle."""
    offset = np.subtract(point, camera.position)
    right = np.cross(camera.direction, camera.up)
    return np.array([offset @ right, offset @ camera.up]) / (offset @ camera.direction)


def test_it_starts_in_the_opposite_corner_at_the_default_size():
    game = begin("teapot")
    assert (cell_of(game), game.maze.goals) == ((0, 11), ((11, 0),))


def test_a_size_meant_for_the_screensaver_is_made_to_fit():
    maze = begin("teapot", size=(2, 300)).maze
    assert (maze.width, maze.height) == (5, 20)


@pytest.mark.parametrize("seed", range(5))
def test_each_find_builds_a_new_maze_around_the_player(seed):
    game = begin("teapot", seed, size=(6, 6))
    for score in range(1, 5):
        old = game.maze
        autoplay(game, until=lambda old=old: game.maze is not old)
        assert (game.score, game.outcome) == (score, None)
        assert game.position == centre_of(old.goals[0])
        assert game.scene(1).height < 0.02
        assert game.maze.cells != old.cells and game.maze.goals != old.goals
        assert len(reachable(game.maze, cell_of(game))) == 36
    assert (autoplay(game), game.finds, game.result().headline) == ("won", 5, "WINNER")


@given(st.lists(st.tuples(st.floats(-720, 720), st.floats(-90, 90), st.floats(-20, 20))))
def test_the_keys_match_the_camera_however_it_was_dragged(drags):
    hall = from_blocks([[0] * 9] * 9, (4, 4), [(0, 0)])
    game = Teapot(replace(begin("teapot").saved(), maze=hall, position=(4.5, 4.5)))
    for turn, tilt, zoom in drags:
        game.tick(Controls(turn=turn, tilt=tilt, zoom=zoom))
    wait(game, 60)
    ways = {Action.UP: (0, 1), Action.DOWN: (0, -1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}
    for key, way in ways.items():
        camera, (x0, y0) = game.scene(1).camera, game.position
        hold(game, 2, key)
        x1, y1 = game.position
        seen = on_screen(camera, (x1, 0.2, y1)) - on_screen(camera, (x0, 0.2, y0))
        assert seen @ way / np.linalg.norm(seen) > 0.99


@given(
    st.builds(Orbit, st.floats(0, 360), st.floats(LOWEST_PITCH, 90), st.floats(0, 1)),
    st.sampled_from([(5, 5), (20, 20), (5, 20)]),
    st.tuples(st.sampled_from([0.0, 0.5, 1.0]), st.sampled_from([0.0, 0.5, 1.0])),
)
def test_the_player_is_always_in_view_and_above_the_nearest_wall(orbit, size, place):
    maze = from_blocks([[0] * size[0]] * size[1])
    x, y = (RADIUS + share * (side - 2 * RADIUS) for share, side in zip(place, size, strict=True))
    camera = orbit.camera(maze, (x, y))
    assert abs(on_screen(camera, (x, AVATAR_HEIGHT, y))).max() < 0.75
    eye_x, eye_height, eye_y = camera.position
    pitch = math.atan2(eye_height - AVATAR_HEIGHT, math.dist((eye_x, eye_y), (x, y)))
    gap, overhang = RADIUS - HALF_A_WALL, WALL_HEIGHT - AVATAR_HEIGHT
    seen_below_its_middle = gap * math.sin(pitch) - overhang * math.cos(pitch)
    assert seen_below_its_middle > 0.55 * AVATAR_HEIGHT


def test_zoomed_right_out_it_sees_the_whole_maze_from_above():
    game = begin("teapot", size=(20, 20), birds_eye=True)
    game.tick(Controls(turn=45.0, zoom=50.0))
    wait(game, 60)
    camera = game.scene(1).camera
    assert camera.direction == pytest.approx((0, -1, 0), abs=1e-6)
    assert max(abs(on_screen(camera, (x, 0, y))).max() for x in (0, 20) for y in (0, 20)) <= 0.75


def share_in_sight(game):
    """Of the maze's cells, on a screen of 16:9."""
    camera, maze = game.scene(1).camera, game.maze
    slopes = [
        on_screen(camera, (x + 0.5, 0, y + 0.5)) for x, y in np.ndindex(maze.width, maze.height)
    ]
    return np.mean((np.abs(slopes) < (4 / 3, 0.75)).all(axis=1))


@pytest.mark.parametrize("size", [(5, 5), (12, 12), (20, 20), (5, 20), (20, 5)])
@pytest.mark.parametrize("aspect", [9 / 16, 4 / 3, 16 / 9])
def test_the_first_view_is_mostly_maze(size, aspect):
    camera = begin("teapot", size=size).scene(1).camera
    right, slopes = np.cross(camera.direction, camera.up), np.linspace(-0.75, 0.75, 21)
    rays = np.array(
        [
            camera.direction
            + right * across * max(aspect, 1)
            + np.multiply(camera.up, up / min(aspect, 1))
            for across in slopes
            for up in slopes
        ]
    )
    ground = (camera.position - rays * camera.position[1] / rays[:, 1:2])[:, ::2]
    assert ((ground > 0) & (ground < size)).all(axis=1).mean() > (0.6 if aspect > 1 else 0.5)


def test_only_the_aid_shows_the_whole_maze():
    game, aid = begin("teapot"), Controls(tapped=(Action.AID,))
    for controls, whole in ((Controls(zoom=50.0, tilt=-90.0), False), (aid, True), (aid, False)):
        game.tick(controls)
        wait(game, 60)
        for each in (game, Teapot(game.saved())):
            assert share_in_sight(each) == 1 if whole else share_in_sight(each) < 0.5


def test_an_old_save_that_was_zoomed_right_out_opens_close_by():
    old = msgspec.to_builtins(replace(begin("teapot").saved(), orbit=Orbit(0, LOWEST_PITCH, 1)))
    assert "birds_eye" not in old
    assert share_in_sight(Teapot.resume(msgspec.convert(old, Save), Settings(birds_eye=True))) < 0.5


@pytest.mark.parametrize(("before", "after"), [(3, 2), (0, 0)])
def test_the_enemy_costs_one_point_a_meeting(before, after):
    game = begin("teapot", enemy=True)
    hold(game, 40, Action.LEFT, Action.RIGHT)
    enemy = game.enemy.body.pose(1)
    game.score, game.position = before, (enemy.x, enemy.y)
    wait(game, 170)
    assert game.score == after and game.enemy.stunned
    assert pose_of(game).x == enemy.x


def test_the_enemy_roams_only_if_asked_for():
    assert [solid.mesh for solid in begin("teapot").scene(1).solids] == ["sphere", "teapot"]
    game, places = begin("teapot", enemy=True), set()
    for _ in range(10):
        hold(game, 60, Action.LEFT, Action.RIGHT)
        places.add(game.scene(1).solids[-1].position)
    assert len(places) > 5
