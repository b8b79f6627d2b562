"""The user's photos, framed and ready to draw, in an order that carries on from run to run.

A thread here passes each request to two processes: `dealer` says which file has that turn, and
`photos` decodes and frames it. Either is replaced if it hangs or dies, and the second is ended
whenever it has nothing to do.
"""

import collections
import itertools
import os
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from win95maze.base import log
from win95maze.base.backoff import Backoff
from win95maze.base.child_process import Worker
from win95maze.base.errors import BadInputError, ErrorHandler, MachineError, refuse
from win95maze.engine.theme.photo_source import Photo
from win95maze.media.image_formats import FORMATS
from win95maze.media.photos.photo_files import FOLDER, PHOTO, is_online_only, spell_reasons, walk
from win95maze.media.photos.photo_reading import examine

_CHECKED_AT_START = 200
"""How many of a folder's entries are checked before the maze starts."""
_CHECK_SECONDS = 1.0
_FORGET_SECONDS = 3.0
"""A request that is neither repeated nor cancelled for this long is dropped, with its photo."""
_RETRY_SECONDS = 1.0
_IDLE_SECONDS = 15.0
_READ_SECONDS, _DECODE_SECONDS = 5.0, 60.0
"""How long a file may give no bytes, and how long its decoding may take."""
_ANSWER_SECONDS = 20.0
"""How long a process may take to start, or to say which file is next."""
_TRIES = 2
"""How many processes may fail over one request before it goes without a photo."""
_LONGEST_BACKOFF = 60.0
_MOST_SHAPES = 1000
_THUMBNAIL = (64, 64)

_Box = tuple[int, int]


class _Request(msgspec.Struct):
    asked: float = 0.0
    not_before: float = 0.0
    photo: Photo | None = None


