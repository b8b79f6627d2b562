"""The PhotoLoader: it gets the user's photos by number, framed and ready to draw.

For each request it asks the playlist process which file has that number, and has the decoder
process frame it. Either is replaced if it hangs or dies.
"""

import contextlib
import math
import queue
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from win95maze.base.child_process import ChildError, ChildHungError, ChildProcess
from win95maze.base.errors import BadInputError, ErrorHandler, MachineError, refuse
from win95maze.engine.theme.photo_source import Photo, Size
from win95maze.media.photos import hidden
from win95maze.media.photos.bookmark import Bookmark
from win95maze.media.photos.scan import Count, fault_of
from win95maze.media.photos.selection import Selection

if TYPE_CHECKING:
    from win95maze.media.photos.decoder import Job

_PLAYLIST = "win95maze.media.photos.playlist", "the process that lists photos"
_DECODER = "win95maze.media.photos.decoder", "the process that decodes photos"
_CHECK_SECONDS, _DECODE_SECONDS, _SAVE_SECONDS = 1.0, 60.0, 0.5
_IDLE_SECONDS = 15.0
"""After this long with no request, the decoder is stopped and unclaimed photos are dropped."""
_POLL_SECONDS, _RETRY_SECONDS = 0.02, 0.1
_MOST_PICTURES = 1000
_THUMBNAIL = 64
_WIDEST_PORTRAIT, _PARTNER_REACH = 0.85, 12

_Request = tuple[int, int, Size]
"""A monitor, a photo's number, and the box that it must fit in."""


class _Timeouts(msgspec.Struct, frozen=True):
    first_scan: float
    """How long the first photo waits for every folder to be scanned."""
    drive: float
    """How long a drive may give no bytes and no names."""
    reply: float
    """How long a process may take to start, or to answer."""


_LIVE, _BLOCKING = _Timeouts(2, 5, 20), _Timeouts(math.inf, 60, 60)


class _Picture(NamedTuple):
    """What a number shows."""

    paths: tuple[str, ...]
    shape: float


class _PassedOverError(Exception):
    """A file could not be read, and the playlist has been told."""


