"""The table of games."""

import importlib

from win95maze.modes.games.game import Rules

_MODULES = (
    "classic",
    "backrooms",
    "explorer",
    "cave",
    "teapot",
)
"""Each game's module, in the order of the menu. Codes store the index, so add at the end."""

GAMES: dict[str, Rules] = {
    name: importlib.import_module(f"win95maze.modes.games.{name}").RULES for name in _MODULES
}
