"""Three unequal monitors, one of them portrait, on Xorg's dummy driver."""

from functools import partial

import pytest

from tests.desktop.display.probe import COLOUR, Probe
from tests.rigs.pictures import difference, is_black, share_of, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from win95maze.desktop.display.monitors import Area, Monitor, without_clones

_PRIMARY, _SMALL, _PORTRAIT = (320, 0, 400, 300), (0, 40, 320, 240), (720, 0, 240, 400)


@pytest.fixture
def desk(xorg):
    xorg.set_monitor(1, _PRIMARY, "--primary")
    xorg.set_monitor(0, _SMALL)
    xorg.set_monitor(2, _PORTRAIT)
    xorg.paint_desktop((0, 255, 0))
    return xorg


def likeness(desk):
    """Of the two 4:3 monitors, in one instant."""
    image = desk.screenshot()
    small, primary = (
        image.crop((x, y, x + width, y + height)).resize((32, 24))
        for x, y, width, height in (_SMALL, _PRIMARY)
    )
    return 1 - difference(small, primary)


@pytest.mark.parametrize("managed", [False, True])
def test_each_monitor_has_a_maze_of_its_own(desk, managed):
    if managed:
        desk.start_window_manager()
    saver = desk.win95maze("--fullscreen", "--seed", 1, "--fps", 10)
    for area in (_PRIMARY, _SMALL, _PORTRAIT):
        assert share_of(wait_for_moving_maze(partial(desk.screenshot, area)), (0, 255, 0)) == 0
    assert sorted(map(desk.area, desk.windows())) == [_SMALL, _PRIMARY, _PORTRAIT]
    wait_for(lambda: likeness(desk) < 0.5, "two different views")
    desk.xdotool("mousemove", 800, 350)
    assert saver.ends() == ""


def test_mirror_shows_one_maze_on_all(desk):
    desk.win95maze("--fullscreen", "--monitors", "mirror", "--seed", 1, "--fps", 5)
    for _ in range(5):
        wait_for_moving_maze(partial(desk.screenshot, _PORTRAIT))
        wait_for(lambda: likeness(desk) > 0.9, "the same view", seconds=10)


def test_primary_leaves_the_others_black(desk):
    desk.win95maze("--fullscreen", "--monitors", "primary", "--fps", 10)
    wait_for_moving_maze(partial(desk.screenshot, _PRIMARY))
    assert is_black(desk.screenshot(_SMALL))
    assert is_black(desk.screenshot(_PORTRAIT))


@pytest.mark.parametrize("managed", [False, True])
def test_no_change_of_monitors_leaves_the_desktop_showing(desk, managed):
    if managed:
        desk.start_window_manager()
    desk.xdotool("mousemove", 900, 380)
    probe = Probe(desk, "fullscreen")
    areas = {0: _SMALL, 1: _PRIMARY, 2: _PORTRAIT}
    changes = {
        "nothing": (0, _SMALL),
        "unplug the one under the pointer": (2, None),
        "plug in": (3, (0, 300, 360, 200)),
        "turn on its side": (1, (320, 0, 160, 300)),
        "move": (3, (480, 0, 360, 200)),
        "unplug the primary": (1, None),
    }
    for change, (index, area) in changes.items():
        desk.set_monitor(index, area)
        areas[index] = area
        lit = [area for area in areas.values() if area]
        probe.wait_for_screens(*(area[2:] for area in lit))
        for area in lit:
            wait_for(lambda area=area: share_of(desk.screenshot(area), COLOUR) == 1, change)
    probe.catch_up()
    desk.xdotool("key", "x")
    probe.process.ends()


def test_the_maze_carries_on_through_unplugging_and_plugging(desk):
    saver = desk.win95maze("--fullscreen", "--fps", 10)
    wait_for_moving_maze(partial(desk.screenshot, _PORTRAIT))
    desk.set_monitor(1, None)
    wait_for(lambda: len(desk.windows()) == 2, "a window to go")
    desk.set_monitor(1, (320, 0, 200, 380))
    for area in ((320, 0, 200, 380), _SMALL, _PORTRAIT):
        wait_for_moving_maze(partial(desk.screenshot, area))
    saver.terminate()
    assert saver.ends() == ""


def test_f11_fills_the_monitor_that_the_window_is_on(desk):
    probe = Probe(desk, "window")
    window = desk.window()
    desk.xdotool("windowmove", window, 700, 100, "key", "F11")
    probe.wait_for_screens((240, 400))
    assert desk.area(window) == _PORTRAIT


def test_a_clone_gets_no_cover_of_its_own():
    projector, laptop, twin, beside = (
        Monitor(str(index), Area(*area))
        for index, area in enumerate([(0, 0, 4, 3), (0, 0, 16, 9), (0, 0, 16, 9), (15, 0, 4, 3)])
    )
    assert without_clones([projector, laptop, twin, beside]) == [laptop, beside]