class PhotoLoader:
    def __init__(
        self,
        folders: Sequence[Path],
        seed: int | None,
        *,
        blocking_for: Size | None = None,
        captions: bool = False,
        selection: Selection | None = None,
    ) -> None:
        """With no seed, the order carries on from the last run.

        A loader that is `blocking_for` an export of some size waits for each photo, and raises
        MachineError if it fails. Any other works on a thread, at a lower priority than the frames.
        """
        self.blocking, self._export_size = blocking_for is not None, blocking_for
        self.has_photos = True
        """False from when a request finds that no photo can be had, until one is had again."""
        self.passed_over = 0
        """How many files have proved to be damaged, of another format or too large."""
        self._folders = [str(folder.absolute()) for folder in folders]
        self._seed, self._captions, self._selection = seed, captions, selection
        self._timeouts = _BLOCKING if self.blocking else _LIVE
        self._playlist = ChildProcess(*_PLAYLIST, low_priority=not self.blocking)
        self._decoder = ChildProcess(*_DECODER, low_priority=not self.blocking)
        self._start: Bookmark | None = None
        """Where the playlist began, so that a restarted one has the same order."""
        self._shown = -1
        self._pictures: dict[tuple[int, int], _Picture] = {}
        self._futures: dict[_Request, Future[tuple[Photo, _Picture] | None]] = {}
        self._queue = queue.SimpleQueue[_Request | None]()
        self._thread = threading.Thread(target=self._serve, name="photo loader", daemon=True)
        if not self.blocking:
            self._thread.start()

    def photo(self, monitor: int, number: int, box: Size) -> Photo | None:
        """Ask for a photo that fits in `box`. It is given once, and is None until it is ready."""
        request = monitor, number, box
        if not (loaded := self._load(*request) if self.blocking else self._claim(request)):
            return None
        photo, self._pictures[monitor, number] = loaded
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return photo

    def shape(self, monitor: int, number: int) -> float | None:
        """A framed photo's width over its height, or None until it has been given."""
        if self._export_size and (monitor, number) not in self._pictures:
            is_wide = self._export_size[0] > self._export_size[1]
            self.photo(monitor, number, (_THUMBNAIL, _THUMBNAIL - is_wide))
        picture = self._pictures.get((monitor, number))
        return picture.shape if picture else None

    def files(self, monitor: int, number: int) -> tuple[str, ...]:
        """The files that a number shows, from left to right, once its photo has been given."""
        picture = self._pictures.get((monitor, number))
        return picture.paths if picture else ()

    def is_loading(self, monitor: int, number: int) -> bool:
        return any(request[:2] == (monitor, number) for request in self._futures.copy())

    def cancel(self, monitor: int, number: int, box: Size) -> None:
        """Drop a request that is no longer wanted, and its photo if that is ready."""
        self._futures.pop((monitor, number, box), None)

    def hide(self, path: str) -> None:
        """Put a photo on the hidden list, and give its numbers to others. Raises MazeError."""
        hidden.hide(Path(path))
        name = Path(path).name  # A copy in another folder is hidden too.
        self._pictures = {
            key: picture
            for key, picture in self._pictures.items()
            if name not in (Path(each).name for each in picture.paths)
        }
        self._futures.clear()  # Any of them may be that photo.

    def restore(self, monitor: int, number: int, paths: Sequence[str]) -> None:
        """Take photos off the hidden list, and give them a number. Raises MazeError."""
        for path in paths:
            hidden.unhide(Path(path))
        self._playlist.send(("restore", monitor, number, list(paths)))
        self._pictures.pop((monitor, number), None)
        self._futures.clear()

    def mark_shown(self, number: int) -> None:
        """Note that monitor 0 has shown this photo, so that the next run begins after it."""
        if self._seed is None and number > self._shown:
            self._shown = number
            self._playlist.send(("mark_shown", number))

    def close(self) -> None:
        self._decoder.close()
        self._playlist.close(_SAVE_SECONDS if self._shown >= 0 else 0)
        self._queue.put(None)
        if not self.blocking:
            self._thread.join(1)

    def _claim(self, request: _Request) -> tuple[Photo, _Picture] | None:
        if not (future := self._futures.get(request)):
            future = self._futures[request] = Future()
            self._queue.put(request)
        if not future.done():
            return None
        self._futures.pop(request, None)
        return future.result()

    def _serve(self) -> None:
        while not self._playlist.closed.is_set():
            try:
                if request := self._queue.get(timeout=_IDLE_SECONDS):
                    self._answer(request)
            except queue.Empty:
                self._decoder.stop()
                self._futures.clear()

    def _answer(self, request: _Request) -> None:
        if (future := self._futures.get(request)) and not future.done():
            loaded = None
            with contextlib.suppress(MachineError):
                loaded = self._load(*request)
            if not loaded:  # The next frame will ask again.
                self._playlist.closed.wait(_RETRY_SECONDS)
            future.set_result(loaded)

    def _load(self, monitor: int, number: int, box: Size) -> tuple[Photo, _Picture] | None:
        """A photo, or None if there is none for now. If a process fails, another is tried."""
        with contextlib.suppress(ChildError):
            return self._find_and_decode(monitor, number, box)
        try:
            return self._find_and_decode(monitor, number, box)
        except ChildError as error:
            self.has_photos = False
            raise MachineError(f"{error}, twice: close other programs") from None

    def _find_and_decode(
        self, monitor: int, number: int, box: Size
    ) -> tuple[Photo, _Picture] | None:
        if not self._playlist.is_running:
            self._playlist.start(self._folders, self._seed, self._start, self._selection)
            self._start = self._ask("start")
            self._wait_for_scans()
        while found := self._ask("find", monitor, number):
            at, paths, is_checked = found
            with contextlib.suppress(_PassedOverError):
                may_pair = box[0] > box[1] and not is_checked and len(paths) == 1
                if may_pair and (partner := self._partner_for(monitor, paths[0])):
                    self._playlist.send(("pair", monitor, at, partner))
                    paths.append(partner)
                framed = self._read(paths, box if at == number else "check")
                self._playlist.send(("accept", monitor, at))
                if framed:
                    self._decoder.backoff.succeeded()
                    self.has_photos = True
                    return framed[0], _Picture(tuple(paths), framed[1])
        self.has_photos &= self._ask("has_photos")
        return None

    def _partner_for(self, monitor: int, path: str) -> str | None:
        """If a photo is a portrait, another from among the next few."""
        if not self._is_portrait(path):
            return None
        upcoming = (self._ask("upcoming", monitor, place) for place in range(_PARTNER_REACH))
        others = (other for other in upcoming if other not in (None, path))
        return next(filter(self._is_portrait, others), None)

    def _is_portrait(self, path: str) -> bool:
        width, height = self._read([path], "measure")
        return bool(width <= _WIDEST_PORTRAIT * height)

    def _ask(self, method: str, *arguments: object) -> Any:
        """Call a method of the Playlist, in its process."""
        self._playlist.send((method, *arguments))
        return self._playlist.receive(self._timeouts.reply)

    def _wait_for_scans(self) -> None:
        deadline = time.monotonic() + self._timeouts.first_scan
        before, stalled = None, 0.0
        while time.monotonic() < deadline and (scans := self._ask("unfinished_scans")):
            before, stalled = scans, stalled + _POLL_SECONDS if scans == before else 0
            if stalled > self._timeouts.drive:
                raise MachineError(
                    f"the photo folder {next(iter(scans))} has not answered for "
                    f"{self._timeouts.drive} seconds: check its drive, or leave it out"
                )
            time.sleep(_POLL_SECONDS)

    def _read(self, paths: list[str], job: "Job") -> Any:
        """A job's result. Raises ChildError if the decoder fails, unless a file is to blame."""
        if not self._decoder.is_running:
            self._decoder.start(self._captions)
        self._decoder.send((paths, job))
        timeouts = {"reading": self._timeouts.drive, "decoding": _DECODE_SECONDS}
        stage, result = self._decoder.receive(self._timeouts.reply)
        try:
            while stage in timeouts:
                path = result
                stage, result = self._decoder.receive(timeouts[stage])
        except ChildError as error:
            if stage == "reading" and not isinstance(error, ChildHungError):
                raise
            stage = "hung" if stage == "reading" else "unusable"
        if stage != "good":
            self.passed_over = self._ask("report", path, stage)
            raise _PassedOverError
        return result


