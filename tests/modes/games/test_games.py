"""What must hold for all five."""

import itertools
from collections import Counter
from random import Random

import pytest
from msgspec.structs import astuple

from tests.modes.games.playing import (
    autoplay,
    begin,
    crosses_a_wall,
    drawn,
    mashing,
    pose_of,
    start_session,
    wait,
)
from win95maze.base.errors import BadInputError
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.events import Event
from win95maze.engine.sim.mode import Playback
from win95maze.modes.games import saves
from win95maze.modes.games.game import time_text
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

each_game = pytest.mark.parametrize("name", GAMES)


def varied(seed):
    random = Random(seed)
    return {
        "size": (random.randint(2, 9), random.randint(2, 9)),
        "speed": random.choice((1.0, 2.5, 10.0)),
        "solids": random.choice((None, 12)),
        "level": "generated",
        "difficulty": random.choice(("easy", "normal", "hard")),
        "enemy": seed % 2 == 0,
    }


@each_game
def test_the_autopilot_wins_on_many_seeds(name):
    assert {autoplay(begin(name, seed, **varied(seed))) for seed in range(40)} == {"won"}


@each_game
def test_the_autopilot_wins_from_wherever_it_is_handed_the_game(name):
    for seed in range(6):
        game = begin(name, seed, size=(6, 6))
        for controls in itertools.islice(mashing(seed), 400):
            game.tick(controls)
        assert autoplay(game) == "won"


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_no_input_or_frame_time_gets_through_a_wall(name, seed):
    game, random = begin(name, seed, size=(5, 5), level="generated"), Random(seed)
    hands, last, visited = mashing(seed), game.scene(1.0), set()

    def check_then_mash():
        nonlocal last
        now = game.scene(1.0)
        points = [(scene.pose.x, scene.pose.y) for scene in (last, now)]
        teleported = name == "explorer" and tuple(map(int, points[0])) in game.level.partners
        assert teleported or not crosses_a_wall(now.maze, *points)
        visited.add(tuple(map(int, points[1])))
        last = now
        return next(hands)

    playback = Playback(game, check_then_mash)
    for _ in range(150):
        playback.advance(random.choice((0.0, 0.001, 1 / 30, 0.25, 2.0)))
    assert len(visited) > 2


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_a_resumed_game_continues_as_the_unsaved_one_would(name, seed):
    """One twin is saved and resumed again and again, at odd moments, with other settings."""
    unsaved, twin = (start_session(name, seed, **varied(seed) | {"size": (5, 5)}) for _ in range(2))
    hands, random = mashing(seed), Random(seed)
    for tick in range(40_000):
        if random.random() < 0.05:
            twin = saves.decode(saves.encode(twin), Settings(speed=0.3, fog=False))
            assert astuple(pose_of(twin.game))[:4] == astuple(pose_of(unsaved.game))[:4]
        controls = next(hands) if tick % 500 < 100 else unsaved.game.autopilot()
        for session in (unsaved, twin):
            session.tick(controls)
        assert pose_of(twin.game) == pose_of(unsaved.game)
        assert twin.game.readouts() == unsaved.game.readouts()
        assert twin.outcome == unsaved.outcome
        assert Counter(twin.scene(1).sprites) == Counter(unsaved.scene(1).sprites)
        if unsaved.outcome:
            break
    assert unsaved.outcome
    assert twin.game.result() == unsaved.game.result()


@each_game
def test_a_game_gives_out_its_steps_and_then_one_win(name):
    game, events = begin(name, size=(5, 5)), []
    while not game.outcome:
        events += game.tick(game.autopilot())
    assert events.count(Event.STEP) > 3 and events.count(Event.WIN) == 1
    assert Event.BUMP not in events
    assert not any(game.tick(controls) for controls in itertools.islice(mashing(0), 200))


@each_game
def test_a_key_held_against_a_wall_bumps_once(name):
    game = begin(name, solids=0)
    key = Action.UP if name == "backrooms" else Action.DOWN
    events = [event for _ in range(400) for event in game.tick(Controls(frozenset([key])))]
    assert events.count(Event.BUMP) == 1


@pytest.mark.parametrize("name", [name for name in GAMES if GAMES[name].movement == "steps"])
def test_every_quick_tap_counts_even_across_a_save(name, tmp_path):
    maze = drawn(tmp_path, "#" * 14, "#S" + " " * 10 + "E#", "#" * 14)
    session = start_session(name, maze=maze, solids=0)
    wait(session, 70)
    onward = Action.RIGHT if name == "cave" else Action.UP
    for _ in range(8):
        session.tick(Controls(tapped=(onward,)))
    session = saves.decode(saves.encode(session), Settings())
    wait(session, 8 * 30)
    assert pose_of(session.game).x == 9.5


@each_game
def test_the_result_stands_after_the_end(name):
    session = start_session(name, size=(3, 3))
    autoplay(session.game)
    result = session.game.result()
    for controls in itertools.islice(mashing(0), 400):
        session.tick(controls)
    assert (session.outcome, session.game.result()) == ("won", result)


@each_game
def test_a_save_remembers_that_the_autopilot_was_used(name):
    session = start_session(name)
    wait(session, 90)
    start = pose_of(session.game)
    assert not session.used_autopilot
    session.on_autopilot = True
    wait(session, 120)
    session.on_autopilot = False
    wait(session, 90)
    stopped = pose_of(session.game)
    wait(session, 90)
    assert pose_of(session.game) == stopped != start
    assert saves.decode(saves.encode(session), Settings()).used_autopilot


@pytest.mark.parametrize("name", [name for name in GAMES if GAMES[name].plays_files])
def test_maze_files_are_played_or_refused(name, tmp_path):
    posts = ("+--+--+--+", "|S       |", "+--+--+  +", "|G       |", "+--+--+--+")
    assert autoplay(begin(name, maze=drawn(tmp_path, *posts))) == "won"
    with pytest.raises(BadInputError, match=r"maze\.txt: no route"):
        begin(name, maze=drawn(tmp_path, "#####", "#S#E#", "# # #", "#####"))


def test_a_game_has_its_own_look_unless_the_user_chose_one():
    cave = GAMES["cave"]
    assert cave.adapt(Settings()).wall_texture == "rock"
    assert cave.adapt(Settings(wall_texture="brick")).wall_texture == "brick"
    assert cave.adapt(Settings(theme="neon")).wall_texture is None


def test_time_reads_in_minutes_and_tenths():
    assert [time_text(ticks) for ticks in (0, 3599, 3600, 40_000)] == [
        "0:00.0",
        "0:59.9",
        "1:00.0",
        "11:06.6",
    ]
