"""The wallpaper on six whole desktops. Each leaves screenshots and CPU figures in its folder."""

import os
import time

import pytest

from tests.rigs import debian
from tests.rigs.debian import PYTHON, WIN95MAZE
from tests.rigs.desktops import DESKTOPS, logged_in, set_on_battery
from tests.rigs.pictures import difference, share_of, wait_for_moving_maze
from tests.rigs.waiting import wait_for

pytestmark = pytest.mark.slow_host

_BLUE = (0, 0, 255)
# A window of the desktop's own kind. SIGUSR1 maximises or restores it.
_WINDOW = """
import ctypes, pathlib, signal, time
from win95maze.desktop.display.library import glfw
glfw.init()
window = glfw.create_window(300, 200, "A window", None, None)
glfw.make_context_current(window), glfw.swap_interval(0)
gl = ctypes.CDLL("libGL.so.1")
gl.glClearColor(*map(ctypes.c_float, (0, 0, 1, 1)))
has = lambda state: glfw.get_window_attrib(window, state)
toggle = lambda *_: (glfw.restore_window if has(glfw.MAXIMIZED) else glfw.maximize_window)(window)
signal.signal(signal.SIGUSR1, toggle)
while not time.sleep(0.3):
    gl.glClear(0x4000), glfw.swap_buffers(window), glfw.poll_events()
    pathlib.Path("/tmp/focused").write_text(str(has(glfw.FOCUSED)))
"""
_BY_THE_BUS = "gdbus call --session --dest {0} --object-path {1} --method {0}.Lock"
_LOCK = {
    "xfce": "xfce4-screensaver-command --lock",
    "cinnamon": "cinnamon-screensaver-command --lock",
    "gnome": _BY_THE_BUS.format("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver"),
    "kde-x11": _BY_THE_BUS.format("org.freedesktop.ScreenSaver", "/ScreenSaver"),
    "kde-wayland": _BY_THE_BUS.format("org.freedesktop.ScreenSaver", "/ScreenSaver"),
    "labwc": "swaylock --color 404040",
}


@pytest.fixture(scope="module", autouse=True)
def tree():
    if os.geteuid() != 0:
        pytest.skip("only root can build and enter the tree of desktops")
    debian.prepare()


def wallpapers(machine):
    return machine.run("pgrep", "-f", "m win95maze --wallpape[r]", check=False).split()


def cpu_share(machine, seconds):
    def used():
        files = " ".join(f"/proc/{process}/task/*/schedstat" for process in (supervisor, drawer))
        lines = machine.run("sh", "-c", f"cat {files}").splitlines()
        return sum(int(line.split()[0]) for line in lines) / 1e9

    [supervisor, drawer] = wallpapers(machine)
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def rests(machine, folder, reason):
    wait_for(lambda: cpu_share(machine, 1) < 0.01, f"rest: {reason}", seconds=20)
    share = cpu_share(machine, 5)
    machine.screen.screenshot().save(folder / f"{reason}.png")
    with (folder / "cpu.txt").open("a") as file:
        print(f"{reason} {share:.2%}", file=file)
    assert share < 0.01


def leave_overview(machine, name):
    if name == "gnome":
        shell = ("--session", "--dest", "org.gnome.Shell", "--object-path", "/org/gnome/Shell")
        method = ("--method", "org.freedesktop.DBus.Properties.Set", "org.gnome.Shell")
        time.sleep(5)  # It opens once the shell has started.
        machine.run("gdbus", "call", *shell, *method, "OverviewActive", "<false>")


@pytest.mark.parametrize("name", DESKTOPS)
def test_the_wallpaper(name, tmp_path, home):
    with logged_in(name, tmp_path, home) as machine:
        screen = machine.screen
        leave_overview(machine, name)
        window = machine.start(PYTHON, "-c", _WINDOW)
        wait_for(lambda: share_of(screen.screenshot(), _BLUE) > 0.1, "the window")
        machine.variables |= machine.xwayland
        assert "start the wallpaper" in machine.run(WIN95MAZE, "install", "--wallpaper")
        picture = wait_for_moving_maze(screen.screenshot)
        picture.save(tmp_path / "window.png")
        assert share_of(picture, _BLUE) > 0.1
        wait_for(lambda: machine.run("cat", "/tmp/focused") == "1", "the window's focus", seconds=2)

        machine.run("kill", "-USR1", window)
        rests(machine, tmp_path, "maximised")
        machine.run("kill", "-USR1", window)
        wait_for_moving_maze(screen.screenshot)

        saver = machine.start(WIN95MAZE, "--fullscreen", "--theme", "neon", "--fps", 2)
        rests(machine, tmp_path, "saver")
        machine.run("kill", saver, window)
        wait_for_moving_maze(screen.screenshot)

        set_on_battery(machine, True)
        rests(machine, tmp_path, "battery")
        still = screen.screenshot()
        screen.xdotool("mousemove", 560, 130, "sleep", 0.5, "click", 3)
        wait_for(lambda: difference(still, screen.screenshot()) > 0.01, "the desktop's menu", 15)
        time.sleep(1)
        screen.screenshot().save(tmp_path / "click.png")
        screen.xdotool("key", "Escape", "sleep", 0.5, "mousemove", 300, 130, "click", 1)
        set_on_battery(machine, False)
        wait_for_moving_maze(screen.screenshot)

    with logged_in(name, tmp_path, home) as machine:
        leave_overview(machine, name)
        wait_for_moving_maze(machine.screen.screenshot).save(tmp_path / "login.png")
        assert "the wallpaper is running" in machine.run(WIN95MAZE, "doctor")
        machine.start("sh", "-c", _LOCK[name])
        rests(machine, tmp_path, "locked")
        machine.run(WIN95MAZE, "uninstall")
        wait_for(lambda: not wallpapers(machine), "the wallpaper to end", seconds=10)
    assert not list(home.rglob("*win95maze*"))
