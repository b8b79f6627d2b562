"""Every photo in the user's folders, shuffled. A thread lists each folder, so one may hang."""

import bisect
import contextlib
import hashlib
import itertools
import os
import threading
import time
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from win95maze.media.photos.photo_files import PHOTO, is_online_only, walk

Card = bytes
"""A photo's key, its folder's number and its path, joined: 100,000 of them take 12 MB."""

_KEY, _PATH = 8, 10
_MOST_PHOTOS = 500_000
_STALLED_SECONDS = 10
_RETRY_SECONDS, _RELIST_SECONDS = 20, 300
_MOST_MISSES = 20


def key_of(card: Card) -> bytes:
    return card[:_KEY]


def path_of(card: Card) -> bytes:
    return card[_PATH:]


def _wait_for_drive(photo: Path) -> None:
    """Read a photo through, which takes for as long as its drive hangs."""
    if not is_online_only(photo):
        with contextlib.suppress(OSError), photo.open("rb") as file:
            while file.read(2**18):
                pass


class _Folder:
    """One of the folders that the user named, listed now and then so that new photos join in."""

    def __init__(self, path: str, number: int, salt: bytes, portable: bool) -> None:
        self.cards: list[Card] = []
        self.unreadable: set[Card] = set()
        self.listings = 0
        self.misses = 0
        self.suspect: Card | None = None
        """A photo that hung or was missing. The folder is left out until it answers again."""
        self.wake = threading.Event()
        self._heard = time.monotonic()
        self._path, self._number = path, number.to_bytes(_PATH - _KEY)
        self._salt, self._portable = salt, portable
        threading.Thread(target=self._keep_listing, daemon=True).start()

    @property
    def settled(self) -> bool:
        return self.listings > 0 or time.monotonic() - self._heard > _STALLED_SECONDS

    def _keep_listing(self) -> None:
        while True:
            began = time.monotonic()
            if suspect := self.suspect:
                _wait_for_drive(Path(os.fsdecode(path_of(suspect))))
            cards = [] if self.listings else self.cards  # The first listing is used as it grows.
            for card in itertools.islice(self._list(), _MOST_PHOTOS):
                cards.append(card)
            self.cards, self.misses = cards, 0
            self.listings += 1
            if self.listings > 1:  # A file may have been mended, or have finished copying.
                self.unreadable = set()
            if suspect:
                self.suspect = None
            rest = max(_RELIST_SECONDS, 50 * (time.monotonic() - began))
            self.wake.wait(rest if cards else _RETRY_SECONDS)
            self.wake.clear()

    def _list(self) -> Iterator[Card]:
        root = os.fsencode(os.path.realpath(self._path))
        for found, kind in walk(self._path, set()):
            self._heard = time.monotonic()
            if kind == PHOTO:
                path = os.fsencode(found)
                name = self._number + path.removeprefix(root) if self._portable else path
                key = hashlib.blake2b(name, digest_size=_KEY, key=self._salt).digest()
                yield key + self._number + path


class Deck:
    def __init__(self, folders: Sequence[str], salt: bytes, portable: bool) -> None:
        """A `portable` deck has the same order wherever its folders are moved to."""
        self._folders = [_Folder(path, at, salt, portable) for at, path in enumerate(folders)]
        self._cards: list[Card] = []
        self._made_from: list[tuple[_Folder, int, int]] = []

    @property
    def settled(self) -> bool:
        """Whether each folder has been listed, or has stopped answering."""
        return all(folder.settled for folder in self._folders)

    def cards(self) -> list[Card]:
        """The photos in the folders that are answering, in order."""
        folders = [folder for folder in self._folders if not folder.suspect]
        state = [(folder, folder.listings, len(folder.cards)) for folder in folders]
        if state != self._made_from:
            # By path first, which brings together a photo that two folders or links lead to.
            cards = sorted(itertools.chain(*(each.cards for each in folders)), key=path_of)
            self._cards = sorted(next(same) for _, same in itertools.groupby(cards, path_of))
            self._made_from = state
        return self._cards

    def after(self, key: bytes, passed_over: Container[bytes]) -> Card | None:
        """The next photo that may be readable, going round the end of the deck."""
        cards = self.cards()
        start = bisect.bisect_right(cards, key, key=key_of)
        for index in range(start - len(cards), start):
            if key_of(card := cards[index]) not in passed_over and self.is_usable(card):
                return card
        return None

    def is_usable(self, card: Card) -> bool:
        folder = self._folder_of(card)
        return not folder.suspect and card not in folder.unreadable

    def note(self, card: Card, outcome: str) -> None:
        """Learn from an attempt to read a photo: "good", "unusable", "missing" or "hung"."""
        folder = self._folder_of(card)
        folder.misses = folder.misses + 1 if outcome == "missing" else 0
        if outcome != "good":
            folder.unreadable.add(card)
        if outcome == "hung" or folder.misses >= min(_MOST_MISSES, len(folder.cards) or 1):
            folder.suspect = card
            folder.wake.set()

    def _folder_of(self, card: Card) -> _Folder:
        return self._folders[int.from_bytes(card[_KEY:_PATH])]
