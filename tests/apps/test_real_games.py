"""The games in real windows: losing the focus, other keyboards, and keeping what was earned."""

import os
import signal
import subprocess
import sys

import pytest

from tests.modes.games.playing import drawn, start_session
from tests.rigs import sway as sway_rig
from tests.rigs.pictures import share_of
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from tests.tools import require
from win95maze.modes.games import saves, scores
from win95maze.modes.games.autosave import Autosave
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

SMALL = ("--resolution", "440x320")
TITLE_BAR, FIGURES = (0, 0, 128), (64, 255, 64)
KEY_AT_W, AZERTY_M = 25, 47
"""X's codes for two keys. On AZERTY the first is Z, and the second is where QWERTY has `;`."""


@pytest.fixture
def corridor(tmp_path):
    return drawn(tmp_path, "######", "#S  E#", "######")


def has_dialog(picture):
    return share_of(picture, TITLE_BAR) > 0.02


def started(xvfb, *words, **options):
    game = xvfb.win95maze("play", *words, *SMALL, **options)
    window = xvfb.window()
    xvfb.xdotool("key", "Return")
    wait_for(lambda: share_of(xvfb.screenshot(window), FIGURES), "the HUD")
    return game, window


def wait_for_the_clock(xvfb, window):
    for _ in range(3):
        first = xvfb.screenshot(window).crop((0, 0, 80, 60))
        wait_for(lambda f=first: xvfb.screenshot(window).crop((0, 0, 80, 60)) != f, "the clock")


def tables(name):
    return scores.read_records().games.get(name, {})


def test_it_pauses_when_another_window_takes_the_focus(xvfb):
    _, window = started(xvfb, "cave")
    with xvfb.connect() as connection:
        xvfb.xdotool("windowfocus", "--sync", host_window(connection, (600, 440, 30, 30)).id)
        wait_for(lambda: has_dialog(xvfb.screenshot(window)), "the pause menu")


def test_an_untouched_game_leaves_the_autosave_alone(xvfb):
    kept = Autosave(start_session("cave", 5)).save()
    before = kept.read_bytes()
    game, window = started(xvfb, "cave")
    xvfb.close_window(window)
    game.ends()
    assert kept.read_bytes() == before


def test_a_logout_keeps_the_game_though_it_sends_two_signals(xvfb):
    game, window = started(xvfb, "cave")
    xvfb.xdotool("key", "Up")
    wait_for_the_clock(xvfb, window)
    game.send_signal(signal.SIGHUP)
    game.terminate()
    game.ends()
    assert saves.resume(saves.latest_save("cave"), Settings()).game.clock.ticks > 0


def ticks_kept():
    [file] = saves.saves_folder().glob("*.save")
    return saves.resume(file, Settings()).game.clock.ticks


@pytest.mark.parametrize("how", ["server ends", "server is killed", "window is destroyed", "xkill"])
def test_a_game_is_kept_when_x11_takes_its_window(xvfb, how):
    game, window = started(xvfb, "cave")
    xvfb.xdotool("key", "Up")
    wait_for_the_clock(xvfb, window)
    {
        "server ends": xvfb.server.terminate,
        "server is killed": xvfb.server.kill,
        "window is destroyed": lambda: xvfb.xdotool("windowclose", window),
        "xkill": lambda: xvfb.xdotool("windowkill", window),
    }[how]()
    assert game.ends().endswith(f"Saved {saves.latest_save('cave')}\n")
    assert ticks_kept() > 0


def test_a_game_is_kept_when_the_compositor_is_killed(xvfb, tmp_path):
    with sway_rig.sway(tmp_path, inside=xvfb) as sway:
        xvfb.xdotool("mousemove", 100, 100)
        game = sway.win95maze("play", "cave")
        wait_for(lambda: has_dialog(sway.screenshot()), "the start screen")
        xvfb.xdotool("key", "Return")
        wait_for(lambda: share_of(sway.screenshot(), FIGURES), "the HUD")
        xvfb.xdotool("key", "Up")
        wait_for_the_clock(xvfb, sway.output_windows[0])
        sway.server.kill()
        assert game.ends().endswith(f"Saved {saves.latest_save('cave')}\n")
    assert ticks_kept() > 0


