"""The menus, the start screen, pausing, saving and the last screen."""

import os
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from tests.modes.games.playing import cell_of, drawn
from tests.rigs.pictures import difference, share_of, shows_maze
from tests.rigs.waiting import wait_for
from win95maze.apps.arcade.game_page import GamePage
from win95maze.apps.arcade.menu_page import MenuPage
from win95maze.apps.arcade.start_page import StartPage
from win95maze.desktop.display.input import Key
from win95maze.media import mazefiles
from win95maze.modes.games import saves, scores
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings


@pytest.fixture
def corridor(tmp_path):
    return drawn(tmp_path, "######", "#S  E#", "######")


def test_the_menu_is_over_a_live_maze_and_escape_quits(play):
    player = play(window=(800, 600))
    player.wait(2)
    first = player.screenshot()
    player.wait(0.7)  # In a long corridor, a whole number of cells later looks the same.
    assert shows_maze(first) and difference(first, player.screenshot()) > 0.1
    player.press("escape")
    assert player.arcade.finished


def test_the_maze_behind_the_menu_has_the_photos_that_were_asked_for(play, tmp_path):
    Image.new("RGB", (40, 30), "green").save(tmp_path / "green.png")
    assert play(pictures=(tmp_path,)).page.stage.scene().photos


@pytest.mark.parametrize("window", [(320, 240), (1280, 720), (300, 700)])
def test_every_screen_of_every_game_has_its_buttons_in_the_window(play, window):
    player = play(window=window, size=(2, 2), difficulty="easy", level="generated")

    def fits():
        area = player.gui.area
        for place in player.gui.places.values():
            assert area.holds(place.x, place.y) and area.holds(place.right, place.bottom)
        assert share_of(player.screenshot(), (192, 192, 192)) > 0.02

    def choose(name):
        fits()
        player.choose(name)

    for name in GAMES:
        choose(name)
        for _ in range(4):
            player.press("control+tab")
            fits()
        choose("Start")
        player.press("escape")
        choose("Continue")
        player.press("tab", "enter")
        for _ in range(40):
            player.send([], 2.0)
        choose("Menu")
    for name in ("Records", "Back", "Saves", "Back"):
        choose(name)
    assert isinstance(player.page, MenuPage)


def test_a_win_is_recorded_and_the_next_maze_starts_afresh(play, corridor):
    player = play("explorer", maze=corridor)
    player.press("enter")
    player.send([Key("w", True)])
    player.wait(3)
    assert [entry.score for entry in player.best_scores()] == [3]
    assert (player.page.ending.own_row, player.page.ending.verdict.medal) == (0, "gold")
    player.press("enter")
    assert (player.page.session.outcome, player.page.session.game.moves) == (None, 0)
    player.press("escape")
    player.choose("Options")
    player.send([])
    assert isinstance(player.page, StartPage) and player.page.best == "Best: 3 moves, gold"


def test_next_maze_brings_another(play):
    player = play("cave", autoplay=True, difficulty="easy")
    first = player.page.session.game.maze
    player.wait(15)
    player.choose("Next Maze")
    assert player.page.session.game.maze != first


@pytest.mark.parametrize("autoplay", [False, True])
def test_the_autopilot_earns_no_best_score(play, corridor, autoplay):
    player = play("classic", maze=corridor, autoplay=autoplay)
    if not autoplay:
        player.press("enter", "tab")
        player.wait(1)
        assert "no score" in player.page.question.text and not player.page.session.used_autopilot
        player.choose("answer Hand Over")
        player.wait(0.25)
        player.press("tab")
        player.send([Key("up", True)])
    player.wait(8)
    assert (player.page.session.outcome, player.best_scores()) == ("won", [])


def test_a_loss_earns_none_either(play, tmp_path):
    player = play("explorer", maze=drawn(tmp_path, "#####", "#SX #", "# # #", "#  E#", "#####"))
    player.press("enter", "up")
    player.wait(2)
    assert (player.page.session.outcome, player.best_scores()) == ("lost", [])
    assert "Retry" in player.gui.places


