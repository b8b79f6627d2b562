import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import psutil
import pytest
from msgspec.structs import replace
from PIL import Image

from tests.rigs.processes import children_running
from tests.rigs.waiting import wait_for
from win95maze.base import log
from win95maze.base.errors import BadInputError, MachineError
from win95maze.media.photos import loader
from win95maze.media.photos.bookmark import bookmark_file
from win95maze.media.photos.decoder import framed_photos
from win95maze.media.photos.loader import PhotoCounter, PhotoLoader, check_folders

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


def opened(*folders, seed=None, blocking=False):
    return contextlib.closing(
        PhotoLoader(folders, seed, blocking_for=(16, 9) if blocking else None)
    )


def shown(photos, numbers, monitor=0):
    return [
        number_of(wait_for(lambda at=at: photos.photo(monitor, at, BOX), "a photo"))
        for at in numbers
    ]


def order_of(*folders, seed, numbers):
    with opened(*folders, seed=seed, blocking=True) as photos:
        return [number_of(photos.photo(0, number, BOX)) for number in numbers]


def run(folder, count, seed=None):
    """A run that shows some photos, and has prepared one more."""
    with opened(folder, seed=seed) as photos:
        numbers = shown(photos, range(count + 1))
        photos.mark_shown(count - 1)
    return numbers[:count]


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
    order = order_of(folder, seed=1, numbers=range(12))
    assert sorted(order) == list(range(12))
    assert order_of(folder, seed=1, numbers=range(11, -1, -1)) == order[::-1]
    with contextlib.closing(PhotoCounter([folder, folder / "folder.jpg"])) as counter:
        count = counter.count(60)
    assert count.briefly() == "12 photos found, 30 skipped"
    assert count.reasons() == [
        "21 damaged or unreadable images",
        "3 files of another kind",
        "3 recycle bins or thumbnail folders",
        "1 camera raw file",
        "1 hidden file or folder",
        "1 video",
    ]


def test_the_next_run_carries_on_unless_it_has_a_seed(tmp_path):
    folder = album(tmp_path / "photos", range(6))
    run(folder, 3, seed=1)
    assert not bookmark_file().exists()
    assert len(set(run(folder, 3) + run(folder, 3))) == 6


def test_monitors_start_apart_and_closing_leaves_nothing(tmp_path):
    before = set(psutil.Process().children())
    with opened(album(tmp_path, range(30)), seed=3) as photos:
        assert (
            len({each for monitor in range(3) for each in shown(photos, range(5), monitor)}) == 15
        )
        photos.photo(0, 100, BOX)
    assert set(psutil.Process().children()) <= before
    assert "photo loader" not in [thread.name for thread in threading.enumerate()]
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
        assert (photos.shape(0, 0), photos.shape(0, 1)) == (pytest.approx(41.44 / 31.44), None)
    with opened(tmp_path, seed=0, blocking=True) as photos:
        assert photos.shape(0, 0) == pytest.approx(41.44 / 31.44)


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
    monkeypatch.setattr(loader, "_LIVE", replace(loader._LIVE, drive=2))
    with opened(share, disk, seed=0) as photos:
        assert sorted(shown(photos, range(4))) == [100, 101, 102, 103]


def processes_of(module):
    return children_running(f"win95maze.media.photos.{module}")


@pytest.mark.parametrize("module, job", [("playlist", "lists"), ("decoder", "decodes")])
@pytest.mark.parametrize("fault, word", [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
def test_a_process_that_dies_or_hangs_is_replaced(tmp_path, monkeypatch, module, job, fault, word):
    with opened(album(tmp_path, range(8))) as photos:
        before = shown(photos, range(3))
        photos.mark_shown(2)
        wait_for(bookmark_file().exists, "the place to be kept")
        (first,) = processes_of(module)
        first.send_signal(fault)
        with monkeypatch.context() as patch:
            patch.setattr(photos, "_timeouts", replace(loader._LIVE, reply=1))
            wait_for(lambda: photos.photo(0, 3, BOX) or log.recent(), "a line in the log")
        after = shown(photos, range(3, 7))
        assert len(set(before + after)) == 7
        assert shown(photos, [1]) == [before[1]]
        assert first not in processes_of(module)
    assert any(f"the process that {job} photos {word}" in line for line in log.recent())


def test_a_process_that_keeps_dying_is_logged_once_or_stops_an_export(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with opened(album(tmp_path, [1])) as photos:
        wait_for(lambda: photos.photo(0, 0, BOX) or not photos.has_photos, "it to give up")
        assert not photos.has_photos
    assert len(log.recent()) == 1
    with opened(tmp_path, blocking=True) as photos, pytest.raises(MachineError, match="died"):
        photos.photo(0, 0, BOX)


@pytest.mark.parametrize(
    "fault, timeout, message",
    [
        ("time.sleep(600)", "reply", "the process that lists photos hung, twice"),
        (
            "sys.addaudithook(lambda event, given: event == 'os.scandir' and time.sleep(600))",
            "drive",
            "the photo folder .*share has not answered for 0.2 seconds",
        ),
    ],
    ids=["the process", "the drive"],
)
def test_an_export_does_not_wait_for_ever_for_the_scan(
    tmp_path, monkeypatch, fault, timeout, message
):
    (tmp_path / "sitecustomize.py").write_text(f"import sys, time; {fault}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(loader, "_BLOCKING", replace(loader._BLOCKING, **{timeout: 0.2}))
    with (
        opened(album(tmp_path / "share", [1]), blocking=True) as photos,
        pytest.raises(MachineError, match=message),
    ):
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
        shown(photos, [1])
        assert photos.has_photos


def test_the_children_end_when_we_are_killed(tmp_path):
    program = (
        "import pathlib, sys; from win95maze.media.photos.loader import PhotoLoader\n"
        "photos = PhotoLoader([pathlib.Path(sys.argv[1])], 0, blocking_for=(1, 1))\n"
        "photos.photo(0, 0, (64, 64)); print(flush=True); input()"
    )
    command = [sys.executable, "-c", program, album(tmp_path, [1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as maze:
        maze.stdout.readline()
        children = psutil.Process(maze.pid).children()
        maze.send_signal(signal.SIGKILL)

    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    assert len(children) == 2
    wait_for(lambda: not any(map(is_alive, children)), "the children's end")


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
    monkeypatch.setattr(loader, "fault_of", lambda *_: release.wait(60) and "too late")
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
    small, large = (framed_photos([path], box, captions)[0] for box in ((1024, 864), (3840, 2160)))
    assert small.width <= 1024 and small.height <= 864
    assert large.width <= 1.06 * max(*size, 1024) and large.height <= 2160
    assert small.height == pytest.approx(small.width * large.height / large.width, abs=1.5)
    pixels = np.array(large)
    rows, columns = np.nonzero((pixels == (0, 0, 255, 255)).all(axis=2))
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    assert height == pytest.approx(width * size[1] / size[0], abs=2)
    assert (large.width - width) / max(width, height) == pytest.approx(0.036, abs=0.003)
    assert (pixels[-1, 0, 3] == 0) == captions
    assert (pixels[..., :3].max(axis=2) <= pixels[..., 3]).all()
