"""The real XScreenSaver, after our install."""

import psutil
import pytest

from tests.rigs.bus import as_ordinary_user
from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import xvfb
from tests.tools import require
from win95maze.desktop.install.text.xscreensaver import programs, value_of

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

        # The daemon ignores input for a moment after it has been told to start.
        wait_for(lambda: server.xdotool("key", "space") or not maze.is_running(), "the maze to end")
        wait_for(lambda: not shows_maze(server.screenshot()), "the desktop")
        assert "Traceback" not in daemon.output


@pytest.mark.slow_host
@pytest.mark.parametrize("place", ["home", "odd_home"])
def test_undo_after_the_real_settings_program(place, request, command, write, tmp_path):
    require("xscreensaver-settings")
    request.getfixturevalue(place)
    path = write(".xscreensaver", QUIET + "mode: blank\ntimeout: 0:07:00\nselected: 1\n" + OTHERS)
    command("install", "--host", "xscreensaver", "--timeout", "2m")
    with xvfb(tmp_path, (1000, 700)) as server:
        server.start_window_manager()
        for program in (["xscreensaver", "--no-splash"], ["xscreensaver-settings"]):
            server.start(*as_ordinary_user(), *program)

        def lock_is_saved():
            server.xdotool("key", "Escape", "sleep", 1, "key", "alt+l", "sleep", 1)
            return value_of(path.read_text(), "lock") == "True"

        wait_for(lock_is_saved, "the file to be rewritten")
    rewritten = programs(path.read_text())
    assert "nothing to change" in command("install", "--host", "xscreensaver")
    command("uninstall")
    text = path.read_text()
    assert programs(text) == [entry for entry in rewritten if "win95maze" not in entry]
    values = [value_of(text, key) for key in ("mode", "selected", "timeout", "lock")]
    assert values == ["blank", "1", "0:07:00", "True"]
