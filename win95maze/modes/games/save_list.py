"""Listing the saved games, without reading the whole of a huge one."""

import contextlib
import datetime
import os
from pathlib import Path

import msgspec

from win95maze.base.errors import require
from win95maze.modes.games import saves
from win95maze.modes.games.session import Run
from win95maze.settings.schema import Settings

_MOST_READ = 2**16
"""A save of up to this many bytes is read and checked whole. Of a bigger one, only its ends."""


class SaveInfo(msgspec.Struct, frozen=True):
    path: Path
    date: datetime.datetime
    game: str = ""
    """The game's name, or empty if the save can't be opened."""
    level: str = ""
    progress: str = ""


def list_saves() -> list[SaveInfo]:
    """Every save, newest first."""
    found = []
    with contextlib.suppress(OSError):
        for path in saves.saves_folder().glob("*.save"):
            with contextlib.suppress(
                OSError, ValueError
            ):  # It has gone, or its date is out of range.
                if path.is_file():
                    found.append(_info_of(path))
    return sorted(found, key=lambda each: each.date, reverse=True)


def level_of(run: Run | None, score_key: str) -> str:
    """A label for a run: its level of the ladder, its daily maze, or else its score key."""
    if run and run.rung:
        return f"Level {run.rung}"
    return f"Daily {run.day}" if run and run.day else score_key


def _info_of(path: Path) -> SaveInfo:
    date = datetime.datetime.fromtimestamp(path.stat().st_mtime)
    try:
        return SaveInfo(path, date, *_describe(path))
    except OSError as error:
        return SaveInfo(path, date, progress=error.strerror or "Can't be read")
    except saves.NewerSaveError:
        return SaveInfo(path, date, progress="From a newer release")
    except (ValueError, msgspec.DecodeError, RecursionError):
        return SaveInfo(path, date, progress="Damaged")


def _describe(path: Path) -> tuple[str, str, str]:
    with path.open("rb") as file:
        head = file.read(_MOST_READ)
        if not file.read(1):
            session = saves.decode(head, Settings())
            level = level_of(session.run, session.score_key)
            return session.rules.name, level, saves.progress_of(session.game)
        file.seek(-8, os.SEEK_END)
        require(b"".join(file.read().split()).endswith(b"}}"), "it is cut short")
    text = head.partition(b'"state"')[0].rstrip().removesuffix(b",") + b"}"
    rules, summary = saves.rules_of(text), msgspec.json.decode(text, type=saves.Summary)
    return rules.name, level_of(summary.run, summary.score_key), summary.progress or "Under way"