def test_pause_stops_the_clock_and_the_menus_keys_do_not_reach_the_game(play, corridor):
    player = play("cave", maze=corridor)
    player.press("enter", "down")
    player.wait(1)
    player.press("escape", "right", "tab", "left", "left")
    player.wait(5)
    player.press("enter")
    player.wait(1)
    session = player.page.session
    assert (session.game.clock.ticks, cell_of(session.game)) == (120, (1, 1))
    assert not session.used_autopilot


def test_it_pauses_when_the_window_is_hidden(play):
    player = play("cave")
    player.press("enter")
    player.screen.visible = False
    player.wait(1)
    assert player.page.paused


@pytest.mark.parametrize("way", ["Resume", "Saves"])
def test_leaving_offers_to_save_and_the_menus_resume(play, corridor, way):
    player = play("cave", maze=corridor)
    player.press("enter", "d")
    player.wait(1)
    player.press("escape")
    player.choose("Menu", "answer Cancel", "Menu", "answer Save")
    if way == "Resume":
        player.choose("cave", way)
    else:
        player.choose(way)
        [row] = player.page.window.rows
        assert row.startswith("Cave\t") and "Time 0:01.0" in row
        player.choose("Open")
    assert player.page.paused
    assert (cell_of(player.page.session.game), player.page.session.game.clock.ticks) == ((2, 1), 60)


def test_a_save_that_fails_keeps_the_game(play):
    saves.saves_folder().parent.mkdir(parents=True)
    saves.saves_folder().touch()
    player = play("cave")
    player.press("enter", "up")
    player.wait(1)
    player.press("escape")
    player.choose("Menu", "answer Save")
    assert player.arcade.modal.message.startswith("Can't write")
    player.press("enter")
    assert isinstance(player.page, GamePage) and "Continue" in player.gui.places
    saves.saves_folder().unlink()
    player.choose("Save")
    assert saves.latest_save("cave")


def test_closing_keeps_the_game_and_leaves_the_players_own_save_alone(play, corridor):
    player = play("cave", maze=corridor)
    player.press("enter")
    player.wait(1)
    player.press("escape")
    player.choose("Save", "Continue")
    own = saves.latest_save("cave")
    player.press("d")
    player.wait(1)
    player.page.autosave()
    [kept] = set(saves.saves_folder().iterdir()) - {own}
    sessions = [saves.resume(path, Settings()) for path in (own, kept)]
    assert [cell_of(session.game) for session in sessions] == [(1, 1), (2, 1)]
    assert saves.save(sessions[1]) not in (own, kept)


def paused_with_a_checkpoint(player):
    player.press("d")
    player.wait(1)
    player.press("escape")
    player.send([])
    ticks = player.page.session.game.clock.ticks
    wait_for(lambda: ticks in ticks_in_saves(), "a checkpoint")


def ticks_in_saves():
    files = saves.saves_folder().glob("*.save")
    return sorted(saves.resume(file, Settings()).game.clock.ticks for file in files)


@pytest.mark.parametrize(
    ("choices", "left"),
    [(["Options", "answer Don't Save"], []), (["Restart"], []), (["Save"], [60])],
)
def test_a_checkpoint_goes_once_the_player_has_decided(play, corridor, choices, left):
    player = play("cave", maze=corridor)
    player.press("enter")
    paused_with_a_checkpoint(player)
    player.choose(*choices)
    assert not list(saves.saves_folder().glob("*autosave*"))
    assert ticks_in_saves() == left
    assert not getattr(player.page, "latest_save", None)


def test_a_checkpoint_goes_when_the_game_is_won(play, corridor):
    player = play("cave", maze=corridor)
    player.press("enter")
    paused_with_a_checkpoint(player)
    player.choose("Continue")
    player.send([Key("right", True)])
    player.wait(1)
    assert (player.page.session.outcome, ticks_in_saves()) == ("won", [])


