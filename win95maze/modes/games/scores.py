"""scores.json: the best scores, the levels and daily mazes won, and the maps seen today."""

import contextlib
import datetime
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from win95maze.base.errors import BadInputError, MazeError
from win95maze.base.files import decode_text, locked, make_folder, read_bytes, write_atomically
from win95maze.base.folders import data_folder
from win95maze.modes.games.game import Rules, time_text
from win95maze.modes.games.medals import MEDALS, Measure, Medal, medal_for, times_par
from win95maze.modes.games.session import ShortText
from win95maze.modes.games.state import Count

KEPT = 5
"""A table keeps this many wins of each kind that `_kind_of` tells apart."""
_MOST_BYTES = 8 * 2**20
_T = TypeVar("_T")


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One win. Those of version 1 have only a score and a date."""

    score: Count
    date: datetime.date
    par: Count | None = None
    code: ShortText | None = None
    run: ShortText | None = None
    """The Run's id. A run has at most one row, however often its save is resumed."""
    earned: Medal | msgspec.UnsetType | None = msgspec.field(default=msgspec.UNSET, name="medal")
    """The first wins of version 2 lack it. Their medals follow from their ratios to par."""

    def times_par(self, measure: Measure) -> float | None:
        return None if self.par is None else times_par(measure, self.score, self.par)

    def medal(self, measure: Measure) -> Medal | None:
        if self.earned is not msgspec.UNSET:
            return self.earned
        return None if (ratio := self.times_par(measure)) is None else medal_for(ratio)


class Records(msgspec.Struct):
    """All of `scores.json`. Version 1 had only `games`, and reads as it is."""

    version: Literal[1, 2]
    games: dict[str, dict[str, list[Entry]]]
    """Each game's tables by their keys, best first."""
    ladders: dict[str, dict[int, Entry]] = {}
    dailies: dict[str, dict[datetime.date, Entry]] = {}
    """Each game's best win on each level of its ladder, and on each day's maze."""
    aided: dict[ShortText, datetime.date] = {}
    """The codes of the mazes in which a game's aid was lately used, each with the day."""

    def was_aided_today(self, code: str | None) -> bool:
        return self.aided.get(code or "") == datetime.date.today()

    def table(self, rules: Rules, key: str) -> list[Entry]:
        return self.games.get(rules.name, {}).get(key, [])

    def next_rung(self, rules: Rules) -> int:
        """The first level of a ladder that is not yet won, or else its last."""
        won = self.ladders.get(rules.name, {})
        return next((n for n in range(1, len(rules.ladder)) if n not in won), len(rules.ladder))

    def streak(self, today: datetime.date | None = None) -> int:
        """How many days in a row a daily maze was won, up to today or yesterday."""
        days = {day for won in self.dailies.values() for day in won}
        last, count = today or datetime.date.today(), 0
        last -= datetime.timedelta(last not in days)
        while last - datetime.timedelta(count) in days:
            count += 1
        return count


class _Stored(msgspec.Struct):
    """Records with each win left as raw JSON, so that unknown keys are written back."""

    games: dict[str, dict[str, list[msgspec.Raw]]]
    ladders: dict[str, dict[int, msgspec.Raw]] = {}
    dailies: dict[str, dict[datetime.date, msgspec.Raw]] = {}
    aided: dict[str, datetime.date] | msgspec.UnsetType = msgspec.UNSET


def scores_file() -> Path:
    return data_folder() / "scores.json"


def read_records() -> Records:
    return _decode(_read_text(), Records)


def records_or_error() -> tuple[Records, str]:
    """The records and "", or else empty records and a message on why they can't be read."""
    try:
        return read_records(), ""
    except MazeError as error:
        return Records(2, {}), f"You can play, but no score is kept: {error}."


def _read_text() -> str:
    if not os.path.exists(scores_file()):  # noqa: PTH110 (Path.exists can raise)
        return '{"version": 2, "games": {}}'
    return decode_text(read_bytes(scores_file(), _MOST_BYTES))


def _decode(text: str | msgspec.Raw, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError):
        raise BadInputError(
            f"{scores_file()} is damaged, or from a newer win95maze; "
            "move it away to keep scores again"
        ) from None


def record(
    rules: Rules, key: str, entry: Entry, rung: int | None = None, day: datetime.date | None = None
) -> int | None:
    """Add a win and return its row, or None if it misses the table. A tie goes to the earlier."""

    def rank(row: msgspec.Raw) -> tuple[int, float]:
        win = _decode(row, Entry)
        ratio = win.times_par(rules.measure) or times_par(rules.measure, win.score, 1)
        return _kind_of(rules, win), ratio

    def by_medal(row: msgspec.Raw) -> tuple[int, tuple[int, float]]:
        """So that a medal which was won under earlier rules is never lost."""
        return [*MEDALS, None].index(_decode(row, Entry).medal(rules.measure)), rank(row)

    new = msgspec.Raw(msgspec.json.encode(entry))
    with _editing() as stored:
        tables = stored.games.setdefault(rules.name, {})
        ranked = sorted([*tables.get(key, []), new], key=rank)
        same_run = [row for row in ranked if entry.run and _decode(row, Entry).run == entry.run]
        ranked = [row for row in ranked if all(row is not worse for worse in same_run[1:])]
        kinds = itertools.groupby(ranked, lambda row: rank(row)[0])
        table = tables[key] = [row for _, rows in kinds for row in itertools.islice(rows, KEPT)]
        if rung:
            levels = stored.ladders.setdefault(rules.name, {})
            levels[rung] = min(levels.get(rung, new), new, key=by_medal)
        if day:
            days = stored.dailies.setdefault(rules.name, {})
            days[day] = min(days.get(day, new), new, key=by_medal)
    return next((place for place, row in enumerate(table) if row is new), None)


def record_aid(code: str) -> None:
    """Note that a game's aid was used today, in the maze of this code."""
    today = datetime.date.today()
    with _editing() as stored:
        others = {each: day for each, day in (stored.aided or {}).items() if day == today}
        stored.aided = others | {code: today}


def _kind_of(rules: Rules, win: Entry) -> int:
    """0 for a win that can be ranked against new ones. The others are listed below those.

    1 is for one that beat par when quick taps were faster than a held key, and 2 if it has no par.
    """
    if (ratio := win.times_par(rules.measure)) is None:
        return 2
    return int(ratio < 1 and rules.movement == "steps" and win.earned is msgspec.UNSET)


@contextlib.contextmanager
def _editing() -> Iterator[_Stored]:
    """Yield what the file holds, and then write that back. Other processes wait meanwhile."""
    make_folder(data_folder())
    with locked(scores_file()):
        text = _read_text()
        _decode(text, Records)  # To refuse a file that is damaged or newer.
        yield (stored := _decode(text, _Stored))
        ours = _decode(msgspec.Raw(msgspec.json.encode(stored)), dict[str, msgspec.Raw])
        whole = {**_decode(text, dict[str, msgspec.Raw]), "version": 2, **ours}
        write_atomically(scores_file(), msgspec.json.format(msgspec.json.encode(whole)) + b"\n")


def score_text(measure: Measure, score: int) -> str:
    return time_text(score) if measure == "time" else f"{score} {measure}"


def win_text(rules: Rules, win: Entry) -> str:
    return ", ".join(filter(None, (score_text(rules.measure, win.score), win.medal(rules.measure))))


def par_text(rules: Rules, par: int | None) -> str:
    """A par with no unit, to go beside a score. Old scores have none."""
    return "-" if par is None else score_text(rules.measure, par).split()[0]
