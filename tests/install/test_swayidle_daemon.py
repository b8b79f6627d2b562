"""The real swayidle on headless sway, after our install."""

import re

from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require


def test_a_moving_maze_on_every_output_holds_off_no_timer(command, odd_home, write, sway):
    require("swayidle")
    locked = sway.folder / "locked"
    write(".config/swayidle/config", "# Mine\n")
    advice = command("install", "--host", "swayidle", "--timeout", 1)
    sway.start("sh", "-c", "exec " + re.search("at login: (.*) &", advice)[1])
    for output in sway.outputs():
        wait_for_moving_maze(lambda output=output: sway.screenshot(output))
    assert len(sway.windows()) == 3

    # An idle inhibitor would stop any timer that starts under the maze, however slow the machine.
    sway.start("swayidle", "-C", write("second", ""), "timeout", 1, f"touch {locked}")
    wait_for(locked.exists, "the second timeout")
    assert len(sway.windows()) == 3


def test_a_second_timeout_fires_and_resuming_ends_the_maze(command, write, sway):
    require("swayidle")
    locked = sway.folder / "locked"
    write(".config/swayidle/config", f"timeout 4 'touch {locked}'\n")
    command("install", "--host", "swayidle", "--timeout", 1)
    # With -w, a command of ours that didn't return would hold up all the others.
    daemon = sway.start("swayidle", "-w")
    wait_for(locked.exists, "the second timeout")
    wait_for(lambda: len(sway.windows()) == 3, "the maze")
    daemon.terminate()  # It runs its resume commands, with no input that the maze could see.
    wait_for(lambda: not sway.windows(), "the maze to end")
    assert "Traceback" not in daemon.output
