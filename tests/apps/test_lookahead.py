"""Frames that were recorded ahead are those that would have been drawn at the time."""

import contextlib

import numpy as np
import pytest

from win95maze.apps import lookahead
from win95maze.apps.lookahead import Lookahead
from win95maze.apps.stage import Stage
from win95maze.desktop.display.headless import Headless
from win95maze.engine.sim.mode import Playback
from win95maze.media.look import load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

SIZE, PERIOD = (96, 54), 1 / 16


def pictures(steps, ahead, gpu=True, **values):
    """What is shown after each step of the clock, and how many times recording began."""
    settings = combine({"seed": 2, "size": (3, 2), "rats": 2, "solids": 3, "speed": 2.0, **values})
    with Headless(SIZE) as screen:
        playback, shown, begun = Playback(Screensaver(settings)), [], []
        with contextlib.closing(Stage(screen.gl, load_look(settings), playback)) as stage:
            stage.renderer.__init__(screen.gl, stage.look, gpu)
            recorder, begin = Lookahead(stage), stage.renderer.begin
            stage.renderer.begin = lambda *arguments: begun.append(begin(*arguments))
            for step in steps:
                if ahead:
                    recorder.lateness += step
                    recorder.draw(screen.activate(), SIZE, PERIOD)
                else:
                    playback.advance(step)
                    stage.draw(screen.activate(), SIZE)
                shown.append(np.asarray(screen.read()))
            assert screen.gl.error == "GL_NO_ERROR"
    return np.array(shown), len(begun)


@pytest.fixture(autouse=True)
def no_deadline(monkeypatch):
    monkeypatch.setattr(lookahead, "_RECORDING_SHARE", 1000)


@pytest.mark.parametrize(
    "values", [{"theme": "random", "map": True}, {"lighting": "modern"}, {"preset": "1995"}]
)
def test_they_are_the_same_through_changes_of_maze_and_late_frames(values):
    steps = [0, *[PERIOD * (3 if number % 29 == 0 else 1) for number in range(150)]]
    (recorded, batches), (drawn, _) = (pictures(steps, ahead, **values) for ahead in (True, False))
    assert (recorded == drawn).all()
    assert batches < 30


def test_an_unsteady_waking_does_not_show():
    jittery = [0, *[PERIOD * share for share in (1.3, 0.7, 0.6, 1.4) * 8]]
    assert (pictures(jittery, True)[0] == pictures([0, *[PERIOD] * 32], False)[0]).all()


def test_without_a_gpu_each_frame_has_its_true_time():
    steps = [0, *[PERIOD * share for share in (1.25, 0.75, 1.5) * 8]]
    assert (pictures(steps, True, gpu=False)[0] == pictures(steps, False, gpu=False)[0]).all()


def test_a_screen_that_slept_for_a_day_goes_on_from_where_it_was():
    assert (pictures([86_400], True)[0] == pictures([1.5], False)[0]).all()


def test_a_change_of_dimming_reaches_the_frames_that_are_waiting(monkeypatch):
    plain, draw = pictures([2, PERIOD, PERIOD], True)[0], Lookahead.draw

    def draw_and_dim(self, *given):
        draw(self, *given)
        self.stage.dimming = 0.5

    monkeypatch.setattr(Lookahead, "draw", draw_and_dim)
    dimmed = pictures([2, PERIOD, PERIOD], True)[0]
    assert abs(dimmed[1:] - plain[1:] / 2).max() <= 1


def test_a_light_map_is_baked_in_steps_as_the_camera_crosses_a_large_maze(tmp_path):
    (corridor := tmp_path / "corridor.txt").write_text(f"{'#' * 62}\n#S{' ' * 58}E#\n{'#' * 62}")
    values = {"theme": "dungeon", "maze": corridor, "solids": 0}
    steps = [0, *[PERIOD] * 160]
    (recorded, batches), (drawn, _) = (pictures(steps, ahead, **values) for ahead in (True, False))
    assert batches > 50
    assert np.abs(recorded.astype(int) - drawn).mean() < 0.5
