import pytest

from win95maze.errors import BadInputError
from win95maze.modes.games import GAMES
from win95maze.play import scores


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


def test_version_1_loads():
    scores.scores_file().parent.mkdir(parents=True)
    entry = '{"score": 1500, "date": "2026-01-31"}'
    scores.scores_file().write_text(f'{{"version": 1, "games": {{"cave": {{"easy": [{entry}]}}}}}}')
    assert table("cave") == [1500]


@pytest.mark.parametrize("text", ["", '{"version": 1, "gam', '{"version": 2, "games": {}}'])
def test_a_damaged_or_newer_file_is_left_alone(text):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_text(text)
    with pytest.raises(BadInputError, match="move it away"):
        scores.record(GAMES["cave"], "easy", 1)
    assert scores.scores_file().read_text() == text
