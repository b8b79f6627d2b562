"""Inside a window that the test makes, as an X11 screensaver host does."""

import pytest
from Xlib import X

from tests.desktop.display.probe import COLOUR, Probe
from tests.rigs.pictures import is_black, share_of, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from win95maze.base import log

_AREA = (40, 30, 240, 180)


@pytest.fixture
def connection(xvfb):
    with xvfb.connect() as connection:
        yield connection


@pytest.fixture
def parent(connection):
    return host_window(connection, _AREA)


@pytest.fixture
def probe(xvfb, parent):
    probe = Probe(xvfb, parent.id)
    probe.wait_for_screens((240, 180))
    return probe


@pytest.mark.parametrize(
    ("words", "variable"),
    [
        ("--root", "{:#x}"),
        ("--root --window-id 0x{:X}", "0x1"),
        ("-root", "{}"),
        ("-window-id {} -speed 2", ""),
        ("", "0x{:X}"),
    ],
    ids=["xscreensaver", "preview", "xsecurelock", "one dash", "mate"],
)
def test_each_hosts_call_shows_a_maze_in_its_window(xvfb, parent, words, variable):
    env = {"XSCREENSAVER_WINDOW": variable.format(parent.id)}
    saver = xvfb.win95maze(*words.format(parent.id).split(), env=env)
    wait_for_moving_maze(lambda: xvfb.screenshot(_AREA))
    assert is_black(xvfb.screenshot((280, 0, 360, 480)))
    saver.terminate()
    assert saver.ends() == ""


def test_root_alone_is_wallpaper(xvfb, parent):
    xvfb.start_window_manager()
    saver = xvfb.win95maze("--root", "--fps", 10)
    wait_for_moving_maze(xvfb.screenshot)
    assert is_black(xvfb.screenshot(parent.id))
    saver.terminate()
    saver.ends()


def test_a_bad_flag_falls_back_and_is_logged(xvfb, parent):
    xvfb.win95maze("--window-id", parent.id, "--speed", "fast")
    wait_for_moving_maze(lambda: xvfb.screenshot(_AREA))
    (line,) = log.recent()
    assert "--speed must be" in line


def test_it_follows_resizes_down_to_nothing_and_back(xvfb, connection, parent, probe):
    for size in ((333, 401), (1, 1), (100, 50)):
        parent.configure(width=size[0], height=size[1])
        connection.sync()
        if size == (1, 1):
            probe.wait_for_screens()
        else:
            probe.wait_for_screens(size)
            wait_for(lambda: share_of(xvfb.screenshot(parent.id), COLOUR) == 1, "a full window")


def test_nothing_is_drawn_while_the_host_is_unmapped(connection, parent, probe):
    parent.unmap()
    connection.sync()
    probe.wait_for_screens()
    parent.map()
    connection.sync()
    probe.wait_for_screens((240, 180))


def test_input_is_left_to_the_host(xvfb, connection, probe):
    xvfb.xdotool("mousemove", 100, 100, "click", 1, "key", "Escape")
    heard = set()

    def host_has_heard_all():
        heard.update(connection.next_event().type for _ in range(connection.pending_events()))
        return heard >= {X.MotionNotify, X.ButtonPress, X.KeyPress}

    wait_for(host_has_heard_all)
    probe.catch_up()


def test_a_window_that_is_not_there_is_named(xvfb):
    assert "no window 0x123456" in xvfb.win95maze("--window-id", "0x123456").ends(2)
