"""Steps as seen from above, where up is north."""

from collections.abc import Mapping

from win95maze.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Maze
from win95maze.sim.controls import Action
from win95maze.sim.moves import Move, Stance, Walking
from win95maze.sim.pilots import Driver

COMPASS: Mapping[Action, Direction] = {
    Action.UP: NORTH,
    Action.RIGHT: EAST,
    Action.DOWN: SOUTH,
    Action.LEFT: WEST,
}


class CompassDriver(Driver):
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
