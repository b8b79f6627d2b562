"""All the walls around a place, for the views that can see over them."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import bits_of
from win95maze.engine.maze.grid import EAST, NORTH, SOLID, SOUTH, WEST, Cell, Maze

Rows = NDArray[np.float32]
"""Two points a row, each (east, south) of the centre: a wall's ends, or a rectangle's corners."""


class WallLayout(msgspec.Struct, frozen=True):
    """The walls and their tops, as instances for `surface.vert` or the map."""

    walls: Rows
    block_tops: Rows
    """The tops of solid blocks."""
    wall_tops: Rows
    """The tops of thin walls."""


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


def walls_and_posts(maze: Maze) -> NDArray[np.uint8]:
    """Each cell's wall bits, and above them a bit for each corner that any wall touches.

    The corners are north-west, north-east, south-east and south-west, from bit 4 up.
    """
    cells = bits_of(maze)
    rim = np.pad(cells, 1, constant_values=SOLID)
    posts = ((rim[1:, 1:] & (NORTH | WEST)) | (rim[:-1, :-1] & (SOUTH | EAST))).astype(bool)
    corners = posts[:-1, :-1], posts[:-1, 1:], posts[1:, 1:], posts[1:, :-1]
    marked = cells.astype(np.uint8)
    for bit, touched in enumerate(corners, start=4):
        marked |= touched.astype(np.uint8) << bit
    return marked
