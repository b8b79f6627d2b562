"""Machines that can't run it, and desktops that go away while it does."""

import signal
import sys

import pytest
from PIL import Image

from tests.rigs.pictures import shows_maze
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window

_SURVEY = "from win95maze.desktop.display.desktop import desktop_info; print(desktop_info())"
_DRAW_IN_A_DEAD_WINDOW = """
from Xlib.display import Display
from win95maze.desktop.display.embedded import Embedded
server = Display()
parent = server.screen().root.create_window(0, 0, 64, 64, 0, 0)
server.sync()
(screen,) = Embedded(parent.id).screens
parent.destroy()
server.sync()
for frame in range(3):
    screen.activate().clear()
    screen.present()
print("still drawing")
"""


@pytest.fixture(params=["window", "fullscreen", "embedded"])
def saver(request, xvfb):
    """Uncapped, so that whatever happens to it happens in the middle of a frame."""
    with xvfb.connect() as connection:
        connection.set_close_down_mode(1)  # The window outlives the connection.
        parent = host_window(connection, (0, 0, 320, 240)).id
    words = {
        "window": ["--resolution", "320x240"],
        "fullscreen": ["--fullscreen"],
        "embedded": ["--window-id", parent],
    }
    saver = xvfb.win95maze(*words[request.param], "--fps", 0)
    wait_for(lambda: shows_maze(xvfb.screenshot((0, 0, 320, 240))), "a maze")
    return saver


@pytest.mark.endurance
@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130), (signal.SIGKILL, -9)]
)
def test_a_signal_leaves_the_desktop_as_it_was(xvfb, saver, number, status):
    saver.send_signal(number)
    assert saver.ends(status) == ""
    wait_for(lambda: not xvfb.windows(), "its windows to go")
    assert not xvfb.pointer_is_hidden()
    assert xvfb.blanking_timeout() == 600


@pytest.mark.endurance
def test_it_ends_with_the_x_server(xvfb, saver):
    xvfb.server.kill()
    assert saver.ends() == ""


@pytest.mark.endurance
def test_it_ends_when_its_window_is_destroyed(xvfb, saver):
    xvfb.xdotool("windowclose", *xvfb.windows())
    assert saver.ends() == ""


@pytest.mark.endurance
def test_it_carries_on_after_being_shrunk_to_nothing(xvfb, saver):
    (window,) = xvfb.windows()
    for size in ((1, 1), (300, 1), (1, 200), (2, 2)):
        xvfb.xdotool("windowsize", "--sync", window, *size, "sleep", 0.1)
    xvfb.xdotool("windowsize", "--sync", window, 320, 240)
    wait_for(lambda: shows_maze(xvfb.screenshot(window)), "a maze")
    saver.terminate()
    assert saver.ends() == ""


@pytest.mark.endurance
def test_it_ends_when_the_host_is_killed(xvfb):
    with xvfb.connect() as connection:
        parent = host_window(connection, (0, 0, 320, 240)).id
        saver = xvfb.win95maze("--window-id", parent, "--fps", 0)
        wait_for(lambda: shows_maze(xvfb.screenshot(parent)), "a maze")
    assert saver.ends() == ""


def test_it_does_not_draw_on_in_a_window_that_has_gone(xvfb):
    assert xvfb.run(sys.executable, "-c", _DRAW_IN_A_DEAD_WINDOW) == ""


@pytest.mark.parametrize("words", [[], ["--fullscreen"], ["--root"]])
def test_no_display(win95maze, words):
    message = win95maze(*words, status=1).stderr
    assert "no display" in message
    assert "win95maze render" in message


@pytest.mark.parametrize("words", [[], ["--fullscreen"], ["--root"]])
def test_gl_that_is_too_old(xvfb, words):
    message = xvfb.win95maze(*words, env={"MESA_GL_VERSION_OVERRIDE": "2.1"}).ends(1)
    assert "OpenGL 3.1" in message
    assert "graphics driver" in message


def test_without_egl_a_hidden_window_renders(xvfb, win95maze, tmp_path, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none")
    words = ("render", "maze.png", "--resolution", "160x120", "--at", 3, "--seed", 1)
    assert "libegl1" in win95maze(*words, status=1).stderr
    xvfb.win95maze(*words).ends()
    assert shows_maze(Image.open(tmp_path / "maze.png").convert("RGB"))


def test_the_survey_describes_gl_and_the_monitors(xvfb):
    found = xvfb.run(sys.executable, "-c", _SURVEY)
    for part in ("X11", "Core Profile", "width=640, height=480"):
        assert part in found
