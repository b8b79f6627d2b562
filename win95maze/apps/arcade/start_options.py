"""The options on the start screens, as the player has left them."""

import os

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.log import warn
from win95maze.media.mazefiles.found import Found
from win95maze.modes.games.challenges import daily_maze, ladder_level
from win95maze.modes.games.codes import from_code
from win95maze.modes.games.game import Rules
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.modes.screensaver.mazes import FileCache
from win95maze.settings.load import from_text, to_text
from win95maze.settings.schema import Settings

FREE, LADDER, DAILY, CODE = "Free Play", "Ladder", "Daily", "Code"
"""The tabs of a start screen."""


class StartOptions:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._read = FileCache(_read_maze)
        self._games_begun = 0
        self.tab = FREE
        """Which kind of maze Start begins."""
        self.code = ""
        self.texts = {
            rules.name: {
                name: to_text(getattr(rules.adapt(setup.settings), name)) for name in rules.options
            }
            for rules in GAMES.values()
        }
        """For each game, its options as flags would spell them."""

    def settings(self, rules: Rules | None = None) -> Settings:
        """The settings with one game's options over them. Raises BadInputError, as flags would."""
        if rules is None:
            return self._setup.settings
        texts = self.texts[rules.name].items()
        values = {name: from_text(name, text) for name, text in texts}
        settings = replace(self._setup.settings, **values)
        if "size" in values:
            rules.check_size(settings.size)
        return settings

    def setup(self, rules: Rules) -> Setup:
        """The setup of the next game. A maze file is read once, as it may be standard input."""
        settings, file = self.settings(rules), self._setup.file
        if to_text(settings.maze) != to_text(self._setup.settings.maze):
            # Reading a pipe or a terminal might never end.
            if settings.maze == "-" or (settings.maze and not os.path.isfile(settings.maze)):  # noqa: PTH113
                raise BadInputError(f"there is no file {settings.maze}; choose another")
            file = self._read(settings)
        return Setup(settings, self._setup.seed, file, self._games_begun)

    def chosen(self, rules: Rules, rung: int = 1) -> tuple[Rules, Setup]:
        """The game and the maze that the present tab asks for. A code may be for any game."""
        if self.tab == CODE:
            if not self.code.strip():
                raise BadInputError("type or paste a code first")
            coded = from_code(self.code, self.settings())[0]
            return from_code(self.code, self._tastes(coded))
        if self.tab == DAILY:
            return rules, daily_maze(rules, self._tastes(rules))
        if self.tab == LADDER and rules.ladder:
            return rules, ladder_level(rules, self._tastes(rules), rung)
        return rules, self.setup(rules)

    def _tastes(self, rules: Rules) -> Settings:
        """The settings with those of a game's options that leave its maze and rules alone."""
        texts = self.texts[rules.name].items()
        values = {n: from_text(n, text) for n, text in texts if n not in (*rules.terms, "maze")}
        return replace(self._setup.settings, **values)

    def move_on(self) -> None:
        self._games_begun += 1


def _read_maze(settings: Settings) -> Found | None:
    setup = Setup.of(settings)
    warn(*setup.warnings)
    return setup.file
