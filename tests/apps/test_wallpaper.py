"""`win95maze --wallpaper` under a real window manager and a real compositor, and how it rests."""

import subprocess
import sys
from pathlib import Path

import pytest
from Xlib import X

from tests.rigs import sway as sway_rig
from tests.rigs.bus import start_bus
from tests.rigs.pictures import difference, is_black, share_of, shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.wallpaper import WALLPAPER, cpu_share, wait_for_rest
from tests.rigs.x11 import host_window
from win95maze.apps import supervisor, wallpaper
from win95maze.cli import main
from win95maze.commands import show
from win95maze.desktop.idle.battery import is_discharging
from win95maze.desktop.programs import ProcessWatcher

LEFT, RIGHT = (0, 0, 320, 240), (320, 0, 320, 240)
UPOWER = """
from jeepney import message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection
bus = open_dbus_connection("SYSTEM")
bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.UPower"))
print("ready", flush=True)
while call := bus.receive():
    bus.send(new_method_return(call, "a{sv}", ({"OnBattery": ("b", True)},)))
"""


def listed(connection, window, name):
    found = connection.create_resource_object("window", window).get_full_property(
        connection.intern_atom(name), X.AnyPropertyType
    )
    return list(found.value) if found else []


def test_it_lies_behind_the_windows_and_takes_no_input(xvfb):
    xvfb.start_window_manager()
    with xvfb.connect() as connection:
        root = connection.screen().root
        front = host_window(connection, (50, 50, 200, 200))
        wait_for(lambda: listed(connection, root.id, "_NET_ACTIVE_WINDOW") == [front.id], "focus")
        maze = xvfb.win95maze(*WALLPAPER)
        wait_for_moving_maze(xvfb.screenshot)
        [ours] = xvfb.windows()
        assert xvfb.area(ours) == (0, 0, 640, 480)
        assert share_of(xvfb.screenshot(front.id), (0, 0, 0)) > 0.95
        states = map(connection.get_atom_name, listed(connection, ours, "_NET_WM_STATE"))
        assert "_NET_WM_STATE_SKIP_TASKBAR" in states
        assert listed(connection, root.id, "_NET_ACTIVE_WINDOW") == [front.id]
        xvfb.xdotool("mousemove", 600, 450)
        wait_for(lambda: not root.query_pointer().child, "the pointer to reach the root", 5)
    maze.terminate()
    maze.ends()


def test_it_comes_back_above_a_desktop_that_starts_after_it(xvfb):
    xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    xvfb.start_window_manager()
    with xvfb.connect() as connection:
        root = connection.screen().root
        [ours] = wait_for(lambda: listed(connection, root.id, "_NET_CLIENT_LIST"), "management")
        desktop = root.create_window(0, 0, 640, 480, 0, X.CopyFromParent, background_pixel=0)
        name, kind = map(connection.intern_atom, ("_NET_WM_WINDOW_TYPE", "ATOM"))
        value = connection.intern_atom("_NET_WM_WINDOW_TYPE_DESKTOP")
        desktop.change_property(name, kind, 32, [value])
        desktop.map()
        order = [desktop.id, ours]
        wait_for(lambda: listed(connection, root.id, "_NET_CLIENT_LIST_STACKING") == order, "us")
        wait_for_moving_maze(xvfb.screenshot)


def test_only_the_monitor_under_a_maximised_window_rests(xorg):
    xorg.set_monitor(0, LEFT)
    xorg.set_monitor(1, RIGHT)
    xorg.start_window_manager()
    maze = xorg.win95maze(*WALLPAPER)
    wait_for_moving_maze(lambda: xorg.screenshot(LEFT))
    with xorg.connect() as connection:
        front = host_window(connection, (50, 50, 100, 100))
        xorg.xdotool("windowactivate", "--sync", front.id, "windowmove", front.id, 50, 50)
        xorg.maximise(front.id)
        wait_for(lambda: not shows_maze(xorg.screenshot(LEFT)), "the window to grow")
        wait_for_moving_maze(lambda: xorg.screenshot(RIGHT))
        xorg.set_monitor(1, None)
        wait_for_rest(maze)
        xorg.xdotool("set_desktop", 1)
        wait_for_moving_maze(lambda: xorg.screenshot(LEFT))


