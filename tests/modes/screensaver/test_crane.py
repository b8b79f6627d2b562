import itertools
import math

import pytest
from msgspec.structs import replace

from win95maze.engine.sim.mode import Playback
from win95maze.engine.sim.scene import VIEW_SLOPE, cross
from win95maze.engine.theme.look import Look
from win95maze.media.themes import read_theme
from win95maze.modes.screensaver.circuit import Circuit
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

INDOORS = read_theme("classic")
OPEN_AIR = Look((replace(INDOORS, sky=True),))
QUICK = {"seed": 1, "size": (5, 5), "walker": "shortest", "rats": 0, "solids": 0}


def playing(look=OPEN_AIR, **values):
    return Playback(Screensaver(combine(QUICK | values), look=look))


def scenes_until(playback, stop, fps=20):
    scenes = [playback.scene()]
    while not stop(scenes[-1]):
        playback.advance(1 / fps)
        scenes.append(playback.scene())
    return scenes


def crane_shot(playback):
    scenes_until(playback, lambda scene: scene.crane)
    return scenes_until(playback, lambda scene: scene.round)[:-1]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


@pytest.mark.parametrize("speed", [0.5, 10.0])
def test_the_shot_is_a_sinking_of_one_length_that_ends_in_black(speed):
    playback = playing(speed=speed)
    shot = crane_shot(playback)
    assert 12 * 20 < len(shot) < 14 * 20
    assert {(scene.pose.state, scene.height) for scene in shot} == {("sinking", 1)}
    assert {(int(scene.pose.x), int(scene.pose.y)) for scene in shot} == {*shot[0].maze.goals}
    assert [scene.crane for scene in shot] == sorted(scene.crane for scene in shot)
    assert (shot[0].crane, shot[-1].crane) == pytest.approx((0, 1), abs=0.01)
    assert (shot[0].brightness, shot[-1].brightness) == pytest.approx((1, 0), abs=0.01)
    rising = scenes_until(playback, lambda scene: scene.height == 1)
    assert (rising[0].brightness, rising[-1].brightness) == pytest.approx((0, 1), abs=0.01)
    assert (rising[0].age, rising[-1].age) == pytest.approx((0, 1), abs=0.1)


@pytest.mark.parametrize("solids", [0, 23])
def test_the_camera_neither_jumps_nor_jerks_as_it_leaves_the_ground(solids):
    playback = playing(solids=solids, seed=2)
    end = scenes_until(playback, lambda scene: scene.crane)[-1]
    playback = playing(solids=solids, seed=2)
    playback.seek(end.age - 0.15)
    cameras = [scene.camera for scene in scenes_until(playback, lambda s: s.crane > 0.4, fps=120)]
    assert (cameras[0].up[1] < 0) == bool(solids)
    assert cameras[-1].up[1] > 0.9
    vectors = [(*camera.position, *camera.direction, *camera.up) for camera in cameras]
    for a, b, c in zip(vectors, vectors[1:], vectors[2:], strict=False):
        assert max(abs(p - 2 * q + r) for p, q, r in zip(a, b, c, strict=True)) < 0.002


@pytest.mark.parametrize("size", [(2, 2), (12, 12), (24, 5), (24, 24)])
def test_it_rises_clear_of_everything_and_shows_the_whole_maze_under_the_sky(size):
    shot = crane_shot(playing(size=size, speed=10.0))
    for scene in shot:
        x, height, y = scene.camera.position
        assert height > 2 or math.dist((x, y), (scene.pose.x, scene.pose.y)) < 0.2
    camera = shot[-1].camera
    right = cross(camera.direction, camera.up)
    for x, y in itertools.product((0, size[0]), (0, size[1])):
        ray = [p - q for p, q in zip((x, 0, y), camera.position, strict=True)]
        assert abs(dot(ray, camera.up)) < VIEW_SLOPE * dot(ray, camera.direction)
        assert abs(dot(ray, right)) < dot(ray, camera.direction)
    assert 0 < -camera.direction[1] / camera.up[1] < 0.7 * VIEW_SLOPE


@pytest.mark.parametrize("stop", [lambda s: s.age > 2, lambda s: s.crane > 0.3])
def test_a_skip_fades_out_soon(stop):
    playback = playing()
    scenes_until(playback, stop)
    playback.mode.round.skipped = True
    rest = scenes_until(playback, lambda scene: scene.round)[:-1]
    assert len(rest) < 2.5 * 20
    assert rest[-1].brightness < 0.01
    assert all(0 <= a.brightness - b.brightness < 0.06 for a, b in itertools.pairwise(rest))


def test_only_a_round_under_a_sky_has_a_crane():
    playback = playing(Look((INDOORS, *OPEN_AIR.themes)), speed=10.0)
    scenes = scenes_until(playback, lambda scene: scene.round == 2)
    assert {scene.round for scene in scenes if scene.crane} == {1}
    assert {scene.brightness for scene in scenes if scene.round == 0} == {1}


def test_a_loop_begins_and_ends_in_black():
    playback = Playback(loop := Looping(combine(QUICK), look=OPEN_AIR))
    first = playback.scene()
    playback.seek(loop.seconds - 1e-4)
    last = playback.scene()
    assert (first.brightness, last.brightness, last.crane) == pytest.approx((0, 0, 1), abs=1e-3)
    playback.seek(loop.seconds)
    assert (playback.scene().camera, playback.scene().age) == (first.camera, 0)


def test_a_circuit_has_no_age_and_no_crane():
    settings = combine(QUICK)
    playback = Playback(Circuit(settings, Mazes(settings, 1), 10, OPEN_AIR))
    playback.seek(9)
    assert (playback.scene().age, playback.scene().crane) == (0, 0)
