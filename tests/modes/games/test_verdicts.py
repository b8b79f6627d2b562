"""Par, medals, the clock and the route: what a game says of how it was played."""

import itertools
import json
from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.modes.games.playing import autoplay, begin, drawn, hold, start_session, wait
from win95maze.engine.maze.solve import routes_to, shortest_route
from win95maze.engine.sim.controls import NO_INPUT, Action, Controls
from win95maze.engine.sim.pilots import COMPASS
from win95maze.modes.games import saves, scores
from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.codes import code_of, from_code
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

each_game = pytest.mark.parametrize("name", GAMES)


def played(session, keys):
    """The attempt, played to its end. `keys(game)` gives each tick's Controls."""
    attempt = Attempt(session)
    wait(attempt, 0 if session.game.clock.ticks else 70)  # Nobody has a key down at once.
    while not attempt.outcome:
        attempt.tick(keys(session.game))
    return attempt


def tapping(keys):
    """A player who taps all of these at once."""
    ticks = itertools.chain([Controls(tapped=tuple(keys))], itertools.repeat(NO_INPUT))
    return lambda game: next(ticks)


def following(cells):
    """A player of the cave who holds the key for each next cell."""
    ahead = list(cells)

    def keys(game):
        here = game.body.stance.cell
        if ahead[1:2] == [here]:
            del ahead[0]
        return Controls(frozenset(k for k in COMPASS if [COMPASS[k].step(here)] == ahead[1:2]))

    return keys


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("seed", range(4))
def test_the_caves_best_route_earns_exactly_par(difficulty, seed):
    result = begin("cave", seed, difficulty=difficulty).result()
    attempt = played(
        start_session("cave", seed, difficulty=difficulty), following(result.best_route)
    )
    assert attempt.session.game.result().score == attempt.verdict().par == result.par
    assert attempt.verdict().medal == "gold"


@pytest.mark.parametrize("seed", range(6))
def test_no_order_of_the_gems_beats_the_caves_par(seed):
    cave = begin("cave", seed, difficulty="easy")
    maze, scored = cave.maze, []
    for stops in (p for n in range(4) for p in itertools.permutations(cave.gems, n)):
        cells = [maze.start]
        for stop in (*stops, None):
            here = cells[-1]
            ways = (
                routes_to(maze, here, [stop])[stop]
                if stop
                else shortest_route(maze, here, maze.goals)
            )
            for way in ways:
                cells.append(way.step(cells[-1]))
        attempt = played(start_session("cave", seed, difficulty="easy"), following(cells))
        scored.append(attempt.session.game.result().score)
    assert max(scored) == cave.result().par


def test_a_gem_that_costs_more_than_it_brings_is_not_on_the_best_route(tmp_path):
    maze = drawn(tmp_path, "#" * 164, f"#{' ' * 80}S{' ' * 80}E#", "#" * 164)
    cave = begin("cave", maze=maze)
    assert cave.gems == [(1, 1)] and (1, 1) not in cave.result().best_route


@pytest.mark.parametrize(
    ("moves", "rating", "medal"),
    [
        (110, "IMPOSSIBLE", "gold"),
        (111, "GREAT JOB", "silver"),
        (130, "GREAT JOB", "silver"),
        (131, "BETTER LUCK NEXT TIME", "bronze"),
        (209, "BETTER LUCK NEXT TIME", "bronze"),
    ],
)
def test_each_of_the_explorers_ratings_has_its_medal(moves, rating, medal):
    session = start_session("explorer")
    session.game.moves = moves - 110
    attempt = played(session, lambda game: game.autopilot())
    attempt.record()
    [entry] = scores.read_records().table(session.rules, session.score_key)
    assert session.game.result().headline == rating
    assert attempt.verdict().medal == entry.medal("moves") == medal
    assert ("perfect" in session.game.result().remark) == (medal == "gold")


@pytest.mark.parametrize(("name", "key"), [("classic", Action.UP), ("cave", Action.RIGHT)])
def test_holding_tapping_and_letting_go_are_all_as_fast(tmp_path, name, key):
    maze = drawn(tmp_path, "#" * 14, "#S" + " " * 10 + "E#", "#" * 14)
    held, flutter = Controls(frozenset([key])), itertools.count()
    players = (
        lambda game: held,
        tapping([key] * 11),
        lambda game: Controls(tapped=(key,)) if next(flutter) % 3 == 0 else NO_INPUT,
        lambda game: held if game.clock.ticks % 30 < 3 or name == "cave" else NO_INPUT,
    )
    attempts = [played(start_session(name, maze=maze, solids=0), each) for each in players]
    assert len({each.session.game.clock.ticks for each in attempts}) == 1
    assert attempts[0].session.game.result().score == attempts[0].verdict().par


