"""Keys such as Esc and Ctrl, which the user's layout may have put somewhere else."""

from subprocess import TimeoutExpired

import pytest

from tests.desktop.display.probe import Probe
from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require

ESC, CTRL, CAPS_LOCK, RIGHT_ALT, KEYPAD_7, KEYPAD_ENTER = "09", 37, 66, 108, 79, 104
"""X's codes for the keys that have those labels. To xdotool, a lone 9 is the digit."""
CASES = [
    ("caps:swapescape", [ESC, CAPS_LOCK], ["caps_lock", "escape"]),
    ("caps:escape", [ESC, CAPS_LOCK], ["escape", "escape"]),
    ("ctrl:swapcaps", [CTRL, CAPS_LOCK], ["caps_lock", "left_control"]),
    ("caps:backspace", [CAPS_LOCK, KEYPAD_7], ["backspace", "kp_7"]),
    ("compose:ralt", [RIGHT_ALT], []),
]


def remap(xvfb, option):
    require("setxkbmap")
    xvfb.xdotool("key", "Shift_L")  # A keyboard's first key would put the layout back.
    xvfb.run("setxkbmap", "-option", "", "-option", option)


def names_of(keys, xvfb, probe):
    earlier = len(probe.reports("Key"))
    xvfb.xdotool("key", *keys, KEYPAD_ENTER)
    wait_for(lambda: ["kp_enter", False, False, ""] in probe.reports("Key")[earlier:])
    heard = [name for name, down, *_ in probe.reports("Key")[earlier:] if not down]
    return [name for name in heard[:-1] if name != "left_shift"]


def test_keys_are_named_as_x11_maps_them_at_the_time(xvfb):
    probe = Probe(xvfb, "window")
    xvfb.window()
    for option, keys, names in CASES:
        remap(xvfb, option)
        assert names_of(keys, xvfb, probe) == names, option


def test_keys_are_named_as_wayland_maps_them_at_the_time(xvfb, nested):
    probe = Probe(nested, "window")
    probe.wait_for_screens((320, 240))
    xvfb.xdotool("windowfocus", "--sync", nested.output_windows[0])
    for option, keys, names in CASES:
        nested.command(f"input * xkb_options {option}")
        assert names_of(keys, xvfb, probe) == names, option


def test_with_caps_lock_and_esc_swapped_the_right_one_quits(xvfb):
    remap(xvfb, "caps:swapescape")
    demo = xvfb.win95maze("--resolution", "320x240")
    window = xvfb.window()
    xvfb.xdotool("key", ESC)
    wait_for_moving_maze(lambda: xvfb.screenshot(window))
    with pytest.raises(TimeoutExpired):
        demo.wait(0.5)
    xvfb.xdotool("key", CAPS_LOCK)
    demo.ends()
