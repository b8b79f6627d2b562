"""The Playlist: every photo in the user's folders, shuffled, and numbered for each monitor.

The photos are sorted by key, which is a salted hash of the path. So a Bookmark is just a key, and
stays valid as photos are added and removed. Each cycle through them all has another salt, and so
another order. `loader` runs this module as a child process.
"""

import bisect
import copy
import functools
import hashlib
import itertools
import math
import os
import threading
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import msgspec

from win95maze.base import child_process
from win95maze.media.photos.bookmark import Bookmark, load_bookmark, save_bookmark
from win95maze.media.photos.folder import Folder, Outcome
from win95maze.media.photos.scan import Count, Scan, count_of
from win95maze.media.photos.selection import Selection

_MOST_CHECKED = 100
"""When a request jumps ahead, only this many of the photos before it are checked."""
_MOST_REMEMBERED = 10_000
"""How many numbers each monitor can go back."""
_GOLDEN = (math.sqrt(5) - 1) / 2
"""Each monitor starts this share of the list after the last, which spreads any number evenly."""
_MOST_RECENT = 30
"""A photo is kept from coming again within so many numbers, or within half of all the photos."""
_FAVOURED_EVERY = 3


Found = tuple[int, list[str], bool]
"""A number, its photo or the two portraits that share it, and whether they have been read."""


class _Take(NamedTuple):
    """One photo's place in the order, as it was when the photo was given a number."""

    cycle: int
    salt: bytes
    key: bytes
    in_order: bool


class _Entry(msgspec.Struct):
    """What a number has been given."""

    paths: list[str]
    takes: list[_Take]
    is_checked: bool = False


class _Monitor(msgspec.Struct):
    """One monitor's position in the playlist, and the photos that it has been given."""

    bookmark: Bookmark
    cycle: int = 0
    entries: dict[int, _Entry] = {}
    checked: int = 0
    """The numbers below this have a photo that proved readable, or were jumped over."""
    favoured: set[str] = set()
    """Those that have had an extra showing since all of them last had one."""


