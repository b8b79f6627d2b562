import itertools
import math
import re

import pytest

from win95maze.base.errors import BadInputError
from win95maze.engine.sim.mode import Playback
from win95maze.modes.screensaver.circuit import Circuit, check_length
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.load import combine
from win95maze.settings.schema import OPTIONS

FILES = {
    "ring": "#####\n#S..#\n#.#.#\n#..E#\n#####\n",
    "hall": "#######\n#S....#\n#.....#\n#.....#\n#....E#\n#######\n",
    "pair": "####\n#SE#\n####\n",
}
OPTION_SETS = [
    {},
    {"turns": "pivot", "ease": True},
    {"preset": "1995"},
    {"preset": "calm"},
    {"preset": "gallery"},
    {"size": (2, 2), "speed": 3.0},
    {"size": (4, 4), "solids": 14, "rats": 14},
    {"size": (60, 60), "map": True},
]


def circuit(seconds, seed=1, **options):
    settings = combine({"seed": seed, **options})
    check_length(settings, seconds)
    return Circuit(settings, Mazes(settings, seed), seconds)


def scenes(mode, times):
    playback = Playback(mode)
    for time in times:
        playback.seek(time)
        yield playback.scene()


def turn(first, second):
    return abs((first - second + 180) % 360 - 180)


def effort(before, after):
    """The cells that could be walked in the time of the move between two close poses."""
    walked = math.dist((before.x, before.y), (after.x, after.y))
    turned = turn(before.heading, after.heading) / 90 + turn(before.roll, after.roll) / 180
    return walked if walked > 1e-6 else turned


def assert_is_a_circuit(seconds, tolerance, **options):
    speed = (1 if options.get("walker") == "stroll" else 2) * combine(options).speed
    count = round(seconds * speed * 20)
    times = (seconds * number / count for number in range(count + 1))
    walk = list(scenes(circuit(seconds, **options), times))
    assert {scene.height for scene in walk} == {1}
    poses = [scene.pose for scene in walk]
    efforts = [effort(*pair) for pair in itertools.pairwise(poses)]
    assert max(efforts) < 0.11
    assert sum(efforts) == pytest.approx(seconds * speed, rel=tolerance)
    assert poses[0] == poses[-1] and poses[0].roll == 0
    cells = [(int(pose.x), int(pose.y)) for pose in poses]
    maze = walk[0].maze
    for here, there in itertools.pairwise(cells):
        assert there == here or there in [way.step(here) for way in maze.ways(here)]


@pytest.mark.parametrize("options", OPTION_SETS, ids=str)
@pytest.mark.parametrize("seconds, tolerance", [(6, 0.17), (7.3, 0.17), (40, 0.07)])
def test_a_circuit_closes_without_a_jump_at_the_pace_asked_for(options, seconds, tolerance):
    assert_is_a_circuit(seconds, tolerance, **options)


@pytest.mark.parametrize("walker", OPTIONS["walker"].kind.names)
def test_every_walker_fills_a_circuit_that_outlasts_its_maze(walker):
    assert_is_a_circuit(120, 0.07, walker=walker, size=(4, 4), rats=0)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("seconds, tolerance", [(3, 0.1), (5, 0.2), (30, 0.07)])
def test_a_maze_file_has_circuits(tmp_path, name, seconds, tolerance):
    (path := tmp_path / "maze.txt").write_text(FILES[name])
    assert_is_a_circuit(seconds, tolerance, maze=path)


@pytest.mark.parametrize("seconds", [3, 11.5, 400])
@pytest.mark.parametrize("seed", range(3))
def test_all_that_moves_leads_from_the_end_into_the_start(seconds, seed):
    mode = circuit(seconds, seed, size=(5, 5), rats=8, solids=8, map=True)
    first, last = scenes(mode, [1e-4, seconds - 1e-4])
    assert len(first.sprites) > 8
    for before, after in zip(last.sprites, first.sprites, strict=True):
        assert math.dist(before.position, after.position) < 0.01
    radii = [sum(solid.radius for solid in scene.solids) for scene in (first, last)]
    assert radii[0] == pytest.approx(radii[1], abs=0.001)
    assert turn(360 * first.phase, 360 * last.phase) < 0.1
    assert turn(360 * first.map.drift, 360 * last.map.drift) < 0.1


def test_solids_roll_the_camera():
    def rolls(**options):
        mode = circuit(30, solids=40, **options)
        return {scene.pose.roll for scene in scenes(mode, range(30))}

    assert 180 in rolls()
    assert rolls(roll=False) == {0}


@pytest.mark.parametrize("speed", [0.1, 0.5, 0.7, 1.0, 1.1, 10.0])
def test_the_shortest_length_that_is_named_works(speed):
    with pytest.raises(BadInputError) as refusal:
        circuit(0.1, speed=speed)
    least = float(re.search(r"--seconds ([\d.]+)", str(refusal.value))[1])
    assert_is_a_circuit(least, 0.08, speed=speed)
    with pytest.raises(BadInputError):
        circuit(least - 0.1, speed=speed)


def test_a_start_that_is_walled_in_is_refused(tmp_path):
    (path := tmp_path / "maze.txt").write_text("######\n#S#.E#\n######\n")
    with pytest.raises(BadInputError, match="walled in"):
        circuit(10, maze=path)
