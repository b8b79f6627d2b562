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


CAFFEINE = """
    gsettings set org.gnome.shell enabled-extensions "['caffeine@patapon.info']"
    gsettings set org.gnome.desktop.session idle-delay 40
"""
GNOME_IS_INHIBITED = (
    *("gdbus", "call", "--session", "--dest", "org.gnome.SessionManager"),
    *("--object-path", "/org/gnome/SessionManager"),
    *("--method", "org.gnome.SessionManager.IsInhibited", 8),
)


@pytest.mark.parametrize(
    ("setting", "locks"),
    [("lock-delay 0", True), ("lock-delay 25", True), ("lock-enabled false", False)],
)
def test_with_caffeine_gnome_blanks_on_time_and_locks_if_it_is_set_to(
    setting, locks, tmp_path, home
):
    """Caffeine holds off idling under any fullscreen window, even while it is switched off."""
    with logged_in("gnome", tmp_path, home) as machine:
        machine.run("sh", "-ec", f"{CAFFEINE}gsettings set org.gnome.desktop.screensaver {setting}")
        wait = install(machine, "gnome")
    with logged_in("gnome", tmp_path, home) as machine:
        wait_for(lambda: move_mouse(machine, seconds=5) or not mazes(machine), "the desktop")
        left = time.monotonic()
        wait_for_maze(machine, wait)
        wait_for(lambda: "true" in machine.run(*GNOME_IS_INHIBITED), "Caffeine's hold", seconds=15)

        wait_for(lambda: is_locked(machine, "gnome"), "the blank screen", seconds=45)
        print(f"Due after 50 seconds, and came after {time.monotonic() - left:.0f}.")
        wait_for(lambda: not mazes(machine), "the maze to end", seconds=10)
        time.sleep(max(0, left + 75 - time.monotonic()))
        move_mouse(machine, seconds=5)
        assert is_locked(machine, "gnome") == locks  # A screen that is only blank goes at a touch.


@pytest.mark.parametrize("name", ["cinnamon", "kde-x11", "kde-wayland"])
def test_the_lock_comes_when_a_program_takes_the_maze_for_a_film(name, tmp_path, home):
    with logged_in(name, tmp_path, home) as machine:
        machine.run("sh", "-c", DESKTOPS[name].prepare)
    with logged_in(name, tmp_path, home) as machine:
        wait = install(machine, name)
        move_mouse(machine, seconds=3)
        left = time.monotonic()
        wait_for_maze(machine, wait)
        machine.play_film()
        wait_for(lambda: is_locked(machine, name), "the lock", seconds=wait + 20)
        print(f"Due after {2 * wait} seconds, and came after {time.monotonic() - left:.0f}.")
        wait_for(lambda: not mazes(machine), "the maze to end under the lock", seconds=10)


def test_the_real_hypridle_locks_on_time_though_its_timers_are_restarted(tmp_path, home):
    """Hyprland does not run here. Nudges too small to end the maze stand in for its resets."""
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
        wait_for(lambda: mazes(machine), "the maze to start")
        for step in [1, -1] * 12:
            machine.screen.xdotool("mousemove_relative", "--", step, 0, "sleep", 0.7)
            assert mazes(machine) or is_locked(machine, "labwc")
        assert is_locked(machine, "labwc")
        move_mouse(machine)
        wait_for(lambda: not mazes(machine), "the maze to end under the lock", seconds=5)
        for _ in range(11):
            assert not mazes(machine)
            time.sleep(1)
