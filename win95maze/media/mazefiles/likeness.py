"""Tests of whether a grid is laid out as a maze, by which a reader tells walls from paths."""

from collections.abc import Sequence

import numpy as np

from win95maze.engine.maze.blocks import Mask, cells_in
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.maze.statistics import regions
from win95maze.media.mazefiles.ends import block_openings

WALLED = 0.75
"""The least share of its rim that is wall, for a maze to have a border."""
_JOINED = 0.9


def rim_share(solid: Mask) -> float:
    """The share of the outermost blocks that are wall."""
    return float(np.concatenate([solid[0], solid[-1], solid[1:-1, 0], solid[1:-1, -1]]).mean())


def is_walled(solid: Mask) -> bool:
    return rim_share(solid) >= WALLED


def is_enclosed(solid: Mask, ends: Sequence[Cell]) -> bool:
    """Whether a thin wall runs round it, with two openings at most."""
    if min(solid.shape) < 3 or not is_walled(solid):
        return False
    # The paths of a small maze with no border can form such a wall. Its ends are then the gaps
    # in what would be the posts.
    missing_posts = {(2 * x, 2 * y) for x, y in cells_in(~solid[::2, ::2], len(ends) + 1)}
    if ends and missing_posts == {*ends} and not solid[1::2, 1::2].any():
        return False
    return len(block_openings(solid).cells) <= 2 and not is_walled(solid[1:-1, 1:-1])


def is_one_maze(
    maze: Maze, paths: Mask, ends: Sequence[Cell], openings: Sequence[Cell] = ()
) -> bool:
    """Whether the ends, the openings and nearly all of the paths are joined.

    Taking the paths of a maze for its walls leaves pieces, or one piece with a single opening.
    """
    region = regions(maze)
    sizes = np.bincount(region[paths.ravel()], minlength=1)
    reached = {region[maze.index_of(cell)] for cell in (*ends, *openings)}
    is_joined = sizes.max() >= max(_JOINED * sizes.sum(), 2) and reached <= {sizes.argmax()}
    return bool(is_joined and (ends or len(openings) != 1))


def is_intricate(solid: Mask, share: float = 0.5) -> bool:
    """Whether this share of the rows and columns differ from the last, as in no enlargement."""
    return all(
        np.count_nonzero((grid[1:] != grid[:-1]).any(axis=1)) >= max(share * len(grid) - 1.5, 4)
        for grid in (solid, solid.T)
    )
