"""The table of games, and choosing one from the command line."""

import importlib
import itertools
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.games.game import Rules
from win95maze.games.session import GameSession
from win95maze.games.setup import Setup
from win95maze.settings.schema import Settings

_MODULES = (
    "classic",
    "backrooms",
    "explorer",
    "cave",
    "teapot",
)
"""A line for each game's file, in the order of the menu."""

GAMES: dict[str, Rules] = {
    name: importlib.import_module(f"win95maze.games.{name}").RULES for name in _MODULES
}


def rules_named(name: str, settings: Settings, flagged: Collection[str]) -> Rules:
    """The game of that name. The `flagged` options must suit it; the settings file need not."""
    if name not in GAMES:
        raise BadInputError(f"--mode must be one of {', '.join(GAMES)}, not {name!r:.60}")
    rules = GAMES[name]
    if "size" in flagged:
        rules.check_size(settings.size)
    if "maze" in flagged and not rules.plays_files:
        raise BadInputError(f"{rules.name} builds its own mazes: leave out --maze")
    return rules


def setup_for(settings: Settings, flagged: Collection[str]) -> Setup:
    """How games begin. A `--size` flag asks for a maze of that size, unless another says not."""
    for rules in GAMES.values() if "size" in flagged else ():
        implied = {name: value for name, value in rules.when_sized.items() if name not in flagged}
        settings = replace(settings, **implied)
    return Setup.of(settings)


def on_autopilot(rules: Rules, setup: Setup) -> Iterator[GameSession]:
    """One game after another, each played by its autopilot."""
    for number in itertools.count():
        yield GameSession.begin(rules, replace(setup, number=number), on_autopilot=True)
