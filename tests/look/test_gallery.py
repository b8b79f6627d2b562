import contextlib
import os
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.look.gallery import Gallery
from win95maze.look.photos import framed
from win95maze.sim.scene import PHOTOS_PER_MAZE

SLOTS = range(PHOTOS_PER_MAZE)


def album(folder, numbers):
    """Photos that each carry their number as their red."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        Image.new("RGB", (40, 30), (number, 0, 255)).save(folder / f"{number}.png")
    return folder


def number_of(photo):
    red, green, blue = photo.getpixel((photo.width // 2, photo.height // 2))
    assert (green, blue) == (0, 255)
    return red


def hung(folder, seed, round):
    with contextlib.closing(Gallery(folder, seed, patient=True)) as gallery:
        return [number_of(gallery.photo(round, slot)) for slot in SLOTS]


def ask_like_renderers(gallery, rounds):
    have, deadline = {}, time.monotonic() + 120
    wanted = [(round, slot) for round in rounds for slot in SLOTS]
    while missing := [key for key in wanted if key not in have]:
        assert time.monotonic() < deadline
        have |= {key: number_of(photo) for key in missing if (photo := gallery.photo(*key))}
        time.sleep(0.01)
    return [have[key] for key in wanted]


def test_no_photo_repeats_until_all_have_hung_and_a_seed_repeats_them(tmp_path):
    album(tmp_path, range(12))
    album(tmp_path / "2024" / "é 'summer'", range(12, 36))
    first, second, third = (hung(tmp_path, 7, round) for round in range(3))
    assert sorted(first + second + third) == list(range(36))
    assert hung(tmp_path, 7, 1) == second
    assert hung(tmp_path, 8, 1) != second


def test_a_small_folder_fills_every_slot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert sorted(hung(album(tmp_path / "-few", [1, 2, 3]).relative_to(tmp_path), 0, 5)) == sorted(
        [1, 2, 3] * 4
    )


def test_what_cannot_be_read_is_skipped(tmp_path):
    album(tmp_path, range(12))
    album(tmp_path / ".thumbnails", [99])
    for number in range(20):
        (tmp_path / f"cut{number}.png").write_bytes((tmp_path / "0.png").read_bytes()[:60])
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "folder.jpg").mkdir()
    os.mkfifo(tmp_path / "pipe.jpg")
    (tmp_path / "self.jpg").symlink_to("self.jpg")
    (tmp_path / "gone.jpg").symlink_to("nowhere")
    (tmp_path / "folder.jpg" / "up").symlink_to(tmp_path)
    (tmp_path / "0.png").rename(tmp_path / os.fsdecode(b"caf\xe9.PNG"))
    assert sorted(hung(tmp_path, 1, 0)) == list(range(12))


def test_several_monitors_get_their_own_rounds_without_waiting(tmp_path):
    album(tmp_path, range(60))
    before = set(psutil.Process().children())
    with contextlib.closing(Gallery(tmp_path, 3, patient=False)) as gallery:
        together = ask_like_renderers(gallery, [0, 2, 4])
        assert len(set(together)) == 36
        assert together[12:24] == hung(tmp_path, 3, 2)
        gallery.photo(100, 0)
    assert set(psutil.Process().children()) <= before
    assert "gallery" not in [thread.name for thread in threading.enumerate()]
    assert gallery.photo(101, 0) is None


def test_asking_does_not_wait_for_the_decoder(tmp_path, monkeypatch):
    release, start = threading.Event(), subprocess.Popen

    def held_up(*arguments, **options):
        assert release.wait(60)
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", held_up)
    with contextlib.closing(Gallery(album(tmp_path, [5]), 0, patient=False)) as gallery:
        assert gallery.photo(0, 0) is None
        release.set()
        assert set(ask_like_renderers(gallery, [0])) == {5}


def test_a_folder_that_vanishes_is_tried_once_a_maze(tmp_path, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or start(*a, **k))
    with contextlib.closing(Gallery(album(tmp_path / "disk", [5]), 0, patient=True)) as gallery:
        (tmp_path / "disk").rename(tmp_path / "unplugged")
        assert not any(gallery.photo(round, slot) for slot in SLOTS for round in range(3))
        assert len(started) == 3
        (tmp_path / "unplugged").rename(tmp_path / "disk")
        assert number_of(gallery.photo(3, 0)) == 5


def test_a_folder_with_no_pictures_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "fake.jpg").write_text("hello")
    causes = {"missing": "No such file", "notes.txt": "Not a directory", ".": "no pictures"}
    for name, cause in causes.items():
        with pytest.raises(BadInputError, match=cause):
            Gallery(tmp_path / name, 0, patient=False)


@pytest.mark.parametrize("size", [(1024, 683), (300, 400), (1024, 60), (1, 1)])
def test_the_frame_keeps_the_whole_photo_in_proportion(size):
    picture = framed(Image.new("RGB", size, "blue"), 1024)
    rows, columns = np.nonzero((np.array(picture) == (0, 0, 255)).all(axis=2))
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    assert height == pytest.approx(width * size[1] / size[0], abs=1)
    assert picture.width - width == picture.height - height > 40
    assert max(picture.size) <= 1024


def test_a_current_folder_that_was_deleted_is_bad_input(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    with pytest.raises(BadInputError, match="photo folder"):
        Gallery(Path(), 1, patient=True)
