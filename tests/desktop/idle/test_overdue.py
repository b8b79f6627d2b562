"""The lock and the screen-off under a maze that keeps the real daemons' timers from running out."""

import json
from pathlib import Path

import pytest
from Xlib.ext import screensaver

from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.base import log
from win95maze.desktop.install.plan import folder_of

# As the scripts do that keep the screen on for any fullscreen film.
STAY_AWAKE = "while sleep 2; do xdotool search --class win95maze && xset s reset; done"


@pytest.mark.parametrize("started_by", ["the watcher", "hand"])
def test_the_x_saver_starts_though_a_script_takes_the_maze_for_a_film(started_by, xvfb, install):
    """Its start is what has xss-lock and light-locker lock."""
    require("xset")
    if started_by == "hand":
        xvfb.win95maze("--fullscreen", "--fps", 10)
        wait_for(xvfb.windows, "the maze")
    xvfb.start("sh", "-c", STAY_AWAKE)
    xvfb.run("xset", "s", "reset", "s", 8)
    with xvfb.connect() as locker:
        locker.screen().root.screensaver_select_input(screensaver.NotifyMask)
        install(xvfb, "x11")
        wait_for(
            lambda: locker.pending_events() and locker.next_event().state == screensaver.StateOn,
            "the server's saver",
        )


@pytest.mark.usefixtures("only_locker")
def test_swayidles_own_commands_lock_and_turn_the_screen_off_and_on(command, write, xvfb, nested):
    """A nudge too small to end the maze restarts the timers, as a window does on Hyprland."""
    require("swayidle")
    events = nested.folder / "events"
    events.touch()
    write(".config/win95maze/config.toml", "fps = 10")
    write(
        ".config/swayidle/config",
        f"timeout 9 'printf dim, >>{events}'\n"
        f"timeout 10 'printf lock, >>{events}'\n"
        f"timeout 11 'printf power-off, >>{events}' resume 'printf power-on, >>{events}'\n",
    )
    command("install", "--host", "swayidle", "--timeout", 1)
    nested.start("swayidle", "-w")
    wait_for(lambda: any(Path(nested.variables["XDG_RUNTIME_DIR"]).glob("*.pid")), "the start")

    def nudged_until_off():
        xvfb.xdotool("mousemove", 101, 100, "sleep", 0.2, "mousemove", 100, 100, "sleep", 0.2)
        return "power-off" in events.read_text()

    wait_for(nudged_until_off, "the screen to go off")
    assert events.read_text() == "lock,power-off,"
    wait_for(lambda: xvfb.xdotool("key", "x") or "power-on" in events.read_text(), "the screen")


@pytest.mark.usefixtures("only_locker")
def test_an_install_on_omarchy_starts_no_maze_while_that_has_its_own(command, write, sway):
    command("install", "--host", "hypridle")
    write(".config/omarchy/shell.json", json.dumps({"idle": {"screensaver": 150, "lock": 300}}))
    sway.variables["XDG_CURRENT_DESKTOP"] = "Hyprland"
    start = folder_of("hypridle") / "start"
    sway.start(start, "--fullscreen")
    wait_for(lambda: "omarchy-toggle-screensaver" in "".join(log.recent()), "the log")
    assert not shows_maze(sway.screenshot())
    report = sway.win95maze("doctor").ends()
    assert "! the maze won't start while Omarchy's own screensaver is on" in report

    write(".local/state/omarchy/toggles/screensaver-off", "")
    sway.start(start, "--fullscreen")
    wait_for_moving_maze(sway.screenshot)
