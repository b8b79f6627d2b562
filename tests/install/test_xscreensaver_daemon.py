"""The real XScreenSaver, after our install."""

import psutil
import pytest

from tests.rigs.bus import as_ordinary_user
from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import xvfb
from tests.tools import require

QUIET = "fade: False\nunfade: False\nlock: False\nnice: 0\n"
OTHERS = 'programs: \\\n  "First" true -root \\n\\\n- GL: false -root \\n\\\n\n'


@pytest.mark.parametrize(
    ("place", "settings"),
    [
        ("home", QUIET),
        ("odd_home", QUIET + OTHERS),
        ("odd_data_home", (QUIET + OTHERS).replace("\n", "\r\n")),
    ],
    ids=["no list", "odd home", "odd data folder and CRLF"],
)
def test_the_daemon_shows_a_moving_maze(place, settings, request, command, write, tmp_path):
    require("xscreensaver", "xscreensaver-command")
    request.getfixturevalue(place)
    write(".xscreensaver", settings)
    command("install", "--host", "xscreensaver")
    with xvfb(tmp_path, (480, 360)) as server:
        user = as_ordinary_user()
        daemon = server.start(*user, "xscreensaver", "--no-splash")
        remote = (*user, "xscreensaver-command")
        wait_for(lambda: server.start(*remote, "-activate").wait(60) == 0, "the daemon")
        wait_for_moving_maze(server.screenshot)
        children = psutil.Process(daemon.pid).children(recursive=True)
        (maze,) = [child for child in children if "--root" in child.cmdline()]

        server.xdotool("key", "space")
        wait_for(lambda: not maze.is_running(), "the maze to end")
        wait_for(lambda: not shows_maze(server.screenshot()), "the desktop")
        assert "Traceback" not in daemon.output
