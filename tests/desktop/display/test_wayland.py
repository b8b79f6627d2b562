"""sway, without XWayland."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from tests.desktop.display.probe import COLOUR, Probe
from tests.rigs import sway as sway_rig
from tests.rigs.pictures import is_black, share_of, wait_for_moving_maze
from tests.rigs.rig import Rig
from tests.rigs.touch import Finger
from tests.rigs.waiting import wait_for
from tests.tools import require


def cover(nested, **options):
    probe = Probe(nested, "fullscreen", **options)
    probe.wait_for_screens((320, 240), (320, 240))
    probe.catch_up(polls=45)
    return probe


def fullscreen_modes(sway):
    return [window["fullscreen_mode"] for window in sway.windows()]


def test_every_output_shows_a_maze(sway):
    sway.command("output HEADLESS-2 scale 2")
    sway.command("output HEADLESS-3 mode --custom 501x377 scale 1.5 transform 90")
    saver = sway.win95maze("--fullscreen", "--fps", 10)
    for output in sway.outputs():
        wait_for_moving_maze(partial(sway.screenshot, output))
    assert sway.windows() == []  # They are overlays.
    sway.press("x")
    assert saver.ends() == ""


def test_it_follows_scaling_rotating_and_plugging_in(sway):
    probe = Probe(sway, "fullscreen")
    probe.wait_for_screens((480, 360), (480, 360), (480, 360))
    sway.command("output HEADLESS-2 scale 3; output HEADLESS-1 transform 90")
    sway.command("create_output; output HEADLESS-4 mode --custom 200x100")
    probe.wait_for_screens((360, 480), (480, 360), (480, 360), (200, 100))
    for output in sway.outputs():
        wait_for(lambda name=output: share_of(sway.screenshot(name), COLOUR) == 1, output)


def test_it_carries_on_when_an_output_is_unplugged(xvfb, nested):
    probe = cover(nested)
    xvfb.close_window(nested.output_windows[1])
    probe.wait_for_screens((320, 240))
    wait_for(lambda: share_of(nested.screenshot(), COLOUR) == 1, "a covered output")
    probe.catch_up()


def test_out_of_sight_it_stops_drawing_and_still_hears_sigterm(tmp_path):
    with sway_rig.sway(tmp_path) as sway:
        probe = Probe(sway, "window")
        for workspace, sizes in ((1, [(480, 360)]), (2, []), (1, [(480, 360)]), (2, [])):
            sway.command(f"workspace {workspace}")
            probe.wait_for_screens(*sizes)
        probe.process.terminate()
        probe.process.ends()


def test_a_window_that_opens_later_stays_under_it_and_gets_no_key(xvfb, nested):
    probe = cover(nested)
    other = Probe(nested, "window")
    wait_for(nested.windows, "the other window")
    xvfb.xdotool("key", "XF86AudioMute", "XF86MonBrightnessDown")
    probe.catch_up()
    xvfb.xdotool("key", "x")
    probe.process.ends()
    other.catch_up()
    assert not [key for key, down, *_ in other.reports("Key") if down]


@pytest.mark.parametrize(
    "action",
    [
        "click 1",
        "click 4",
        "mousemove 200 200",
        "mousemove 420 100",
        "mousemove_relative 1 0 " * 30,
    ],
    ids=lambda action: action[:22],
)
def test_jitter_does_not_end_it_and_input_does(xvfb, nested, action):
    probe = cover(nested)
    for step in range(10):
        xvfb.xdotool("mousemove", 98 + step % 5, 99 + step % 3)
    probe.catch_up()
    assert xvfb.pointer_is_hidden()
    xvfb.xdotool(*action.split())
    probe.process.ends()


def test_a_tap_on_a_touch_screen_ends_it(nested):
    finger = Finger(nested)
    probe = cover(nested, env={"WAYLAND_DISPLAY": finger.display})
    finger.tap()
    # A protocol error would end it too, and libwayland would say so.
    assert [line for line in probe.process.ends().splitlines() if not line.startswith("[")] == []


def test_a_window_works_in_pixels_and_toggles_fullscreen(xvfb, nested):
    probe = Probe(nested, "window")
    probe.wait_for_screens((320, 240))

    def pointer_is_in_pixels():
        xvfb.xdotool("mousemove", 52, 62, "mousemove", 50, 60)
        return any(abs(x - 50) + abs(y - 60) < 2 for x, y in probe.reports("Pointer"))

    wait_for(pointer_is_in_pixels)
    for mode in (1, 0, 1, 0):
        xvfb.xdotool("key", "F11")
        wait_for(lambda mode=mode: fullscreen_modes(nested) == [mode], "F11")
        wait_for(lambda: share_of(nested.screenshot(), COLOUR) == 0.5, "one of the two outputs")
        probe.catch_up()


def test_f11_does_not_hold_off_the_lock(tmp_path):
    require("swayidle")
    with sway_rig.sway(tmp_path) as sway:
        sway.win95maze("--fps", 10)
        wait_for_moving_maze(sway.screenshot)
        sway.press("F11")
        wait_for(lambda: fullscreen_modes(sway) == [1], "F11")
        wait_for_moving_maze(sway.screenshot)
        sway.start("swayidle", "timeout", 1, f"touch {tmp_path / 'idle'}")
        wait_for((tmp_path / "idle").exists, "swayidle's timeout")


@pytest.mark.slow_host
def test_mutters_opening_animation_does_not_turn_jitter_into_movement(xvfb, tmp_path):
    require("mutter", "dbus-daemon")
    with tempfile.TemporaryDirectory() as runtime, Rig(tmp_path) as gnome:
        bus = f"unix:path={runtime}/bus"
        gnome.variables |= {"XDG_RUNTIME_DIR": runtime, "DBUS_SESSION_BUS_ADDRESS": bus}
        gnome.start("dbus-daemon", "--session", "--nofork", "--address", bus)
        wait_for(Path(runtime, "bus").exists, "the bus")
        env = {"MUTTER_DEBUG_DUMMY_MODE_SPECS": "640x480", **xvfb.variables}
        gnome.start("mutter", "--nested", "--wayland", "--no-x11", env=env)
        wait_for(Path(runtime, "wayland-0").exists, "mutter")
        wait_for(lambda: not is_black(xvfb.screenshot()), "mutter's desktop")
        xvfb.xdotool("mousemove", 200, 200)
        probe = Probe(gnome, "fullscreen", env={"WAYLAND_DISPLAY": "wayland-0"})
        wait_for(lambda: share_of(xvfb.screenshot(), COLOUR) == 1, "the cover")
        probe.catch_up(polls=45)
        xvfb.xdotool("mousemove_relative", 2, 1)
        probe.catch_up()
        xvfb.xdotool("mousemove_relative", 50, 50)
        probe.process.ends()


def test_it_ends_with_the_compositor(sway):
    saver = sway.win95maze("--fullscreen", "--fps", 10)
    wait_for_moving_maze(partial(sway.screenshot, "HEADLESS-1"))
    sway.server.kill()
    saver.ends()


# The GL driver reads the socket for its own queue as it swaps, and leaves our events waiting.
LOST_IN_A_SWAP = """
import ctypes
from win95maze.desktop.display.desktop import Desktop, glfw
from win95maze.desktop.display.systems.libwayland import NEW, Proxy
desktop, client = Desktop(), ctypes.CDLL("libwayland-client.so.0")
display = ctypes.c_void_p(glfw.get_wayland_display())
client.wl_display_create_queue.restype = ctypes.c_void_p
queue = ctypes.c_void_p(client.wl_display_create_queue(display))
Proxy(display.value, "wl_display").create("wl_registry", "get_registry", NEW)
while client.wl_display_roundtrip_queue(display, queue) >= 0:
    print("swapped", flush=True)
desktop.poll()
"""


def test_it_ends_if_the_compositor_goes_while_events_are_waiting(sway):
    program = sway.start(sys.executable, "-c", LOST_IN_A_SWAP)
    wait_for(lambda: "swapped" in program.output)
    sway.server.kill()
    program.ends()


def test_a_dead_compositors_variable_does_not_hide_the_x_server(xvfb):
    env = {"WAYLAND_DISPLAY": "wayland-9", "XDG_SESSION_TYPE": "wayland"}
    Probe(xvfb, "window", env=env).wait_for_screens((160, 120))