class PhotoCounter:
    """Counts the photos in some folders, in the background."""

    def __init__(self, folders: Sequence[Path], exclude: tuple[str, ...] | None = None) -> None:
        self._count, self._selection = Count(), Selection(exclude or ())
        self._playlist = ChildProcess(*_PLAYLIST, low_priority=True)
        self._thread = threading.Thread(target=self._keep_counting, args=[folders], daemon=True)
        self._thread.start()

    def count(self, seconds: float = 0) -> Count:
        """The count so far, after waiting up to `seconds` for it to finish."""
        self._thread.join(seconds)
        return self._count

    def close(self) -> None:
        self._playlist.close()

    def _keep_counting(self, folders: Sequence[Path]) -> None:
        while not self._count.finished and not self._playlist.closed.wait(_RETRY_SECONDS):
            with contextlib.suppress(ChildError):
                if not self._playlist.is_running:
                    names = [str(folder.absolute()) for folder in folders]
                    self._playlist.start(names, 0, None, self._selection)
                self._playlist.send(["count"])
                self._count = self._playlist.receive(_LIVE.reply)
        self._playlist.close()


def check_folders(
    folders: Sequence[Path], on_error: ErrorHandler = refuse, exclude: Sequence[str] = ()
) -> bool:
    """Report each folder that plainly has no photos, and say whether any other is left.

    A folder that is large, or slow to answer, is assumed to have some.
    """
    try:
        hidden.hidden_photos()
    except BadInputError as error:
        on_error(error)
        return False
    faults: dict[Path, str] = {}

    def check(folder: Path) -> None:
        faults[folder] = fault_of(folder, exclude)

    threads = [threading.Thread(target=check, args=[each], daemon=True) for each in folders]
    deadline = time.monotonic() + _CHECK_SECONDS
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    found = [fault for folder in folders if (fault := faults.get(folder))]
    for fault in found:
        on_error(BadInputError(fault))
    return len(found) < len(folders)
