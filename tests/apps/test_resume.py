"""After a suspend that has really spoiled GL's objects, every app draws as it did before."""

import contextlib
import signal
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from tests.rigs import suspend
from tests.rigs.pictures import difference, share_of, shows_maze, wait_for_moving_maze
from tests.rigs.suspend import SPOILED, an_hour_on, spoil_gl_objects
from tests.rigs.waiting import wait_for
from win95maze.apps import lookahead, stage
from win95maze.apps.lookahead import Lookahead
from win95maze.desktop.display.headless import Headless
from win95maze.desktop.display.suspend import ResumeWatch
from win95maze.engine.sim.mode import Playback
from win95maze.media.look import load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine
from win95maze.ui.gui import Gui

SIZE, PERIOD = (96, 54), 1 / 16
GREY, BLUE = (192, 192, 192), (0, 0, 255)


def start(rig, *words):
    env = {"PYTHONPATH": str(Path(__file__).parents[2])}
    return rig.start(sys.executable, "-m", suspend.__name__, *words, env=env)


def suspend_and_resume(rig, process):
    process.send_signal(signal.SIGUSR1)
    wait_for(lambda: share_of(rig.screenshot(), SPOILED) > 0.05, "the spoiled picture")
    process.send_signal(signal.SIGUSR2)
    wait_for(lambda: not share_of(rig.screenshot(), SPOILED), "a sound picture")


def still_picture(rig):
    def unchanged():
        picture = rig.screenshot()
        time.sleep(1)
        return picture if not difference(picture, rig.screenshot()) else None

    return wait_for(unchanged, "a still picture")


@pytest.mark.parametrize("flag", ["--fullscreen", "--root", "--wallpaper"])
def test_the_screensaver_and_the_wallpaper_walk_on(xvfb, flag):
    maze = start(xvfb, flag, "--seed", 1, "--fps", 10)
    wait_for_moving_maze(xvfb.screenshot)
    [drawer] = psutil.Process(maze.pid).children() if flag == "--wallpaper" else [maze]
    suspend_and_resume(xvfb, drawer)
    wait_for_moving_maze(xvfb.screenshot)
    maze.terminate()
    maze.ends()


@pytest.mark.parametrize(
    ("words", "keys"), [((), ("space", "F1")), (("play", "classic", "--autoplay"), ("Escape",))]
)
def test_a_paused_window_or_game_is_just_as_it_was(xvfb, words, keys):
    maze = start(xvfb, *words, "--seed", 1, "--fps", 10, "--resolution", "640x480")
    xvfb.window()
    wait_for_moving_maze(xvfb.screenshot)
    xvfb.xdotool("key", *keys)
    wait_for(lambda: share_of(xvfb.screenshot(), GREY) > 0.03, "a dialog")
    before = still_picture(xvfb)
    suspend_and_resume(xvfb, maze)
    wait_for(lambda: not difference(xvfb.screenshot(), before), "the same picture")


def test_the_panel_has_its_dialog_and_its_preview(xvfb):
    panel = start(xvfb, "settings")
    wait_for(lambda: shows_maze(picture := xvfb.screenshot()) and share_of(picture, GREY) > 0.2)
    suspend_and_resume(xvfb, panel)
    wait_for(lambda: shows_maze(picture := xvfb.screenshot()) and share_of(picture, GREY) > 0.2)


def test_a_dialogs_own_pictures_come_back(monkeypatch):
    with Headless(SIZE) as screen:
        gui = Gui(screen.gl)
        picture = gui.add_image(Image.new("RGB", (8, 8), "blue"))

        def blue_share():
            gui.update((), SIZE, 1, lambda: gui.canvas.image(gui.area, picture))
            gui.draw(screen.activate())
            return share_of(screen.read(), BLUE)

        assert blue_share() == 1
        spoil_gl_objects()
        assert blue_share() == 0
        monkeypatch.setattr(time, "time", an_hour_on(time.time))
        assert blue_share() == 1
        gui.release()


@pytest.mark.parametrize("gpu", [True, False])
@pytest.mark.parametrize("values", [{"map": True, "retro": True}, {"lighting": "modern"}])
def test_no_frame_of_the_walk_is_lost_or_changed(monkeypatch, gpu, values):
    monkeypatch.setattr(stage, "is_software", lambda _: not gpu)
    monkeypatch.setattr(lookahead, "_RECORDING_SHARE", 1000)
    settings = combine({"seed": 2, "size": (3, 2), "rats": 2, "solids": 3, "speed": 2.0, **values})

    def walk(suspended_at=None):
        playback = Playback(Screensaver(settings))
        with (
            Headless(SIZE) as screen,
            contextlib.closing(stage.Stage(screen.gl, load_look(settings), playback)) as staged,
        ):
            shown = Lookahead(staged)
            for number in range(40):
                if number == suspended_at:
                    spoil_gl_objects()
                    monkeypatch.setattr(time, "time", an_hour_on(time.time))
                shown.draw(screen.activate(), SIZE, PERIOD)
                shown.lateness += PERIOD
                yield np.asarray(screen.read())
            assert screen.gl.error == "GL_NO_ERROR"

    assert np.array_equal(list(walk(suspended_at=27)), list(walk()))


def test_a_photo_on_the_wall_comes_back(monkeypatch, tmp_path):
    Image.new("RGB", (40, 30), "blue").save(tmp_path / "blue.png")
    settings = combine({"seed": 2, "pictures": (tmp_path,)})
    look = load_look(settings)
    playback = Playback(Screensaver(settings, look=look))
    with (
        Headless(SIZE) as screen,
        contextlib.closing(stage.Stage(screen.gl, look, playback)) as staged,
    ):

        def shows_photo(seconds=0):
            playback.advance(seconds)
            staged.draw(screen.activate(), SIZE)
            return share_of(screen.read(), BLUE) > 0.01

        wait_for(lambda: shows_photo(0.1), "a photo")
        spoil_gl_objects()
        assert not shows_photo()
        monkeypatch.setattr(time, "time", an_hour_on(time.time))
        wait_for(shows_photo, "the photo again")


def test_a_slow_frame_is_no_suspend_and_a_suspend_is_told_once(monkeypatch):
    watch = ResumeWatch()
    time.sleep(0.7)
    assert not watch.resumed()
    monkeypatch.setattr(time, "time", an_hour_on(time.time))
    assert [watch.resumed(), watch.resumed()] == [True, False]
