"""The golden tests' one call behind the command line: no command prints a score table's key."""

from win95maze.modes.games import GAMES
from win95maze.modes.setup import Setup
from win95maze.play.sitting import Sitting
from win95maze.settings.load import combine, parse_value


def score_key(game, options):
    settings = combine({name: parse_value(name, value) for name, value in options.items()})
    return Sitting.begin(GAMES[game], Setup.of(settings)).level
