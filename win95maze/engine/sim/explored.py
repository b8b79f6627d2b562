"""A record of the cells that the player's torch has lit."""

import math

import numpy as np

from win95maze.base.errors import require
from win95maze.engine.maze.grid import Cell, Maze


class Explored:
    def __init__(self, maze: Maze, reach: float, packed: bytes = b"") -> None:
        """Start empty, or from a saved `packed()`. Raises ValueError if that doesn't fit."""
        count = len(maze.cells)
        packed = packed or bytes(math.ceil(count / 8))
        require(len(packed) == math.ceil(count / 8), "the explored ground is the wrong size")
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), count=count)
        self._grid = 255 * bits.reshape(maze.height, maze.width)
        self._reach = reach
        self._torch: Cell | None = None
        self.cells = self._grid.tobytes()
        """As `Scene.explored` takes them."""

    def shine_from(self, cell: Cell) -> None:
        if cell == self._torch:
            return
        x, y = self._torch = cell
        reach = int(self._reach)
        west, north = max(0, x - reach), max(0, y - reach)
        near = self._grid[north : y + reach + 1, west : x + reach + 1]
        rows, columns = np.indices(near.shape)
        near[np.hypot(columns + west - x, rows + north - y) <= self._reach] = 255
        self.cells = self._grid.tobytes()

    def packed(self) -> bytes:
        """A bit for each cell, or nothing if none has been lit."""
        return np.packbits(self._grid).tobytes() if self._grid.any() else b""