def test_it_rests_behind_our_saver_and_behind_a_locker(xvfb):
    xvfb.start_window_manager()
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    saver = xvfb.win95maze("--fullscreen", "--fps", 1)
    wait_for_rest(maze)
    saver.terminate()
    saver.ends()
    wait_for_moving_maze(xvfb.screenshot)
    with xvfb.connect() as connection:
        lock = connection.screen().root.create_window(0, 0, 640, 480, 0, 0, override_redirect=True)
        lock.map()
        assert lock.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == 0
        wait_for_rest(maze)
    wait_for_moving_maze(xvfb.screenshot)


def test_on_battery_it_is_a_still_picture_unless_told_otherwise(xvfb):
    start_bus(xvfb, "DBUS_SYSTEM_BUS_ADDRESS")
    upower = xvfb.start(sys.executable, "-c", UPOWER)
    wait_for(lambda: "ready" in upower.output, "UPower")
    first = xvfb.win95maze(*WALLPAPER)
    wait_for(lambda: shows_maze(xvfb.screenshot()), "a maze")
    wait_for_rest(first)
    picture = xvfb.screenshot()
    with xvfb.connect() as connection:  # With no compositor, a window rubs out what was under it.
        host_window(connection, (0, 0, 300, 300))
    wait_for(lambda: difference(picture, xvfb.screenshot()) == 0, "the repaint")

    second = xvfb.win95maze(*WALLPAPER, "--on-battery")
    first.ends()
    for _ in range(4):
        assert cpu_share(second, 1.5) > 0.01
    wait_for_moving_maze(xvfb.screenshot)


def test_it_rests_while_the_desktop_says_that_it_is_locked(xvfb):
    bus = start_bus(xvfb)
    service = Path(__file__).parents[1] / "desktop/idle/session_service.py"
    session = xvfb.start(sys.executable, service, stdin=subprocess.PIPE, bufsize=0)
    maze = xvfb.win95maze(*WALLPAPER)
    wait_for_moving_maze(xvfb.screenshot)
    with session.stdin:
        session.stdin.write(b"0 1\n")
        wait_for_rest(maze)
        session.stdin.write(b"0 0\n")
        wait_for_moving_maze(xvfb.screenshot)
    bus.terminate()  # As at logout.
    maze.ends()


def test_it_follows_the_settings_file(xvfb, tmp_path):
    file = tmp_path / "config.toml"
    file.touch()
    maze = xvfb.win95maze(*WALLPAPER, "--config", file)
    wait_for_moving_maze(xvfb.screenshot)
    file.write_text('brightness = "oops"\ntheme = "neon"\n')
    wait_for(lambda: not shows_maze(it := xvfb.screenshot()) and not is_black(it), "neon")
    file.write_text("")
    wait_for_moving_maze(xvfb.screenshot)
    maze.terminate()
    maze.ends()


def test_on_sway_it_is_on_every_monitor_and_no_window(sway):
    maze = sway.win95maze(*WALLPAPER)
    wait_for(lambda: shows_maze(sway.screenshot("HEADLESS-1")), "a maze")
    sway.command("create_output")
    sway.command("output HEADLESS-4 mode --custom 320x240")
    for output in sway.outputs():
        wait_for_moving_maze(lambda output=output: sway.screenshot(output))
    assert not sway.windows()
    sway.server.terminate()
    maze.ends()


def test_on_sway_it_rests_under_a_fullscreen_window(tmp_path):
    with sway_rig.sway(tmp_path) as sway:
        maze = sway.win95maze(*WALLPAPER)
        wait_for_moving_maze(sway.screenshot)
        demo = sway.win95maze("--fps", 1)
        wait_for(sway.windows, "a window")
        sway.command("fullscreen enable")
        wait_for_rest(maze)
        demo.terminate()
        demo.ends()
        wait_for_moving_maze(sway.screenshot)


