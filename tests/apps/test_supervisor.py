"""A wallpaper that dies is logged and started again, and one that is stopped leaves nothing."""

import shutil
import signal

import psutil
import pytest

from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.wallpaper import WALLPAPER
from win95maze.base import log
from win95maze.base.folders import PACKAGE, assets
from win95maze.desktop.idle import instance


def drawer_of(maze):
    [drawer] = psutil.Process(maze.pid).children()
    return drawer


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def started(rig):
    maze = rig.win95maze(*WALLPAPER)
    wait_for(lambda: instance.find(instance.WALLPAPER), "the wallpaper")
    return maze, drawer_of(maze)


def test_it_is_logged_and_started_again_each_time_that_it_dies(xvfb):
    maze, _ = started(xvfb)
    for number, words in (signal.SIGSEGV, "signal 11"), (signal.SIGKILL, "signal 9"):
        wait_for_moving_maze(xvfb.screenshot)
        drawer_of(maze).send_signal(number)
        wait_for(lambda words=words: words in "".join(log.recent()), "the log")
    wait_for_moving_maze(xvfb.screenshot)
    drawer = drawer_of(maze)
    assert not any("libGL" in each.path for each in psutil.Process(maze.pid).memory_maps())
    instance.stop(instance.WALLPAPER)
    assert has_ended(drawer)
    maze.ends()


@pytest.mark.parametrize(
    ("whom", "number", "status"),
    [
        ("drawer", signal.SIGTERM, 0),
        ("drawer", signal.SIGHUP, 0),
        ("supervisor", signal.SIGINT, 130),
        ("supervisor", signal.SIGKILL, -signal.SIGKILL),
        ("server", signal.SIGTERM, 0),
    ],
)
def test_a_stop_or_a_logout_ends_both_processes_and_logs_nothing(xvfb, whom, number, status):
    maze, drawer = started(xvfb)
    {"drawer": drawer, "supervisor": maze, "server": xvfb.server}[whom].send_signal(number)
    maze.ends(status)
    wait_for(lambda: has_ended(drawer), "the drawing process to end")
    assert not log.recent()


@pytest.fixture
def copy(tmp_path):
    """Our files, in the folder where the rigs start programs. Call it to put them there again."""

    def install():
        for folder in (PACKAGE, assets("shaders"), assets("meshes")):
            shutil.copytree(folder, tmp_path / folder.name, dirs_exist_ok=True)

    install()
    return install


@pytest.mark.parametrize("then", ["the upgrade ends", "uninstall", "logout"])
def test_it_waits_while_an_upgrade_has_taken_its_files(xvfb, tmp_path, copy, then):
    maze = xvfb.win95maze(*WALLPAPER, "--theme", "random", "--size", "2x2", "--speed", 8)
    wait_for(lambda: instance.find(instance.WALLPAPER), "the wallpaper")
    for file in (tmp_path / "shaders").iterdir():
        file.unlink()
    wait_for(lambda: "No such file" in "".join(log.recent()), "the log")
    assert maze.poll() is None
    if then == "the upgrade ends":
        copy()
        window = wait_for(xvfb.windows, "a window")
        wait_for(lambda: len(xvfb.screenshot().getcolors(2**24)) > 100, "a maze")
        assert xvfb.windows() == window
    elif then == "uninstall":
        instance.stop(instance.WALLPAPER)
        maze.ends()
    else:
        xvfb.server.terminate()
        maze.ends()


def test_one_that_cannot_start_says_why_and_leaves_the_old_one_be(xvfb):
    old, _ = started(xvfb)
    new = xvfb.win95maze(*WALLPAPER, env={"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert new.ends(1).count("OpenGL 3.1 is not available") == 1
    assert instance.find(instance.WALLPAPER).pid == old.pid
