"""The photo frame on six whole desktops, past their own time to lock, and under cage."""

import os
import sys
import tempfile
import time

import pytest

from tests.apps.test_frame import SLOW, fill, photo_other_than, photos_in
from tests.desktop.install.test_desktops import (
    install,
    is_locked,
    mazes,
    move_mouse,
    tree,  # noqa: F401 (a fixture)
)
from tests.rigs.bus import as_ordinary_user
from tests.rigs.debian import WIN95MAZE
from tests.rigs.desktops import DESKTOPS, logged_in
from tests.rigs.waiting import wait_for
from tests.tools import require

pytestmark = pytest.mark.slow_host

_PAST_THE_LOCK = 85
"""Seconds. Each desktop is set to lock, or on Xfce to start its saver, after a minute or less."""


@pytest.mark.parametrize("name", DESKTOPS)
def test_it_outlasts_the_desktops_timers_which_run_again_once_it_is_killed(name, tmp_path, home):
    fill(home / "Pictures")
    with logged_in(name, tmp_path, home) as machine:
        machine.run("sh", "-c", DESKTOPS[name].prepare)
        if name == "labwc":
            machine.start("sh", ".config/labwc/autostart")
        install(machine, name)

    with logged_in(name, tmp_path, home) as machine:
        move_mouse(machine, seconds=3)
        if name == "gnome":  # It starts in its overview.
            machine.screen.xdotool("key", "Escape")
        frame = machine.start(WIN95MAZE, "frame", *SLOW)
        first = photo_other_than(machine.screen)
        machine.screen.xdotool("key", "F11", "sleep", 4, "key", "F11", "sleep", 4)
        move_mouse(machine, seconds=8)  # KDE takes some seconds to believe an inhibitor.
        machine.screen.xdotool("key", "Right")
        second = photo_other_than(machine.screen, first)
        deadline = time.monotonic() + _PAST_THE_LOCK
        while time.monotonic() < deadline:
            assert photos_in(machine.screen.screenshot()) == [second]
            assert not mazes(machine) and not is_locked(machine, name)
            time.sleep(2)

        machine.run("kill", "-KILL", frame)
        if name == "xfce":  # Its lock lies under the maze.
            wait_for(lambda: mazes(machine), "the desktop's own saver", seconds=130)
        else:
            wait_for(lambda: is_locked(machine, name), "the desktop's own lock", seconds=130)


def test_under_cage(xvfb, tmp_path):
    require("cage", "Xwayland")
    with tempfile.TemporaryDirectory() as runtime:
        os.chmod(runtime, 0o777)  # noqa: PTH101
        env = {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman", "XDG_RUNTIME_DIR": runtime}
        frame = (sys.executable, "-m", "win95maze", "frame", fill(tmp_path / "photos"), *SLOW)
        cage = xvfb.start(*as_ordinary_user(), "cage", "--", *frame, env=env)
        first = photo_other_than(xvfb)
        xvfb.xdotool("mousemove", 100, 100, "key", "Right")
        photo_other_than(xvfb, first)
        xvfb.xdotool("key", "Escape")
        cage.ends()
