"""The watcher on the real Mutter, after our install."""

import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.rigs.bus import start_bus
from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.idle import instance

pytestmark = pytest.mark.slow_host

MONITOR = "org.gnome.Mutter.IdleMonitor"
INHIBIT_IDLE = 8


class Gnome:
    """Mutter in a window of an X server, which gives it input and takes its screenshots."""

    def __init__(self, server, runtime):
        self.server = server
        server.variables["XDG_RUNTIME_DIR"] = str(runtime)
        self.bus = start_bus(server)
        service = Path(__file__).with_name("session_service.py")
        self.session = server.start(sys.executable, service, stdin=subprocess.PIPE, bufsize=0)
        server.run("gdbus", "wait", "--session", "org.gnome.SessionManager")
        options = ("--nested", "--wayland", "--no-x11", "--sm-disable", "--wayland-display=gnome")
        server.start("mutter", *options, env={"MUTTER_DEBUG_DUMMY_MODE_SPECS": "640x480"})
        server.run("gdbus", "wait", "--session", MONITOR)
        wait_for((runtime / "gnome").exists, "mutter")

    def set(self, inhibited=False, locked=False):
        self.session.stdin.write(f"{INHIBIT_IDLE * inhibited} {locked:d}\n".encode())

    def move_mouse(self):
        for step in (40, 40, -80):  # Mutter doesn't pass on a jump to an absolute place.
            self.server.xdotool("mousemove_relative", "--", step, step, "sleep", 0.2)

    def idle_seconds(self):
        where = ("--dest", MONITOR, "--object-path", "/org/gnome/Mutter/IdleMonitor/Core")
        call = ("gdbus", "call", "--session", *where, "--method", f"{MONITOR}.GetIdletime")
        return int(re.search(r"(\d+),", self.server.run(*call))[1]) / 1000


@pytest.fixture
def gnome(xvfb, tmp_path_factory, monkeypatch):
    require("mutter", "gdbus")
    gnome = Gnome(xvfb, tmp_path_factory.mktemp("run"))
    desktop = {"XDG_CURRENT_DESKTOP": "GNOME", "WAYLAND_DISPLAY": "gnome"}
    for name, value in {**xvfb.variables, **desktop}.items():
        if name != "DISPLAY":
            monkeypatch.setenv(name, value)
    yield gnome
    instance.stop()


def installed_watcher(win95maze, timeout):
    assert "start the idle watcher" in win95maze("install", "--timeout", timeout).stdout
    return psutil.Process(instance.find().pid)


def test_the_maze_comes_and_goes_with_the_user(gnome, win95maze):
    watcher = installed_watcher(win95maze, 2)
    for _ in range(2):
        wait_for_moving_maze(gnome.server.screenshot)
        (maze,) = watcher.children()
        # Movement doesn't count while a window may still be sliding into place.
        wait_for(lambda maze=maze: gnome.move_mouse() or not maze.is_running(), "the maze to end")
    assert not re.search("libE?GL|glfw|numpy", " ".join(m.path for m in watcher.memory_maps()))
    assert "nothing to change" in win95maze("install").stdout

    wait_for_moving_maze(gnome.server.screenshot)
    assert "stop the idle watcher" in win95maze("uninstall").stdout
    assert instance.find() is None
    wait_for(lambda: not shows_maze(gnome.server.screenshot()), "the desktop")


def test_it_holds_off_for_a_film_and_for_the_lock_screen(gnome, win95maze):
    def stays_away():
        gnome.move_mouse()
        wait_for(lambda: gnome.idle_seconds() < 3)
        wait_for(lambda: watcher.children() or gnome.idle_seconds() > 4)
        return not watcher.children()

    gnome.set(inhibited=True)
    watcher = installed_watcher(win95maze, 1)
    assert stays_away()
    gnome.set(inhibited=False)
    wait_for(watcher.children, "the maze after the film")
    gnome.set(locked=True)
    wait_for(lambda: not watcher.children(), "the maze to end under the lock screen")
    assert stays_away()
    gnome.set(locked=False)
    gnome.move_mouse()
    wait_for(watcher.children, "the maze after unlocking")


def test_it_ends_quietly_with_the_session(gnome):
    watcher = gnome.server.win95maze("watch", "--timeout", "1h")
    wait_for(instance.find, "the watcher")
    gnome.bus.terminate()
    assert watcher.ends() == ""


def test_a_compositor_that_tells_nobody_of_idleness_is_refused(gnome, win95maze):
    error = win95maze("install", "--host", "wayland", status=1).stderr
    assert "lacks ext-idle-notify" in error
    assert not list(Path.home().rglob("*win95maze*"))
