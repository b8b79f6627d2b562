"""The wallpaper among other programs' X11 windows: which it rests under, and which it leaves be."""

import pytest
from Xlib import X

from tests.rigs.pictures import share_of, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.wallpaper import WALLPAPER, wait_for_rest
from tests.rigs.x11 import host_window
from tests.tools import require
from win95maze.desktop.display.coverage import is_covered
from win95maze.desktop.display.monitors import Area

BLUE = (0, 0, 255)
CONKY = """conky.config = {{
    own_window = true, own_window_type = '{kind}', own_window_colour = '0000ff',
    alignment = 'top_left', gap_x = {left}, gap_y = 40, minimum_width = 100, minimum_height = 100,
}}
conky.text = 'up'
"""


def start_i3(xvfb, settings=""):
    require("i3")
    ready, file = xvfb.folder / "i3-is-ready", xvfb.folder / "i3.conf"
    file.write_text(f"# i3 config file (v4)\n{settings}\nexec --no-startup-id touch {ready}\n")
    xvfb.start("i3", "-c", file)
    wait_for(ready.exists, "i3")


def window_with(connection, area, properties=(), **attributes):
    """Each property is its name, the name of its type, and its numbers."""
    window = connection.screen().root.create_window(*area, 0, 0, background_pixel=0, **attributes)
    for name, kind, numbers in properties:
        window.change_property(*map(connection.intern_atom, (name, kind)), 32, numbers)
    window.map()
    connection.sync()
    return window


def of_type(connection, name):
    return [
        ("_NET_WM_WINDOW_TYPE", "ATOM", [connection.intern_atom(f"_NET_WM_WINDOW_TYPE_{name}")])
    ]


def test_it_rests_under_two_halves_until_one_is_moved_or_minimised(xvfb):
    xvfb.start_window_manager()
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    with xvfb.connect() as connection:
        halves = [host_window(connection, (left, 0, 318, 455)).id for left in (0, 320)]
        for window, left in zip(halves, (0, 320), strict=True):
            xvfb.xdotool("windowactivate", "--sync", window, "windowmove", window, left, 0)
        wait_for_rest(maze)
        xvfb.xdotool("windowmove", halves[1], 0, 0)
        wait_for_moving_maze(lambda: xvfb.screenshot((330, 0, 310, 480)))
        xvfb.xdotool("windowmove", halves[1], 320, 0)
        wait_for_rest(maze)
        xvfb.xdotool("windowminimize", halves[1])
        wait_for_moving_maze(lambda: xvfb.screenshot((330, 0, 310, 480)))


def test_it_rests_under_a_borderless_window_but_not_under_a_dock(xvfb):
    xvfb.start_window_manager()
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    no_decorations = [("_MOTIF_WM_HINTS", "_MOTIF_WM_HINTS", [2, 0, 0, 0, 0])]
    for how in ({"properties": no_decorations}, {"override_redirect": True}):
        with xvfb.connect() as connection:
            window_with(connection, (0, 0, 640, 478), **how)
            wait_for_rest(maze)
        wait_for_moving_maze(xvfb.screenshot)
    with xvfb.connect() as connection:
        dock = window_with(connection, (0, 0, 640, 480), of_type(connection, "DOCK"))
        dock.shape_rectangles(0, 0, X.Unsorted, 0, 0, [(200, 440, 240, 40)])
        connection.sync()
        for _ in range(3):
            wait_for_moving_maze(xvfb.screenshot)


def test_it_rests_under_i3s_tiles_and_their_gaps(xvfb):
    start_i3(xvfb, "gaps inner 20\ngaps outer 8")
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    with xvfb.connect() as connection:
        for _ in range(3):
            host_window(connection, (0, 0, 50, 50))
        wait_for_rest(maze)
        xvfb.run("i3-msg", "workspace 2")
        wait_for_moving_maze(xvfb.screenshot)


@pytest.mark.parametrize(
    ("manager", "kinds"), [("openbox", ["desktop", "override"]), ("i3", ["override"])]
)
def test_conky_shows_whichever_starts_first_and_outlives_us(xvfb, manager, kinds):
    require("conky")
    conkys = {}

    def start_conkys():
        for kind in kinds:
            left = 20 + 150 * len(conkys)
            (file := xvfb.folder / f"conky-{left}").write_text(CONKY.format(kind=kind, left=left))
            conkys[left, 40, 90, 90] = xvfb.start("conky", "-c", file)

    def all_show():
        return all(share_of(xvfb.screenshot(area), BLUE) > 0.9 for area in conkys)

    start_i3(xvfb) if manager == "i3" else xvfb.start_window_manager()
    start_conkys()
    wait_for(all_show, "Conky")
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    start_conkys()
    wait_for(all_show, "Conky over the maze", seconds=30)
    gone = conkys.pop(area := (20 + 150 * (len(kinds) - 1), 40, 90, 90))
    gone.terminate()
    wait_for(lambda: len(xvfb.screenshot(area).getcolors(2**16)) > 20, "the hole to close")
    maze.terminate()
    maze.ends()
    wait_for(all_show, "Conky after the maze", seconds=30)


def test_a_widget_inside_the_desktops_window_shows_but_the_desktop_does_not(xvfb):
    xvfb.start_window_manager()
    with xvfb.connect() as connection:
        desktop = window_with(connection, (0, 0, 640, 480), of_type(connection, "DESKTOP"))
        widget = desktop.create_window(20, 40, 90, 90, 0, 0, background_pixel=0xFF)
        widget.set_wm_class("clock", "Clock")
        widget.map()
        connection.sync()
        xvfb.win95maze(*WALLPAPER)
        wait_for_moving_maze(xvfb.screenshot)
        wait_for(lambda: share_of(xvfb.screenshot((20, 40, 90, 90)), BLUE) == 1, "the widget")


@pytest.mark.parametrize(
    ("windows", "covered"),
    [
        ([], False),
        ([(0, 0, 960, 1080), (960, 0, 960, 1080)], True),
        ([(30, 50, 915, 1000), (975, 50, 915, 485), (975, 565, 915, 485)], True),
        ([(30, 50, 915, 1000), (975, 50, 915, 485)], False),
        ([(0, 0, 960, 1080)] * 3, False),
        ([(0, 0, 1700, 1080), (1920, 0, 1920, 1080)], False),
    ],
)
def test_gaps_count_as_covered_and_an_empty_tile_does_not(windows, covered):
    assert is_covered(Area(0, 0, 1920, 1080), [Area(*each) for each in windows]) is covered
