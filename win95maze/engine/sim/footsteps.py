"""The steps and bumps of a body that moves freely, with no cells to count them by."""

import math

import msgspec

from win95maze.engine.sim.events import Event, Events
from win95maze.engine.sim.sliding import Point

_STEP = 0.9
"""In cells."""
_STOPPED, _FREE = 0.5, 0.9
"""Shares of a stride. They are far apart, so that scraping along a wall is not many bumps."""


class Footsteps(msgspec.Struct):
    walked: float = _STEP / 2
    leaning: bool = False
    """The body is still pushing at the wall that it last bumped into."""

    def follow(self, before: Point, after: Point, stride: float) -> Events:
        """The events of a tick in which it tried to go as far as `stride`, which may be 0."""
        moved = math.dist(before, after)
        if moved >= _FREE * stride:
            self.leaning = False
        elif moved < _STOPPED * stride and not self.leaning:
            self.leaning = True
            return (Event.BUMP,)
        steps, self.walked = divmod(self.walked + moved, _STEP)
        return (Event.STEP,) if steps else ()
