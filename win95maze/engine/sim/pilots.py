"""Pilots say where a body wants to go: where a walker chooses, or where the arrow keys point."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from win95maze.engine.maze.grid import EAST, NORTH, SOUTH, WEST, Cell, Direction, Maze
from win95maze.engine.sim.controls import ARROWS, Action, Controls
from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.moves import CELL, Move, Stance, events_of
from win95maze.engine.sim.state_machine import STAND, Body, Intent
from win95maze.engine.sim.walkers import Walker

COMPASS: Mapping[Action, Direction] = {
    Action.UP: NORTH,
    Action.RIGHT: EAST,
    Action.DOWN: SOUTH,
    Action.LEFT: WEST,
}
MOST_TAPS = 64
"""The most key presses that are kept waiting. Nobody types this far ahead."""
_STOPPING_HASTE = 3.0
"""Nobody can stop between two cells, so letting go of a held key ends its last move quickly."""


class Autopilot(msgspec.Struct):
    """Follows a walker, which it asks once in each cell."""

    walker: Walker
    cell: Cell | None = None
    way: Direction | None = None
    """The walker's way out of `cell`."""

    def intent(self, maze: Maze, stance: Stance) -> Intent | None:
        """The intent to go the walker's way, or None if the walker has nowhere left to go."""
        if stance.cell != self.cell or not self.way:
            self.cell, self.way = stance.cell, self.walker.choose(maze, stance.cell, stance.facing)
        return Intent(self.way, self.way) if self.way else None


class KeyboardPilot(msgspec.Struct):
    """Follows the arrow keys: a cell or a quarter turn at a time."""

    hurries: bool = True
    """It speeds up to keep pace with quick taps. Against the clock, that would be unfair."""
    taps: list[Action] = []
    """The taps that are yet to be acted on, oldest first."""
    repeating: bool = False
    """The present move was begun by a key that was held on, and not by a tap."""
    held: tuple[Action, ...] = ()
    pushing_at_wall: bool = False
    """A held key has bumped into a wall already, and shouldn't bump again."""
    events: Events = ()
    """The bumps of the latest tick."""

    def drive(self, body: Body, controls: Controls, choose: Callable[[Stance], Move]) -> Events:
        """Run the body for a tick. `choose` applies the game's rules, and asks for our `intent`."""
        self.taps += (tap for tap in controls.tapped if tap in ARROWS)
        del self.taps[MOST_TAPS:]
        self.held = tuple(arrow for arrow in ARROWS if arrow in controls.held)
        self.events = ()
        begun = body.hurry(choose, self._haste(body) if self.hurries else 1.0)
        return self.events + events_of(begun) if begun else ()

    def intent(self, maze: Maze, stance: Stance) -> Intent:
        """What the oldest tap asks for, or else a held key. Keys count only in a cell's middle."""
        if stance.entering:
            return STAND
        tap = self.taps.pop(0) if self.taps else None
        for key in filter(None, (tap, *self._held_in_order(stance))):
            if intent := self._intent_of(key, maze, stance):
                self.pushing_at_wall, self.repeating = False, key is not tap
                return intent
        if tap or (self.held and not self.pushing_at_wall):
            self.events = (Event.BUMP,)
        self.pushing_at_wall, self.repeating = bool(self.held), False
        return STAND

    def _haste(self, body: Body) -> float:
        """How many times its pace the body should go, to keep up with the player."""
        least = _STOPPING_HASTE if self.repeating and not self.held else 1.0
        if not self.taps:
            return least
        left = body.move.length - body.progress + CELL // 2 * bool(body.stance.entering)
        # It falls smoothly to 1 as the last tap comes up, so that the pace never jumps.
        return max(least, (len(self.taps) + left / CELL) ** 2)

    def _held_in_order(self, stance: Stance) -> Sequence[Action]:
        return self.held

    def _intent_of(self, key: Action, maze: Maze, stance: Stance) -> Intent | None:
        facing = stance.facing
        if key in (Action.LEFT, Action.RIGHT):
            # Upside down, the left of the screen is the body's right.
            way = facing.left if (key is Action.LEFT) != stance.upside_down else facing.right
            return Intent(facing=way)
        way = facing if key is Action.UP else facing.back
        return Intent(way=way) if maze.is_open(stance.cell, way) else None


class CompassPilot(KeyboardPilot):
    """Follows the arrow keys in a view from above, where Up is north."""

    def _held_in_order(self, stance: Stance) -> Sequence[Action]:
        # With two keys held, take the turning: that is what the second one was pressed for.
        return sorted(self.held, key=lambda key: COMPASS[key] == stance.facing)

    def _intent_of(self, key: Action, maze: Maze, stance: Stance) -> Intent | None:
        way = COMPASS[key]
        return Intent(way, way) if maze.is_open(stance.cell, way) else None
