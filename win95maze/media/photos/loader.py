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
from typing import Any

import msgspec

from win95maze.base.child_process import ChildError, ChildHungError, ChildProcess
from win95maze.base.errors import BadInputError, ErrorHandler, MachineError, refuse
from win95maze.engine.theme.photo_source import Photo, Size
from win95maze.media.photos.bookmark import Bookmark
from win95maze.media.photos.scan import Count, fault_of

_PLAYLIST = "win95maze.media.photos.playlist", "the process that lists photos"
_DECODER = "win95maze.media.photos.decoder", "the process that decodes photos"
_CHECK_SECONDS, _DECODE_SECONDS, _SAVE_SECONDS = 1.0, 60.0, 0.5
_IDLE_SECONDS = 15.0
"""After this long with no request, the decoder is stopped and unclaimed photos are dropped."""
_POLL_SECONDS, _RETRY_SECONDS = 0.02, 0.1
_MOST_SHAPES = 1000
_THUMBNAIL = (64, 64)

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


class PhotoLoader:
    def __init__(
        self,
        folders: Sequence[Path],
        seed: int | None,
        *,
        blocking: bool = False,
        captions: bool = False,
    ) -> None:
        """With no seed, the order carries on from the last run.

        A `blocking` loader, as for an export, waits for each photo and raises MachineError if it
        fails. Any other works on a thread and at low priority, so that the frames come first.
        """
        self.blocking = blocking
        self.has_photos = True
        """False from when a request finds that no photo can be had, until one is had again."""
        self._folders = [str(folder.absolute()) for folder in folders]
        self._seed, self._captions = seed, captions
        self._timeouts = _BLOCKING if blocking else _LIVE
        self._playlist = ChildProcess(*_PLAYLIST, low_priority=not blocking)
        self._decoder = ChildProcess(*_DECODER, low_priority=not blocking)
        self._start: Bookmark | None = None
        """Where the playlist began, so that a restarted one gives each number the same photo."""
        self._shown = -1
        self._shapes: dict[tuple[int, int], float] = {}
        self._futures: dict[_Request, Future[Photo | None]] = {}
        self._queue = queue.SimpleQueue[_Request | None]()
        self._thread = threading.Thread(target=self._serve, name="photo loader", daemon=True)
        if not blocking:
            self._thread.start()

    def photo(self, monitor: int, number: int, box: Size) -> Photo | None:
        """Ask for a photo that fits in `box`. It is given once, and is None until it is ready."""
        request = monitor, number, box
        if self.blocking:
            return self._load(*request)
        if not (future := self._futures.get(request)):
            future = self._futures[request] = Future()
            self._queue.put(request)
        if not future.done():
            return None
        self._futures.pop(request, None)
        return future.result()

    def shape(self, monitor: int, number: int) -> float | None:
        """A framed photo's width over its height, or None until it has been decoded."""
        if self.blocking and (monitor, number) not in self._shapes:
            self._load(monitor, number, _THUMBNAIL)
        return self._shapes.get((monitor, number))

    def cancel(self, monitor: int, number: int, box: Size) -> None:
        """Drop a request that is no longer wanted, and its photo if that is ready."""
        self._futures.pop((monitor, number, box), None)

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
            photo = None
            with contextlib.suppress(MachineError):
                photo = self._load(*request)
            if not photo:  # The next frame will ask again.
                self._playlist.closed.wait(_RETRY_SECONDS)
            future.set_result(photo)

    def _load(self, monitor: int, number: int, box: Size) -> Photo | None:
        """A photo, or None if there is none for now. If a process fails, another is tried."""
        with contextlib.suppress(ChildError):
            return self._find_and_decode(monitor, number, box)
        try:
            return self._find_and_decode(monitor, number, box)
        except ChildError as error:
            self.has_photos = False
            raise MachineError(f"{error}, twice: close other programs") from None

    def _find_and_decode(self, monitor: int, number: int, box: Size) -> Photo | None:
        if not self._playlist.is_running:
            self._playlist.start(self._folders, self._seed, self._start)
            self._start = self._ask("start")
            self._wait_for_scans()
        while found := self._ask("find", monitor, number):
            at, path = found
            outcome, framed = self._decode(path, box if at == number else None)
            self._playlist.send(("report", monitor, at, outcome, framed is not None))
            if framed:
                photo, self._shapes[monitor, number] = framed
                if len(self._shapes) > _MOST_SHAPES:
                    del self._shapes[next(iter(self._shapes))]
                self._decoder.backoff.succeeded()
                self.has_photos = True
                return photo
        self.has_photos &= self._ask("has_photos")
        return None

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

    def _decode(self, path: str, box: Size | None) -> tuple[str, tuple[Photo, float] | None]:
        """How reading a file went, and its photo and shape. With no box, it is only checked.

        Raises ChildError if the process fails, unless the file may be to blame.
        """
        if not self._decoder.is_running:
            self._decoder.start(self._captions)
        self._decoder.send((path, box))
        timeouts = {"reading": self._timeouts.drive, "decoding": _DECODE_SECONDS}
        stage, framed = self._decoder.receive(self._timeouts.reply)
        try:
            while stage in timeouts:
                stage, framed = self._decoder.receive(timeouts[stage])
        except ChildError as error:
            if stage == "decoding":
                return "unusable", None
            if isinstance(error, ChildHungError):
                return "hung", None
            raise
        return stage, framed


class PhotoCounter:
    """Counts the photos in some folders, in the background."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._count = Count()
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
                    self._playlist.start([str(folder.absolute()) for folder in folders], 0)
                self._playlist.send(["count"])
                self._count = self._playlist.receive(_LIVE.reply)
        self._playlist.close()


def check_folders(folders: Sequence[Path], on_error: ErrorHandler = refuse) -> bool:
    """Report each folder that plainly has no photos, and say whether any other is left.

    A folder that is large, or slow to answer, is assumed to have some.
    """
    faults: dict[Path, str] = {}

    def check(folder: Path) -> None:
        faults[folder] = fault_of(folder)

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
