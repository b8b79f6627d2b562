"""The screensaver's sound, and the options as the panel shows them."""

import contextlib
from types import SimpleNamespace

import pytest

from tests.apps.panel_visit import Visit
from tests.rigs.pictures import wait_for_moving_maze
from tests.ui.user_input import keys
from win95maze.apps.panel.dialog import WINDOW_SIZE
from win95maze.apps.saver import Saver
from win95maze.base.errors import refuse
from win95maze.desktop.display.headless import Headless
from win95maze.settings.schema import Settings


class Monitor:
    size, period, visible = (64, 48), 0.25, True

    def __init__(self, screen):
        self.gl, self.activate = screen.gl, screen.activate


def test_the_screensaver_is_silent_unless_asked(xvfb, pulse):
    plain = xvfb.win95maze("--fullscreen", "--fps", 10)
    wait_for_moving_maze(xvfb.screenshot)
    assert not pulse.listen(1).any()
    assert pulse.streams() == 0
    plain.terminate()
    plain.ends()
    sounding = xvfb.win95maze("--fullscreen", "--fps", 10, "--sound")
    pulse.wait_for_sound()
    sounding.kill()  # As a host may.
    pulse.wait_for_silence()


@pytest.mark.parametrize("monitors", ["separate", "mirror", "primary"])
def test_one_walk_is_heard_and_it_is_not_ahead_of_the_picture(pulse, monitors):
    settings = Settings(seed=1, sound=True, monitors=monitors)
    with Headless(Monitor.size) as screen:
        first = Monitor(screen)
        display = SimpleNamespace(screens=[first, Monitor(screen)])
        with contextlib.closing(Saver(display, settings, refuse)) as saver:
            saver.update((), 1e-6)
            saver._shown[first].stage.renderer.gpu = True  # Only then are frames recorded.
            for _ in range(6):
                saver.update((), 0.25)
                for monitor in display.screens:
                    saver.draw(monitor, screen.activate())
            assert [walk for walk in saver.walks if walk.listener] == saver.walks[:1]
            assert saver.walks[0].mode.ticks == 90
            first.visible = False
            saver.update((), 0.25)
            assert not saver.walks[0].listener


@pytest.mark.parametrize(
    ("before", "pressed", "after"),
    [
        ("", ["end"], {"sound": False}),
        ("", ["down"], {"sound": True}),
        ("sound = false", ["home"], {}),
        ("sound = false", [], {"sound": False}),
        ("", [], {}),
    ],
)
def test_the_panel_keeps_all_three_states_and_slides_the_volume(tmp_path, before, pressed, after):
    (path := tmp_path / "config.toml").write_text(before)
    with Headless(WINDOW_SIZE) as screen:
        visit = Visit(screen, path)
        with contextlib.closing(visit.dialog):
            visit.go_to("sound")
            for key in (*pressed, "enter", "tab", "tab", "home", "right", "enter"):
                visit.do(keys(key))
            assert visit.saved() == after | {"volume": 0.05}
