"""Which photo each turn gets. `gallery` runs this as a process of its own."""

import bisect
import copy
import math
import os
import time
from collections.abc import Sequence

import msgspec

from win95maze.base import child_process as workers
from win95maze.media.photos.bookmark import Bookmark, load_bookmark, save_bookmark
from win95maze.media.photos.deck import Card, Deck, key_of, path_of

_LISTING_SECONDS = 2.0
"""How long the first photo waits for the whole listing."""
_MOST_CHECKED = 100
"""When turns are jumped over, the photos of this many are checked for being readable."""
_MOST_TURNS = 10_000
"""How many of a lane's turns are remembered."""
_GOLDEN = (math.sqrt(5) - 1) / 2
"""Its multiples fall far apart round a circle, however many there are."""


class _Turn(msgspec.Struct):
    card: Card
    in_order: bool
    shown: bool = False


class _Lane:
    """One monitor's way through the deck."""

    def __init__(self, deck: Deck, bookmark: Bookmark) -> None:
        self._deck, self._bookmark = deck, bookmark
        self.turns: dict[int, _Turn] = {}
        self.count = 0
        self.again: set[int] = set()
        """The turns whose photo proved unreadable, and which need another."""

    def towards(self, wanted: int) -> int | None:
        """Deal the wanted turn, or an earlier one that must be checked first, and say which."""
        while wanted not in self.turns:
            turn = min(self.count, wanted, *self.again)
            if not self._deal(turn):
                return None
            if wanted - turn <= _MOST_CHECKED:
                return turn
        return wanted

    def _deal(self, turn: int) -> bool:
        deck, bookmark = self._deck, self._bookmark
        in_order = deck.settled and turn >= self.count - 1
        card = deck.after(bookmark.last, set(bookmark.ahead))
        if not card and not deck.settled and bookmark.ahead:
            return False  # Better late than a repeat, while more are being found.
        if not (card := card or deck.after(bookmark.last, ())):
            return False
        bookmark.take(key_of(card), in_order)
        self.turns[turn] = _Turn(card, in_order)
        self.turns.pop(turn - _MOST_TURNS, None)
        self.again.discard(turn)
        self.count = max(self.count, turn + 1)
        return True


class Dealer:
    def __init__(
        self, folders: Sequence[str], seed: int | None, patient: bool, start: Bookmark | None = None
    ) -> None:
        """Turn 0 comes after `start`, or else after the seed's or the last run's bookmark."""
        self._folders, self._remembers = folders, seed is None
        self.start = start or (
            load_bookmark(folders) if seed is None else Bookmark(str(seed).encode())
        )
        self._shown, self._next_to_show = copy.deepcopy(self.start), 0
        self._deck = Deck(folders, self.start.salt, portable=seed is not None)
        self._lanes: dict[int, _Lane] = {}
        self._deadline = time.monotonic() + (math.inf if patient else _LISTING_SECONDS)

    def deal(self, lane: int, wanted: int) -> tuple[int, bytes] | None:
        """A turn and its photo's path: the wanted one, or one before it to `note` first."""
        while not self._deck.settled and time.monotonic() < self._deadline:
            time.sleep(0.01)
        if lane not in self._lanes:
            if not self._deck.cards():
                return None
            self._lanes[lane] = _Lane(self._deck, self._start_of(lane))
        while (turn := self._lanes[lane].towards(wanted)) is not None:
            dealt = self._lanes[lane].turns[turn]
            if self._deck.is_usable(dealt.card):
                return turn, path_of(dealt.card)
            if dealt.shown:  # Another photo in its place would be a jump in plain view.
                break
            self._withdraw(lane, turn)
        return None

    def has_photos(self) -> bool:
        """Whether any photo may be readable, or may yet be listed."""
        return not self._deck.settled or self._deck.after(b"", ()) is not None

    def note(self, lane: int, turn: int, outcome: str, shown: bool) -> None:
        dealt = self._lanes[lane].turns[turn]
        self._deck.note(dealt.card, outcome)
        dealt.shown |= shown
        if outcome != "good" and not dealt.shown:
            self._withdraw(lane, turn)

    def reached(self, turn: int) -> None:
        if not self._remembers or 0 not in self._lanes:
            return
        lane = self._lanes[0]
        end = min(turn + 1, lane.count)
        for each in range(self._next_to_show, end):
            if dealt := lane.turns.get(each):
                self._shown.take(key_of(dealt.card), dealt.in_order)
        if end > self._next_to_show:
            self._next_to_show = end
            save_bookmark(self._folders, self._shown)

    def _withdraw(self, lane: int, turn: int) -> None:
        del self._lanes[lane].turns[turn]
        self._lanes[lane].again.add(turn)

    def _start_of(self, lane: int) -> Bookmark:
        if not lane:
            return copy.deepcopy(self.start)
        cards = self._deck.cards()
        first = bisect.bisect_right(cards, self.start.last, key=key_of)
        before = first - 1 + round(lane * _GOLDEN * len(cards))
        return Bookmark(self.start.salt, key_of(cards[before % len(cards)]))


def main() -> None:
    requests = workers.requests()
    folders, seed, patient, start = next(requests)
    start = msgspec.convert(start, Bookmark | None)
    dealer = Dealer([os.fsdecode(folder) for folder in folders], seed, patient, start)
    workers.reply(dealer.start)
    for request in requests:
        match request:
            case ["deal", lane, turn]:
                dealt = dealer.deal(lane, turn)
                workers.reply((dealt, bool(dealt) or dealer.has_photos()))
            case ["note", lane, turn, outcome, shown]:
                dealer.note(lane, turn, outcome, shown)
            case ["reached", turn]:
                dealer.reached(turn)


if __name__ == "__main__":
    main()
