"""Codes, ladders and daily mazes: the same game for everyone, in every release."""

import itertools
import json
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.modes.games.playing import autoplay, drawn
from win95maze.base.errors import BadInputError
from win95maze.modes.games import codes
from win95maze.modes.games.challenges import daily_maze, ladder_level
from win95maze.modes.games.codes import code_of, from_code
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.load import combine
from win95maze.settings.schema import Settings

PINNED = json.loads((Path(__file__).with_name("fixtures") / "codes-0.json").read_text())
"""Each game's ten levels and one daily maze. People hold these codes: change none."""
DAY = date(2027, 1, 1)
ODD = combine(
    {"preset": "1995", "size": (9, 7), "solids": 40, "map": True, "roll": False, "seed": 5}
    | {"level": "generated", "difficulty": "hard", "fog": False, "enemy": True, "birds_eye": True}
)
each_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def state(rules, setup):
    """How a game starts, less the rats, which only run about."""
    setup = replace(setup, settings=replace(setup.settings, rats=0))
    return GameSession.begin(rules, setup).game.saved()


@each_game
def test_levels_and_daily_mazes_keep_their_codes(rules):
    setups = [*(ladder_level(rules, ODD, n) for n in range(1, 11)), daily_maze(rules, ODD, DAY)]
    assert [code_of(rules, setup) for setup in setups] == PINNED[rules.name]


@each_game
def test_a_daily_maze_is_the_same_whatever_the_settings_and_new_each_day(rules):
    usual = state(rules, daily_maze(rules, Settings(), DAY))
    assert state(rules, daily_maze(rules, ODD, DAY)) == usual
    assert state(rules, daily_maze(rules, Settings(), date(2027, 1, 2))).maze != usual.maze


@each_game
def test_each_level_can_be_won_and_takes_longer_than_the_last(rules):
    efforts = []
    for rung in range(1, len(rules.ladder) + 1):
        game = GameSession.begin(rules, ladder_level(rules, Settings(), rung)).game
        assert autoplay(game) == "won"
        efforts.append(game.result().score if rules.measure == "moves" else game.clock.ticks)
    assert efforts == sorted(set(efforts)) and len(efforts) == 10


@each_game
@pytest.mark.parametrize(("mine", "yours"), [(Settings(), ODD), (ODD, Settings())])
def test_a_code_gives_a_friend_the_same_game(rules, mine, yours):
    setup = replace(Setup.of(mine), number=3)
    code = GameSession.begin(rules, setup).run.code
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n"
    assert state(*from_code(typed, yours)) == state(rules, setup)
    assert mine is ODD or len(code) <= 16


@given(st.integers(0, 2**63 - 1), st.tuples(*[st.integers(2, 2048)] * 2), st.integers(100, 10_000))
def test_any_seed_size_and_speed_come_back(seed, size, speed):
    setup = Setup(Settings(size=size, speed=speed / 1000), seed)
    assert from_code(code_of(GAMES["classic"], setup), Settings())[1] == setup


def test_every_slip_of_one_letter_is_refused():
    code = PINNED["teapot"][-1].replace("-", "")
    slips = {code[:at] + code[at + 1 :] for at in range(len(code))}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    for at, letter in itertools.product(range(len(code)), codes._LETTERS):
        slips.add(code[:at] + letter + code[at + 1 :])
    for slip in slips - {code}:
        with pytest.raises(BadInputError, match="a letter is wrong"):
            from_code(slip, Settings())


@pytest.mark.parametrize(
    ("code", "cause"), [("", "length"), ("7" * 999, "length"), ("74QU-5M3", "'U'")]
)
def test_a_bad_code_names_its_fault(code, cause):
    with pytest.raises(BadInputError, match=cause):
        from_code(code, Settings())


@given(st.text(codes._LETTERS, max_size=70))
def test_a_made_up_code_with_a_true_checksum_is_refused_or_sound(body):
    try:
        rules, setup = from_code(body + codes._checksum(body), Settings())
    except BadInputError as error:
        assert "is not a maze code" in str(error)
    else:
        assert from_code(code_of(rules, setup), Settings())[1] == setup


def test_a_maze_from_a_file_has_no_code(tmp_path):
    setup = Setup.of(Settings(maze=drawn(tmp_path, "#####", "#S E#", "#####")))
    assert code_of(GAMES["classic"], setup) is None


def test_the_commands_show_the_daily_maze(win95maze, tmp_path):
    words = ("trace", "--mode", "classic", "--daily", "--seconds", 3)
    assert win95maze(*words).stdout == win95maze(*words, "--preset", "calm", "--size", "3").stdout
    win95maze("render", "a.png", "--mode", "cave", "--daily", "--resolution", "64x48")
    assert (tmp_path / "a.png").exists()
