"""No autosave takes the place of another game, or of a file that we can't read."""

from pathlib import Path

import pytest

from tests.modes.games.playing import dawdle, start_session
from win95maze.modes.games import saves
from win95maze.modes.games.autosave import Autosave
from win95maze.modes.games.save_list import list_saves
from win95maze.settings.schema import Settings

RELEASED = Path(__file__).with_name("fixtures") / "cave-2.save"


def ticks_in(path):
    return saves.resume(path, Settings()).game.clock.ticks


def played(session, ticks):
    dawdle(session, ticks)
    return Autosave(session)


def left_as(name, data):
    saves.saves_folder().mkdir(parents=True)
    (path := saves.saves_folder() / name).write_bytes(data)
    return path


def test_each_unfinished_game_has_its_own_file_and_is_listed():
    paths = [played(start_session("cave", 1), ticks).save() for ticks in range(1, 31)]
    assert paths[0].name == "cave-autosave.save"
    assert [ticks_in(path) for path in paths] == list(range(1, 31))
    assert {each.path for each in list_saves() if each.game == "cave"} == set(paths)


@pytest.mark.parametrize(
    "data", [RELEASED.read_bytes(), b'{"format": "win95maze save", "version": 3}', b"damaged"]
)
def test_whatever_has_the_plain_name_is_left_alone(data):
    old = left_as("cave-autosave.save", data)
    autosave = played(start_session("cave"), 5)
    autosave.checkpoint()
    assert ticks_in(autosave.save()) == 5
    assert old.read_bytes() == data


@pytest.mark.parametrize("name", ["cave-autosave.save", "cave-autosave-20300510-120000-2.save"])
def test_a_resumed_autosave_is_brought_up_to_date_only_at_the_end(name):
    path = left_as(name, RELEASED.read_bytes())
    before, autosave = ticks_in(path), played(saves.resume(path, Settings()), 5)
    autosave.checkpoint()
    autosave.discard_checkpoint()
    assert ticks_in(path) == before
    autosave.checkpoint()
    assert (autosave.save(), ticks_in(path)) == (path, before + 5)
    assert list(saves.saves_folder().iterdir()) == [path]


def test_two_windows_that_resume_one_autosave_are_both_kept():
    path = played(start_session("cave"), 10).save()
    windows = [played(saves.resume(path, Settings()), ticks) for ticks in (1, 2)]
    assert [ticks_in(kept) for kept in [window.save() for window in windows]] == [11, 12]


def test_a_checkpoint_that_another_window_has_taken_further_is_not_removed():
    first = played(start_session("cave"), 10)
    first.checkpoint()
    first._wait()
    path = played(saves.resume(saves.latest_save("cave"), Settings()), 1).save()
    first.discard_checkpoint()
    assert ticks_in(path) == 11


def test_the_players_copy_of_an_autosave_is_their_own():
    path = left_as("cave-autosave-best.save", RELEASED.read_bytes())
    assert played(saves.resume(path, Settings()), 5).save() != path
    assert path.read_bytes() == RELEASED.read_bytes()
