import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from tests.rigs.waiting import wait_for
from win95maze.base import log
from win95maze.base.errors import BadInputError, MachineError
from win95maze.media.photos import dealer, deck, loader
from win95maze.media.photos.bookmark import bookmark_file
from win95maze.media.photos.census import Census
from win95maze.media.photos.decoder import picture_of
from win95maze.media.photos.loader import PhotoLoader, check_folders

BOX = 64, 64


def album(folder, numbers):
    """Photos that each carry their number as their red."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        Image.new("RGB", (40, 30), (number, 0, 255)).save(folder / f"{number}.png")
    return folder


def number_of(photo):
    picture = Image.frombytes("RGBA", *photo.levels[0])
    red, *others = picture.getpixel((picture.width // 2, picture.height // 2))
    assert others == [0, 255, 255]
    return red


def opened(*folders, seed=None, patient=False):
    return contextlib.closing(PhotoLoader(folders, seed, blocking=patient))


def shown(photos, turns, lane=0):
    return [
        number_of(wait_for(lambda turn=turn: photos.photo(lane, turn, BOX), "a photo"))
        for turn in turns
    ]


def hung(*folders, seed, turns):
    with opened(*folders, seed=seed, patient=True) as photos:
        return [number_of(photos.photo(0, turn, BOX)) for turn in turns]


def run(folder, count, seed=None):
    """A run that shows some photos, and has prepared one more."""
    with opened(folder, seed=seed) as photos:
        numbers = shown(photos, range(count + 1))
        photos.mark_shown(count - 1)
    return numbers[:count]


def test_no_photo_repeats_until_all_have_hung_and_a_seed_repeats_them(tmp_path):
    album(tmp_path / "a", range(12))
    album(tmp_path / "a" / "2024" / "é 'summer'", range(12, 24))
    order = hung(tmp_path / "a", seed=7, turns=range(48))
    assert sorted(order[:24]) == list(range(24))
    assert order[24:] == order[:24]
    moved = (tmp_path / "a").rename(tmp_path / "b")
    assert hung(moved, seed=7, turns=[20, 3, 20, 500]) == [order[at] for at in (20, 3, 20, 20)]
    assert hung(moved, seed=8, turns=range(24)) != order[:24]


def test_folders_that_overlap_give_each_photo_once(tmp_path):
    folders = (
        album(tmp_path / "a", [0, 1]),
        album(tmp_path / "a/b", [2]),
        album(tmp_path / "c", [3]),
    )
    (folders[2] / "link.png").symlink_to(folders[0] / "0.png")
    order = hung(*folders, seed=1, turns=range(8))
    assert (sorted(order[:4]), order[4:]) == ([0, 1, 2, 3], order[:4])


def test_what_cannot_be_read_is_skipped_and_counted(tmp_path):
    folder = album(tmp_path / "photos", range(12))
    for name in (".thumbnails", "$Recycle.Bin", "#RECYCLE", "@eaDir"):
        album(folder / name, [99])
    for number in range(20):
        (folder / f"cut{number}.png").write_bytes((folder / "0.png").read_bytes()[:60])
    for name in ("empty.jpg", "clip.MOV", "raw.nef"):
        (folder / name).touch()
    (folder / "folder.jpg").mkdir()
    os.mkfifo(folder / "pipe.jpg")
    (folder / "self.jpg").symlink_to("self.jpg")
    (folder / "gone.jpg").symlink_to("nowhere")
    (folder / "folder.jpg" / "up").symlink_to(folder)
    (folder / "0.png").rename(folder / os.fsdecode(b"caf\xe9.PNG"))
    order = hung(folder, seed=1, turns=range(12))
    assert sorted(order) == list(range(12))
    assert hung(folder, seed=1, turns=range(11, -1, -1)) == order[::-1]
    with contextlib.closing(Census([folder, folder / "folder.jpg"])) as census:
        count = census.count(60)
    assert count.briefly() == "12 photos found, 30 skipped"
    assert count.reasons() == [
        "21 damaged or unreadable images",
        "3 files of another kind",
        "3 recycle bins or thumbnail folders",
        "1 camera raw file",
        "1 hidden file or folder",
        "1 video",
    ]


def test_the_order_carries_on_while_photos_come_and_go(tmp_path):
    folder = album(tmp_path / "photos", range(12))
    first = run(folder, 4)
    (folder / f"{first[-1]}.png").unlink()
    assert sorted(first + run(folder, 4) + run(folder, 4)) == list(range(12))
    album(folder, [50])
    assert set(run(folder, 12)) == {*range(12), 50} - {first[-1]}


def test_a_seed_keeps_nothing_and_a_bad_bookmark_costs_nothing(tmp_path):
    folder = album(tmp_path / "photos", range(6))
    assert run(folder, 3, seed=1) == run(folder, 3, seed=1)
    assert not bookmark_file().exists()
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


def test_a_slow_listing_costs_no_photo_its_turn(tmp_path, monkeypatch):
    folder, rest, walk = album(tmp_path / "photos", range(30)), threading.Event(), deck.walk

    def slow_walk(*arguments):
        for at, found in enumerate(walk(*arguments)):
            assert at < 10 or rest.wait(60)
            yield found

    def short_run(count):
        one = dealer.Dealer([str(folder)], None, patient=rest.is_set())
        paths = [wait_for(lambda at=at: one.deal(0, at), "a card")[1] for at in range(count)]
        one.reached(count - 1)
        return paths

    monkeypatch.setattr(deck, "walk", slow_walk)
    monkeypatch.setattr(dealer, "_LISTING_SECONDS", 0)
    early = short_run(4) + short_run(4)
    rest.set()
    assert len(set(early + short_run(11) + short_run(11))) == 30


def test_monitors_start_apart_and_closing_leaves_nothing(tmp_path):
    before = set(psutil.Process().children())
    with opened(album(tmp_path, range(30)), seed=3) as photos:
        assert len({number for lane in range(3) for number in shown(photos, range(5), lane)}) == 15
        photos.photo(0, 100, BOX)
    assert set(psutil.Process().children()) <= before
    assert "gallery" not in [thread.name for thread in threading.enumerate()]
    assert photos.photo(0, 101, BOX) is None


def test_asking_does_not_wait_and_a_photo_is_given_once(tmp_path, monkeypatch):
    release, start = threading.Event(), subprocess.Popen

    def held_up(*arguments, **options):
        assert release.wait(60)
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", held_up)
    with opened(album(tmp_path, [5]), seed=0) as photos:
        assert photos.photo(0, 0, BOX) is None
        release.set()
        photo = wait_for(lambda: photos.photo(0, 0, BOX), "a photo")
        assert photos.photo(0, 0, BOX) is None
    assert [size for size, _ in photo.levels] == [(64, 49), (32, 24), (16, 12), (8, 6)]
    assert all(len(data) == 4 * wide * high for (wide, high), data in photo.levels)


def test_a_shape_is_known_once_its_photo_is_decoded_and_is_the_same_at_any_size(tmp_path):
    with opened(album(tmp_path, [5]), seed=0) as photos:
        assert photos.shape(0, 0) is None
        shown(photos, [0])
        assert (photos.shape(0, 0), photos.shape(0, 1)) == (42 / 32, None)
    with opened(tmp_path, seed=0, patient=True) as photos:
        assert photos.shape(0, 0) == 42 / 32


def test_a_folder_that_vanishes_costs_only_its_photos(tmp_path):
    share, disk = album(tmp_path / "share", range(50)), album(tmp_path / "disk", range(100, 104))
    with opened(share, disk, seed=0) as photos:
        shown(photos, [0])
        shutil.rmtree(share)
        assert sorted(shown(photos, range(1, 5))) == [100, 101, 102, 103]


def test_a_folder_that_hangs_costs_only_its_photos(tmp_path, monkeypatch):
    share, disk = album(tmp_path / "share", range(50)), album(tmp_path / "disk", range(100, 104))
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\n"
        "sys.addaudithook(lambda event, given: event == 'open'"
        f" and str(given[0]).startswith({str(share)!r}) and time.sleep(600))"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(loader, "_READ_SECONDS", 2)
    with opened(share, disk, seed=0) as photos:
        assert sorted(shown(photos, range(4))) == [100, 101, 102, 103]


def processes_of(module):
    found = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] * (f"win95maze.media.photos.{module}" in child.cmdline())
    return found


@pytest.mark.parametrize("module, job", [("dealer", "lists"), ("decoder", "decodes")])
@pytest.mark.parametrize("fault, word", [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
def test_a_process_that_dies_or_hangs_is_replaced(tmp_path, monkeypatch, module, job, fault, word):
    with opened(album(tmp_path, range(8))) as photos:
        before = shown(photos, range(3))
        photos.mark_shown(2)
        wait_for(bookmark_file().exists, "the place to be kept")
        (first,) = processes_of(module)
        first.send_signal(fault)
        with monkeypatch.context() as patch:
            patch.setattr(loader, "_ANSWER_SECONDS", 1)
            patch.setattr(loader, "_READ_SECONDS", 1)
            wait_for(lambda: photos.photo(0, 3, BOX) or log.recent(), "a line in the log")
        after = shown(photos, range(3, 7))
        assert len(set(before + after)) == 7
        assert shown(photos, [1]) == [before[1]]
        assert first not in processes_of(module)
    assert any(f"the process that {job} photos {word}" in line for line in log.recent())


def test_a_process_that_keeps_dying_is_started_ever_more_seldom(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    starts, start = [], subprocess.Popen

    def timed(*arguments, **options):
        starts.append(time.monotonic())
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", timed)
    with opened(album(tmp_path, [1])) as photos:
        wait_for(lambda: photos.photo(0, 0, BOX) or len(starts) >= 3, "three starts")
        assert not photos.has_photos
    assert starts[1] - starts[0] >= 1 and starts[2] - starts[1] >= 2
    assert len(log.recent()) == 1
    with opened(tmp_path, patient=True) as photos, pytest.raises(MachineError, match="died"):
        photos.photo(0, 0, BOX)


def test_it_knows_when_no_photo_can_be_had_and_when_they_are_back(tmp_path):
    folder = album(tmp_path / "share", range(3))
    with opened(folder, seed=0) as photos:
        shown(photos, [0])
        assert photos.has_photos
        for path in folder.iterdir():
            path.write_text("damaged")
        wait_for(lambda: photos.photo(0, 1, BOX) or not photos.has_photos, "none to be left")
        assert not photos.has_photos
        album(folder, range(3))
        processes_of("dealer")[0].kill()  # Sooner than waiting for the next listing.
        shown(photos, [1])
        assert photos.has_photos


def test_the_workers_end_when_we_are_killed(tmp_path):
    program = (
        "import pathlib, sys; from win95maze.media.photos.loader import PhotoLoader\n"
        "photos = PhotoLoader([pathlib.Path(sys.argv[1])], 0, blocking=True)\n"
        "photos.photo(0, 0, (64, 64)); print(flush=True); input()"
    )
    command = [sys.executable, "-c", program, album(tmp_path, [1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as maze:
        maze.stdout.readline()
        workers = psutil.Process(maze.pid).children()
        maze.send_signal(signal.SIGKILL)

    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    assert len(workers) == 2
    wait_for(lambda: not any(map(is_alive, workers)), "the workers' end")


def test_no_thread_of_a_worker_reads_the_standard_input_itself():
    """On Windows, that would hang the import of numpy."""
    program = (
        "import os; from win95maze.base import child_process as workers\n"
        "for _ in workers.requests(): print(os.path.samestat(os.fstat(0), os.stat(os.devnull)))"
    )
    nil = b"\1\0\0\0\xc0"
    assert subprocess.check_output([sys.executable, "-uc", program], input=nil) == b"True\n"


def test_a_folder_with_no_pictures_is_refused_or_reported(tmp_path):
    (tmp_path / "bad").mkdir()
    for name in ("notes.txt", "fake.jpg"):
        (tmp_path / "bad" / name).write_text("hello")
    good, errors = album(tmp_path / "good", [1]), []
    causes = {"missing": "No such file", "bad/notes.txt": "Not a directory", "bad": "no pictures"}
    for name, cause in causes.items():
        with pytest.raises(BadInputError, match=cause):
            check_folders([good, tmp_path / name])
    assert check_folders([tmp_path / "missing", good], errors.append)
    assert not check_folders([tmp_path / "missing"], errors.append)
    assert len(errors) == 2


def test_a_folder_that_hangs_does_not_hold_up_the_start(tmp_path, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(loader, "_fault_of", lambda folder: release.wait(60) and "too late")
    assert check_folders([tmp_path])
    release.set()


def test_a_current_folder_that_was_deleted_is_bad_input(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    with pytest.raises(BadInputError, match="photo folder"):
        check_folders([Path()])


@pytest.mark.parametrize("captions", [False, True])
@pytest.mark.parametrize("size", [(3000, 2000), (300, 400), (1024, 60), (1, 1)])
def test_the_frame_keeps_the_whole_photo_in_proportion_at_any_box(tmp_path, size, captions):
    Image.new("RGB", size, "blue").save(path := tmp_path / "photo.png")
    small, large = (picture_of(path, box, captions)[0] for box in ((1024, 864), (3840, 2160)))
    assert small.width <= 1024 and small.height <= 864
    assert large.width <= 1.06 * max(*size, 1024) and large.height <= 2160
    assert small.height == pytest.approx(small.width * large.height / large.width, abs=1.5)
    pixels = np.array(large)
    rows, columns = np.nonzero((pixels == (0, 0, 255, 255)).all(axis=2))
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    assert height == pytest.approx(width * size[1] / size[0], abs=2)
    assert (large.width - width) / max(width, height) == pytest.approx(0.05, abs=0.003)
    assert (pixels[-1, 0, 3] == 0) == captions
    assert (pixels[..., :3].max(axis=2) <= pixels[..., 3]).all()
