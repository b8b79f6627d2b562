"""How much a grid of blocks is like a maze. A reader asks when it has to guess what is wall."""

from collections.abc import Sequence

import numpy as np

from win95maze.engine.maze.blocks import Mask, from_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.engine.maze.statistics import regions

_WALLED = 0.75


def rim_share(solid: Mask) -> float:
    """The share of the outermost blocks that are wall."""
    return float(np.concatenate([solid[0], solid[-1], solid[1:-1, 0], solid[1:-1, -1]]).mean())


def is_walled(solid: Mask) -> bool:
    return rim_share(solid) >= _WALLED


def joined_share(solid: Mask, ends: Sequence[Cell] = ()) -> float:
    """The share of the open blocks that the first end reaches, or that the largest region has.

    It is 0 if there are more ends, and the first reaches none of them.
    """
    if solid.all():
        return 0
    region = regions(from_blocks(solid)).reshape(solid.shape)
    sizes = np.bincount(region[~solid], minlength=solid.size)
    own, *others = [region[y, x] for x, y in ends] or [sizes.argmax()]
    return float(sizes[own] / sizes.sum()) if own in others or not others else 0


def is_intricate(solid: Mask, share: float = 0.5) -> bool:
    """Whether this share of the rows and columns differ from the last. In a hall, few do."""
    return all(
        np.count_nonzero((grid[1:] != grid[:-1]).any(axis=1)) >= max(share * len(grid) - 1.5, 4)
        for grid in (solid, solid.T)
    )
