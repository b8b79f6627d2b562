"""Converting between wall bits, arrays of walls and arrays of blocks. Arrays are indexed [y, x]."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from win95maze.engine.maze.grid import DIRECTIONS, EAST, NORTH, SOLID, SOUTH, WEST, Cell, Maze

Mask = NDArray[np.bool_]


def bits_of(maze: Maze) -> NDArray[np.uint8]:
    return np.frombuffer(maze.cells, np.uint8).reshape(maze.height, maze.width)


def sides_of(bits: NDArray[np.uint8] | NDArray[np.int8]) -> list[Mask]:
    """Four masks of the cells that have a wall: to the north, east, south and west."""
    return [bits & way.value > 0 for way in DIRECTIONS]


def cells_in(mask: Mask, most: int | None = None) -> list[Cell]:
    """The cells where the mask is true, in reading order."""
    ys, xs = np.divmod(np.flatnonzero(mask)[:most], mask.shape[1])
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The bounding box of the true cells, as slices of rows and columns."""
    ys, xs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return np.s_[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(ys) else np.s_[0:, 0:]


def from_walls(across: Mask, down: Mask, start: Cell = (0, 0), goals: Iterable[Cell] = ()) -> Maze:
    """A maze from its h + 1 rows of walls that run `across`, and w + 1 columns that run `down`.

    The border comes out closed, whatever they say of it.
    """
    bits = np.zeros((down.shape[0], across.shape[1]), np.uint8)
    sides = {NORTH: across[:-1], SOUTH: across[1:], WEST: down[:, :-1], EAST: down[:, 1:]}
    borders = {NORTH: bits[0], SOUTH: bits[-1], WEST: bits[:, 0], EAST: bits[:, -1]}
    for way, walls in sides.items():
        bits |= walls * np.uint8(way)
        borders[way] |= np.uint8(way)
    return Maze(bits.shape[1], bits.shape[0], bits.tobytes(), start, tuple(goals))


def walls_of(maze: Maze) -> tuple[Mask, Mask]:
    """A maze's walls, as the two arrays that `from_walls` takes."""
    bits = bits_of(maze)
    across = np.pad(bits & NORTH.value > 0, ((0, 1), (0, 0)), constant_values=True)
    down = np.pad(bits & WEST.value > 0, ((0, 0), (0, 1)), constant_values=True)
    return across, down


def from_blocks(solid: ArrayLike, start: Cell = (0, 0), goals: Iterable[Cell] = ()) -> Maze:
    """A maze with a cell for each block, from rows that are true where a block is solid."""
    rimmed = np.pad(np.asarray(solid, bool), 1)
    across = rimmed[:-1, 1:-1] | rimmed[1:, 1:-1]
    down = rimmed[1:-1, :-1] | rimmed[1:-1, 1:]
    return from_walls(across, down, start, goals)


def solid_blocks(maze: Maze) -> Mask:
    """True for each cell with four walls, except a start or a goal that is walled in."""
    solid: Mask = bits_of(maze) == SOLID
    for x, y in (maze.start, *maze.goals):
        solid[y, x] = False
    return solid


def is_made_of_blocks(maze: Maze) -> bool:
    """Whether there are solid blocks, and no walls but their faces and the border."""
    solid = solid_blocks(maze)
    return bool(solid.any()) and from_blocks(solid).cells == maze.cells


def to_blocks(maze: Maze) -> Maze:
    """Give each thin wall and each post a block: cell (x, y) becomes (2x + 1, 2y + 1)."""
    solid = np.ones((2 * maze.height + 1, 2 * maze.width + 1), bool)
    solid[1::2, 1::2] = False
    solid[::2, 1::2], solid[1::2, ::2] = walls_of(maze)
    start, *goals = ((2 * x + 1, 2 * y + 1) for x, y in (maze.start, *maze.goals))
    return from_blocks(solid, start, goals)


def to_thin_walls(maze: Maze) -> Maze | None:
    """Undo `to_blocks`, or return None if no thin-wall maze would give this one."""
    ends = (maze.start, *maze.goals)
    if not all(x % 2 and y % 2 for x, y in (*ends, (maze.width, maze.height))):
        return None
    solid = solid_blocks(maze)
    start, *goals = ((x // 2, y // 2) for x, y in ends)
    thin = from_walls(solid[::2, 1::2], solid[1::2, ::2], start, goals)
    return thin if to_blocks(thin) == maze else None
