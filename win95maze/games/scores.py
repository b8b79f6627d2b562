"""The five best scores of each game and key, kept on this machine."""

import datetime
import os
from pathlib import Path
from typing import Literal

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, make_folder, read_bytes, write_atomically
from win95maze.base.folders import data_folder
from win95maze.games.game import Measure, Rules, time_text
from win95maze.games.state import Count

KEPT = 5
_MOST_BYTES = 8 * 2**20


class Entry(msgspec.Struct, frozen=True):
    score: Count
    date: datetime.date


class _File(msgspec.Struct):
    version: Literal[1]
    games: dict[str, dict[str, list[Entry]]]


def scores_file() -> Path:
    return data_folder() / "scores.json"


def best_scores(rules: Rules, key: str) -> list[Entry]:
    """The scores in one table, best first."""
    return _read().games.get(rules.name, {}).get(key, [])[:KEPT]


def record(rules: Rules, key: str, score: int) -> int | None:
    """Add a score and return its row, or None if it is too poor. A tie goes to the earlier."""
    file, entry = _read(), Entry(score, datetime.date.today())
    tables = file.games.setdefault(rules.name, {})
    sign = -1 if rules.measure == "points" else 1
    table = sorted([*tables.get(key, ()), entry], key=lambda each: sign * each.score)[:KEPT]
    row = next((row for row, each in enumerate(table) if each is entry), None)
    if row is not None:
        tables[key] = table
        make_folder(data_folder())
        write_atomically(scores_file(), msgspec.json.format(msgspec.json.encode(file)) + b"\n")
    return row


def score_text(measure: Measure, score: int) -> str:
    return time_text(score) if measure == "time" else f"{score} {measure}"


def _read() -> _File:
    path = scores_file()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        return _File(1, {})
    try:
        return msgspec.json.decode(decode_text(read_bytes(path, _MOST_BYTES)), type=_File)
    except (msgspec.DecodeError, RecursionError):
        raise BadInputError(
            f"{path} is damaged, or from a newer win95maze; move it away to keep scores again"
        ) from None
