import itertools
import sys
import weakref
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from win95maze.apps.export.formats import format_of
from win95maze.base.errors import MachineError

CLIPS = ["gif", "webp", "mp4", "webm"]
COLOURS = [(200, 30, 20), (20, 190, 40), (30, 40, 220), (0, 0, 0), (255, 255, 255), (128, 128, 128)]


def write(path, frames, fps, quality=80):
    format_of(path).write_clip(frames, fps, path, quality)


def played(path):
    """The frames and the length in seconds, by the file's own tags, as a player reads them."""
    if path.suffix in (".mp4", ".webm"):
        with av.open(path) as file:
            return [frame.to_image() for frame in file.decode()], file.duration / av.time_base
    with Image.open(path) as file:
        assert file.info["loop"] == 0
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(file)]
    return frames, sum(frame.info["duration"] for frame in frames) / 1000


@pytest.mark.parametrize(
    "suffix, size",
    [
        *itertools.product(["gif", "webp"], [(64, 48), (33, 17), (1, 1)]),
        *itertools.product(["mp4", "webm"], [(64, 48), (34, 18), (2, 2)]),
    ],
)
def test_a_clip_has_its_exact_size_frames_length_and_colours(tmp_path, suffix, size):
    path = tmp_path / f"a:b %d é.{suffix}"
    colours = [colour for colour in COLOURS for _ in range(5)]
    write(path, (Image.new("RGB", size, colour) for colour in colours), 30)
    frames, seconds = played(path)
    assert {frame.size for frame in frames} == {size}
    assert seconds == pytest.approx(1, abs=0.002)
    shown = np.array([frame.getpixel((size[0] // 2, size[1] // 2)) for frame in frames])
    assert np.abs(shown - colours).max() <= (5 if size != (1, 1) else 16)


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_video_is_bt709_and_says_so(tmp_path, suffix):
    path = tmp_path / f"green.{suffix}"
    write(path, [Image.new("RGB", (64, 48), (0, 255, 0))] * 3, 30)
    with av.open(path) as file:
        frame = next(file.decode())
        assert (frame.format.name, frame.colorspace, frame.color_range) == ("yuv420p", 1, 1)
        luma = frame.to_ndarray()[0, 0]
    assert luma == pytest.approx(16 + 219 * 0.7152, abs=2)  # BT.601 would give 145.


@pytest.mark.parametrize("suffix", CLIPS)
def test_a_writer_lets_go_of_each_frame(tmp_path, suffix):
    made = []

    def frames():
        for shade in range(40):
            assert sum(frame() is not None for frame in made) <= 3
            made.append(weakref.ref(image := Image.new("RGB", (32, 32), (shade, 0, 0))))
            yield image

    write(tmp_path / f"clip.{suffix}", frames(), 25)
    assert len(made) == 40


@pytest.mark.parametrize("suffix", CLIPS)
def test_the_same_frames_give_the_same_bytes(tmp_path, suffix):
    noise = Image.effect_noise((64, 48), 60).convert("RGB")
    paths = [tmp_path / f"{name}.{suffix}" for name in "ab"]
    for path in paths:
        write(path, (noise.rotate(angle) for angle in range(10)), 25)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_video_without_its_extra_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(MachineError, match=r"win95maze\[video\]"):
        write(tmp_path / "clip.mp4", itertools.repeat(None), 30)


def test_extensions_in_any_case():
    assert format_of(Path("PHOTO.JPEG")) == format_of(Path("photo.jpg"))
