"""The watcher on a bare X server and on sway, after our install. Nothing is forced."""

import contextlib
import re
import subprocess
import sys
import time

import pytest

from tests.rigs.bus import start_bus
from tests.rigs.pictures import shows_maze, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.tools import require
from win95maze.desktop.display.inhibitor import is_inhibited
from win95maze.desktop.idle import instance
from win95maze.desktop.idle.sources import open_source

# What mpv, VLC and SDL call while they play.
FILM = """
import ctypes, signal
x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(x11.XOpenDisplay(None))
ctypes.CDLL("libXss.so.1").XScreenSaverSuspend(display, True)
x11.XSync(display, False)
print("playing", flush=True)
signal.pause()
"""
# What a browser asks for, until it is killed or reads a line.
BROWSER = """
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg
bus, name = open_dbus_connection(), "org.freedesktop.ScreenSaver"
def call(*request):
    message = new_method_call(DBusAddress("/org/freedesktop/ScreenSaver", name, name), *request)
    return unwrap_msg(bus.send_and_get_reply(message))
cookie = call("Inhibit", "ss", ("browser", "film"))
print("playing", flush=True)
input()
call("UnInhibit", "u", cookie)
input()
"""
# What a media player tells the desktop's volume applet. Its argument is the album.
PLAYER = """
import sys
from jeepney import MessageType, message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection
bus = open_dbus_connection()
bus.send_and_get_reply(message_bus.RequestName("org.mpris.MediaPlayer2.player"))
print("playing", flush=True)
track = {"xesam:album": ("s", sys.argv[1])}
state = {"PlaybackStatus": ("s", "Playing"), "Metadata": ("a{sv}", track)}
while message := bus.receive():
    if message.header.message_type == MessageType.method_call:
        bus.send(new_method_return(message, "a{sv}", (state,)))
"""


def stays_away(watcher):
    time.sleep(2.5)
    return not watcher.children()


def test_on_x11_it_comes_and_goes_and_doctor_knows_if_it_will(xvfb, install, win95maze, home):
    watcher = install(xvfb, "x11")
    for _ in range(2):
        wait_for_moving_maze(xvfb.screenshot)
        [maze] = watcher.children()
        xvfb.xdotool("key", "x")
        wait_for(lambda maze=maze: not maze.is_running(), "the maze to end")
    assert watcher.memory_info().rss < 30e6
    assert not re.search("libE?GL|glfw|numpy", " ".join(m.path for m in watcher.memory_maps()))
    report = win95maze("doctor").stdout
    assert "after 1 idle seconds. Then the screen blanks or locks after 600 idle" in report
    assert "All is well" in report

    watcher.kill()
    wait_for(lambda: not instance.find(), "the watcher to end")
    assert "! the idle watcher is not running" in win95maze("doctor").stdout
    win95maze("uninstall")
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["config.toml"]


def test_on_x11_it_holds_off_for_a_film_and_for_a_locker(xvfb, install):
    film = xvfb.start(sys.executable, "-c", FILM)
    wait_for(lambda: film.output, "the film")
    watcher = install(xvfb, "x11")
    assert stays_away(watcher)
    film.terminate()
    wait_for(xvfb.windows, "the maze after the film")
    with xvfb.connect() as locker:
        assert locker.screen().root.grab_keyboard(False, 1, 1, 0) == 0
        wait_for(lambda: not watcher.children(), "the maze to end under the lock")
        xvfb.xdotool("key", "x")
        assert stays_away(watcher)
    xvfb.xdotool("key", "x")
    wait_for(watcher.children, "the maze after unlocking")


def test_on_x11_it_ends_quietly_with_the_server_after_showing_the_maze(xvfb):
    watcher = xvfb.win95maze("watch", "--timeout", 1)
    wait_for(xvfb.windows, "the maze")
    xvfb.server.terminate()
    assert watcher.ends() == ""


def end_maze(xvfb, watcher):
    wait_for(lambda: xvfb.xdotool("key", "x") or not watcher.children(), "the maze to end")


