"""Pilots turn a choice of way into moves: a walker's choice, or a person's."""

from collections.abc import Mapping

import msgspec

from win95maze.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Maze
from win95maze.sim.controls import ARROWS, Action, Controls
from win95maze.sim.moves import Move, Stance, Turning, Walking
from win95maze.sim.walkers import Walker

COMPASS: Mapping[Action, Direction] = {
    Action.UP: NORTH,
    Action.RIGHT: EAST,
    Action.DOWN: SOUTH,
    Action.LEFT: WEST,
}


class Autopilot(msgspec.Struct):
    """Makes the moves that follow a walker's choices."""

    walker: Walker
    arcs: bool = True
    eased: bool = False
    way: Direction | None = None
    """The way out of the present cell, once it is chosen."""

    def way_out(self, maze: Maze, stance: Stance) -> Direction | None:
        self.way = self.way or self.walker.choose(maze, stance.cell, stance.facing)
        return self.way

    def next_move(self, maze: Maze, stance: Stance) -> Move | None:
        """The move to make from this stance, or None when the walker has given up."""
        way, facing = self.way_out(maze, stance), stance.facing
        if stance.entering:
            if self.arcs and way in (facing.left, facing.right) and stance.entering == facing:
                self.way = None
                return Turning(stance, stance.leaving(way).turned(way), self.eased)
            return Walking(stance, stance.centred())
        if way is None:
            return None
        if way != facing:
            return Turning(stance, stance.turned(way), self.eased)
        self.way = None
        return Walking(stance, stance.leaving(way))


class KeyboardPilot(msgspec.Struct):
    """Makes the moves that the arrow keys ask for: a cell or a quarter turn at a time."""

    eased: bool = False
    buffered: Action | None = None
    """A tap that came during a move, which would otherwise be lost."""
    held: tuple[Action, ...] = ()

    def take(self, controls: Controls) -> None:
        self.buffered = next((tap for tap in controls.tapped if tap in ARROWS), self.buffered)
        self.held = tuple(arrow for arrow in ARROWS if arrow in controls.held)

    def next_move(self, maze: Maze, stance: Stance) -> Move | None:
        """The move to make from this stance, or None when no key asks for one."""
        if stance.entering:
            return Walking(stance, stance.centred())
        wishes, self.buffered = (self.buffered, *self.held), None
        facing = stance.facing
        for wish in wishes:
            if wish in (Action.LEFT, Action.RIGHT):
                # Upside down, the left of the screen is the body's right.
                way = facing.left if (wish is Action.LEFT) != stance.upside_down else facing.right
                return Turning(stance, stance.turned(way), self.eased)
            if wish and maze.is_open(
                stance.cell, way := facing if wish is Action.UP else facing.back
            ):
                return Walking(stance, stance.leaving(way))
        return None


class CompassPilot(KeyboardPilot):
    """The same for a view from above, where Up is north and nobody turns."""

    def next_move(self, maze: Maze, stance: Stance) -> Move | None:
        if stance.entering:
            return Walking(stance, stance.centred())
        # With two keys held, take the turning: that is what the second one was pressed for.
        held = sorted(self.held, key=lambda key: COMPASS[key] == stance.facing)
        wishes, self.buffered = (self.buffered, *held), None
        for wish in wishes:
            if wish and maze.is_open(stance.cell, way := COMPASS[wish]):
                return Walking(stance.turned(way), stance.turned(way).leaving(way))
        return None
