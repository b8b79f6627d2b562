"""The manual's pictures: current, small, and each shown on a page."""

import re

import make_pictures
import numpy as np
from PIL import Image, ImageSequence

PICTURES = make_pictures.PICTURES
DOCS = PICTURES.parent
# Drivers and encoders differ in single pixels, so squares of them are compared, by their means.
SQUARE, TOLERANCE = 8, 24
MEAN_TOLERANCE = 2


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def squares(frame):
    return np.asarray(frame.convert("RGB").reduce(SQUARE), int)


def shape_of(picture):
    return picture.size, getattr(picture, "n_frames", 1)


def mismatch(one, other):
    """How two picture files differ by more than noise, or None."""
    with Image.open(one) as first, Image.open(other) as second:
        if shape_of(first) != shape_of(second):
            return f"size and frames are {shape_of(first)} and {shape_of(second)}"
        pairs = zip(ImageSequence.Iterator(first), ImageSequence.Iterator(second), strict=True)
        for number, (left, right) in enumerate(pairs):
            gaps = np.abs(squares(left) - squares(right))
            if gaps.max() > TOLERANCE or gaps.mean() > MEAN_TOLERANCE:
                return f"frame {number} is off by up to {gaps.max()}, {gaps.mean():.1f} on average"
    return None


def test_each_committed_picture_is_what_the_script_draws(tmp_path, monkeypatch):
    committed = {name: getattr(make_pictures, name) for name in ("PICTURES", "THUMBNAILS")}
    for name in committed:
        (tmp_path / name).mkdir()
        monkeypatch.setattr(make_pictures, name, tmp_path / name)
    make_pictures.main()
    for old, new in ((folder, tmp_path / name) for name, folder in committed.items()):
        assert names_in(new) == names_in(old)
        found = {name: mismatch(old / name, new / name) for name in names_in(old)}
        stale = {name: how for name, how in found.items() if how}
        assert stale == {}, "run scripts/make_pictures.py"
        for folder in (old, new):
            assert sum(path.stat().st_size for path in folder.iterdir()) < 3e6


def test_a_small_change_is_a_mismatch_and_encoding_again_is_not(tmp_path):
    original = PICTURES / "maze.jpg"
    with Image.open(original) as picture:
        picture.save(tmp_path / "again.jpg", quality=70)
        picture.reduce(2).save(tmp_path / "smaller.jpg")
        picture.paste((0, 255, 0), (100, 100, 112, 112))
        picture.save(tmp_path / "marked.jpg", quality=80)
    assert mismatch(original, tmp_path / "again.jpg") is None
    assert "size" in mismatch(original, tmp_path / "smaller.jpg")
    assert "off by" in mismatch(original, tmp_path / "marked.jpg")


def test_the_pages_show_every_picture_and_no_other():
    shown = {
        page.parent / link
        for page in (DOCS.parent / "README.md", *DOCS.glob("*.md"))
        for link in re.findall(r"!\[[^]]*]\(([^)\s]+)", page.read_text("utf-8"))
    }
    assert shown == set(PICTURES.iterdir())