class PhotoLoader:
    def __init__(
        self,
        folders: Sequence[Path],
        seed: int | None,
        *,
        blocking: bool = False,
        captions: bool = False,
    ) -> None:
        """With no seed, the order carries on from the last run. With `blocking`, `photo` waits."""
        self.has_photos = True
        """False from when a request finds that no photo can be had, until one is had again."""
        self._folders = [os.fsencode(folder.absolute()) for folder in folders]
        self._seed, self.blocking, self._captions = seed, blocking, captions
        self._shapes: dict[tuple[int, int], float] = {}
        self._changed = threading.Condition()
        self._requests: dict[tuple[int, int, _Box], _Request] = {}
        self._server: threading.Thread | None = None
        self._dealer: Worker | None = None
        self._decoder: Worker | None = None
        self._backoff = Backoff(longest=_LONGEST_BACKOFF)
        self._start: object = None
        """The first dealer's bookmark. One that replaces it starts there too, to keep the order."""
        self._reached = -1
        self._closed = False

    def photo(self, lane: int, turn: int, box: _Box) -> Photo | None:
        """Ask for a monitor's `turn`th photo, to fit in `box`. When ready, it is given once."""
        if self.blocking:
            return self._fetch(lane, turn, box)
        with self._changed:
            if (request := self._requests.get((lane, turn, box))) is None:
                request = self._requests[lane, turn, box] = _Request()
                self._changed.notify()
            request.asked = time.monotonic()
            if request.photo:
                del self._requests[lane, turn, box]
            elif not self._server and not self._closed:
                self._server = threading.Thread(target=self._serve, name="gallery", daemon=True)
                self._server.start()
            return request.photo

    def shape(self, monitor: int, number: int) -> float | None:
        """A framed photo's width over its height, or None until it has been decoded."""
        if self.blocking and (monitor, number) not in self._shapes:
            self._fetch(monitor, number, _THUMBNAIL)
        return self._shapes.get((monitor, number))

    def cancel(self, lane: int, turn: int, box: _Box) -> None:
        """Drop a request that is no longer wanted, and its photo if that is ready."""
        with self._changed:
            self._requests.pop((lane, turn, box), None)

    def mark_shown(self, turn: int) -> None:
        """Note that lane 0 has shown this turn, so that the next run begins after it."""
        if turn > self._reached and self._seed is None and (dealer := self._dealer):
            self._reached = turn
            dealer.send(("reached", turn))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._requests.clear()
            self._changed.notify()
            server = self._server
        self._end_workers()
        if server:
            server.join(1)

    def _serve(self) -> None:
        while waiting := self._next_request():
            key, request = waiting
            request.photo = self._fetch(*key)
            request.not_before = time.monotonic() + _RETRY_SECONDS
            del waiting, request  # Or the photo would be held while there is nothing to do.

    def _next_request(self) -> tuple[tuple[int, int, _Box], _Request] | None:
        """Wait for the oldest request that needs serving. None means that the thread is to end."""
        idle_at = time.monotonic() + _IDLE_SECONDS
        with self._changed:
            while not self._closed:
                now, requests = time.monotonic(), self._requests
                for key in list(requests):
                    if now - requests[key].asked > _FORGET_SECONDS:
                        del requests[key]
                    elif not requests[key].photo and requests[key].not_before <= now:
                        return key, requests[key]
                if not requests and now > idle_at:
                    break
                self._changed.wait(_RETRY_SECONDS if requests else idle_at - now)
            decoder, self._decoder, self._server = self._decoder, None, None
        if decoder:
            decoder.close()
        if self._closed:  # One may have been started just as we closed.
            self._end_workers()
        return None

    def _fetch(self, lane: int, turn: int, box: _Box) -> Photo | None:
        failures = 0
        while not self._closed and failures < _TRIES:
            try:
                if not (dealt := self._deal(lane, turn)):
                    return None
                outcome, photo, shape = self._decode(dealt[1], box if dealt[0] == turn else None)
            except MachineError as failure:
                failures += 1
                if self.blocking and failures == _TRIES:
                    raise MachineError(f"{failure}, twice: close other programs") from None
                self._back_off(failure)
                continue
            if dealer := self._dealer:
                dealer.send(("note", lane, dealt[0], outcome, photo is not None))
            if photo:
                self._shapes.pop((lane, turn), None)
                self._shapes[lane, turn] = shape
                if len(self._shapes) > _MOST_SHAPES:
                    del self._shapes[next(iter(self._shapes))]
                self.has_photos, self._backoff = True, Backoff(longest=_LONGEST_BACKOFF)
                return photo
        self.has_photos = False
        return None

    def _deal(self, lane: int, turn: int) -> tuple[int, bytes] | None:
        """The dealer's answer. Raises MachineError if the process fails."""
        seconds = None if self.blocking else _ANSWER_SECONDS  # A whole listing has no bound.
        try:
            if not (dealer := self._dealer):
                dealer = self._dealer = Worker("win95maze.media.photos.dealer", self.blocking)
                if self._closed:  # Too soon for `close` to have ended it.
                    return None
                dealer.send((self._folders, self._seed, self.blocking, self._start))
                self._start = dealer.receive(seconds)
            dealer.send(("deal", lane, turn))
            dealt, has_photos = dealer.receive(seconds)
        except (OSError, EOFError) as error:
            self._end_workers()
            raise _failure("lists", error) from None
        self.has_photos &= has_photos
        return (dealt[0], dealt[1]) if dealt else None

    def _decode(self, path: bytes, box: _Box | None) -> tuple[str, Photo | None, float]:
        """How reading a file went, and its photo. With no box, the file is only checked.

        Raises MachineError if the process fails, unless the file may be to blame.
        """
        stage = "starting"
        try:
            if not (decoder := self._decoder):
                decoder = self._decoder = Worker("win95maze.media.photos.decoder", self.blocking)
                if not self._closed:
                    decoder.receive(_DECODE_SECONDS if self.blocking else _ANSWER_SECONDS)
            decoder.send((path, box, self._captions))
            stage = "reading"
            while stage == "reading" and not self._closed:
                stage = decoder.receive(_DECODE_SECONDS if self.blocking else _READ_SECONDS)
            if stage == "decoding":
                stage = decoder.receive(_DECODE_SECONDS)
            if stage != "good" or not box:
                return stage, None, 0
            shape = decoder.receive(_DECODE_SECONDS)
            sizes = [(width, height) for width, height in decoder.receive(_DECODE_SECONDS)]
            levels = tuple((size, decoder.receive_bytes(_DECODE_SECONDS)) for size in sizes)
            return stage, Photo(levels), shape
        except (OSError, EOFError) as error:
            failed, self._decoder = self._decoder, None
            if failed:
                failed.close()
            if stage == "starting" or (stage == "reading" and isinstance(error, EOFError)):
                raise _failure("decodes", error) from None
            self._back_off(_failure("decodes", error))
            return "hung" if stage == "reading" else "unusable", None, 0

    def _back_off(self, failure: MachineError) -> None:
        """Log a process's failure, and wait before another is started."""
        if not self._closed and not self.blocking:
            log.record(MachineError(f"{failure}; another is started after a pause"))
            with self._changed:
                self._changed.wait_for(lambda: self._closed, self._backoff.failed())

    def _end_workers(self) -> None:
        dealer, decoder, self._dealer, self._decoder = self._dealer, self._decoder, None, None
        if decoder:
            decoder.close()
        if dealer:
            dealer.close(gently=self._reached >= 0)


def _failure(job: str, error: OSError | EOFError) -> MachineError:
    if isinstance(error, EOFError | TimeoutError):
        how = "died" if isinstance(error, EOFError) else "hung"
    else:
        how = f"could not start ({error.strerror})"
    return MachineError(f"the process that {job} photos {how}")


def check_folders(folders: Sequence[Path], on_error: ErrorHandler = refuse) -> bool:
    """Report each folder that plainly has no pictures, and say whether any other is left.

    One that is large, or slow to answer, gets the benefit of the doubt.
    """
    faults: dict[Path, str] = {}

    def check(folder: Path) -> None:
        faults[folder] = _fault_of(folder)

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


def _fault_of(folder: Path) -> str:
    try:
        if not is_online_only(folder):
            os.scandir(folder.absolute()).close()  # A current folder that was deleted has no path.
    except OSError as error:
        return f"can't open the photo folder {folder}: {error.strerror}"
    first = list(itertools.islice(walk(str(folder), set()), _CHECKED_AT_START))
    if len(first) == _CHECKED_AT_START:
        return ""
    skipped = collections.Counter[str]()
    for path, kind in first:
        # HEIC's reader is too big to load for this.
        if kind == PHOTO and not path.lower().endswith(FORMATS["HEIF"]):
            kind = examine(Path(path), decode=False)
        if kind == PHOTO:
            return ""
        if kind != FOLDER:
            skipped[kind] += 1
    reasons = f" (skipped: {', '.join(spell_reasons(skipped))})" if skipped else ""
    return (
        f"{folder} has no pictures that can be shown{reasons}: name a folder of JPEG, HEIC or PNG"
    )
