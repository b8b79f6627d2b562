"""The short version of `scripts/endure.py`, and a screensaver with nowhere to write."""

import resource
import subprocess

import endure
import pytest

from tests.rigs.pictures import wait_for_moving_maze
from tests.tools import require


def test_nothing_grows_from_maze_to_maze():
    require("Xvfb")
    early, late = endure.soak(mazes=120)
    assert endure.growth(early, late) == [], (early, late)


@pytest.mark.parametrize("run", ["wallpaper", "tour", "modern lighting"])
def test_nothing_piles_up_in_the_other_ways_of_running(run):
    require("Xvfb")
    early, late = endure.soak(24, endure.RUNS[run][0])
    assert late.file_descriptors <= early.file_descriptors + endure.SLACK.file_descriptors


def test_the_frame_after_a_suspension_moves_less_than_a_cell():
    require("Xvfb")
    assert 0 < endure.longest_step_around_a_pause(seconds=2.5) < 1


def no_room_for_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.endurance
@pytest.mark.parametrize("fault", ["read-only home", "full disk"])
def test_a_saver_with_something_to_log_and_nowhere_to_write_carries_on(xvfb, home, fault):
    # Not even root can write under /proc.
    options = {"env": {"HOME": "/proc"}} if "home" in fault else {"preexec_fn": no_room_for_files}
    saver = xvfb.win95maze("--fullscreen", "--wall-texture", "gone.png", **options)
    wait_for_moving_maze(xvfb.screenshot)
    saver.terminate()
    assert saver.ends() == ""
    assert [path for path in home.rglob("*") if path.is_file()] == []


@pytest.mark.endurance
def test_a_screenshot_on_a_full_disk_is_reported_and_the_maze_goes_on(xvfb, tmp_path):
    options = {"preexec_fn": no_room_for_files, "stderr": subprocess.PIPE}
    demo = xvfb.win95maze("--resolution", "320x240", **options)
    window = xvfb.window()
    wait_for_moving_maze(lambda: xvfb.screenshot(window))
    xvfb.xdotool("key", "F12")
    with demo.stderr:
        assert b"can't write" in demo.stderr.readline()
        wait_for_moving_maze(lambda: xvfb.screenshot(window))
        xvfb.xdotool("key", "Escape")
        demo.ends()
    assert list(tmp_path.glob("*.png")) == []