class Playlist:
    def __init__(
        self,
        folders: Sequence[str],
        seed: int | None,
        start: Bookmark | None = None,
        selection: Selection | None = None,
    ) -> None:
        """Number 0 comes after `start`, or else where the seed says or the last run stopped."""
        self._seed, self._random = seed, Random(seed)
        self._start = start or (
            load_bookmark(folders) if seed is None else Bookmark(str(seed).encode())
        )
        self._shown, self._next_to_show = _Monitor(copy.deepcopy(self._start)), 0
        selection = selection or Selection()
        self._folders = [Folder(path, index, selection) for index, path in enumerate(folders)]
        self._monitors: dict[int, _Monitor] = {}
        self._folder_of: dict[str, Folder] = {}
        """The folder of each photo, of the folders that are answering."""
        self._orders: dict[bytes, list[str]] = {}
        """Those photos sorted by key, for each salt that is in use."""
        self._listed_from: list[tuple[Scan, int]] = []
        self._unusable: set[str] = set()
        self._openers: list[threading.Thread] = []

    def start(self) -> Bookmark:
        """Where it began. A Playlist that is given this has the same order."""
        return self._start

    def unfinished_scans(self) -> dict[str, float]:
        """Each folder that has yet to be scanned once, and when that last made progress."""
        unfinished = (folder for folder in self._folders if not folder.scanned.is_set())
        return {folder.path: folder.scan.progressed_at for folder in unfinished}

    def find(self, monitor: int, number: int) -> Found | None:
        """What to read next on the way to a number, or None if there is nothing for now.

        Earlier numbers come before the wanted one, since a file that can't be read gives its number
        to another. That way a number has the same photo in whatever order they are asked for.
        """
        is_complete = self._refresh()
        if not self._folder_of:
            return None
        if monitor not in self._monitors:
            self._monitors[monitor] = _Monitor(self._start_of(monitor))
        position = self._monitors[monitor]
        while True:
            at = min(number, position.checked)
            if entry := position.entries.get(at):
                entry.paths = list(filter(self._can_read, entry.paths))
            if not (entry and entry.paths) and not (
                entry := self._assign(position, at, is_complete)
            ):
                return None
            if number - at <= _MOST_CHECKED:
                return at, entry.paths, entry.is_checked
            position.checked += 1

    def upcoming(self, monitor: int, place: int) -> str | None:
        """The photo that is so many places after the next in this cycle, if there is one."""
        position = self._monitors[monitor]
        return next(itertools.islice(self._waiting(position.bookmark), place, None), None)

    def pair(self, monitor: int, number: int, path: str) -> None:
        """Have an upcoming photo share a number."""
        position = self._monitors[monitor]
        position.entries[number].paths.append(path)
        position.entries[number].takes.append(self._take(position, path, in_order=False))

    def accept(self, monitor: int, number: int) -> None:
        """Learn that all that a number has could be read."""
        position = self._monitors[monitor]
        position.entries[number].is_checked = True
        position.checked = max(position.checked, number + 1)
        for path in position.entries[number].paths:
            self.report(path, "good")

    def report(self, path: str, outcome: Outcome) -> int:
        """Learn how reading a file went, and say how many have been of no use."""
        if folder := self._folder_of.get(path):
            folder.report(path, outcome)
        (self._unusable.add if outcome == "unusable" else self._unusable.discard)(path)
        return len(self._unusable)

    def restore(self, monitor: int, number: int, paths: list[str]) -> None:
        """Give a number to photos that were hidden, and are so no longer."""
        for path in paths:
            self.report(path, "good")
        if monitor in self._monitors and (entry := self._monitors[monitor].entries.get(number)):
            entry.paths, entry.is_checked = paths, True

    def mark_shown(self, number: int) -> None:
        """Save that monitor 0 has got this far, so that the next run begins after it."""
        if position := self._monitors.get(0):
            shown, numbers = (
                self._shown,
                range(self._next_to_show, min(number + 1, position.checked)),
            )
            for entry in filter(None, map(position.entries.get, numbers)):
                for take in entry.takes:
                    if take.cycle > shown.cycle:
                        shown.cycle, shown.bookmark = take.cycle, Bookmark(take.salt)
                    if take.cycle == shown.cycle:
                        shown.bookmark.take(take.key, take.in_order)
            if numbers:
                self._next_to_show = numbers.stop
                save_bookmark([folder.path for folder in self._folders], shown.bookmark)

    def has_photos(self) -> bool:
        """Whether any photo may be readable, or may yet be found."""
        return not self._refresh() or any(map(self._can_read, self._folder_of))

    def count(self) -> Count:
        """The count so far. The first call starts opening photos, to make it more exact."""
        if not self._openers:
            for folder in self._folders:
                self._openers.append(threading.Thread(target=folder.open_photos, daemon=True))
                self._openers[-1].start()
        finished = not any(thread.is_alive() for thread in self._openers)
        return count_of([folder.scan for folder in self._folders], finished=finished)

    def _assign(self, position: _Monitor, number: int, is_complete: bool) -> _Entry | None:
        """Give a number a favoured photo, or else the next after its monitor's bookmark."""
        reach = min(_MOST_RECENT, len(self._folder_of) // 2)
        near = map(position.entries.get, range(number - reach, number + reach))
        recent = {path for entry in near if entry for path in entry.paths}
        if number % _FAVOURED_EVERY == 1 and (path := self._favourite(position, recent)):
            entry = _Entry([path], [])
        elif waiting := self._next_few(position, len(recent) + 1, is_complete):
            path = next((each for each in waiting if each not in recent), waiting[0])
            in_order = is_complete and number == position.checked and path == waiting[0]
            entry = _Entry([path], [self._take(position, path, in_order)])
        else:
            return None
        position.entries[number] = entry
        position.entries.pop(number - _MOST_REMEMBERED, None)
        return entry

    def _favourite(self, position: _Monitor, recent: set[str]) -> str | None:
        """A favoured photo for an extra showing. It keeps its ordinary turn too."""
        favoured = {path for folder in self._folders for path in folder.favoured.copy()}
        if not any(map(self._can_read, favoured - position.favoured)):
            position.favoured = set()
        if not (due := sorted(filter(self._can_read, favoured - position.favoured - recent))):
            return None
        position.favoured.add(path := self._random.choice(due))
        return path

    def _next_few(self, position: _Monitor, count: int, is_complete: bool) -> list[str]:
        """The next photos in the order. If this cycle has none left, another begins."""
        waiting = list(itertools.islice(self._waiting(position.bookmark), count))
        if waiting or not any(map(self._can_read, self._folder_of)):
            return waiting
        if is_complete:
            position.bookmark, position.cycle = position.bookmark.next_cycle(), position.cycle + 1
        # While more are being found, look round from the start, but wait rather than repeat one.
        from_the_start = msgspec.structs.replace(position.bookmark, last=b"")
        return list(itertools.islice(self._waiting(from_the_start), count))

    def _waiting(self, bookmark: Bookmark) -> Iterator[str]:
        """The photos that may be readable, and have yet to have their turn in a cycle."""
        order, key = self._order(bookmark.salt), functools.partial(self._key, bookmark.salt)
        taken = set(bookmark.ahead)
        for index in range(bisect.bisect_right(order, bookmark.last, key=key), len(order)):
            if self._can_read(order[index]) and key(order[index]) not in taken:
                yield order[index]

    def _take(self, position: _Monitor, path: str, in_order: bool) -> _Take:
        salt = position.bookmark.salt
        position.bookmark.take(key := self._key(salt, path), in_order)
        return _Take(position.cycle, salt, key, in_order)

    def _can_read(self, path: str) -> bool:
        return path in self._folder_of and self._folder_of[path].can_read(path)

    def _start_of(self, monitor: int) -> Bookmark:
        if monitor == 0:
            return copy.deepcopy(self._start)
        order, key = self._order(self._start.salt), functools.partial(self._key, self._start.salt)
        first = bisect.bisect_right(order, self._start.last, key=key)
        before = first - 1 + round(monitor * _GOLDEN * len(order))
        return Bookmark(self._start.salt, key(order[before % len(order)]))

    def _refresh(self) -> bool:
        """Bring the list of photos up to date with the scans, and say whether they are complete."""
        is_complete = not any(folder.is_growing for folder in self._folders)
        folders = [folder for folder in self._folders if not folder.offline_at]
        state = [(folder.scan, len(folder.scan.photos)) for folder in folders]
        if state != self._listed_from:  # A photo that two folders lead to belongs to the first.
            self._folder_of = {path: each for each in folders[::-1] for path in each.scan.photos}
            self._orders, self._listed_from = {}, state
        return is_complete

    def _order(self, salt: bytes) -> list[str]:
        if salt not in self._orders:
            in_use = {position.bookmark.salt for position in self._monitors.values()}
            self._orders = {each: self._orders[each] for each in in_use & self._orders.keys()}
            self._orders[salt] = sorted(self._folder_of, key=functools.partial(self._key, salt))
        return self._orders[salt]

    def _key(self, salt: bytes, path: str) -> bytes:
        name = os.fsencode(path)
        if self._seed is not None:  # A seed has the same order wherever its folders are moved to.
            folder = self._folder_of[path]
            name = folder.index.to_bytes(2) + name.removeprefix(os.fsencode(folder.real_path))
        return hashlib.blake2b(name, digest_size=8, key=salt).digest()


def main() -> None:
    """Each request names a method and its arguments. Those that return nothing have no reply."""
    requests = child_process.requests()
    playlist = Playlist(*next(requests))
    for method, *arguments in requests:
        result = getattr(playlist, method)(*arguments)
        if method not in ("pair", "accept", "restore", "mark_shown"):
            child_process.reply(result)


if __name__ == "__main__":
    main()