def test_a_game_that_is_killed_has_left_a_checkpoint(xvfb):
    game, _ = started(xvfb, "cave")
    xvfb.xdotool("key", "Up")
    wait_for(lambda: saves.latest_save("cave"), "a checkpoint")
    game.kill()
    game.wait()
    assert ticks_kept() > 0


@pytest.mark.parametrize("output", ["broken pipe", "closed", "full"])
def test_a_win_is_kept_and_shown_whatever_has_become_of_the_output(xvfb, corridor, output):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full, os.fdopen(writer, "wb") as pipe:  # noqa: PTH123
        options = {"stdout": full if output == "full" else pipe}
        if output == "closed":
            options = {"preexec_fn": lambda: os.close(1)}
        game, window = started(xvfb, "cave", "--maze", corridor, **options)
    xvfb.xdotool("keydown", "Right")
    wait_for(lambda: game.poll() is not None or has_dialog(xvfb.screenshot(window)), "the ending")
    assert game.poll() is None and tables("cave")
    xvfb.close_window(window)
    game.ends()


def test_azerty_moves_by_position_and_finds_m_by_its_letter(xvfb, corridor):
    require("setxkbmap")
    xvfb.xdotool("key", "Shift_L")  # A keyboard's first key would put the layout back.
    xvfb.run("setxkbmap", "fr")
    started(xvfb, "classic", "--maze", corridor)
    xvfb.xdotool("key", AZERTY_M, "keydown", KEY_AT_W)
    [key] = wait_for(lambda: tables("classic"), "the win")
    assert key.endswith("map")


def test_azerty_does_the_same_on_wayland(xvfb, nested, corridor):
    nested.command("input * xkb_layout fr")
    nested.win95maze("play", "classic", "--maze", corridor)
    wait_for(lambda: share_of(nested.screenshot(), (192, 192, 192)) > 0.05, "the start screen")
    xvfb.xdotool("windowfocus", "--sync", nested.output_windows[0], "key", "Return")
    wait_for(lambda: share_of(nested.screenshot(), FIGURES), "the HUD")
    xvfb.xdotool("key", AZERTY_M, "keydown", KEY_AT_W)
    [key] = wait_for(lambda: tables("classic"), "the win")
    assert key.endswith("map")


_WINNER = """
import sys
from tests.modes.games.playing import autoplay, start_session
from win95maze.modes.games.attempt import Attempt

attempts = [Attempt(start_session("classic", size=(int(sys.argv[1]), n))) for n in range(2, 7)]
for attempt in attempts:
    autoplay(attempt.session.game)
    attempt.verdict()
print(flush=True)
sys.stdin.read()
for attempt in attempts:
    attempt.record()
"""


def test_games_that_end_together_all_keep_their_scores():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen([sys.executable, "-c", _WINNER, side], **pipes) for side in "234"]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.close()
    for game in games:
        with game:
            assert game.wait() == 0
    assert len(tables(GAMES["classic"].name)) == 15


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_played_on_wayland_and_pauses_out_of_focus(xvfb, nested, name):
    game = nested.win95maze("play", name, "--daily", "--fps", 20)
    wait_for(lambda: share_of(nested.screenshot(), (192, 192, 192)) > 0.05, "the start screen")
    xvfb.xdotool("windowfocus", "--sync", nested.output_windows[0], "key", "Return")
    wait_for(lambda: share_of(nested.screenshot(), FIGURES), "the HUD")
    xvfb.xdotool("key", "--delay", 150, "Up", "Right", "Up", "Left")
    nested.win95maze("--fps", 1)
    wait_for(lambda: share_of(nested.screenshot(), TITLE_BAR) > 0.003, "the pause menu")
    game.terminate()
    game.ends()
    assert saves.resume(saves.latest_save(name), Settings()).run.day
