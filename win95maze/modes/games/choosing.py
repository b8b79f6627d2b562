"""Choosing a game and its maze from the command line."""

import itertools
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.modes.games.challenges import daily_maze
from win95maze.modes.games.game import Rules
from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings


def rules_named(name: str, settings: Settings, flags_given: Collection[str]) -> Rules:
    """The game of that name. A flag that doesn't suit it is refused, unlike a saved option."""
    if name not in GAMES:
        raise BadInputError(f"--mode must be one of {', '.join(GAMES)}, not {name!r:.60}")
    rules = GAMES[name]
    if "size" in flags_given:
        rules.check_size(settings.size)
    if "maze" in flags_given and not rules.plays_files:
        raise BadInputError(f"{rules.name} builds its own mazes: leave out --maze")
    return rules


def setup_for(settings: Settings, flags_given: Collection[str]) -> Setup:
    """The Setup for these settings. A `--size` flag also sets each game's `implied_by_size`."""
    for rules in GAMES.values() if "size" in flags_given else ():
        implied = {
            name: value for name, value in rules.implied_by_size.items() if name not in flags_given
        }
        settings = replace(settings, **implied)
    return Setup.of(settings)


def on_autopilot(rules: Rules, setup: Setup) -> Iterator[GameSession]:
    """One game after another, each played by its autopilot."""
    for number in itertools.count():
        yield GameSession.begin(rules, replace(setup, number=number), on_autopilot=True)


def chosen_game(
    name: str, settings: Settings, flags_given: Collection[str], daily: bool
) -> tuple[Rules, Setup]:
    """What `--mode` and `--daily` ask for. Today's maze is the same whatever else is given."""
    rules = rules_named(name, settings, () if daily else flags_given)
    return rules, daily_maze(rules, settings) if daily else setup_for(settings, flags_given)
