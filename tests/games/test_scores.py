import json
from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.games.playing import drawn, start_session
from win95maze.base.errors import BadInputError
from win95maze.games import scores
from win95maze.games.table import GAMES

FIXTURE = Path(__file__).with_name("fixtures") / "scores-1.json"
"""As version 1 wrote it. It must load for ever."""
AIDS = {"generator": "kruskal", "ends": "sides", "map": True, "roll": False, "speed": 2.5}
VERSION_1 = [
    ("classic", {}, "0:41.5"),
    ("classic", AIDS, "0:09.0"),
    ("backrooms", {"size": (8, 6)}, "1:02.0"),
    ("explorer", {}, "114 moves"),
    ("explorer", {"level": "generated"}, "96 moves"),
    ("explorer", {"maze": ["#######", "# *T#T#", "##### #"]}, "23 moves"),
    ("cave", {}, "2150 points"),
    ("cave", {"difficulty": "hard", "fog": False}, "4400 points"),
    ("teapot", {"enemy": True}, "2:00.0"),
]


def table(name, level="easy"):
    return [entry.score for entry in scores.best_scores(GAMES[name], level)]


def test_the_five_best_are_kept_and_a_tie_goes_to_the_earlier():
    rows = [scores.record(GAMES["classic"], "easy", each) for each in (50, 30, 30, 70, 60, 70, 10)]
    assert rows == [0, 0, 1, 3, 3, None, 0]
    assert table("classic") == [10, 30, 30, 50, 60]


def test_more_points_are_better_and_each_game_and_level_has_its_own_table():
    for score in (100, 300, 200):
        scores.record(GAMES["cave"], "easy", score)
    assert (table("cave"), table("cave", "hard"), table("teapot")) == ([300, 200, 100], [], [])


@pytest.mark.parametrize(("name", "options", "best"), VERSION_1)
def test_version_1_keeps_its_tables_their_names_and_their_units(name, options, best, tmp_path):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_bytes(FIXTURE.read_bytes())
    if "maze" in options:
        options = {"maze": drawn(tmp_path, *options["maze"])}
    rules, level = GAMES[name], start_session(name, **options).score_key
    assert scores.score_text(rules.measure, table(name, level)[0]) == best


def test_a_new_score_leaves_all_of_version_1_as_it_was():
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_bytes(FIXTURE.read_bytes())
    scores.record(GAMES["cave"], "easy", 1)
    written = json.loads(scores.scores_file().read_bytes())
    assert written["games"]["cave"].pop("easy") == [{"score": 1, "date": ANY}]
    assert written == json.loads(FIXTURE.read_bytes())


@pytest.mark.parametrize("text", ["", '{"version": 1, "gam', '{"version": 2, "games": {}}'])
def test_a_damaged_or_newer_file_is_left_alone(text):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_text(text)
    with pytest.raises(BadInputError, match="move it away"):
        scores.record(GAMES["cave"], "easy", 1)
    assert scores.scores_file().read_text() == text
