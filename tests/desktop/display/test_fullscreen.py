"""What ends `--fullscreen` on X11, and what doesn't."""

import pytest
from Xlib import X

from tests.desktop.display.probe import COLOUR, Probe
from tests.rigs.pictures import is_black, share_of, shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from win95maze.base import log


def cover(xvfb):
    xvfb.xdotool("mousemove", 200, 200)
    probe = Probe(xvfb, "fullscreen")
    probe.wait_for_screens((640, 480))
    return probe


def keys_heard(connection):
    connection.sync()
    events = [connection.next_event() for _ in range(connection.pending_events())]
    return [event.detail for event in events if event.type == X.KeyPress]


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
        "key Super_L",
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


@pytest.mark.parametrize("managed", [False, True])
def test_the_key_that_started_it_does_not_end_it(xvfb, managed):
    if managed:
        xvfb.start_window_manager()
    xvfb.xdotool("keydown", "Return")
    probe = cover(xvfb)
    probe.catch_up(polls=30)
    xvfb.xdotool("keyup", "Return")
    probe.catch_up()
    xvfb.xdotool("key", "Return")
    probe.process.ends()


def test_volume_media_and_brightness_keys_do_their_job_and_leave_it_on(xvfb):
    with xvfb.connect() as desktop:
        volume_up = desktop.keysym_to_keycode(0x1008FF13)
        desktop.screen().root.grab_key(volume_up, X.AnyModifier, False, 1, 1)
        desktop.sync()
        probe = cover(xvfb)
        xvfb.xdotool("key", "XF86AudioRaiseVolume", "XF86AudioPlay", "XF86MonBrightnessUp")
        probe.catch_up(polls=20)
        assert keys_heard(desktop) == [volume_up]


def test_a_second_saver_leaves_at_once(xvfb):
    first = xvfb.win95maze("--fullscreen", "--fps", 5)
    wait_for(xvfb.windows, "the first")
    assert xvfb.win95maze("--fullscreen").ends() == ""
    assert first.poll() is None
    xvfb.xdotool("key", "x")
    first.ends()


def test_the_largest_maze_is_made_behind_black_and_input_ends_that(xvfb):
    xvfb.paint_desktop((0, 128, 128))
    saver = xvfb.win95maze("--fullscreen", "--size", "2048x2048")
    wait_for(lambda: is_black(xvfb.screenshot()), "black")
    xvfb.xdotool("key", "x")
    wait_for(lambda: saver.poll() is not None or shows_maze(xvfb.screenshot()), "the end")
    assert saver.poll() == 0


@pytest.mark.parametrize(
    ("takes_the_focus", "earlier_key"), [(False, "a"), (True, "a"), (True, "Num_Lock")]
)
def test_no_key_reaches_a_hidden_window(xvfb, takes_the_focus, earlier_key):
    xvfb.start_window_manager()
    xvfb.xdotool("key", earlier_key)
    with xvfb.connect() as connection:
        other = host_window(connection, (0, 0, 300, 300))
        xvfb.xdotool("windowactivate", "--sync", other.id)
        probe = cover(xvfb)
        wait_for(lambda: share_of(xvfb.screenshot(), COLOUR) == 1, "the cover")
        if takes_the_focus:
            xvfb.xdotool("windowfocus", "--sync", other.id)
        probe.catch_up()
        xvfb.xdotool("key", "x")
        probe.process.ends()
        assert keys_heard(connection) == []


def test_a_locker_can_take_the_keyboard_and_then_it_ends(xvfb):
    probe = cover(xvfb)
    probe.catch_up()
    with xvfb.connect() as locker:
        assert locker.screen().root.grab_keyboard(False, 1, 1, 0) == X.GrabSuccess
        probe.process.ends()


def test_it_draws_while_the_servers_saver_is_only_a_timer_as_on_xfce(xvfb):
    with xvfb.connect() as connection:
        connection.set_screen_saver(1, 0, X.DontPreferBlanking, X.DontAllowExposures)
        host = host_window(connection, (0, 0, 320, 240))
        root = connection.screen().root
        wait_for(lambda: root.screensaver_query_info().state == 1, "a real idle")
        probe = Probe(xvfb, host.id)
        probe.catch_up(polls=30)
        probe.wait_for_screens((320, 240))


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
