"""Pilots turn a choice of way into moves: a walker's choice, or a person's."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from win95maze.engine.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Maze
from win95maze.engine.sim.controls import ARROWS, Action, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.moves import CELL, Move, Stance, Stepper, Turning, Walking, events_of
from win95maze.engine.sim.walkers import Walker

COMPASS: Mapping[Action, Direction] = {
    Action.UP: NORTH,
    Action.RIGHT: EAST,
    Action.DOWN: SOUTH,
    Action.LEFT: WEST,
}
MOST_TAPS = 64
"""The most that can wait. No hand gets so far ahead."""
_STOPPING_HASTE = 3.0
"""Nobody can stop between two cells, so letting go of a held key ends its last move quickly."""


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
    taps: list[Action] = []
    """Those that wait for their turn, oldest first."""
    repeating: bool = False
    """The present move was begun by a key that was held on, and not by a tap."""
    held: tuple[Action, ...] = ()
    leaning: bool = False
    """A held key is still pushing at the wall that it bumped into."""
    events: Events = ()
    """The bumps of the latest tick."""

    def drive(
        self, stepper: Stepper, controls: Controls, next_move: Callable[[Stance], Move]
    ) -> Events:
        """Run a tick. `next_move` holds the game's rules, and calls our own for the keys' wish."""
        self.taps += (tap for tap in controls.tapped if tap in ARROWS)
        del self.taps[MOST_TAPS:]
        self.held = tuple(arrow for arrow in ARROWS if arrow in controls.held)
        self.events = ()
        begun = stepper.hurry(next_move, self._haste(stepper))
        return self.events + events_of(begun) if begun else ()

    def next_move(self, maze: Maze, stance: Stance) -> Move | None:
        """The move to make from this stance, or None when no key asks for one."""
        if stance.entering:
            return Walking(stance, stance.centred())
        tap = self.taps.pop(0) if self.taps else None
        for key in filter(None, (tap, *self._held_in_order(stance))):
            if move := self._move_for(key, maze, stance):
                self.leaning, self.repeating = False, key is not tap
                return move
        if tap or (self.held and not self.leaning):
            self.events = (Event.BUMP,)
        self.leaning, self.repeating = bool(self.held), False
        return None

    def _haste(self, stepper: Stepper) -> float:
        """How many times its pace the body should go, to keep up with the player."""
        least = _STOPPING_HASTE if self.repeating and not self.held else 1.0
        if not self.taps:
            return least
        left = stepper.move.length - stepper.progress + CELL // 2 * bool(stepper.stance.entering)
        # It falls smoothly to 1 as the last tap's turn comes, so that the pace never jumps.
        return max(least, (len(self.taps) + left / CELL) ** 2)

    def _held_in_order(self, stance: Stance) -> Sequence[Action]:
        return self.held

    def _move_for(self, key: Action, maze: Maze, stance: Stance) -> Move | None:
        facing = stance.facing
        if key in (Action.LEFT, Action.RIGHT):
            # Upside down, the left of the screen is the body's right.
            way = facing.left if (key is Action.LEFT) != stance.upside_down else facing.right
            return Turning(stance, stance.turned(way), self.eased)
        way = facing if key is Action.UP else facing.back
        return Walking(stance, stance.leaving(way)) if maze.is_open(stance.cell, way) else None


class CompassPilot(KeyboardPilot):
    """The same for a view from above, where Up is north and nobody turns."""

    def _held_in_order(self, stance: Stance) -> Sequence[Action]:
        # With two keys held, take the turning: that is what the second one was pressed for.
        return sorted(self.held, key=lambda key: COMPASS[key] == stance.facing)

    def _move_for(self, key: Action, maze: Maze, stance: Stance) -> Move | None:
        if not maze.is_open(stance.cell, way := COMPASS[key]):
            return None
        return Walking(stance.turned(way), stance.turned(way).leaving(way))
