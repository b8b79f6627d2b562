"""`win95maze frame` in real windows. Each photo is one colour, by which it is known on screen."""

import json
import signal
import sys
import time

import numpy as np
import pytest
from PIL import Image

from tests.rigs import sway as sway_rig
from tests.rigs.bus import as_ordinary_user, start_bus
from tests.rigs.pictures import is_black, levels, share_of
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.base.folders import config_file
from win95maze.commands import parser_of
from win95maze.commands.frame import settings_for
from win95maze.media.photos.hidden import hidden_file, hidden_photos

COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "magenta": (255, 0, 255), "cyan": (0, 255, 255)}
NAVY = (0, 0, 128)
SLOW = "--seed", 1, "--photo-seconds", 600


def fill(folder, names=COLOURS, size=(400, 300)):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        Image.new("RGB", size, name).save(folder / f"{name}.png")
    return folder


def photos_in(screenshot, share=0.25):
    """The names of the photos that are zoomed in on, from left to right."""
    pixels = levels(screenshot.convert("RGB"))
    masks = {name: (abs(pixels - rgb) < 4).all(axis=2) for name, rgb in COLOURS.items()}
    shown = [name for name, mask in masks.items() if mask.mean() > share]
    return sorted(shown, key=lambda name: np.nonzero(masks[name])[1].mean())


def photo_other_than(rig, *old):
    def other():
        return [name for name in photos_in(rig.screenshot(), 0.4) if name not in old]

    return wait_for(other, "another photo")[0]


def has_notice(rig):
    return share_of(rig.screenshot().convert("RGB"), NAVY) > 0


def press(xvfb, key):
    xvfb.xdotool("key", key)


def hidden_names():
    return sorted(path.rpartition("/")[2].removesuffix(".png") for path in hidden_photos())


def test_keys_go_on_and_back_hide_and_undo_and_only_esc_ends_it(xvfb, tmp_path):
    xvfb.start_window_manager()
    folder = fill(tmp_path / "photos")
    files = {path: path.read_bytes() for path in folder.iterdir()}
    frame = xvfb.win95maze("frame", folder, *SLOW)
    wait_for(lambda: has_notice(xvfb), "the keys")
    first = photo_other_than(xvfb)
    assert xvfb.area(xvfb.window()) == (0, 0, 640, 480)
    wait_for(lambda: not has_notice(xvfb), "the keys to go")
    xvfb.xdotool("mousemove", 30, 30, "click", 1, "mousemove", 300, 300, "key", "x")
    assert xvfb.pointer_is_hidden()

    press(xvfb, "Right")
    second = photo_other_than(xvfb, first)
    press(xvfb, "Left")
    assert photo_other_than(xvfb, second) == first
    for key in ("space", "i", "F1"):
        press(xvfb, key)
        wait_for(lambda: has_notice(xvfb), f"what {key} shows")
        press(xvfb, key)
        wait_for(lambda: not has_notice(xvfb), "that to go")

    press(xvfb, "Delete")
    third = photo_other_than(xvfb, first)
    assert hidden_names() == [first] and json.loads(hidden_file().read_text())["version"] == 1
    press(xvfb, "u")
    assert photo_other_than(xvfb, third) == first and hidden_names() == []
    press(xvfb, "Escape")
    frame.ends()
    assert {path: path.read_bytes() for path in folder.iterdir()} == files


def test_it_asks_which_of_two_portraits_to_hide_and_says_when_none_is_left(xvfb, tmp_path):
    frame = xvfb.win95maze("frame", fill(tmp_path / "a", ["red", "cyan"], (300, 400)), *SLOW)
    left, right = wait_for(lambda: len(pair := photos_in(xvfb.screenshot())) == 2 and pair)
    xvfb.window()
    xvfb.xdotool("key", "Delete", "Escape", "Delete", "Right")
    wait_for(lambda: photos_in(xvfb.screenshot()) == [left], "the left one alone")
    assert hidden_names() == [right]
    press(xvfb, "Delete")
    wait_for(lambda: share_of(xvfb.screenshot(), (0, 0, 0)) > 0.4 and has_notice(xvfb), "a notice")
    xvfb.xdotool("key", "u", "u")
    wait_for(lambda: photos_in(xvfb.screenshot()) == [left, right], "both")
    assert frame.poll() is None


def test_it_waits_for_photos_in_the_pictures_folder_and_then_moves_on_by_itself(xvfb, home):
    xvfb.win95maze("frame", "--photo-seconds", 1, "--speed", 4)
    wait_for(lambda: share_of(xvfb.screenshot(), (0, 0, 0)) > 0.4 and has_notice(xvfb), "a notice")
    fill(home / "Pictures")
    photo_other_than(xvfb, photo_other_than(xvfb))


def with_hooks(rig, hooks, *words):
    """Run the frame with some Python before it."""
    program = f"{hooks}\nfrom win95maze import cli; cli.main()"
    return rig.start(sys.executable, "-u", "-c", program, "frame", *words)


def test_at_a_photo_it_draws_nothing_until_something_changes(xvfb, tmp_path):
    hooks = """
from win95maze.desktop.display.gl_window import GlWindow
present = GlWindow.present
GlWindow.present = lambda self: print("frame") or present(self)"""
    frame = with_hooks(xvfb, hooks, fill(tmp_path / "photos"), *SLOW)
    first = photo_other_than(xvfb)
    wait_for(lambda: not has_notice(xvfb), "the keys to go")

    def rests():
        before = frame.output
        time.sleep(3)
        return frame.output == before

    wait_for(rests, "it to rest")
    xvfb.window()
    press(xvfb, "Right")
    photo_other_than(xvfb, first)


