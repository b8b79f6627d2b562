"""`--night` dims the screensaver and the wallpaper, and at a brightness of 0 they rest."""

import sys

import pytest
from PIL import Image
from Xlib import X

from tests.rigs.pictures import is_black, levels, wait_for_moving_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from win95maze.apps.night import Night
from win95maze.base.folders import config_file
from win95maze.cli import main
from win95maze.settings.schema import Settings

WATCHED = """
import pathlib
from win95maze import cli
from win95maze.apps.saver import Saver
from win95maze.media import look

look._local_hour = lambda: float(pathlib.Path("hour").read_text())
draw, update = Saver.draw, Saver.update
Saver.draw = lambda *given: print(end="d") or draw(*given)
Saver.update = lambda *given: print(end=".") or update(*given)
cli.main()
"""
"""Runs win95maze by the hour in a file, and prints a dot for each update and `d` for each frame."""


def dimming(night, hour):
    return Night.of(Settings(night=night)).dimming(hour)


@pytest.mark.parametrize(
    ("night", "dim", "bright"),
    [
        ("22:00-07:00", [22.2, 0, 6.8], [22, 7, 12]),
        ("01:00-05:00", [3], [0, 6, 23]),
        ("24:00-00:04", [2 / 60], [0.1, 23.99]),
        ("00:00-24:00", [0, 12, 23.999], []),
    ],
)
def test_it_is_dim_inside_the_hours_and_bright_outside(night, dim, bright):
    assert [dimming(night, hour) for hour in dim + bright] == [0.2] * len(dim) + [1] * len(bright)


def test_it_fades_too_gently_to_see():
    seconds = [dimming("22:00-07:00", 21.9 + second / 3600) for second in range(1200)]
    assert (seconds[0], seconds[-1]) == (1, 0.2)
    assert all(0 <= seconds[at - 1] - seconds[at] < 0.005 for at in range(1, len(seconds)))


def test_an_export_is_dimmed_only_when_a_flag_asks_and_a_game_never(tmp_path):
    def light(*words):
        out = tmp_path / "still.png"
        assert main(["render", str(out), "--seed=1", "--resolution=64x48", *words]) == 0
        with Image.open(out) as still:
            return levels(still).mean()

    usual, game = light(), light("--mode=classic")
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_text('night = "12:00-07:00"')
    assert light() == light("--hour=9:00") == usual
    assert light("--hour=3:00") == pytest.approx(0.2 * usual, rel=0.05)
    assert light("--hour=3:00", "--night-brightness=0") == 0
    assert light("--hour=3:00", "--mode=classic") == game


@pytest.mark.parametrize("host", ["--fullscreen", "--window-id", "--wallpaper"])
def test_a_black_night_draws_nothing_until_the_morning(xvfb, host):
    def set_hour(hour):
        (xvfb.folder / "next").write_text(str(hour))
        (xvfb.folder / "next").replace(xvfb.folder / "hour")

    def wait_for_rest():
        start = len(saver.output)
        wait_for(lambda: saver.output[start:].endswith("." * 4), "the drawing to stop")
        assert is_black(xvfb.screenshot())

    set_hour(3)
    xvfb.paint_desktop((0, 255, 0))
    with xvfb.connect() as connection:
        parent = [host_window(connection, (0, 0, 640, 480)).id] if host == "--window-id" else []
        night = "--night", "22:00-07:00", "--night-brightness", 0, "--fps", 5
        saver = xvfb.start(sys.executable, "-u", "-c", WATCHED, host, *parent, *night)
        wait_for(lambda: "d" in saver.output, "the first frame")
        wait_for_rest()

        set_hour(8)
        wait_for_moving_maze(xvfb.screenshot)
        set_hour(23)
        wait_for(lambda: is_black(xvfb.screenshot()), "the night")
        wait_for_rest()

        frames, root = saver.output.count("d"), connection.screen().root
        cover = root.create_window(
            9, 9, 99, 99, 0, X.CopyFromParent, background_pixel=0xFFFFFF, override_redirect=True
        )
        cover.map()
        cover.destroy()
        connection.sync()
        wait_for(lambda: saver.output.count("d") > frames, "a repaint")
        wait_for_rest()

        xvfb.xdotool("key", "a") if host == "--fullscreen" else saver.terminate()
        saver.ends()
