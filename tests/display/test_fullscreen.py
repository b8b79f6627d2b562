"""What ends `--fullscreen` on X11, and what doesn't."""

import pytest

from tests.display.probe import COLOUR, Probe
from tests.rigs.pictures import share_of, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from win95maze.base import log


def cover(xvfb):
    xvfb.xdotool("mousemove", 200, 200)
    probe = Probe(xvfb, "fullscreen")
    probe.wait_for_screens((640, 480))
    return probe


@pytest.mark.parametrize("managed", [False, True])
def test_it_covers_the_screen_and_lets_it_sleep(xvfb, managed):
    if managed:
        xvfb.start_window_manager()
    saver = xvfb.win95maze("--fullscreen", "--fps", 10)
    wait_for_moving_maze(xvfb.screenshot)
    assert xvfb.area(*xvfb.windows()) == (0, 0, 640, 480)
    assert xvfb.pointer_is_hidden()
    assert xvfb.blanking_timeout() == 600
    xvfb.xdotool("key", "x")
    assert saver.ends() == ""
    assert not xvfb.pointer_is_hidden()


@pytest.mark.parametrize(
    "action",
    [
        "key Shift_L",
        "key XF86AudioPlay",
        "click 1",
        "click 9",
        "click 5",
        "click 6",
        "mousemove 400 300",
        "mousemove_relative 1 0 sleep 0.1 " * 15,
    ],
    ids=lambda action: action[:22],
)
def test_input_ends_it(xvfb, action):
    probe = cover(xvfb)
    xvfb.xdotool(*action.split())
    probe.process.ends()


def test_jitter_does_not_end_it(xvfb):
    probe = cover(xvfb)
    for step in range(40):
        xvfb.xdotool("mousemove", 197 + step % 7, 198 + step % 5)
    probe.catch_up()


def test_the_key_that_started_it_does_not_end_it(xvfb):
    xvfb.xdotool("keydown", "Return")
    probe = cover(xvfb)
    probe.catch_up(polls=30)
    xvfb.xdotool("keyup", "Return")
    probe.catch_up()
    xvfb.xdotool("key", "Return")
    probe.process.ends()


def test_it_takes_the_keyboard_from_another_program_but_a_locker_can_take_it_back(xvfb):
    xvfb.start_window_manager()
    with xvfb.connect() as connection:
        other = host_window(connection, (0, 0, 300, 300))
        xvfb.xdotool("windowactivate", "--sync", other.id)
        probe = cover(xvfb)
        wait_for(lambda: share_of(xvfb.screenshot(), COLOUR) == 1, "the cover")
        assert connection.screen().root.grab_keyboard(False, 1, 1, 0) == 0
        connection.ungrab_keyboard(0)
        connection.sync()
        xvfb.xdotool("key", "x")
        probe.process.ends()


def test_nothing_is_drawn_while_the_display_is_blanked(xvfb):
    probe = cover(xvfb)
    with xvfb.connect() as connection:
        for blanked in (True, False):
            connection.force_screen_saver(blanked)
            connection.sync()
            probe.wait_for_screens(*([] if blanked else [(640, 480)]))


def test_it_falls_back_from_a_broken_file_and_a_missing_texture(xvfb, tmp_path):
    (tmp_path / "broken.toml").write_text("speed = [")
    saver = xvfb.win95maze("/s", "--config", "broken.toml", "--wall-texture", "gone.png")
    wait_for_moving_maze(xvfb.screenshot)
    saver.terminate()
    assert saver.ends() == ""
    first, second = log.recent()
    assert "broken.toml" in first
    assert "gone.png" in second


def test_a_bad_flag_is_refused(win95maze):
    assert "--speed must be" in win95maze("--fullscreen", "--speed", "fast", status=2).stderr
