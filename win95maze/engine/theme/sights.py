"""The rare sights that a theme may have: which mazes have each, at what hours, and where.

All follows from the maze and the round's number, so a seed repeats, and any frame can be drawn
alone. `render/sights.py` draws them.
"""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from win95maze.engine.maze.grid import DIRECTIONS, SOLID, Cell, Direction, Maze
from win95maze.engine.sim.moves import ease
from win95maze.engine.theme.theme import Theme

if TYPE_CHECKING:
    from win95maze.engine.theme.daylight import Daylight

BLOCK = 7
"""A sight that keeps to one place has such a place in each square of this many cells a side."""
SEEDS = 1 << 16
_TRIES = 8


def _always(light: "Daylight") -> float:
    return 1.0


def _in_sunshine(light: "Daylight") -> float:
    return ease(0.0, 0.15, light.sun[1])


def _until_dark(light: "Daylight") -> float:
    return ease(1.0, 0.5, light.night)


def _from_dusk(light: "Daylight") -> float:
    return ease(0.0, 0.5, light.night)


def _after_dark(light: "Daylight") -> float:
    return ease(0.6, 1.0, light.night)


class Sight(NamedTuple):
    rarity: int
    """One maze in this many has it."""
    hours: Callable[["Daylight"], float] = _always
    """How far it shows in some light, from 0 to 1. Indoors it shows at any hour."""
    needs_sky: bool = True


_SIGHTS = {
    "butterflies": Sight(3, _in_sunshine, needs_sky=False),
    "fireflies": Sight(3, _from_dusk, needs_sky=False),
    "swallows": Sight(4, _until_dark),
    "bats": Sight(4, _from_dusk, needs_sky=False),
    "shooting-stars": Sight(5, _after_dark),
    "geese": Sight(6, _until_dark),
    "eyes": Sight(6, _after_dark, needs_sky=False),
    "paper-planes": Sight(6, _until_dark, needs_sky=False),
    "cat": Sight(8, needs_sky=False),
    "owl": Sight(10, _from_dusk),
    "toy-balloon": Sight(12, needs_sky=False),
    "hot-air-balloons": Sight(15, _until_dark),
    "sky-lanterns": Sight(20, _from_dusk),
    "rainbow": Sight(30, _in_sunshine),
    "fireworks": Sight(40, _after_dark),
    "aurora": Sight(60, _after_dark),
}
SIGHTS = tuple(_SIGHTS)


def sights_of(theme: Theme, maze: Maze, round_number: int) -> dict[str, int]:
    """The sights that a maze has at some hour, each with the seed that arranges it."""
    middle = maze.height // 2
    walls = [maze.walls((x, middle)) for x in range(min(maze.width, 16))]
    found = {}
    for name in theme.sights:
        sight = _SIGHTS[name]
        random = Random(f"{name} {round_number} {maze.start} {bytes(walls).hex()}")
        if (theme.sky or not sight.needs_sky) and random.random() * sight.rarity < 1:
            found[name] = int(random.random() * SEEDS)
    return found


def presence(name: str, daylight: "Daylight | None") -> float:
    """How far a sight shows in this light, from 0 to 1. There is no daylight indoors."""
    return _SIGHTS[name].hours(daylight) if daylight else 1.0


def places_near(maze: Maze, seed: int, block: Cell) -> list[tuple[Cell, Direction]]:
    """A sight's places in a block and the eight round it: each a cell, and one of its walls."""
    blocks = [(block[0] + east, block[1] + south) for east in (-1, 0, 1) for south in (-1, 0, 1)]
    return [place for each in blocks if (place := _place_in(maze, seed, each))]


def _place_in(maze: Maze, seed: int, block: Cell) -> tuple[Cell, Direction] | None:
    """The wall is the left one of a corner, so that the camera doesn't cut across the place."""
    west, north = BLOCK * block[0], BLOCK * block[1]
    if not maze.contains((west, north)):
        return None
    random = Random(seed + SEEDS * maze.index_of((west, north)))
    for _ in range(_TRIES):
        cell = west + int(random.random() * BLOCK), north + int(random.random() * BLOCK)
        if maze.contains(cell) and (walls := maze.walls(cell)) != SOLID:
            for side in DIRECTIONS:
                if walls & side and walls & side.right:
                    return cell, side
    return None
