"""The result of reading a maze file, and the limit on its size."""

from collections.abc import Mapping

import msgspec

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.settings.schema import MAX_SIDE

TRAP, TELEPORTER, DEATH = HAZARDS = "*TX"


class Found(msgspec.Struct, frozen=True):
    """A maze, and all else that its file says."""

    maze: Maze
    """It always has a start, and at least one goal elsewhere."""
    format: str
    start_from: str
    goals_from: str
    """How the start and the goals were chosen: constants from `ends.py`, such as MARKED."""
    markers: Mapping[str, tuple[Cell, ...]] = {}
    """The cells of each of the `HAZARDS` that a block file has, in reading order."""
    remarks: tuple[str, ...] = ()
    """What the reader skipped or assumed, to tell the user."""
    source: str = ""
    """The file's name, for messages."""

    @property
    def warnings(self) -> list[str]:
        """The remarks, each with the file's name."""
        return [f"{self.source}: {remark}" for remark in self.remarks]


def check_size(width: int, height: int, unit: str = "cells") -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInputError(
            f"{width}x{height} {unit} is over the limit of {MAX_SIDE} a side; use a smaller maze"
        )
