"""The golden tests' one call behind the command line: no command prints a score table's key."""

from win95maze.modes.games.session import GameSession
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.load import combine, parse_value


def score_key(game, options):
    settings = combine({name: parse_value(name, value) for name, value in options.items()})
    return GameSession.begin(GAMES[game], Setup.of(settings)).score_key
