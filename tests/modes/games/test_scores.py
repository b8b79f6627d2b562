import json
import sys
from datetime import date, timedelta
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from tests.modes.games.playing import drawn, start_session
from win95maze.base.errors import BadInputError
from win95maze.cli import main
from win95maze.modes.games import scores
from win95maze.modes.games.medals import MEDALS, medal_for, score_for, times_par
from win95maze.modes.games.table import GAMES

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


TODAY = date(2030, 5, 10)


def table(name, level="easy"):
    return [entry.score for entry in scores.read_records().table(GAMES[name], level)]


def win(name, score, par=100, run=None, key="easy", **more):
    earned = medal_for(times_par(GAMES[name].measure, score, par))
    entry = scores.Entry(score, TODAY, par, run=run, earned=earned)
    return scores.record(GAMES[name], key, entry, **more)


def test_the_five_best_are_kept_and_a_tie_goes_to_the_earlier():
    rows = [win("classic", each) for each in (50, 30, 30, 70, 60, 70, 10)]
    assert rows == [0, 0, 1, 3, 3, None, 0]
    assert table("classic") == [10, 30, 30, 50, 60]


def test_a_good_run_of_a_long_maze_beats_a_poor_run_of_a_short_one():
    win("classic", 200, par=100)
    assert win("classic", 1100, par=1000) == 0


def test_more_points_are_better_and_each_game_and_level_has_its_own_table():
    for score in (100, 300, 200):
        win("cave", score)
    assert (table("cave"), table("cave", "hard"), table("teapot")) == ([300, 200, 100], [], [])


def test_one_run_has_one_row_however_often_it_is_won():
    win("classic", 95, run="another")
    assert [win("classic", each, run="resumed") for each in (120, 130, 110, 110)] == [
        1,
        None,
        1,
        None,
    ]
    assert table("classic") == [95, 110]


def test_wins_at_one_moment_are_all_kept():
    script = (
        "import sys, datetime; from win95maze.modes.games import scores, table; input()\n"
        "for n in range(15): scores.record(table.GAMES['cave'], f'{sys.argv[1]} {n}',"
        " scores.Entry(1, datetime.date.today()))"
    )
    games = [Popen([sys.executable, "-c", script, name], stdin=PIPE) for name in "abc"]
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.close()
    assert [game.wait() for game in games] == [0, 0, 0]
    assert len(scores.read_records().games["cave"]) == 45


@pytest.mark.parametrize(
    ("measure", "par", "limits"),
    [("time", 600, [750, 1050, 1800]), ("points", 1000, [800, 572, 334])],
)
def test_each_medal_ends_just_where_it_says(measure, par, limits):
    worse = -1 if measure == "points" else 1
    assert [score_for(measure, par, medal) for medal in MEDALS] == limits
    for medal, limit in zip(MEDALS, limits, strict=True):
        assert medal_for(times_par(measure, limit, par)) == medal
        assert medal_for(times_par(measure, limit + worse, par)) != medal


def test_a_ladder_remembers_how_far_you_got_and_your_best_on_each_level():
    rules = GAMES["classic"]
    assert scores.read_records().next_rung(rules) == 1
    for rung, score in ((1, 500), (2, 100), (1, 150), (2, 290)):
        win("classic", score, rung=rung)
    records = scores.read_records()
    assert records.next_rung(rules) == 3
    assert [each.medal("time") for each in records.ladders["classic"].values()] == [
        "silver",
        "gold",
    ]
    assert records.next_rung(GAMES["cave"]) == 1


def test_a_streak_lives_until_a_whole_day_is_missed():
    for name, days_ago in (("cave", 0), ("classic", 1), ("cave", 1), ("cave", 2), ("cave", 4)):
        win(name, 100, day=TODAY - timedelta(days_ago))
    streak = scores.read_records().streak
    assert [streak(TODAY + timedelta(later)) for later in range(3)] == [3, 3, 0]


@pytest.mark.parametrize(("name", "options", "best"), VERSION_1)
def test_version_1_keeps_its_tables_their_names_and_their_units(name, options, best, tmp_path):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_bytes(FIXTURE.read_bytes())
    if "maze" in options:
        options = {"maze": drawn(tmp_path, *options["maze"])}
    rules, level = GAMES[name], start_session(name, **options).score_key
    assert scores.score_text(rules.measure, table(name, level)[0]) == best


def test_new_scores_leave_all_of_version_1_in_sight():
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_bytes(FIXTURE.read_bytes())
    for score in range(9000, 9007):
        win("classic", score, key="12x12")
    written = json.loads(scores.scores_file().read_bytes())
    del written["games"]["classic"]["12x12"][: scores.KEPT]
    assert (written["version"], written["games"]) == (2, json.loads(FIXTURE.read_bytes())["games"])


def test_version_2_opens_whole_and_the_command_shows_it(win95maze):
    assert "no scores yet" in win95maze("scores").stdout
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_bytes(FIXTURE.with_stem("scores-2").read_bytes())
    classic = json.loads(win95maze("scores", "--json").stdout)["games"]["classic"]
    best = {"score": 10.0, "par": 9.0, "medal": "gold", "date": "2026-12-26", "code": "74QR-5M3"}
    old = {"score": 41.5, "par": None, "medal": None, "date": "2026-12-25", "code": None}
    assert classic == {
        "unit": "seconds",
        "tables": {"12x12": [best, old]},
        "ladder": {"1": best},
        "daily": {"2026-12-26": best},
    }
    text = win95maze("scores").stdout
    assert all(part in text for part in ("0:10.0", "par 0:09.0", "0:41.5", "1 gold", "streak"))


def test_keys_that_we_do_not_know_are_kept_at_every_level():
    def row(note):
        return {
            "score": 50,
            "medal": "gold",
            "date": "2030-05-10",
            "par": 100,
            "later": {"note": [note, 1e-7, None]},
        }

    games = {"classic": {"easy": [row("table")]}, "chess": {"blitz": [row("game")]}}
    ladders, dailies = {"classic": {"1": row("level")}}, {"classic": {str(TODAY): row("day")}}
    before = {"version": 2, "name": "Zoë", "games": games, "ladders": ladders, "dailies": dailies}
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_text(json.dumps(before))
    assert win("classic", 70, rung=1, day=TODAY) == 1
    after = json.loads(scores.scores_file().read_bytes())
    assert after["games"]["classic"]["easy"].pop()["score"] == 70
    assert after == before


@pytest.mark.parametrize("text", ["", '{"version": 1, "gam', '{"version": 3, "games": {}}'])
def test_a_damaged_or_newer_file_is_left_alone(text, capsys):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_text(text)
    with pytest.raises(BadInputError, match="move it away"):
        win("cave", 1)
    assert main(["scores"]) == 2
    assert "move it away" in capsys.readouterr().err
    assert scores.scores_file().read_text() == text
