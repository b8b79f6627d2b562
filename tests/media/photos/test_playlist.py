"""The order of the photos, and the place that is kept in it. A file's name is its number."""

import base64
import hashlib
import json
import os
import threading
from pathlib import Path

import pytest

from tests.media.photos.test_loader import album
from tests.rigs.waiting import wait_for
from win95maze.media.photos import scan
from win95maze.media.photos.bookmark import bookmark_file
from win95maze.media.photos.playlist import Playlist
from win95maze.media.photos.selection import Selection


def scanned(*folders, seed=None, **selection):
    playlist = Playlist([str(folder) for folder in folders], seed, None, Selection(**selection))
    wait_for(lambda: not playlist.unfinished_scans(), "the scans")
    return playlist


def load(playlist, number):
    """Do as the loader does, with every file readable."""
    while True:
        at, [path], _ = wait_for(lambda: playlist.find(0, number), "a photo")
        playlist.accept(0, at)
        if at == number:
            return int(Path(path).stem)


def order_of(*folders, seed, numbers):
    playlist = scanned(*folders, seed=seed)
    return [load(playlist, number) for number in numbers]


def show(playlist, count):
    """Show some photos, with one more loaded and never shown."""
    photos = [load(playlist, number) for number in range(count + 1)]
    playlist.mark_shown(count - 1)
    return photos[:count]


def run(folder, count):
    return show(scanned(folder), count)


def test_no_photo_repeats_until_all_are_shown_and_a_seed_fixes_the_order(tmp_path):
    album(tmp_path / "a", range(12))
    album(tmp_path / "a" / "2024" / "é 'summer'", range(12, 24))
    order = order_of(tmp_path / "a", seed=7, numbers=range(48))
    assert sorted(order[:24]) == list(range(24))
    assert sorted(order[24:]) == list(range(24)) and order[24:] != order[:24]
    moved = (tmp_path / "a").rename(tmp_path / "b")
    assert order_of(moved, seed=7, numbers=[20, 3, 20, 40]) == [order[n] for n in (20, 3, 20, 40)]
    assert order_of(moved, seed=8, numbers=range(24)) != order[:24]


def test_folders_that_overlap_give_each_photo_once(tmp_path):
    folders = (
        album(tmp_path / "a", [0, 1]),
        album(tmp_path / "a/b", [2]),
        album(tmp_path / "c", [3]),
    )
    (folders[2] / "link.png").symlink_to(folders[0] / "0.png")
    order = order_of(*folders, seed=1, numbers=range(8))
    assert sorted(order[:4]) == sorted(order[4:]) == [0, 1, 2, 3]


def test_the_order_carries_on_while_photos_come_and_go(tmp_path):
    folder = album(tmp_path / "photos", range(12))
    first = run(folder, 4)
    (folder / f"{first[-1]}.png").unlink()
    assert sorted(first + run(folder, 4) + run(folder, 4)) == list(range(12))
    album(folder, [50])
    assert set(run(folder, 12)) == {*range(12), 50} - {first[-1]}


def test_a_bad_bookmark_file_costs_only_the_place(tmp_path):
    folder = album(tmp_path / "photos", range(6))
    bookmark_file().mkdir(parents=True)
    assert len(set(run(folder, 6))) == 6
    bookmark_file().rmdir()
    bookmark_file().write_text('{"version": 1, "bookm')
    assert len(set(run(folder, 3) + run(folder, 3))) == 6


@pytest.mark.parametrize(
    "newer",
    [
        '{"version": 2, "bookmarks": {}, "hidden": ["a.jpg"]}',
        '{"version": 2, "bookmarks": [1]}',
        '{"version": 2, "hidden": "%s"}' % ("a" * 2**21),
    ],
    ids=["like ours", "unlike ours", "large"],
)
def test_a_later_releases_file_is_never_overwritten(tmp_path, newer):
    bookmark_file().parent.mkdir(parents=True)
    bookmark_file().write_text(newer)
    assert len(set(run(album(tmp_path / "photos", range(4)), 3))) == 3
    assert bookmark_file().read_text() == newer


def test_keys_that_a_later_release_added_are_kept(tmp_path):
    folder = album(tmp_path / "photos", range(6))
    first = run(folder, 3)
    file = json.loads(bookmark_file().read_text())
    file["hidden"] = file["bookmarks"][str(folder)]["stars"] = [1]
    bookmark_file().write_text(json.dumps(file))
    assert len(set(first + run(folder, 3))) == 6
    later = json.loads(bookmark_file().read_text())
    assert later != file and later["hidden"] == later["bookmarks"][str(folder)]["stars"] == [1]


def test_a_seed_has_the_order_that_the_first_release_gave_it(tmp_path):
    assert order_of(album(tmp_path, range(8)), seed=7, numbers=range(8)) == [7, 3, 2, 6, 1, 0, 4, 5]


def test_a_version_1_file_keeps_its_place(tmp_path):
    folder = album(tmp_path / "photos", range(8))

    def key(number):
        path = os.fsencode(folder / f"{number}.png")
        return hashlib.blake2b(path, digest_size=8, key=b"salt").digest()

    order = sorted(range(8), key=key)
    salt, last, ahead = (
        base64.b64encode(each).decode() for each in (b"salt", key(order[2]), key(order[4]))
    )
    bookmarks = {str(folder): {"salt": salt, "last": last, "ahead": [ahead]}}
    bookmark_file().parent.mkdir(parents=True)
    bookmark_file().write_text(json.dumps({"version": 1, "bookmarks": bookmarks}))
    assert run(folder, 4) == [order[at] for at in (3, 5, 6, 7)]


def test_a_slow_scan_makes_no_photo_repeat_or_go_unshown(tmp_path, monkeypatch):
    folder, release = album(tmp_path / "photos", range(30)), threading.Event()
    list_files = scan.list_files

    def slowly(folder, exclude):
        for at, found in enumerate(list_files(folder, exclude)):
            assert at < 10 or release.wait(60)
            yield found

    monkeypatch.setattr(scan, "list_files", slowly)
    early = show(Playlist([str(folder)], None), 4) + show(Playlist([str(folder)], None), 4)
    release.set()
    assert len(set(early + run(folder, 11) + run(folder, 11))) == 30


def test_each_folder_that_is_missing_is_counted(tmp_path):
    playlist = scanned(tmp_path / "a", tmp_path / "b", tmp_path / "a")
    assert playlist.count().reasons() == ["2 folders that can't be opened"]
