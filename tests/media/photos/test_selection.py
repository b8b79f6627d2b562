"""Which photos are left out, hidden, paired and favoured. A photo's red is its number."""

import datetime
import json
import os
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.media.photos.test_loader import album, opened, order_of, shown
from tests.media.photos.test_playlist import load, run, scanned
from tests.rigs.waiting import wait_for
from win95maze.base.errors import BadInputError
from win95maze.base.folders import cache_folder
from win95maze.media.photos import dates, hidden
from win95maze.media.photos.loader import check_folders
from win95maze.settings.load import parse_value

WIDE, TALL = (64, 36), (36, 64)
TODAY = datetime.date.today()
LONG_AGO = time.time() - 100 * 86400


@pytest.mark.parametrize("count", [2, 3, 10])
def test_each_cycle_has_every_photo_in_a_new_order_and_none_comes_twice_running(tmp_path, count):
    playlist = scanned(album(tmp_path, range(count)), seed=2)
    order = [load(playlist, number) for number in range(8 * count)]
    cycles = [tuple(order[at : at + count]) for at in range(0, len(order), count)]
    assert {tuple(sorted(cycle)) for cycle in cycles} == {tuple(range(count))}
    assert count < 10 or len(set(cycles)) == 8
    assert all(np.diff(order))


def test_a_cycle_goes_on_from_run_to_run(tmp_path):
    folder = album(tmp_path / "photos", range(10))
    order = [number for _ in range(10) for number in run(folder, 3)]
    assert [sorted(order[at : at + 10]) for at in (0, 10, 20)] == [list(range(10))] * 3
    assert order[:10] != order[10:20] != order[20:]


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("private", {0, 2, 3}),
        ("PRIV*/", {0, 2, 3}),
        ("2019/Private", {0, 2, 3}),
        ("./photos/2019", {0, 3}),
        ("Party [2020]", {0, 1, 2}),
        ("[02].png", {1, 3}),
        ("E\u0301te\u0301", {0, 1, 3}),
        (2019, {0, 3}),
        ("photos", {0, 1, 2, 3}),
    ],
)
def test_a_pattern_leaves_out_folders_and_files_even_behind_a_link(tmp_path, pattern, left):
    folder = album(tmp_path / "photos", [0])
    for number, name in enumerate(["2019/Private", "2019/Été", "Party [2020]"], 1):
        album(folder / name, [number])
    (folder / "1.png").symlink_to(folder / "2019/Private/1.png")
    playlist = scanned(folder, exclude=parse_value("exclude", pattern, tmp_path / "config.toml"))
    assert {load(playlist, number) for number in range(8)} == left


def test_a_hidden_photo_stays_hidden_when_it_is_moved_but_a_namesake_does_not(tmp_path):
    folder = album(tmp_path / "photos", range(3))
    (odd := folder / os.fsdecode(b"caf\xe9")).mkdir()
    path = (folder / "1.png").rename(odd / "1.png")
    before = path.read_bytes(), path.stat().st_mtime_ns
    hidden.hide(path)
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert set(order_of(folder, seed=1, numbers=range(6))) == {0, 2}
    moved = folder.rename(tmp_path / "elsewhere")
    (album(moved / "other", [7]) / "7.png").rename(moved / "other/1.png")
    assert set(order_of(moved, seed=1, numbers=range(6))) == {0, 2, 7}
    hidden.unhide_all()
    assert set(order_of(moved, seed=1, numbers=range(8))) == {0, 1, 2, 7}


def test_hiding_takes_a_photo_from_every_number_and_undoing_gives_it_back(tmp_path):
    with opened(album(tmp_path / "photos", range(3)), seed=1) as photos:
        first, *_ = shown(photos, range(6))
        photos.hide(*(files := photos.files(0, 0)))
        assert first not in shown(photos, range(9))
        photos.restore(0, 4, files)
        assert shown(photos, [4]) == [first]
    assert json.loads(hidden.hidden_file().read_text()) == {"version": 1, "photos": {}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 1, "pho', "damaged"), ('{"version": 2, "photos": {}}', "later win95maze")],
)
def test_with_a_list_that_cannot_be_read_no_photo_is_shown_and_it_is_kept(tmp_path, text, cause):
    folder = album(tmp_path / "photos", [1])
    hidden.hidden_file().parent.mkdir(parents=True)
    hidden.hidden_file().write_text(text)
    for attempt in (lambda: check_folders([folder]), lambda: hidden.hide(folder / "1.png")):
        with pytest.raises(BadInputError, match=cause):
            attempt()
    with opened(folder, blocking=True) as photos:
        assert photos.photo(0, 0, WIDE) is None
    assert hidden.hidden_file().read_text() == text
    if cause == "damaged":
        hidden.unhide_all()
        assert check_folders([folder])
    else:
        with pytest.raises(BadInputError, match=cause):
            hidden.unhide_all()


