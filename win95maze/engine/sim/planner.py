"""Route finding for a game's autopilot: the way to the goal from wherever the player is."""

from collections.abc import Callable
from functools import partial
from typing import Self

from win95maze.engine.maze.grid import Cell, Direction, Maze
from win95maze.engine.maze.solve import Route, route_from
from win95maze.engine.sim.controls import Action, Controls
from win95maze.engine.sim.moves import Stance


class RoutePlanner:
    """Keeps a route to the goal, and plans again only when the player has left it."""

    def __init__(self, plan: Callable[[Cell], Route]) -> None:
        self._plan = plan
        self._route: dict[Cell, Direction | None] = {}

    @classmethod
    def through(cls, maze: Maze) -> Self:
        return cls(partial(route_from, maze))

    def way_from(self, cell: Cell) -> Direction | None:
        """The way to go from this cell. None at the goal, or if the goal can't be reached."""
        if cell not in self._route:
            self._route = {cell: None, **self._plan(cell)}
        return self._route[cell]


def keys_towards(way: Direction | None, stance: Stance) -> Controls:
    """What a person would hold to make a KeyboardPilot go this way."""
    if way in (None, stance.facing):  # At the goal, letting go might hurry the last step.
        return Controls(frozenset([Action.UP]))
    on_screen_left = (way == stance.facing.left) != stance.upside_down
    return Controls(frozenset([Action.LEFT if on_screen_left else Action.RIGHT]))
