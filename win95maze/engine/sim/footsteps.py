"""Step and bump events for a player who slides freely, and not from cell to cell."""

import math

import msgspec

from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.sliding import Point

_STEP = 0.9
"""The distance from one footstep to the next, in cells."""
_STOPPED, _FREE = 0.5, 0.9
"""Shares of the wanted distance. They are far apart, so that scraping a wall is one bump."""


class Footsteps(msgspec.Struct):
    walked: float = _STEP / 2
    pushing_at_wall: bool = False
    """The body has bumped into a wall already, and shouldn't bump again."""

    def follow(self, before: Point, after: Point, stride: float) -> Events:
        """The events of a tick in which it tried to go as far as `stride`, which may be 0."""
        moved = math.dist(before, after)
        if moved >= _FREE * stride:
            self.pushing_at_wall = False
        elif moved < _STOPPED * stride and not self.pushing_at_wall:
            self.pushing_at_wall = True
            return (Event.BUMP,)
        steps, self.walked = divmod(self.walked + moved, _STEP)
        return (Event.STEP,) if steps else ()
