"""The options on the start screens, as the player has left them."""

import os
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.games.game import Rules
from win95maze.games.setup import Setup
from win95maze.games.table import GAMES
from win95maze.screensaver.mazes import FileCache
from win95maze.settings.load import parse_value
from win95maze.settings.schema import OPTIONS, Settings, spell


class StartOptions:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._read = FileCache(Setup.of)
        self._games_begun = 0
        self.texts = {
            rules.name: {
                name: _text_of(getattr(rules.adapt(setup.settings), name)) for name in rules.options
            }
            for rules in GAMES.values()
        }
        """For each game, its options as flags would spell them."""

    def settings(self, rules: Rules | None = None) -> Settings:
        """Raises BadInputError, as the same flags would."""
        if rules is None:
            return self._setup.settings
        texts = self.texts[rules.name].items()
        values = {name: _value_of(name, text.strip()) for name, text in texts}
        settings = replace(self._setup.settings, **values)
        if "size" in values:
            rules.check_size(settings.size)
        return settings

    def setup(self, rules: Rules) -> Setup:
        """For the next game. A maze file is read once, since it may be standard input."""
        settings, file = self.settings(rules), self._setup.file
        if _text_of(settings.maze) != _text_of(self._setup.settings.maze):
            # Reading a pipe or a terminal might never end.
            if settings.maze == "-" or (settings.maze and not os.path.isfile(settings.maze)):  # noqa: PTH113
                raise BadInputError(f"there is no file {settings.maze}; choose another")
            file = self._read(settings).file
        return Setup(settings, self._setup.seed, file, self._games_begun)

    def move_on(self) -> None:
        self._games_begun += 1


def _text_of(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Path):
        return str(value.absolute())
    return "" if value is None else spell(value)


def _value_of(name: str, text: str) -> object:
    return None if not text and OPTIONS[name].unset else parse_value(name, text)