@pytest.mark.parametrize("ending", ["asks", "is killed"])
def test_on_a_bare_window_manager_it_hears_a_browser_and_tells_the_server(ending, xvfb, install):
    require("gdbus")
    start_bus(xvfb)
    watcher = install(xvfb, "x11")
    xvfb.run("gdbus", "wait", "--session", "--timeout", 30, "org.freedesktop.ScreenSaver")
    browser = xvfb.start(sys.executable, "-c", BROWSER, stdin=subprocess.PIPE, bufsize=0)
    wait_for(lambda: "playing" in browser.output, "the film")
    end_maze(xvfb, watcher)
    xvfb.run("xset", "s", 1)
    assert stays_away(watcher)
    assert not xvfb.saver_is_on()

    browser.stdin.write(b"\n") if ending == "asks" else browser.kill()
    wait_for(watcher.children, "the maze after the film")
    wait_for(xvfb.saver_is_on, "the server's own timer")
    browser.stdin.close()


def test_where_the_desktop_tells_nothing_a_player_holds_it_off_but_music_does_not(sway, install):
    start_bus(sway)
    film = sway.start(sys.executable, "-c", PLAYER, "")
    wait_for(lambda: "playing" in film.output, "the film")
    watcher = install(sway, "wayland")
    assert stays_away(watcher)
    film.terminate()
    music = sway.start(sys.executable, "-c", PLAYER, "An album")
    wait_for(lambda: "playing" in music.output, "the music")
    sway.press("x")
    wait_for(watcher.children, "the maze")


def test_on_x11_it_starts_once_a_menu_has_let_go_of_the_keyboard(xvfb, install):
    with xvfb.connect() as menu:
        assert menu.screen().root.grab_keyboard(False, 1, 1, 0) == 0
        watcher = install(xvfb, "x11")
        assert stays_away(watcher)
    wait_for(watcher.children, "the maze, with no input since")


@pytest.mark.parametrize("words", [(), ("play", "classic")])
def test_it_does_not_cover_a_fullscreen_window_of_ours(words, xvfb, install, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    xvfb.start_window_manager()
    xvfb.win95maze(*words, "--resolution", "320x240", "--fps", 10)
    window = xvfb.window()
    xvfb.xdotool("key", "F11")
    wait_for(lambda: xvfb.area(window) == (0, 0, 640, 480), "fullscreen")
    wait_for(is_inhibited, "the window to notice")
    watcher = install(xvfb, "x11")
    assert stays_away(watcher)
    xvfb.xdotool("key", "F11")
    wait_for(watcher.children, "the maze over an ordinary window")


@pytest.mark.usefixtures("only_locker")
def test_on_sway_it_needs_no_swayidle_and_does_not_start_behind_the_lock(
    xvfb, nested, install, home
):
    require("swaylock")
    watcher = install(nested, "wayland")
    assert "watch --timeout 1\n" in (home / ".config/sway/config").read_text()
    for output in nested.outputs():
        wait_for_moving_maze(lambda output=output: nested.screenshot(output))
    [maze] = watcher.children()
    xvfb.xdotool("key", "x")
    wait_for(lambda: not maze.is_running() and watcher.children(), "the next maze")
    wait_for(lambda: shows_maze(nested.screenshot()), "the next maze")

    locker = nested.start("swaylock", "--debug")
    wait_for(lambda: "authorize" in locker.output, "the lock")
    wait_for(lambda: not watcher.children(), "the maze to end under the lock")
    xvfb.xdotool("key", "x")
    assert stays_away(watcher)


def test_on_wayland_new_timers_bind_nothing_new(sway, monkeypatch, capfd):
    for name, value in {**sway.variables, "WAYLAND_DEBUG": "client"}.items():
        monkeypatch.setenv(name, value)
    with contextlib.closing(open_source(["wayland"])) as source:
        source.forget_input()
        source.wait_until_idle(0)
    requests = capfd.readouterr().err
    assert (requests.count(".get_idle_"), requests.count(".bind(")) == (2, 2)


def test_it_outlives_a_restart_of_the_compositor(sway, install):
    watcher = install(sway, "wayland")
    wait_for(lambda: shows_maze(sway.screenshot()), "the maze")
    sway.restart()
    wait_for_moving_maze(sway.screenshot)
    assert watcher.is_running()
