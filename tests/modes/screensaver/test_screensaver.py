import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import seeds
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import DIRECTIONS
from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.engine.sim.mode import Playback
from win95maze.engine.sim.props import cell_of
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

options = st.fixed_dictionaries(
    {
        "seed": seeds,
        "size": st.tuples(st.integers(2, 6), st.integers(2, 6)),
        "generator": st.sampled_from(["backtracker", "kruskal", "rooms"]),
        "walker": st.sampled_from(["explore", "wander", "left", "right", "either", "shortest"]),
        "turns": st.sampled_from(["arc", "pivot"]),
        "speed": st.sampled_from([2.0, 3.7, 10.0]),
        "solids": st.integers(0, 5),
        "rats": st.just(2),
    }
)


def saver(**values):
    return Screensaver(combine(values))


def first_round(mode, controls=()):
    controls = iter(controls)
    while (scene := mode.scene(0)).round == 0:
        yield scene
        assert mode.ticks < 60_000, "the round never ended"
        mode.tick(next(controls, NO_INPUT))


def assert_crosses_no_wall(maze, points):
    for (x0, y0), (x1, y1) in itertools.pairwise(points):
        here, there = (int(x0), int(y0)), (int(x1), int(y1))
        assert here == there or any(way.step(here) == there for way in maze.ways(here))


@given(options)
def test_every_round_ends_and_nothing_crosses_a_wall(values):
    scenes = list(first_round(saver(**values)))
    maze, end = scenes[0].maze, scenes[-1].pose
    assert_crosses_no_wall(maze, [(scene.pose.x, scene.pose.y) for scene in scenes])
    rats = [[s.position[::2] for s in scene.sprites if s.image == "rat"] for scene in scenes]
    for track in zip(*rats, strict=True):
        assert_crosses_no_wall(maze, track)
    assert values["walker"] == "wander" or (int(end.x), int(end.y)) in maze.goals

    states = [state for state, _ in itertools.groupby(scene.pose.state for scene in scenes)]
    assert (states[0], states[-1]) == ("rising", "sinking")
    assert not {"rising", "sinking"} & set(states[1:-1])
    assert (scenes[0].height, scenes[-1].height) == (0, pytest.approx(0, abs=0.02))


def test_the_pace_is_even_through_cells_and_arcs():
    playback, poses = Playback(saver(seed=3, solids=0, walker="shortest")), []
    for frame in range(144, 144 * 15):
        playback.seek(frame / 144)
        poses.append(playback.scene().pose)
    steps = [math.dist((a.x, a.y), (b.x, b.y)) for a, b in itertools.pairwise(poses)]
    assert {pose.state for pose in poses[1:]} == {"walking", "turning"}
    assert steps == pytest.approx([2 / 144] * len(steps), rel=1e-3)


@settings(max_examples=10)
@given(seeds, st.sampled_from([7, 30, 144]))
def test_the_walk_is_the_same_at_any_frame_rate(seed, fps):
    stepped, jumped = (Playback(saver(seed=seed, size=(4, 4))) for _ in range(2))
    for _ in range(30 * fps):
        stepped.advance(1 / fps)
    stepped.advance(0.005)
    jumped.seek(30.005)
    ours, theirs = stepped.scene(), jumped.scene()
    assert ours.round == theirs.round > 0
    assert ours.camera.position == pytest.approx(theirs.camera.position, abs=1e-6)


def test_rats_and_solids_leave_the_route_alone():
    def route(**values):
        cells = ((int(s.pose.x), int(s.pose.y)) for s in first_round(saver(seed=5, **values)))
        return [cell for cell, _ in itertools.groupby(cells)]

    assert route(rats=0, solids=0) == route(rats=9, solids=9)


def test_a_solid_rolls_the_camera_over_and_goes():
    scenes = list(first_round(saver(seed=1, solids=20)))
    start = next(i for i, scene in enumerate(scenes) if scene.pose.state == "rolling")
    rolling, after = scenes[start : start + 30], scenes[start + 33]
    assert len({scene.camera.position for scene in rolling}) == 1
    assert [s.pose.roll for s in rolling] == sorted(s.pose.roll for s in rolling)
    assert after.camera.up == pytest.approx((0, -1, 0))
    assert len(after.solids) == 19


