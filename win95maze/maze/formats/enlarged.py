"""Find the blocks in an image that has several pixels to each.

A maze of one pixel a block may have wide rooms too, so only a lattice that fits exactly, in both
directions and many times over, counts.
"""

import numpy as np
from numpy.typing import NDArray

from win95maze.maze.blocks import Mask

Places = NDArray[np.intp]

_FEWEST_BANDS = 5


def block_centres(solid: Mask) -> tuple[Places, Places] | None:
    """The rows and the columns to sample, or None if each pixel is a block."""
    if not solid.any():
        return None
    (top, rows), (left, columns) = _bands(solid), _bands(solid.T)
    if min(len(rows), len(columns)) < _FEWEST_BANDS:
        return None
    counts = _even_blocks(rows, columns) or _thin_walls(rows, columns)
    if counts is None:
        return None
    down, across = (
        (first + np.cumsum(bands) - (bands + 1) // 2).repeat(count)
        for first, bands, count in zip((top, left), (rows, columns), counts, strict=True)
    )
    has_margin = min(top, left) > 0 and not (solid[-1].any() or solid[:, -1].any())
    enlarged = len(down) < rows.sum()
    return (down, across) if enlarged or has_margin else None


def _bands(solid: Mask) -> tuple[int, Places]:
    """Where the blank margin ends, and the height of each run of equal rows after it."""
    inked = np.flatnonzero(solid.any(axis=1))
    body = solid[inked[0] : inked[-1] + 1]
    changes = np.flatnonzero((body[1:] != body[:-1]).any(axis=1)) + 1
    return int(inked[0]), np.diff(changes, prepend=0, append=len(body))


def _even_blocks(rows: Places, columns: Places) -> tuple[Places, Places] | None:
    """How many square blocks each band is. Large ones may be a pixel out, from rounding."""
    bands = np.concatenate([rows, columns])
    least = bands.min()
    slack = int(least >= 4)
    pitch = bands[bands <= least + slack].mean()
    counts = np.rint(bands / pitch).astype(np.intp)
    if np.abs(bands - counts * pitch).max() > slack or np.median(counts) > 1:
        return None
    return counts[: len(rows)], counts[len(rows) :]


def _thin_walls(rows: Places, columns: Places) -> tuple[Places, Places] | None:
    """Walls of one thickness, with wider corridors of one width between them: a block each."""
    walls = np.concatenate([rows[::2], columns[::2]])
    corridors = np.concatenate([rows[1::2], columns[1::2]])
    alternate = len(rows) % 2 and len(columns) % 2 and not np.ptp(walls) and not np.ptp(corridors)
    if alternate and corridors[0] > max(walls[0], 3):
        return np.ones_like(rows), np.ones_like(columns)
    return None
