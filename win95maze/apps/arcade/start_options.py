"""The options on the start screens, as the player has left them."""

import os
from collections.abc import Iterable

from msgspec.structs import replace

from win95maze.apps.arcade.navigation import Play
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
from win95maze.settings.schema import Settings, reset

FREE, LADDER, DAILY, CODE = "Free Play", "Ladder", "Daily", "Code"
"""The tabs of a start screen."""


class StartOptions:
    def __init__(self, setup: Setup, *, daily: bool = False, code: str = "") -> None:
        self._setup = setup
        self._read = FileCache(_read_maze)
        self.mazes_played = 0
        """How many of the seed's mazes have been played. Ladder and daily mazes don't count."""
        self.tab = CODE if code else DAILY if daily else FREE
        """Which kind of maze Start begins."""
        self.code = code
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
        settings = self._with_typed(rules, rules.options)
        if "size" in rules.options:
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
        return Setup(settings, self._setup.seed, file, self.mazes_played)

    def chosen(self, rules: Rules, rung: int = 1) -> Play:
        """The game and the maze that the present tab asks for. A code may be for any game."""
        if self.tab == CODE:
            if not self.code.strip():
                raise BadInputError("type or paste a code first")
            coded = from_code(self.code, self.settings())[0]
            return Play(*from_code(self.code, self._preferences(coded)))
        if self.tab == DAILY:
            return Play(rules, daily_maze(rules, self._preferences(rules)))
        if self.tab == LADDER and rules.ladder:
            return Play(rules, ladder_level(rules, self._preferences(rules), rung))
        return Play(rules, self.setup(rules))

    def _preferences(self, rules: Rules) -> Settings:
        """The settings, with only the game's options that change neither its maze nor its rules."""
        return self._with_typed(rules, {*rules.options} - {*rules.coded_options, "maze"})

    def _with_typed(self, rules: Rules, names: Iterable[str]) -> Settings:
        values = {name: from_text(name, self.texts[rules.name][name]) for name in names}
        return replace(self._setup.settings, **values)


def for_a_backdrop(settings: Settings) -> Settings:
    """Settings for the maze behind a menu: quick to make, and never the one the player will get."""
    return reset(settings, "size", "maze", "seed", "rats", "solids", "clock")


def _read_maze(settings: Settings) -> Found | None:
    setup = Setup.of(settings)
    warn(*setup.warnings)
    return setup.file
