"""The panel's first page, which installs for real in the test's home folder."""

import os
import shutil
from types import SimpleNamespace

import pytest

from tests.rigs.pictures import difference
from tests.rigs.waiting import wait_for
from tests.ui.user_input import keys, pointing
from win95maze.desktop.display.input import Dropped
from win95maze.desktop.idle.timers import desktops
from win95maze.desktop.install.installer import installed_hosts, is_installed
from win95maze.desktop.install.plan import folder_of
from win95maze.ui.canvas import Canvas


@pytest.fixture
def on_kde(visit, monkeypatch):
    """Its autostart entry is written, though with no Plasma running, no watcher starts."""
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    monkeypatch.setattr(desktops, "supplies", lambda: (False,))
    panel = visit()
    panel.press("switch")
    return panel


def test_the_help_follows_the_pointer(visit):
    panel, notes = visit(), []
    for name in ("Preview", "Play", "Preview"):
        panel.do(pointing(panel.gui, panel.gui.places[name]))
        notes.append(panel.picture().crop((560, 350, 940, 420)))
    assert difference(notes[0], notes[1]) > 0 == difference(notes[0], notes[2])


def test_turning_off_keeps_the_menu_entry(on_kde):
    assert installed_hosts() == ["kde"]
    assert on_kde.page.installation.status.wait == 150
    on_kde.press("switch")
    assert (installed_hosts(), is_installed("none")) == ([], True)
    assert "wait" not in on_kde.gui.places


def test_the_wallpaper_has_its_own_box_which_turning_off_leaves(on_kde, home):
    entry = home / ".config/autostart/win95maze-wallpaper.desktop"
    on_kde.press("wallpaper")
    on_kde.press("switch")
    assert entry.exists() and on_kde.page.installation.status.is_wallpaper
    on_kde.press("wallpaper")
    assert not entry.exists() and is_installed("none")


@pytest.mark.parametrize("control", ["wallpaper", "switch"])
def test_what_is_turned_on_has_the_scene_that_was_chosen(on_kde, control):
    on_kde.press("switch")
    on_kde.pick("Neon")
    on_kde.press(control)
    assert on_kde.written()["theme"] == "neon" and not on_kde.dialog.finished
    assert is_installed("wallpaper" if control == "wallpaper" else "kde")


def test_the_check_up_takes_room_only_for_a_fault_and_says_it_once(visit, monkeypatch):
    def said(panel):
        paragraphs.clear()
        panel.dialog.update([], 0)
        return paragraphs

    paragraphs = []
    monkeypatch.setattr(Canvas, "paragraph", lambda _, rect, text, *ink: paragraphs.append(text))
    well = visit()
    assert len(said(well)) == 1  # The line of help.
    unwell = visit("sped = 3\nwall_texture = 'absent.png'")
    assert unwell.gui.places["scenes"].y > well.gui.places["scenes"].y + 40
    assert sorted(("sped" in each, "absent.png" in each) for each in said(unwell)) == [
        (False, True),
        (True, False),
    ]
    [text] = said(visit("".join(f"unknown{number} = 1\n" for number in range(30))))
    *whole, last = text.splitlines()
    assert whole and last == f"Details has {30 - len(whole)} more."


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_no_wallpaper_is_offered_where_there_is_none(visit, monkeypatch, platform):
    monkeypatch.setattr("win95maze.apps.panel.first_page.sys", SimpleNamespace(platform=platform))
    panel = visit()
    assert "switch" in panel.gui.places and "wallpaper" not in panel.gui.places
    panel.go_to("monitors")
    assert "on_battery" not in panel.gui.places


@pytest.mark.parametrize("typed", ["1.5", " 1,5 "])
def test_ok_sets_the_wait(on_kde, typed, home):
    on_kde.enter("wait", typed)
    on_kde.press("OK")
    wait_for(lambda: on_kde.is_settled() and on_kde.dialog.finished, "OK")
    assert "--timeout 90" in (home / ".config/autostart/win95maze-kde.desktop").read_text()


def test_a_bad_wait_is_named_and_nothing_is_saved(on_kde):
    on_kde.enter("rats", 7)
    for typed in ("", "0", "soon", "-3", "1e1", "721"):
        on_kde.enter("wait", typed)
        assert "from 1 to 720" in on_kde.dialog.errors["wait"]
    on_kde.enter("wait", 5)
    on_kde.press("OK")
    assert "After 5 minutes the screen locks" in on_kde.dialog.modal.message
    assert on_kde.page.installation.status.wait == 150
    assert on_kde.path.read_text() == "seed = 3\n"


def test_a_wait_that_cannot_be_set_saves_nothing_else(on_kde, home):
    shutil.rmtree(home / ".config")
    (home / ".config").touch()
    on_kde.enter("rats", 7)
    on_kde.enter("wait", 2)
    on_kde.press("OK")
    assert "could not be done" in wait_for(
        lambda: on_kde.is_settled() and on_kde.dialog.modal.message
    )
    assert not on_kde.dialog.finished
    assert on_kde.path.read_text() == "seed = 3\n"


def test_mend_brings_back_an_install_that_has_decayed(on_kde, visit, home):
    entry = home / ".config/autostart/win95maze-kde.desktop"
    entry.unlink()
    visit().press("Mend")
    assert entry.exists()


def test_where_there_is_no_desktop_it_says_so_and_changes_nothing(visit, home, monkeypatch):
    monkeypatch.setenv("PATH", "")
    panel = visit()
    panel.press("switch")
    assert "no way to start a screensaver" in panel.dialog.modal.message
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("has_pkexec", [True, False])
def test_root_is_asked_through_pkexec_or_else_the_command_shows(
    has_pkexec, visit, tmp_path, monkeypatch
):
    (tmp_path / "xfce4-screensaver").touch(0o755)
    if has_pkexec:  # The real one needs a desktop's password agent. This one notes and refuses.
        (tmp_path / "pkexec").write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/asked; exit 126')
        (tmp_path / "pkexec").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "XFCE")
    panel = visit()
    panel.press("switch")
    assert ("Copy" in panel.gui.places) != has_pkexec
    panel.press("Mend" if has_pkexec else "Details...")
    assert f"sudo ln -sfn {folder_of('xfce')}/win95maze /usr/" in panel.dialog.modal.message
    assert not has_pkexec or " /usr/" in (tmp_path / "asked").read_text()


def test_what_is_dropped_goes_to_its_option(visit, tmp_path):
    maze, theme = tmp_path / "MAZE.TXT", tmp_path / "Mine.TOML"
    maze.write_text("#######\n#S   E#\n#######\n")
    theme.write_text('wall = "stone"')
    panel = visit()
    panel.do([Dropped((str(maze), str(theme)))])
    panel.do(keys("enter"))
    assert panel.saved() == {"seed": 3, "maze": str(maze), "theme": str(theme)}


def test_a_drop_that_cannot_be_used_says_why(visit, tmp_path):
    letter = tmp_path / os.fsdecode(b"caf\xe9.txt")
    letter.write_text("Dear all,")
    panel = visit()
    panel.do([Dropped(("a.JPG",))])
    assert "drop their folder" in panel.dialog.modal.message
    panel.do(keys("enter"))
    panel.do([Dropped((str(letter),))])
    assert (list(panel.dialog.errors), panel.gui.focus) == (["maze"], "maze")
