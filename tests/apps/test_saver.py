"""As a screensaver it always shows a maze, and it leaves nothing behind."""

import os
import signal

import psutil
import pytest
from PIL import Image

from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from tests.rigs.x11 import host_window
from win95maze.base import log
from win95maze.base.folders import config_file

_AREA = (0, 0, 240, 180)
_FILES = {
    "maze": "maze.txt",
    "theme": "theme.toml",
    "solid_model": "model.obj",
    "wall_texture": "wall.png",
    "pictures": "photos",
}


@pytest.fixture(params=["fullscreen", "embedded"])
def host(request, xvfb):
    """The words that start the screensaver."""
    with xvfb.connect() as connection:
        parent = host_window(connection, _AREA).id
        yield ["--fullscreen"] if request.param == "fullscreen" else ["--window-id", parent]


@pytest.mark.parametrize("content", [None, b"\xfe\x01 = [ not what it should be"])
def test_each_missing_or_broken_file_falls_back_and_leaves_one_line(xvfb, host, content):
    config = config_file()
    config.parent.mkdir(parents=True)
    config.write_text("".join(f'{option} = "{name}"\n' for option, name in _FILES.items()))
    for name in _FILES.values() if content else ():
        config.with_name(name).write_bytes(content)
    saver = xvfb.win95maze(*host, "--fps", 10)
    wait_for_moving_maze(lambda: xvfb.screenshot(_AREA))
    saver.terminate()
    assert saver.ends() == ""
    assert [sum(name in line for line in log.recent()) for name in _FILES.values()] == [1] * 5


def test_someone_at_a_terminal_is_told_of_a_fallback(xvfb):
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb") as terminal, os.fdopen(theirs, "wb") as errors:
        xvfb.win95maze("--fullscreen", "--fps", 10, "--maze", "gone.txt", stderr=errors)
        wait_for_moving_maze(xvfb.screenshot)
        os.set_blocking(ours, False)
        assert b"gone.txt" in terminal.readline()


@pytest.mark.parametrize("words", [["--fullscreen"], ["--resolution", "320x240"]])
def test_a_stuck_photo_process_ends_with_the_maze(xvfb, tmp_path, words):
    Image.new("RGB", (64, 64)).save(tmp_path / "photo.png")
    # It stands still from its start, as it would on a dead network drive.
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\nif 'win95maze.media.photos.playlist' in sys.orig_argv: signal.pause()"
    )
    maze = xvfb.win95maze(*words, "--pictures", tmp_path, env={"PYTHONPATH": str(tmp_path)})
    module = "win95maze.media.photos.playlist"
    (reader,) = wait_for(lambda: children_running(module, maze.pid), "the photo process")
    maze.terminate()
    maze.ends()
    if left := reader.is_running() and reader.status() != psutil.STATUS_ZOMBIE:
        reader.send_signal(signal.SIGKILL)
    assert not left