def portraits(folder, numbers):
    for number in numbers:
        Image.new("RGB", (30, 40), (number, 0, 255)).save(folder / f"{number}.png")
    return folder


def on_wall(photos, number, box):
    """The photos from left to right, as the pixels have them."""
    picture = Image.frombytes("RGBA", *photos.photo(0, number, box).levels[0])
    row = np.array(picture)[picture.height // 2]
    seen = list(dict.fromkeys(row[(row[:, 1:] == (0, 255, 255)).all(axis=1), 0].tolist()))
    assert [f"{each}.png" for each in seen] == [Path(f).name for f in photos.files(0, number)]
    return seen


def test_two_portraits_share_a_wall_of_a_wide_screen_and_each_still_has_one_turn(tmp_path):
    folder = portraits(album(tmp_path / "photos", range(4)), range(100, 106))
    with opened(folder, seed=1, blocking=True) as photos:
        walls = [on_wall(photos, number, WIDE) for number in range(7)]
    assert sorted(map(len, walls)) == [1] * 4 + [2] * 3
    assert sorted(np.concatenate(walls)) == [*range(4), *range(100, 106)]
    with opened(folder, seed=1, blocking=True) as photos:
        assert [on_wall(photos, number, WIDE) for number in range(6, -1, -1)] == walls[::-1]
    with opened(folder, seed=1, blocking=True) as photos:
        assert {len(on_wall(photos, number, TALL)) for number in range(10)} == {1}


def test_a_damaged_or_hidden_portrait_leaves_its_partner_on_the_wall(tmp_path):
    folder = portraits(album(tmp_path / "photos", []), [1, 2])
    with opened(folder, seed=1, blocking=True) as photos:
        left, right = on_wall(photos, 0, WIDE)
        photos.hide(str(folder / f"{left}.png"))
        assert on_wall(photos, 0, WIDE) == [right]
        assert photos.passed_over == 0
    hidden.unhide_all()
    (folder / f"{right}.png").write_bytes((folder / f"{right}.png").read_bytes()[:60])
    with opened(folder, seed=1, blocking=True) as photos:
        assert on_wall(photos, 0, WIDE) == [left]
        assert photos.passed_over == 1


def taken(folder, number, day):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{day:%Y:%m:%d} 12:00:00"
    Image.new("RGB", (8, 8)).save(path := folder / f"{number}.jpg", exif=exif)
    os.utime(path, (LONG_AGO, LONG_AGO))


@pytest.fixture
def library(tmp_path):
    """Photos 0 and 1 are from this day in earlier years, 2 is from today, and 3 is newly added."""
    folder = album(tmp_path / "photos", [3])
    for number in range(4, 80):
        taken(folder, number, TODAY - datetime.timedelta(days=400 + number))
    for number, years in enumerate([4, 8, 0]):
        taken(folder, number, TODAY.replace(year=TODAY.year - years))
    return folder


@pytest.mark.parametrize(("option", "favoured"), [("favour_this_day", {0, 1}), ("favour_new", {3})])
def test_favoured_photos_come_soon_and_often_and_the_rest_keep_their_turns(
    library, option, favoured
):
    playlist = scanned(library, seed=3, **{option: True})
    wait_for(lambda: len(playlist._folders[0].favoured) == len(favoured), "the dates")
    order = [load(playlist, number) for number in range(90)]
    assert favoured <= set(order[:6])
    counts = Counter(order)
    assert len(counts) == 80
    assert min(counts[each] for each in favoured) >= 3


def test_the_first_photo_does_not_wait_for_the_dates(library, monkeypatch):
    monkeypatch.setattr(dates, "_taken", lambda path: time.sleep(600))
    playlist = scanned(library, favour_this_day=True)
    assert len({load(playlist, number) for number in range(5)}) == 5


def test_only_new_and_changed_files_are_opened_at_a_later_start(library, monkeypatch):
    files, open_image = set(), Image.open
    monkeypatch.setattr(
        Image, "open", lambda path, **more: files.add(path.name) or open_image(path, **more)
    )

    def read():
        files.clear()
        found = dates.dates_of(str(library), list(map(str, library.iterdir())))
        return {Path(each.path).name: each for each in found}, files

    first, files = read()
    assert len(files) == 80 and first["5.jpg"].added < TODAY
    assert read() == (first, set())
    taken(library, 99, datetime.date(2001, 2, 3))  # Copied in, with its old time of change.
    taken(library, 5, datetime.date(1999, 1, 1))
    os.utime(library / "5.jpg")
    later, files = read()
    assert files == {"99.jpg", "5.jpg"}
    assert later["99.jpg"][1:] == (datetime.date(2001, 2, 3), TODAY)
    assert later["5.jpg"][1:] == (datetime.date(1999, 1, 1), first["5.jpg"].added)
    [cache] = (cache_folder() / "photo-dates-1").iterdir()
    cache.write_bytes(cache.read_bytes()[:-3])
    assert len(read()[1]) == 81
