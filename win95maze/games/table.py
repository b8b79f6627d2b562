"""The five games, by name."""

from collections.abc import Mapping

from win95maze.games import backrooms, cave, classic, explorer, teapot
from win95maze.games.game import Rules

GAMES: Mapping[str, Rules] = {
    game.RULES.name: game.RULES for game in (classic, backrooms, explorer, cave, teapot)
}
