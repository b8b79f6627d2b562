"""`install --wallpaper` and its undoing, alone and beside the screensaver."""

import pytest

from tests.rigs.pictures import wait_for_moving_maze
from win95maze.desktop.idle import instance
from win95maze.desktop.install.installer import installed_hosts, is_installed


@pytest.fixture
def on_x11(xvfb):
    yield lambda *words: xvfb.win95maze(*words).ends()
    instance.stop(instance.WALLPAPER)
    instance.stop()


def test_it_starts_now_and_at_login_until_it_is_uninstalled(on_x11, xvfb, home):
    assert "start the wallpaper" in on_x11("install", "--wallpaper", "--dry-run")
    assert not list(home.iterdir())
    on_x11("install", "--wallpaper")
    wait_for_moving_maze(xvfb.screenshot)
    assert "--wallpaper &" in (home / ".xprofile").read_text()
    assert "--wallpaper" in (home / ".config/autostart/win95maze-wallpaper.desktop").read_text()
    assert not installed_hosts()
    assert "nothing to change" in on_x11("install", "--wallpaper")
    assert "the wallpaper is running" in on_x11("doctor")
    assert "stop the wallpaper" in on_x11("uninstall", "--dry-run")
    instance.stop(instance.WALLPAPER)
    assert "! the wallpaper is not running" in on_x11("doctor")
    on_x11("install", "--wallpaper")
    on_x11("uninstall")
    assert not instance.find(instance.WALLPAPER)
    assert not list(home.iterdir())


@pytest.mark.parametrize("order", [("--host=x11", "--wallpaper"), ("--wallpaper", "--host=x11")])
def test_it_shares_a_file_with_the_screensaver_and_either_can_go_first(on_x11, home, order):
    for which in order:
        on_x11("install", which)
    on_x11("uninstall", order[0])
    profile = (home / ".xprofile").read_text()
    wallpaper_stays = order[1] == "--wallpaper"
    assert ("--wallpaper" in profile, "watch" in profile) == (wallpaper_stays, not wallpaper_stays)
    assert bool(instance.find(instance.WALLPAPER)) == wallpaper_stays
    assert is_installed("none")
    on_x11("uninstall", order[1])
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_it_takes_no_host_and_no_wait(command, home):
    assert "not allowed with" in command("install", "--wallpaper", "--host", "x11", status=2)
    assert "screensaver's wait" in command("install", "--wallpaper", "--timeout", "5", status=2)
    assert not list(home.iterdir())