def test_a_signal_that_cuts_into_the_autosave_does_not_lose_it(play, monkeypatch):
    player = play("cave")
    player.press("enter", "up")
    player.wait(1)
    interrupted = mock.Mock(side_effect=[SystemExit, mock.DEFAULT], wraps=saves.encode)
    monkeypatch.setattr(saves, "encode", interrupted)
    with pytest.raises(SystemExit):
        player.arcade._autosave()
    assert ticks_in_saves() == [60]


@pytest.mark.parametrize("autoplay", [False, True])
def test_closing_keeps_no_game_that_is_over_or_was_only_watched(play, corridor, autoplay):
    player = play("cave", maze=None if autoplay else corridor, autoplay=autoplay)
    player.press("enter")
    player.send([Key("right", True)])
    player.wait(1)
    assert player.page.session.outcome == (None if autoplay else "won")
    player.page.autosave()
    assert saves.latest_save("cave") is None


def test_damaged_scores_do_not_spoil_the_ending(play, corridor):
    scores.scores_file().parent.mkdir(parents=True)
    scores.scores_file().write_text("{")
    player = play("cave", maze=corridor)
    player.press("enter")
    player.send([Key("right", True)])
    player.wait(3)
    assert "No score was kept" in player.page.ending.error


def test_a_maze_file_chosen_on_the_start_screen_is_read_once(play, corridor, monkeypatch):
    player, reads, read = play("explorer"), [], mazefiles.read_maze
    monkeypatch.setattr(mazefiles, "read_maze", lambda *given: reads.append(1) or read(*given))
    player.fill("maze", str(corridor))
    player.send([])
    player.choose("Start")
    assert (player.page.session.game.level.maze.width, len(reads)) == (6, 1)


def test_options_on_the_start_screen_reach_the_game(play):
    player = play("teapot")
    player.fill("size", "7x5")
    player.choose("enemy", "Start")
    game = player.page.session.game
    assert (game.maze.width, game.maze.height, bool(game.enemy)) == (7, 5, True)


@pytest.mark.parametrize(
    ("name", "option", "text", "cause"),
    [
        ("teapot", "size", "21", "from 5 to 20"),
        ("teapot", "avatar", "absent.obj", "absent.obj"),
        ("classic", "size", "big", "WIDTHxHEIGHT"),
        ("backrooms", "tiles", "nowhere", "no such file"),
        ("explorer", "maze", "-", "no file"),
        ("explorer", "maze", "pipe", "no file"),
    ],
)
def test_a_bad_option_gets_a_message(play, tmp_path, monkeypatch, name, option, text, cause):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    player = play(name)
    player.fill(option, text)
    player.choose("Start")
    assert cause in player.arcade.modal.message and isinstance(player.page, StartPage)


def test_the_pointer_is_captured_only_while_mouse_look_is_in_play(play):
    player = play("backrooms", mouse_look=True)
    states = [player.captured]
    for key in ("enter", "escape", "escape"):
        player.press(key)
        states.append(player.captured)
    assert states == [False, True, False, True]


@pytest.mark.parametrize("window", [(1, 1), (30, 9), (9, 30)])
def test_a_window_shrunk_to_almost_nothing_does_no_harm(play, window):
    player = play("explorer", window=window)
    for key in ("enter", "up", "escape"):
        player.press(key)
        assert player.screenshot().size == window
    assert player.page.paused


def test_an_arrow_points_to_the_teapot_until_it_is_in_sight(play):
    def arrow():
        player.wait(1)
        return np.argwhere((np.asarray(player.screenshot()) == (255, 208, 48)).all(axis=2))

    player = play("teapot")
    player.press("enter")
    down, across = arrow().mean(axis=0)
    assert across > 300 and down < 150  # It is in the north-east corner.
    player.press("m")
    assert not len(arrow())
