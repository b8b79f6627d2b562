"""Playing a maze again: retries, ladders, daily mazes and codes."""

from datetime import date

import pytest

from win95maze.apps.arcade.navigation import Resume
from win95maze.modes.games import saves, scores
from win95maze.modes.games.attempt import GHOST
from win95maze.settings.schema import Settings


def ghosts(player):
    return [each for each in player.page.stage.playback.scene().sprites if each.image == GHOST]


def test_a_retry_is_the_same_maze_and_a_ghost_runs_the_best_run(play):
    player = play("cave", difficulty="easy")
    player.press("enter")
    maze = player.page.session.game.maze
    assert not ghosts(player)
    player.win()
    quick = player.page.attempt.trail
    for _ in range(2):
        player.choose("Retry")
        player.press("down")  # Into a wall, which starts the clock.
        player.wait(1)
        [ghost] = ghosts(player)
        assert player.page.session.game.maze == maze
        assert ghost.position[::2] == pytest.approx(quick.place_at(59, maze))
        player.win()  # A second slower, so the first run stays the ghost.


def test_r_restarts_at_once_unless_there_is_much_to_lose(play):
    player = play("cave")
    player.press("enter", "up")
    player.wait(1)
    player.press("r")
    assert player.page.session.game.clock.ticks == 0
    player.press("up")
    player.wait(16)
    player.press("r")
    player.choose("answer Cancel")
    assert player.page.session.game.clock.ticks == 16 * 60


def test_a_win_on_the_ladder_opens_the_next_level_and_is_remembered(play):
    player = play("explorer")
    player.open_tab("Ladder")
    player.choose("Start")
    player.win()
    player.choose("Next Maze")
    assert player.page.session.run.rung == 2
    later = play("explorer")
    later.open_tab("Ladder")
    later.choose("Start")
    assert later.page.session.run.code == player.page.session.run.code


def test_the_daily_maze_starts_a_streak(play):
    player = play("explorer")
    player.open_tab("Daily")
    player.choose("Start")
    player.win()
    assert "Daily streak: 1." in player.page.ending.note


def test_a_friends_code_plays_the_same_maze_and_a_bad_one_gets_a_message(play):
    player = play("cave", difficulty="hard")
    player.press("enter", "escape")
    player.choose("Copy Code")
    friend = play("classic")
    friend.open_tab("Code")
    friend.fill("code", player.gui.copied[:-1])
    friend.choose("Start")
    assert "code" in friend.arcade.modal.message
    friend.press("enter")
    friend.fill("code", player.gui.copied.lower())
    friend.choose("Start")
    assert friend.page.session.game.maze == player.page.session.game.maze


def test_a_save_resumed_five_times_has_one_row(play):
    player = play("cave", difficulty="easy")
    player.press("enter", "up")
    player.wait(1)
    player.press("escape")
    player.choose("Save")
    for _ in range(5):
        player.arcade.carry_out(Resume(saves.resume(saves.latest_save("cave"), Settings())))
        player.press("enter")
        player.win()
    assert len(player.best_scores()) == 1


def start_daily(play, name):
    player = play(name)
    player.open_tab("Daily")
    player.choose("Start")
    return player


@pytest.mark.parametrize("name", ["classic", "teapot"])
def test_the_aid_asks_before_it_voids_a_daily(play, name):
    player = start_daily(play, name)
    player.press("m")
    player.wait(0.25)
    assert "won't count for the streak" in player.page.question.text
    player.choose("answer Cancel")
    player.wait(0.25)
    assert not player.page.session.used_aid and not player.page.session.scene(1).map
    player.win()
    assert scores.read_records().streak() == 1


@pytest.mark.parametrize("way_back", ["restart", "another window", "an earlier save"])
def test_a_map_that_was_seen_counts_however_the_maze_is_begun_again(play, way_back):
    player = start_daily(play, "classic")
    earlier = saves.save(player.page.session)
    player.press("m")
    player.wait(0.25)
    player.choose("answer Use It")
    player.wait(0.25)
    assert player.page.session.scene(1).map
    if way_back == "restart":
        player.press("r")
    elif way_back == "another window":
        player = start_daily(play, "classic")
    else:
        player.arcade.carry_out(Resume(saves.resume(earlier, Settings())))
        player.press("enter")
    assert "You have used this maze's map" in player.page.hint
    player.win()
    assert player.best_scores() and scores.read_records().streak() == 0


def test_a_map_that_was_seen_yesterday_is_forgotten(play):
    code = start_daily(play, "classic").page.session.run.code
    scores.record_aid(code)
    file = scores.scores_file()
    file.write_text(file.read_text().replace(str(date.today()), "2026-01-01"))
    assert not start_daily(play, "classic").page.session.used_aid
