"""The user's photos, a few to each maze.

A short-lived process lists the folder and decodes each maze's photos. A thread would not do:
some of Pillow's decoders hold the interpreter's lock, and a huge photo's memory would stay ours.
"""

import collections
import contextlib
import itertools
import os
import random
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.base.folders import PACKAGE
from win95maze.look import photos
from win95maze.look.images import open_image
from win95maze.sim.scene import PHOTOS_PER_MAZE

_MOST_ROUNDS = 2
"""How many mazes' photos are kept: this one's and the next."""
_CHECKED_AT_START = 200
"""How many of a folder's entries are checked before the maze starts."""

_Pixels = tuple[tuple[int, int], bytes]


class Gallery:
    def __init__(self, folder: Path, seed: int, patient: bool) -> None:
        """With `patient`, `photo` waits for its photo, so that an export is repeatable."""
        _check(folder)
        self._folder, self._seed, self._patient = folder.absolute(), seed, patient
        self._lock = threading.Lock()
        self._rounds: dict[int, list[_Pixels]] = {}
        self._wanted: list[int] = []
        self._next_round: int | None = None
        self._fruitless: collections.deque[int] = collections.deque(maxlen=64)
        self._reader: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def photo(self, round: int, slot: int) -> Image.Image | None:
        """A framed photo, or None while it isn't ready or if none can be read."""
        with self._lock:
            if round in self._fruitless:  # The next maze will try again.
                return None
            if round not in self._rounds and round not in self._wanted:
                self._wanted.append(round)
            if not self._patient:
                self._next_round = round + 1
                self._start_reader()
        if self._patient:
            self._read_rounds()
        ready = self._rounds.get(round, [])
        return Image.frombytes("RGB", *ready[slot]) if slot < len(ready) else None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            reader = self._reader
            if self._process:
                self._process.kill()
        if reader:
            reader.join(timeout=1)  # A process stuck on a dead network drive can't be killed.
        self._rounds = {}

    def _start_reader(self) -> None:
        if self._reader is None and self._round_to_read() is not None:
            self._reader = threading.Thread(target=self._read_rounds, name="gallery", daemon=True)
            self._reader.start()

    def _round_to_read(self) -> int | None:
        """The round whose photos should be read next: the one on show before the one to come."""
        waiting = (round for round in (*self._wanted, self._next_round) if round is not None)
        missing = (round for round in waiting if round not in self._rounds)
        return None if self._closed else next(missing, None)

    def _read_rounds(self) -> None:
        while True:
            ready: list[_Pixels] = []
            with self._lock:
                if (round := self._round_to_read()) is None:
                    self._reader = None
                    return
                if round in self._wanted:
                    self._wanted.remove(round)
                self._rounds = dict([*self._rounds.items(), (round, ready)][-_MOST_ROUNDS:])
            with contextlib.suppress(OSError):  # With no process to spare, the walls stay bare.
                for pixels in self._decoded(round):
                    ready.append(pixels)
            if not ready:
                with self._lock:
                    self._fruitless.append(round)
            # A small folder's photos hang more than once.
            ready += list(itertools.islice(itertools.cycle(ready), PHOTOS_PER_MAZE - len(ready)))

    def _decoded(self, round: int) -> Iterator[_Pixels]:
        pace = "patient" if self._patient else "hurried"
        words = (self._folder, self._seed, round, PHOTOS_PER_MAZE, pace)
        with subprocess.Popen(
            [sys.executable, "-m", photos.__name__, *map(str, words)],
            cwd=PACKAGE.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process:
            assert process.stdout
            with self._lock:
                self._process = process
                if self._closed:
                    process.kill()
            header_size = photos.SIZE_HEADER.size
            while len(header := process.stdout.read(header_size)) == header_size:
                width, height = photos.SIZE_HEADER.unpack(header)
                if len(data := process.stdout.read(width * height * 3)) == width * height * 3:
                    yield (width, height), data


def _check(folder: Path) -> None:
    """Refuse a folder that plainly has no pictures. A large one gets the benefit of the doubt."""
    try:
        os.scandir(folder.absolute()).close()  # A current folder that was deleted has no path.
    except OSError as error:
        raise BadInputError(f"can't open the photo folder {folder}: {error.strerror}") from None
    for count, entry in enumerate(photos.walk(folder, random.Random(0))):
        if count == _CHECKED_AT_START:
            return
        if photos.is_photo(entry):
            with contextlib.suppress(BadInputError), open_image(Path(entry.path)):
                return
    raise BadInputError(f"{folder} has no pictures that can be read: name a folder of JPEG or PNG")