def keys_along(ways, facing):
    """The fewest taps that walk these ways, with no solids to turn the keys round."""
    for way in ways:
        if way not in (facing, facing.back):
            yield Action.LEFT if way == facing.left else Action.RIGHT
            facing = way
        yield Action.UP if way == facing else Action.DOWN


@pytest.mark.parametrize("seed", range(6))
def test_no_route_through_open_rooms_beats_classics_par(seed):
    options = {"size": (6, 6), "generator": "rooms", "roll": False}
    game, random, times = begin("classic", seed, **options), Random(seed), []
    maze, facing = game.round.maze, game.round.body.stance.facing
    cells = [cell for cell in map(maze.cell_at, range(36)) if cell not in (maze.start, *maze.goals)]
    for avoided in ([], *(random.sample(cells, 2) for _ in range(12))):
        if ways := shortest_route(maze, maze.start, maze.goals, avoided):
            attempt = played(
                start_session("classic", seed, **options), tapping(keys_along(ways, facing))
            )
            times.append(attempt.session.game.clock.ticks)
    best = played(start_session("classic", seed, **options), GAMES["classic"].par_keys)
    assert best.session.game.clock.ticks == best.verdict().par <= min(times)


def test_par_walks_backwards_where_the_autopilot_turns_round(tmp_path):
    maze = drawn(tmp_path, "#######", "#E  S #", "#######")
    attempt = played(start_session("classic", maze=maze, solids=0), lambda game: game.autopilot())
    assert attempt.session.game.clock.ticks - attempt.verdict().par == 60


@each_game
def test_the_clock_waits_for_the_first_key_and_then_runs_on(name):
    session = start_session(name, enemy=True)
    wait(session, 100)
    before = session.game.saved()
    wait(session, 100)
    assert session.game.clock.ticks == 0
    assert name == "classic" or session.game.saved() == before  # Its rats run about.
    hold(session, 1, Action.LEFT)
    wait(session, 99)
    assert session.game.clock.ticks == 100


@each_game
def test_the_time_of_day_is_not_drawn_over_a_game(name):
    assert GAMES[name].load_look(Settings(clock=True)).clock is None


@each_game
def test_a_resumed_game_has_its_whole_route_and_the_same_par(name):
    whole = played(start_session(name, size=(5, 5)), lambda game: game.autopilot())
    session = start_session(name, size=(5, 5))
    while session.game.clock.ticks < whole.session.game.clock.ticks - 20:
        session.tick(session.game.autopilot())
    resumed = played(saves.decode(saves.encode(session), Settings()), lambda g: g.autopilot())
    wanted, got = (each.trail.lines(whole.trail.maze) for each in (whole, resumed))
    assert got[0][0] == pytest.approx(wanted[0][0], abs=0.02)
    assert len(got) == len(wanted) and len(got[-1]) == pytest.approx(len(wanted[-1]), abs=3)
    assert resumed.verdict() == whole.verdict()


def test_a_resumed_cave_knows_where_its_found_gems_lay():
    session = start_session("cave")
    result = session.game.result()
    keys = following(result.best_route)
    while session.game.gems_found < 2:
        session.tick(keys(session.game))
    resumed = saves.decode(saves.encode(session), Settings()).game
    autoplay(resumed)
    assert (resumed.result().par, resumed.result().best_route) == (result.par, result.best_route)


@given(st.floats(0.1, 10))
def test_a_code_holds_any_speed_exactly(speed):
    setup = Setup(Settings(speed=speed), 7)
    assert from_code(code_of(GAMES["classic"], setup), Settings())[1] == setup


def test_a_code_of_version_1_keeps_its_meaning():
    assert from_code("GR07-D0EX-8XJE", Settings())[1] == Setup(Settings(speed=1.2345), 7)


def stored(name, win):
    """Leave one win as the first releases of version 2 wrote it, with no medal."""
    scores.scores_file().parent.mkdir(parents=True)
    win |= {"date": "2026-12-26"}
    records = {"games": {name: {"a": [win] * scores.KEPT}}, "ladders": {name: {"1": win}}}
    scores.scores_file().write_text(json.dumps({"version": 2, **records}))
    return GAMES[name]


def test_a_medal_that_was_won_under_the_old_limits_is_kept():
    rules = stored("explorer", {"score": 135, "par": 110})
    scores.record(rules, "a", scores.Entry(120, date.today(), 110, earned="silver"), rung=1)
    records = scores.read_records()
    assert [each.medal("moves") for each in records.table(rules, "a")[:2]] == ["silver", "gold"]
    assert records.ladders["explorer"][1].medal("moves") == "gold"


def test_old_wins_that_tapping_made_unbeatable_stay_below_the_new_ones():
    rules = stored("classic", {"score": 55, "par": 100})
    assert scores.record(rules, "a", scores.Entry(140, date.today(), 100, earned="silver")) == 0
    assert [each.score for each in scores.read_records().table(rules, "a")] == [140, *[55] * 5]