def test_it_draws_one_frame_an_answer_where_those_come_once_a_second(tmp_path):
    """As niri and COSMIC answer a hidden surface. sway does so for a monitor of 1 Hz."""
    with sway_rig.sway(tmp_path) as sway:
        maze = sway.win95maze(*WALLPAPER, env={"WAYLAND_DEBUG": "client"})
        wait_for_moving_maze(sway.screenshot)

        def frames_an_answer():
            start = len(maze.output)
            wait_for(lambda: maze.output[start:].count(".frame(") >= 4, "four frame requests")
            return maze.output[start:].count(".attach(") / 4

        sway.command("output HEADLESS-1 mode --custom 480x360@1Hz")
        wait_for(lambda: frames_an_answer() <= 1.25, "single frames", seconds=30)
        sway.command("output HEADLESS-1 mode --custom 480x360@60Hz")
        wait_for(lambda: frames_an_answer() > 2, "the full rate", seconds=30)


@pytest.mark.parametrize("how", ["paused", "minimised"])
def test_the_demo_rests(xvfb, how):
    xvfb.start_window_manager()
    demo = xvfb.win95maze("--resolution", "320x240", "--seed", 1)
    window = xvfb.window()
    wait_for_moving_maze(lambda: xvfb.screenshot(window))
    xvfb.xdotool(*(("key", "space") if how == "paused" else ("windowminimize", window)))
    wait_for_rest(demo)
    if how == "paused":
        before = xvfb.screenshot(window)
        xvfb.xdotool("key", "m")
        wait_for(lambda: difference(before, xvfb.screenshot(window)) > 0, "the map")
        xvfb.xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, 600, 400)
        wait_for(lambda: shows_maze(xvfb.screenshot((330, 250, 250, 130))), "the new size")
    xvfb.xdotool(*(("key", "space") if how == "paused" else ("windowactivate", window)))
    wait_for_moving_maze(lambda: xvfb.screenshot(window))


def test_it_is_calm_unless_told_otherwise(monkeypatch, tmp_path):
    given = []
    monkeypatch.setattr(wallpaper, "run", lambda load, *_: given.append(load()))
    monkeypatch.setattr(supervisor, "run", lambda draw: draw(None))
    monkeypatch.setattr(show, "choose_wallpaper_system", lambda: None)
    monkeypatch.setattr(show.signal, "signal", lambda *_: None)
    (tmp_path / "config.toml").write_text("roll = true\n")
    for words in ([], ["--speed", "2"], ["--config", f"{tmp_path}/config.toml"], ["--preset=none"]):
        assert main(["--wallpaper", *words]) == 0
    assert [(each.speed, each.roll) for each in given] == [
        *((0.5, False), (2, False), (0.5, True), (1, True))
    ]


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize("words", ["--wallpaper", "install --wallpaper"])
def test_windows_and_macos_are_pointed_to_a_video(system, words, monkeypatch, capsys, home):
    main(["install", "--surplus"])  # The imports, while the platform is still the true one.
    monkeypatch.setattr(show.signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "platform", system)
    assert main(words.split()) == 1
    assert "render maze.mp4 --loop" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(words.split()) == 1
    assert "render maze.webp --loop" in capsys.readouterr().err
    assert not list(home.iterdir())


def test_bad_input_and_no_display_are_named(win95maze):
    assert "can't go with" in win95maze("--wallpaper", "--fullscreen", status=2).stderr
    assert "--speed must be" in win95maze("--wallpaper", "--speed", "x", status=2).stderr
    assert "no display" in win95maze("--wallpaper", status=1).stderr


def test_a_locker_is_seen_for_as_long_as_it_runs():
    lockers = ProcessWatcher(["our-locker"])
    assert not lockers.any_running()
    with subprocess.Popen(["our-locker"], executable="cat", stdin=subprocess.PIPE):
        wait_for(lockers.any_running, "the locker")
        assert all(lockers.any_running() for _ in range(3))
    assert not lockers.any_running()


def test_a_mouse_that_is_discharging_does_not_count(tmp_path):
    for name, scope, expected in (("mouse", "Device", False), ("BAT0", "System", True)):
        (tmp_path / name).mkdir()
        facts = f"POWER_SUPPLY_SCOPE={scope}\nPOWER_SUPPLY_STATUS=Discharging\n"
        (tmp_path / name / "uevent").write_text(facts)
        assert is_discharging(tmp_path) is expected