def test_the_default_maze_has_its_share_of_props():
    scene = saver(seed=2).scene(0)
    images = [sprite.image for sprite in scene.sprites]
    assert (images.count("rat"), images.count("start"), images.count("smiley")) == (3, 1, 1)
    assert len(scene.solids) == 6
    assert "icosahedron" in {solid.mesh for solid in scene.solids}
    faces = (16 * index + side for index in range(144) for side in DIRECTIONS)
    assert 1 <= sum(scene.pictures(face) is not None for face in faces) <= 5


def test_only_nearby_props_are_awake_in_a_big_maze():
    scene = saver(seed=2, size=(300, 300)).scene(0)
    assert 10 < len(scene.solids) < 120
    assert all(math.dist(s.position, scene.camera.position) < 35 for s in scene.solids)


def test_rats_face_the_way_they_run():
    seen = set()
    for before, after in itertools.pairwise(first_round(saver(seed=4, size=(6, 6), rats=5))):
        east, _, south = after.camera.direction
        for was, now in zip(before.sprites, after.sprites, strict=True):
            dx, dy = now.position[0] - was.position[0], now.position[2] - was.position[2]
            rightward = dy * east - dx * south
            if abs(rightward) > 0.7 * math.hypot(dx, dy) > 0:
                assert now.mirrored == (rightward < 0)
                seen.add(now.mirrored)
    assert seen == {True, False}


def test_calm_never_rolls_and_goes_at_half_speed():
    scenes = list(first_round(saver(seed=1, preset="calm", size=(6, 6), solids=12)))
    assert {scene.pose.roll for scene in scenes} == {0}
    assert len(scenes[-1].solids) < 12
    assert math.dist(scenes[60].camera.position, scenes[90].camera.position) == pytest.approx(0.5)


def test_tab_hands_over_the_controls_and_takes_them_back():
    tab = Controls(tapped=(Action.SWAP_PILOT,))
    scenes = list(first_round(saver(seed=1, size=(6, 6)), [tab, *[NO_INPUT] * 300, tab]))
    assert scenes[300].camera == scenes[0].camera
    assert (int(scenes[-1].pose.x), int(scenes[-1].pose.y)) in scenes[0].maze.goals


@pytest.mark.parametrize("seed", range(6))
def test_a_looping_round_ends_as_it_begins(seed):
    values = combine({"seed": seed, "size": (5, 5), "solids": 3, "map": True})
    playback = Playback(loop := Looping(values))
    first = playback.scene()
    playback.seek(loop.seconds - 1e-4)
    last = playback.scene()
    assert (last.pose.state, last.height) == ("sinking", pytest.approx(0, abs=1e-3))
    assert (last.pose.heading, last.pose.roll) == (first.pose.heading, 0)
    assert last.phase == pytest.approx(1, abs=1e-3)
    playback.seek(loop.seconds)
    again = playback.scene()
    assert (again.pose, again.sprites, again.map) == (first.pose, first.sprites, first.map)


def test_a_round_too_long_to_loop_is_refused():
    with pytest.raises(BadInputError, match="--size"):
        Looping(combine({"seed": 1, "size": (100, 100), "speed": 0.1}))


@pytest.mark.endurance
def test_a_clock_at_thirty_days_moves_as_smoothly_as_at_zero():
    def steps(days):
        mode = saver(seed=1, map=True)
        mode.ticks = days * 86_400 * 60
        playback, scenes = Playback(mode), []
        for _ in range(500):
            playback.advance(1 / 144)
            scenes.append(playback.scene())
        return [
            ((b.phase - a.phase) % 1, (b.map.drift - a.map.drift) % 1, b.pose.x - a.pose.x)
            for a, b in itertools.pairwise(scenes)
        ]

    for late, early in zip(steps(30), steps(0), strict=True):
        assert late == pytest.approx(early, rel=1e-4)


def test_no_solid_or_sign_stands_in_a_room():
    scene = saver(seed=1, generator="rooms", solids=200, rats=0).scene(0)
    cells = [cell_of(prop) for prop in (*scene.solids, *scene.sprites)]
    assert len(cells) > 90
    assert not any(room.contains(cell) for room in scene.maze.rooms for cell in cells)
