"""All the walls around a place, for the views that can see over them."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import bits_of
from win95maze.engine.maze.grid import EAST, NORTH, SOLID, SOUTH, WEST, Cell, Maze

Rows = NDArray[np.float32]
"""Two points a row, each as (east, south): a wall's ends, or a rectangle's corners."""


class WallLayout(msgspec.Struct, frozen=True):
    """The walls and their tops, measured from a centre, as instances for the shaders."""

    walls: Rows
    block_tops: Rows
    """The tops of solid blocks."""
    wall_tops: Rows
    """The tops of the other walls."""
    is_one_sided: bool = False
    """Each wall can be seen only from the side from which it runs left to right."""

    def facing_eye(self, origin: Rows) -> Rows:
        """The walls that face the eye, measured from it. `origin` is the centre, twice over."""
        walls = self.walls + origin
        x0, y0, x1, y1 = walls.T
        if not self.is_one_sided:
            return walls
        # The nearest come first, so that the depth test spares the pixels of those behind them.
        order = np.argsort(np.minimum(x0 * x0 + y0 * y0, x1 * x1 + y1 * y1))
        return np.asarray(walls[order][(x0 * (y1 - y0) > y0 * (x1 - x0))[order]])


def lay_out(maze: Maze, centre: Cell, reach: int, thickness: float = 0.0) -> WallLayout:
    """The walls within `reach` cells of a centre."""
    west, north = max(centre[0] - reach, 0), max(centre[1] - reach, 0)
    cells = bits_of(maze)[north : centre[1] + reach + 1, west : centre[0] + reach + 1]
    corner = np.array([west - centre[0], north - centre[1]] * 2)

    def rows(where: NDArray[np.bool_], size: Cell) -> Rows:
        y, x = np.nonzero(where)
        return np.array(np.stack([x, y, x + size[0], y + size[1]], axis=1) + corner, np.float32)

    walled = np.pad(np.where(cells == SOLID, 0, cells), 1)
    blocks = np.pad(cells == SOLID, 1)
    across = ((walled[1:, 1:-1] & NORTH) | (walled[:-1, 1:-1] & SOUTH)) > 0
    down = ((walled[1:-1, 1:] & WEST) | (walled[1:-1, :-1] & EAST)) > 0
    block_tops = rows(cells == SOLID, (1, 1))
    if not thickness:
        return WallLayout(
            np.vstack([rows(across, (1, 0)), rows(down, (0, 1))]), block_tops, block_tops[:0]
        )

    # A block is thick already. Any other wall would vanish from above, so it becomes a box.
    block_across, block_down = (
        blocks[1:, 1:-1] | blocks[:-1, 1:-1],
        blocks[1:-1, 1:] | blocks[1:-1, :-1],
    )
    thin = np.vstack([rows(across & ~block_across, (1, 0)), rows(down & ~block_down, (0, 1))])
    boxes = thin + np.array([-1, -1, 1, 1], np.float32) * (thickness / 2)
    box_sides = boxes[:, [0, 1, 2, 1, 0, 3, 2, 3, 0, 1, 0, 3, 2, 1, 2, 3]].reshape(-1, 4)
    walls = np.vstack([rows(block_across, (1, 0)), rows(block_down, (0, 1)), box_sides])
    return WallLayout(walls, block_tops, boxes)
