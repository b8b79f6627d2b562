"""The real swayidle on headless sway, after our install."""

import re
from pathlib import Path

import pytest

from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.install.plan import folder_of

pytestmark = pytest.mark.usefixtures("only_locker")


def test_a_moving_maze_on_every_output_holds_off_no_timer(command, odd_home, write, sway):
    require("swayidle")
    locked = sway.folder / "locked"
    write(".config/swayidle/config", "# Mine\n")
    advice = command("install", "--host", "swayidle", "--timeout", 1)
    sway.start("sh", "-c", "exec " + re.search("at login: (.*) &", advice)[1])
    for output in sway.outputs():
        wait_for_moving_maze(lambda output=output: sway.screenshot(output))

    # An idle inhibitor would stop any timer that starts under the maze, however slow the machine.
    sway.start("swayidle", "-C", write("second", ""), "timeout", 1, f"touch {locked}")
    wait_for(locked.exists, "the second timeout")
    assert shows_maze(sway.screenshot())


def test_a_second_timeout_fires_and_resuming_ends_only_a_maze_behind_a_lock(command, write, sway):
    require("swayidle", "swaylock")
    locked = sway.folder / "locked"
    write(".config/swayidle/config", f"timeout 3 'touch {locked}'\n")
    command("install", "--host", "swayidle", "--timeout", 1)
    # With -w, a command of ours that didn't return would hold up all the others.
    daemon = sway.start("swayidle", "-w")
    wait_for(locked.exists, "the second timeout")
    wait_for(lambda: shows_maze(sway.screenshot()), "the maze")
    [pid_file] = Path(sway.variables["XDG_RUNTIME_DIR"]).glob("win95maze-*.pid")
    stop = folder_of("swayidle") / "stop"
    sway.run(stop)
    wait_for_moving_maze(sway.screenshot)

    sway.start("swaylock")
    daemon.terminate()  # It runs its resume commands, with no input that the maze could see.
    wait_for(lambda: not pid_file.exists(), "the maze to end")
    assert "Traceback" not in daemon.output
