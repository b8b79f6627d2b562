import functools
import itertools
import math
from random import Random

import pytest
from hypothesis import given, settings

from tests.modes.screensaver.test_screensaver import assert_crosses_no_wall
from tests.strategies import any_mazes
from tests.test_boundaries import loaded_by
from win95maze.engine.maze.solve import steps_to_goal
from win95maze.engine.sim.controls import ARROWS, NO_INPUT, Action, Controls
from win95maze.engine.sim.mode import Playback
from win95maze.engine.sim.moves import Rolling, Turning, Waiting, Walking
from win95maze.engine.sim.scene import ahead
from win95maze.engine.sim.sliding import swing
from win95maze.modes.screensaver.circuit import Circuit
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

STROLL = {"walker": "stroll", "generator": "rooms", "rats": 0, "seed": 1}
TAB = Controls(tapped=(Action.SWAP_PILOT,))


def poses_of(mode, controls=()):
    """The pose after each tick of the first round's walk."""
    controls, poses = iter(controls), []
    while (pose := mode.round.body.pose(1)).state != "sinking":
        assert isinstance(mode.round.body.move, Walking | Turning | Rolling | Waiting)
        assert len(poses) < 30_000, "the round never ended"
        poses.append(pose)
        mode.tick(next(controls, NO_INPUT))
    return poses


@functools.cache
def walk(**values):
    mode = Screensaver(combine(STROLL | values))
    return mode.round.maze, poses_of(mode)


def cell_under(pose):
    return int(pose.x), int(pose.y)


def assert_smooth(poses, most_cells, most_degrees):
    """From one tick to the next, no speed changes by more than this."""
    for a, b, c in zip(poses, poses[1:], poses[2:], strict=False):
        assert math.hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y) < most_cells
        assert abs(swing(b.heading, c.heading) - swing(a.heading, b.heading)) < most_degrees
        assert abs(swing(b.roll, c.roll) - swing(a.roll, b.roll)) < most_degrees


def share_facing_a_wall(maze, poses):
    def faces_wall(pose):
        east, south = ahead(pose.heading)
        ray = [(int(pose.x + east * n / 50), int(pose.y + south * n / 50)) for n in range(50)]
        steps = itertools.pairwise(dict.fromkeys(ray))
        return any(b not in (way.step(a) for way in maze.ways(a)) for a, b in steps)

    return sum(map(faces_wall, poses[::20])) / len(poses[::20])


@pytest.mark.parametrize("seed", range(3))
def test_it_sweeps_round_every_landmark_on_the_way_to_the_goal(seed):
    maze, poses = walk(seed=seed)
    assert 60 < len(poses) / 60 < 180
    assert cell_under(poses[-1]) in maze.goals
    assert_crosses_no_wall(maze, [(pose.x, pose.y) for pose in poses])
    for room in maze.rooms:
        inside = [pose for pose in poses if room.contains(cell_under(pose))]
        assert {pose.state for pose in inside} <= {"turning", "rolling"}
        offsets = [(room.middle[0] - pose.x, room.middle[1] - pose.y) for pose in inside]
        assert 1.42 < min(itertools.starmap(math.hypot, offsets)) < 1.6
        bearings = [math.degrees(math.atan2(east, -south)) for east, south in offsets]
        seen = [abs(swing(p.heading, b)) < 45 for p, b in zip(inside, bearings, strict=True)]
        assert sum(seen) > 3 * 60


@pytest.mark.parametrize("values", [{"seed": 0}, {"seed": 1}, {"size": (5, 5), "solids": 9}])
def test_it_never_jerks_or_turns_back(values):
    _, poses = walk(**values)
    assert_smooth(poses, most_cells=0.002, most_degrees=0.15)
    cells = [cell for cell, _ in itertools.groupby(map(cell_under, poses))]
    assert all(before != after for before, after in zip(cells, cells[2:], strict=False))


def test_it_seldom_faces_a_wall():
    assert share_facing_a_wall(*walk(seed=0)) < 0.04
    assert share_facing_a_wall(*walk(seed=0, walker="explore")) > 0.15


@settings(max_examples=25)
@given(any_mazes())
def test_it_ends_in_any_maze_and_at_the_goal_if_it_can(maze):
    values = combine(STROLL | {"speed": 10.0})
    mazes = Mazes(values, 1)
    mazes._file = maze
    poses = poses_of(Screensaver(values, mazes))
    assert_crosses_no_wall(maze, [(pose.x, pose.y) for pose in poses])
    assert (cell_under(poses[-1]) in maze.goals) == (steps_to_goal(maze) is not None)


@pytest.mark.parametrize("seed", range(6))
def test_a_person_can_take_over_anywhere_and_give_it_back(seed):
    random, controls = Random(seed), []
    for _ in range(10):
        controls += [*[NO_INPUT] * random.randrange(200), TAB]
        for arrow in random.choices(ARROWS, k=random.randrange(6)):
            controls += [Controls(frozenset([arrow]))] * 30
        controls.append(TAB)
    mode = Screensaver(combine(STROLL | {"seed": seed, "size": (8, 8), "speed": 2.0}))
    maze, poses = mode.round.maze, poses_of(mode, controls)
    assert cell_under(poses[-1]) in maze.goals
    assert_crosses_no_wall(maze, [(pose.x, pose.y) for pose in poses])
    for a, b in itertools.pairwise(poses):
        assert math.dist((a.x, a.y), (b.x, b.y)) < 0.21  # A released key hurries its last step.
        assert abs(swing(a.heading, b.heading)) < 25


def test_a_skip_in_a_sweep_comes_to_a_gentle_stop():
    mode = Screensaver(combine(STROLL))
    while not any(room.contains(mode.round.body.stance.cell) for room in mode.round.maze.rooms):
        mode.tick(NO_INPUT)
    Playback(mode).advance(3)
    mode.round.skipped = True
    poses = poses_of(mode)
    assert len(poses) < 5 * 60
    assert_smooth([*poses, mode.round.body.pose(1)], most_cells=0.002, most_degrees=0.15)


def test_both_kinds_of_loop_end_as_they_begin():
    values = combine(STROLL | {"size": (7, 7), "speed": 4.0})
    loop = Looping(values)
    for mode, seconds in ((loop, loop.seconds), (Circuit(values, Mazes(values, 1), 20), 20)):
        playback = Playback(mode)
        first = playback.scene().pose
        playback.seek(seconds - 1e-5)
        last = playback.scene().pose
        assert (swing(first.heading, last.heading), last.roll) == pytest.approx((0, 0), abs=0.01)


def test_the_classic_walk_loads_no_rooms_stroll_or_crane():
    loaded = loaded_by(
        "import win95maze.commands.render\n"
        "from win95maze.cli import main; main(['trace', '--seconds', '1'])"
    )
    assert "modes.screensaver.circuit" in loaded
    assert not loaded & {"engine.maze.rooms", "engine.sim.stroll", "engine.sim.crane"}
