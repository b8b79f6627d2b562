"""Mazes that are the same for everyone: each game's ladder, and its maze of the day."""

import datetime
import zlib

from msgspec.structs import replace

from win95maze.modes.games.codes import with_coded_options
from win95maze.modes.games.game import Rules
from win95maze.modes.games.setup import Setup
from win95maze.settings.schema import Settings, seed_of

_DAILY_RUNG = 6
"""The level of the ladder whose options the daily maze uses."""


def ladder_level(rules: Rules, settings: Settings, rung: int) -> Setup:
    settings = with_coded_options(rules, settings, rules.ladder[rung - 1])
    return Setup(settings, seed_of(settings), rung=rung)


def daily_maze(rules: Rules, settings: Settings, day: datetime.date | None = None) -> Setup:
    """The maze of a date: by default today's, where the player is."""
    day = day or datetime.date.today()
    options = rules.ladder[:_DAILY_RUNG][-1] if rules.ladder else {}
    seed = zlib.crc32(f"{rules.name} {day}".encode()) % 10**6
    return Setup(replace(with_coded_options(rules, settings, options), seed=seed), seed, day=day)
