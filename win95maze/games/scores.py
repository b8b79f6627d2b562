"""The records kept on this machine: best scores, progress up each ladder, and daily mazes won."""

import datetime
import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, locked, make_folder, read_bytes, write_atomically
from win95maze.base.folders import data_folder
from win95maze.games.game import Measure, Rules, time_text
from win95maze.games.medals import Medal, medal_for, times_par
from win95maze.games.state import Count

KEPT = 5
"""The rows in a table: so many that have a par, and so many from before there were pars."""
_MOST_BYTES = 8 * 2**20
_Short = Annotated[str, msgspec.Meta(max_length=100)]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One win. Those of version 1 have only a score and a date."""

    score: Count
    date: datetime.date
    par: Count | None = None
    code: _Short | None = None
    run: _Short | None = None
    """The same however often its game is resumed, so that it has one row at most."""

    def times_par(self, measure: Measure) -> float | None:
        return None if self.par is None else times_par(measure, self.score, self.par)

    def medal(self, measure: Measure) -> Medal | None:
        return None if (ratio := self.times_par(measure)) is None else medal_for(ratio)


class Records(msgspec.Struct):
    """All of `scores.json`. Version 1 had only `games`, and reads as it is."""

    version: Literal[1, 2]
    games: dict[str, dict[str, list[Entry]]]
    """Each game's tables by their keys, best first."""
    ladders: dict[str, dict[int, Entry]] = {}
    dailies: dict[str, dict[datetime.date, Entry]] = {}
    """These two have each game's best win on each level, and on each day's maze."""

    def table(self, rules: Rules, key: str) -> list[Entry]:
        return self.games.get(rules.name, {}).get(key, [])

    def next_rung(self, rules: Rules) -> int:
        """The first level of a ladder that is not yet won, or else its last."""
        won = self.ladders.get(rules.name, {})
        return next((n for n in range(1, len(rules.ladder)) if n not in won), len(rules.ladder))

    def streak(self, today: datetime.date | None = None) -> int:
        """The days running on which some daily maze was won. Today's may be yet to come."""
        days = {day for won in self.dailies.values() for day in won}
        last, count = today or datetime.date.today(), 0
        last -= datetime.timedelta(last not in days)
        while last - datetime.timedelta(count) in days:
            count += 1
        return count


def scores_file() -> Path:
    return data_folder() / "scores.json"


def read_records() -> Records:
    path = scores_file()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        return Records(2, {})
    try:
        return msgspec.json.decode(decode_text(read_bytes(path, _MOST_BYTES)), type=Records)
    except (msgspec.DecodeError, RecursionError):
        raise BadInputError(
            f"{path} is damaged, or from a newer win95maze; move it away to keep scores again"
        ) from None


def record(
    rules: Rules, key: str, entry: Entry, rung: int | None = None, day: datetime.date | None = None
) -> int | None:
    """Add a win and return its row, or None if it is too poor. A tie goes to the earlier."""

    def rank(each: Entry) -> tuple[bool, float]:
        ratio = each.times_par(rules.measure)
        return ratio is None, ratio or times_par(rules.measure, each.score, 1)

    make_folder(data_folder())
    with locked(scores_file()):
        records = read_records()
        ranked = sorted([*records.table(rules, key), entry], key=rank)
        same_run = [each for each in ranked if each.run and each.run == entry.run]
        ranked = [each for each in ranked if all(each is not worse for worse in same_run[1:])]
        table = [each for each in ranked if each.par is not None][:KEPT]
        table += [each for each in ranked if each.par is None][:KEPT]
        records.games.setdefault(rules.name, {})[key] = table
        if rung:
            levels = records.ladders.setdefault(rules.name, {})
            levels[rung] = min(levels.get(rung, entry), entry, key=rank)
        if day:
            days = records.dailies.setdefault(rules.name, {})
            days[day] = min(days.get(day, entry), entry, key=rank)
        records.version = 2
        write_atomically(scores_file(), msgspec.json.format(msgspec.json.encode(records)) + b"\n")
    return next((row for row, each in enumerate(table) if each is entry), None)


def score_text(measure: Measure, score: int) -> str:
    return time_text(score) if measure == "time" else f"{score} {measure}"
