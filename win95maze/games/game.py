"""A game under way, as its HUD, its ending and its save see it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import msgspec

from win95maze.games.clock import Clock
from win95maze.maze.grid import Cell
from win95maze.sim.controls import Controls
from win95maze.sim.mode import Mode


class Result(msgspec.Struct, frozen=True):
    headline: str
    remark: str
    figures: Mapping[str, str]
    score: int


class Chart(msgspec.Struct, frozen=True):
    """A maze of blocks, to be drawn beside the view."""

    rows: Sequence[bytes]
    """As in a block file, with E for an exit."""
    labels: Mapping[Cell, str]


class Game(Mode, Protocol):
    @property
    def clock(self) -> Clock: ...

    @property
    def chart(self) -> Chart | None: ...

    def autopilot(self) -> Controls:
        """What a player who knew the way would do in the next tick."""

    def readouts(self) -> Mapping[str, str]:
        """The HUD's labels and values."""

    def result(self) -> Result:
        """Once there is an outcome."""

    def saved(self) -> msgspec.Struct:
        """While there is none."""
