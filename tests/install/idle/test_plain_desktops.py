"""The watcher on a bare X server and on sway, after our install. Nothing is forced."""

import re
import sys
import time

import psutil
import pytest

from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.install.idle import instance

# What mpv, VLC and SDL call while they play.
FILM = """
import ctypes, signal
x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(x11.XOpenDisplay(None))
ctypes.CDLL("libXss.so.1").XScreenSaverSuspend(display, True)
x11.XSync(display, False)
print("playing", flush=True)
signal.pause()
"""


@pytest.fixture
def install(win95maze, write, monkeypatch):
    """Install on a rig's desktop, with a wait of one second. Return the watcher."""

    def run(rig, host):
        for name, value in rig.variables.items():
            monkeypatch.setenv(name, value)
        write(".config/win95maze/config.toml", "fps = 10")
        assert f"Installed for {host}:" in win95maze("install", "--timeout", 1).stdout
        return psutil.Process(instance.find().pid)

    yield run
    instance.stop()


def stays_away(watcher):
    time.sleep(2.5)
    return not watcher.children()


def test_on_x11_it_comes_and_goes_and_doctor_knows_if_it_will(xvfb, install, win95maze, home):
    watcher = install(xvfb, "x11")
    for _ in range(2):
        wait_for_moving_maze(xvfb.screenshot)
        [maze] = watcher.children()
        xvfb.xdotool("key", "x")
        wait_for(lambda maze=maze: not maze.is_running(), "the maze to end")
    assert watcher.memory_info().rss < 30e6
    assert not re.search("libE?GL|glfw|numpy", " ".join(m.path for m in watcher.memory_maps()))
    report = win95maze("doctor").stdout
    assert "after 1 idle seconds. Then the screen blanks or locks after 600 idle" in report
    assert "All is well" in report

    watcher.kill()
    wait_for(lambda: not instance.find(), "the watcher to end")
    assert "! the idle watcher is not running" in win95maze("doctor").stdout
    win95maze("uninstall")
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["config.toml"]


def test_on_x11_it_holds_off_for_a_film_and_for_a_locker(xvfb, install):
    film = xvfb.start(sys.executable, "-c", FILM)
    wait_for(lambda: film.output, "the film")
    watcher = install(xvfb, "x11")
    assert stays_away(watcher)
    film.terminate()
    wait_for(xvfb.windows, "the maze after the film")
    with xvfb.connect() as locker:
        assert locker.screen().root.grab_keyboard(False, 1, 1, 0) == 0
        wait_for(lambda: not watcher.children(), "the maze to end under the lock")
        xvfb.xdotool("key", "x")
        assert stays_away(watcher)
    xvfb.xdotool("key", "x")
    wait_for(watcher.children, "the maze after unlocking")


@pytest.mark.usefixtures("only_locker")
def test_on_sway_it_needs_no_swayidle_and_does_not_start_behind_the_lock(
    xvfb, nested, install, home
):
    require("swaylock")
    watcher = install(nested, "wayland")
    assert "watch --timeout 1\n" in (home / ".config/sway/config").read_text()
    for output in nested.outputs():
        wait_for_moving_maze(lambda output=output: nested.screenshot(output))
    [maze] = watcher.children()
    xvfb.xdotool("key", "x")
    wait_for(lambda: not maze.is_running() and watcher.children(), "the next maze")
    wait_for(lambda: shows_maze(nested.screenshot()), "the next maze")

    locker = nested.start("swaylock", "--debug")
    wait_for(lambda: "authorize" in locker.output, "the lock")
    xvfb.xdotool("key", "x")
    wait_for(lambda: not watcher.children(), "the maze to end")
    assert stays_away(watcher)


def test_it_outlives_a_restart_of_the_compositor(sway, install):
    watcher = install(sway, "wayland")
    wait_for(lambda: shows_maze(sway.screenshot()), "the maze")
    sway.restart()
    wait_for_moving_maze(sway.screenshot)
    assert watcher.is_running()
