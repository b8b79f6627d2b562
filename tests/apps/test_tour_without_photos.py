"""With no photo to show, the tour walks on; and a photo that has gone by is not kept."""

import contextlib
import sys

import pytest
from PIL import Image

from tests.media.photos.test_loader import album
from tests.rigs.waiting import wait_for
from win95maze.desktop.display.headless import Headless
from win95maze.engine.render.photos import PhotoTextures
from win95maze.engine.sim.scene import Photos
from win95maze.media.photos.loader import PhotoLoader

TOUR = "--seed", 1, "--preset", "gallery"


@pytest.fixture
def damaged(tmp_path):
    """A folder whose one photo has a sound header, so that only decoding it finds the fault."""
    (folder := tmp_path / "damaged").mkdir()
    Image.effect_noise((64, 64), 50).save(path := folder / "cut.png")
    path.write_bytes(path.read_bytes()[:200])
    return folder


@pytest.mark.parametrize("folder", ["missing", "damaged"])
def test_the_screensaver_walks_on(xvfb, damaged, folder):
    """In real time, since the photo processes run in it. A stay would last seven seconds."""
    config = damaged.with_name("config.toml")
    config.write_text(f"pictures = '{folder}'")
    program = (
        "import sys; from win95maze import cli\n"
        "from win95maze.modes.screensaver.round import Round\n"
        "scene = Round.scene\n"
        "def told(self, *rest):\n"
        "    shown = scene(self, *rest)\n"
        "    print(*self.body.stance.cell, self.body.move.length // self.body.pace)\n"
        "    return shown\n"
        "Round.scene = told; cli.main()"
    )
    words = "--fullscreen", "--config", config, "--fps", 10, "--size", "30x30", *TOUR
    saver = xvfb.start(sys.executable, "-u", "-c", program, *words)

    def walks_past_five_photos():
        """There is one in every second or third cell, and a stay is a move of 420 ticks or more."""
        frames = [line.split() for line in saver.output.splitlines()[:-1]]
        stayed = {(x, y) for x, y, ticks in frames if int(ticks) >= 420}
        return len({(x, y) for x, y, _ in frames}) - 3 * len(stayed) > 15

    wait_for(walks_past_five_photos, "it to walk on")


def test_trace_walks_on_and_render_refuses(win95maze, damaged):
    def traced(*words):
        return win95maze("trace", "--seconds", 9, *TOUR, *words)

    missing = traced("--pictures", "missing")
    assert "missing" in missing.stderr
    assert missing.stdout == traced("--walker", "shortest").stdout
    assert missing.stdout != traced("--pictures", album(damaged.with_name("good"), [1])).stdout
    refused = win95maze("render", "a.png", "--pictures", damaged, *TOUR, status=2)
    assert "no pictures" in refused.stderr


def test_a_photo_that_has_gone_by_is_not_kept(tmp_path):
    gallery = PhotoLoader([album(tmp_path, range(5))], seed=1)
    with Headless((16, 16)) as screen, contextlib.closing(gallery):
        textures = PhotoTextures(screen.gl, gallery)
        textures.update(Photos(0, [0, 1], -1), [])
        wait_for(lambda: all(each.done() for each in gallery._futures.values()), "both photos")
        textures.update(Photos(0, [1, 2], 0), [])
        assert [turn for _, turn, _ in gallery._futures] == [2]
        textures.release()
        assert not gallery._futures
