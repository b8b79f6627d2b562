"""What is in the folder of saves, found without reading any huge one whole."""

import contextlib
import datetime
import os
from pathlib import Path

import msgspec

from win95maze.base.errors import require
from win95maze.modes.games import saves
from win95maze.modes.games.session import Run
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

_MOST_READ = 2**16
"""A save of up to this many bytes is read and checked whole. Of a bigger one, only its ends."""


class Listed(msgspec.Struct, frozen=True):
    path: Path
    date: datetime.datetime
    game: str = ""
    """Its name, or nothing if the save can't be opened."""
    level: str = ""
    progress: str = ""


def list_saves() -> list[Listed]:
    """Every save, newest first."""
    found = []
    with contextlib.suppress(OSError):
        for path in saves.saves_folder().glob("*.save"):
            with contextlib.suppress(OSError, ValueError):  # It has gone, or has no sane date.
                if path.is_file():
                    found.append(_listed(path))
    return sorted(found, key=lambda each: each.date, reverse=True)


def level_of(run: Run | None, score_key: str) -> str:
    """What a game is being played for: a level of the ladder, a day's maze, or a table."""
    if run and run.rung:
        return f"Level {run.rung}"
    return f"Daily {run.day}" if run and run.day else score_key


def _listed(path: Path) -> Listed:
    date = datetime.datetime.fromtimestamp(path.stat().st_mtime)
    try:
        return Listed(path, date, *_describe(path))
    except OSError as error:
        return Listed(path, date, progress=error.strerror or "Can't be read")
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        newer = "needs a newer" in str(error)
        return Listed(path, date, progress="From a newer release" if newer else "Damaged")


def _describe(path: Path) -> tuple[str, str, str]:
    with path.open("rb") as file:
        head = file.read(_MOST_READ)
        if not file.read(1):
            session = saves.decode(head, Settings())
            level = level_of(session.run, session.score_key)
            return session.rules.name, level, saves.progress_of(session.game)
        file.seek(-8, os.SEEK_END)
        require(b"".join(file.read().split()).endswith(b"}}"), "it is cut short")
    before_state = head.partition(b'"state"')[0].rstrip().removesuffix(b",")
    summary = msgspec.json.decode(before_state + b"}", type=saves.Summary)
    require(summary.version <= saves.VERSION and summary.game in GAMES, "it needs a newer release")
    return summary.game, level_of(summary.run, summary.score_key), summary.progress or "Under way"