def test_a_black_night_stays_awake_and_ends_with_no_touch(xvfb, tmp_path):
    (clock := tmp_path / "hour").write_text("3")
    hooks = f"""
from win95maze.media import look
look._local_hour = lambda: float(open({str(clock)!r}).read() or 3)"""
    xvfb.run("xset", "s", 2)
    night = "--night", "22:00-07:00", "--night-brightness", 0
    with_hooks(xvfb, hooks, fill(tmp_path / "photos"), *SLOW, *night)
    xvfb.window()
    press(xvfb, "Delete")  # It wakes the picture for a while, and must hide nothing.
    wait_for(lambda: not is_black(xvfb.screenshot()), "a dim picture")
    assert not photos_in(xvfb.screenshot()) and not hidden_photos()
    clock.write_text("8")
    photo_other_than(xvfb)
    assert not xvfb.saver_is_on()


def test_on_x11_the_screen_stays_awake_until_it_is_killed_or_leaves_fullscreen(xvfb, tmp_path):
    frame = xvfb.win95maze("frame", fill(tmp_path / "photos"), *SLOW)
    photo_other_than(xvfb)
    xvfb.run("xset", "s", 1)
    time.sleep(3)
    assert not xvfb.saver_is_on()
    xvfb.window()
    press(xvfb, "F11")
    wait_for(xvfb.saver_is_on, "the screen to blank")
    press(xvfb, "F11")
    wait_for(lambda: time.sleep(3) or not xvfb.saver_is_on(), "the hold")
    frame.send_signal(signal.SIGKILL)
    wait_for(xvfb.saver_is_on, "the screen to blank")
    assert xvfb.blanking_timeout() == 1


def test_xscreensaver_and_our_watcher_leave_it_alone(xvfb, tmp_path, home):
    require("xscreensaver", "xscreensaver-command")
    frame = xvfb.win95maze("frame", fill(tmp_path / "photos"), *SLOW)
    shown = photo_other_than(xvfb)
    (home / ".xscreensaver").write_text("timeout: 0:00:15\nmode: blank\nfade: False\nlock: False\n")
    daemon = xvfb.start(*as_ordinary_user(), "xscreensaver", "--no-splash")
    watcher = xvfb.win95maze("watch", "--timeout", 2)
    for _ in range(40):
        time.sleep(0.5)
        assert photos_in(xvfb.screenshot()) == [shown]
    assert watcher.poll() is None and daemon.poll() is None
    watcher.terminate()
    frame.kill()
    status = ("xscreensaver-command", "-time")
    wait_for(lambda: "screen blanked" in xvfb.run(*status, check=False), "XScreenSaver to blank")


SERVICE = """
from jeepney import HeaderFields, MatchRule, message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection
bus = open_dbus_connection()
bus.send(message_bus.AddMatch(MatchRule(type="signal", member="NameOwnerChanged")))
bus.send(message_bus.RequestName("org.freedesktop.ScreenSaver"))
holder = None
while message := bus.receive():
    if message.header.fields.get(HeaderFields.member) == "Inhibit":
        holder = message.header.fields[HeaderFields.sender]
        bus.send(new_method_return(message, "u", (1,)))
        print("held")
    elif message.body == (holder, holder, ""):
        print("let go")
"""


def test_it_asks_a_service_that_starts_after_it_and_the_screensaver_never_does(xvfb, tmp_path):
    start_bus(xvfb)
    frame = xvfb.win95maze("frame", fill(tmp_path / "photos"), *SLOW)
    photo_other_than(xvfb)
    service = xvfb.start(sys.executable, "-u", "-c", SERVICE)
    wait_for(lambda: service.output == "held\n", "the request")
    frame.kill()
    wait_for(lambda: service.output == "held\nlet go\n", "its end")
    xvfb.run("xset", "s", 2)
    xvfb.win95maze("--fullscreen", "--preset", "gallery", "--pictures", tmp_path / "photos")
    xvfb.window()
    wait_for(xvfb.saver_is_on, "the screen to blank")
    assert service.output == "held\nlet go\n"


@pytest.fixture
def sway(tmp_path):
    with sway_rig.sway(tmp_path) as rig:
        yield rig


def test_on_wayland_swayidle_waits_until_it_is_killed(sway, tmp_path):
    require("swayidle")
    frame = sway.win95maze("frame", fill(tmp_path / "photos"), *SLOW)
    first = photo_other_than(sway)
    assert sway.windows()[0]["fullscreen_mode"]
    sway.press("Right")
    photo_other_than(sway, first)
    sway.start("swayidle", "timeout", 1, f"touch {tmp_path / 'idle'}")
    time.sleep(4)
    assert not (tmp_path / "idle").exists()
    frame.kill()
    wait_for((tmp_path / "idle").exists, "swayidle's timeout")


def test_it_takes_the_photo_settings_from_the_file_but_not_the_screensavers_look(tmp_path):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(
        "preset = '1995'\ntheme = 'neon'\nspeed = 9\nclock = true\nexclude = ['a', '*.png']\n"
        "pictures = '/media/stick'\n"
    )
    saved = settings_for(parser_of("frame").parse_args([]))
    assert (saved.theme, saved.walker, saved.speed, saved.retro) == ("museum", "tour", 1, False)
    assert (saved.clock, saved.exclude) == (True, ("a", "*.png"))
    assert list(map(str, saved.pictures)) == ["/media/stick"]
    typed = settings_for(parser_of("frame").parse_args([str(tmp_path), "--theme", "stone"]))
    assert (typed.pictures, typed.theme) == ((tmp_path,), "stone")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["nowhere"], 2, "no folder nowhere"),
        (["--photo-seconds", 0], 2, "1.0 to"),
        ([], 1, "display"),
    ],
)
def test_what_it_cannot_do_is_named(win95maze, words, status, cause):
    assert cause in win95maze("frame", *words, status=status).stderr
