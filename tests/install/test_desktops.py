"""The promise, on six whole desktops: install, log in again, and walk away. Nothing is forced."""

import os
import re
import shlex
import time

import pytest

from tests.rigs import debian
from tests.rigs.debian import WIN95MAZE
from tests.rigs.desktops import DESKTOPS, SIZE, logged_in
from tests.rigs.pictures import difference, wait_for_moving_maze
from tests.rigs.waiting import wait_for

pytestmark = pytest.mark.slow_host

_EDGE = 16
_EDGES = [
    (0, 0, SIZE[0], _EDGE),
    (0, SIZE[1] - _EDGE, *SIZE),
    (0, 0, _EDGE, SIZE[1]),
    (SIZE[0] - _EDGE, 0, *SIZE),
]


@pytest.fixture(scope="module", autouse=True)
def tree():
    if os.geteuid() != 0:
        pytest.skip("only root can build and enter the tree of desktops")
    debian.prepare()


def mazes(machine):
    return machine.run("pgrep", "-f", "win95maze.* --(fullscreen|root)", check=False).split()


def is_locked(machine, name):
    return "true" in machine.run("sh", "-c", DESKTOPS[name].is_locked, check=False)


def move_mouse(machine, seconds=0):
    for _ in range(max(1, seconds)):
        machine.screen.xdotool("mousemove", 500, 400, "sleep", 0.1, "mousemove", 600, 450)
        time.sleep(min(seconds, 1))


def wait_for_maze(machine, wait):
    wait_for(lambda: mazes(machine), "the maze to start", seconds=wait + 45)
    return wait_for_moving_maze(machine.screen.screenshot)


def covers_every_edge(machine, desktop):
    """Panels, and a thumbnail's frame, would be as they were on the desktop, or stand still."""
    first = machine.screen.screenshot()
    time.sleep(1)
    second = machine.screen.screenshot()
    pairs = [(other.crop(edge), second.crop(edge)) for edge in _EDGES for other in (desktop, first)]
    return min(difference(*pair) for pair in pairs) > 0.5


def install(machine, name):
    """Return the wait that it chose. Xfce's own is in minutes, and it needs root once."""
    output = machine.run(WIN95MAZE, "install", *(("--timeout", "1m") if name == "xfce" else ()))
    assert f"Installed for {DESKTOPS[name].host}:" in output
    if link := re.search("sudo (ln .*)", output):
        machine.run(*shlex.split(link[1]), as_root=True)
    return int(re.search(r"starts after (\d+) idle seconds", output)[1])


@pytest.mark.parametrize("name", DESKTOPS)
def test_the_promise(name, tmp_path, home):
    with logged_in(name, tmp_path, home) as machine:
        machine.run("sh", "-c", DESKTOPS[name].prepare)
        if name == "labwc":  # Its timers are those of a program that the next login starts.
            machine.start("sh", ".config/labwc/autostart")
        wait = install(machine, name)
        assert wait <= (60 if name == "xfce" else 30)

    with logged_in(name, tmp_path, home) as machine:
        move_mouse(machine, seconds=5)
        desktop = machine.screen.screenshot()
        assert not mazes(machine)
        report = machine.run(WIN95MAZE, "doctor")
        assert "All is well" in report and f"starts after {wait} idle seconds" in report, report

        move_mouse(machine)
        wait_for_maze(machine, wait).save(tmp_path / "maze.png")
        wait_for(lambda: covers_every_edge(machine, desktop), "the maze to cover all", seconds=10)
        if name != "xfce":  # There, the keys are the daemon's to judge.
            maze = mazes(machine)
            machine.screen.xdotool("key", "XF86AudioRaiseVolume", "sleep", 3)
            assert mazes(machine) == maze
        machine.screen.xdotool("key", "x")
        wait_for(lambda: not mazes(machine), "a key to end the maze", seconds=10)

        if name != "xfce":
            wait_for_maze(machine, wait)
            nudge = ("mousemove_relative", "--", -8, 0, "sleep", 0.2)
            wait_for(lambda: machine.screen.xdotool(*nudge) or not mazes(machine), "the mouse", 10)

        if name == "cinnamon":  # The watcher has to outlive this.
            machine.start("cinnamon", "--replace")
            move_mouse(machine, seconds=15)
        film = machine.play_film()
        move_mouse(machine, seconds=8)  # KDE takes some seconds to believe an inhibitor.
        for _ in range(wait + 10):
            assert not mazes(machine)
            time.sleep(1)
        machine.run("kill", film)

        move_mouse(machine)
        wait_for_maze(machine, 2 * wait)
        if name == "xfce":  # Its lock lies under the maze, and shows at the first input.
            time.sleep(65)
            machine.screen.xdotool("key", "x")
        wait_for(lambda: is_locked(machine, name), "the desktop's own lock", seconds=70)
        if name != "xfce":
            wait_for(lambda: not mazes(machine), "the maze to end under the lock", seconds=10)
            move_mouse(machine)
            for _ in range(wait + 5):
                assert not mazes(machine)
                time.sleep(1)
            assert is_locked(machine, name)
            watcher = machine.run("pgrep", "-f", "win95maze watc[h]")
            status = machine.run("cat", f"/proc/{watcher}/status", f"/proc/{watcher}/maps")
            assert int(re.search(r"VmRSS:\s+(\d+)", status)[1]) < 30 * 1024
            assert not re.search("libE?GL|glfw|numpy", status)

        if link := re.search("sudo (rm .*)", machine.run(WIN95MAZE, "uninstall")):
            machine.run(*shlex.split(link[1]), as_root=True)
        search = ("pgrep", "-f", "win95maze watc[h]")
        wait_for(lambda: not machine.run(*search, check=False), "the watcher to end", seconds=10)
    assert not list(home.rglob("*win95maze*"))
    assert name != "labwc" or "maze" not in (home / ".config/labwc/autostart").read_text()


def test_the_real_hypridle_still_locks_when_opening_the_maze_counts_as_activity(tmp_path, home):
    """Hyprland does not run here. A nudge too small to end the maze stands in for its reset."""
    with logged_in("labwc", tmp_path, home) as machine:
        script = """
            mkdir idle; echo 'source = ~/idle/lock.conf' >idle/main.conf
            printf 'listener {\\n timeout = 16\\n on-timeout = swaylock -f\\n}\\n' >idle/lock.conf
        """
        machine.run("sh", "-ec", script)
        command = ("hypridle", "-c", "/home/tester/idle/main.conf")
        daemon = machine.start(*command)
        output = machine.run(WIN95MAZE, "install")
        assert "Installed for hypridle" in output and "after 8 idle seconds" in output
        machine.run("kill", daemon)
        machine.start(*command)

        move_mouse(machine)
        wait_for_maze(machine, 8)
        maze = mazes(machine)
        machine.screen.xdotool("mousemove_relative", 1, 0, "sleep", 11)
        assert mazes(machine) == maze
        wait_for(lambda: is_locked(machine, "labwc"), "the lock", seconds=15)
        move_mouse(machine)
        wait_for(lambda: not mazes(machine), "the maze to end under the lock", seconds=5)
        for _ in range(11):
            assert not mazes(machine)
            time.sleep(1)
