"""Find the blocks in an image that has several pixels to each.

A maze of one pixel a block may have wide rooms too, so a lattice counts only if it fits many times
over in both directions, and the picture can be drawn again from one shade a block.
"""

import numpy as np
from numpy.typing import NDArray

from win95maze.maze.blocks import Mask

Places = NDArray[np.intp]
Borders = tuple[Places, Places]
"""The pixel rows, and the columns, between which the blocks lie."""

_FEWEST_BLOCKS = 5


def block_borders(light: NDArray[np.float32]) -> Borders | None:
    """Where the blocks lie, given each pixel's lightness. None if every pixel is a block."""
    solid = light < 0.5
    ys, xs = np.flatnonzero(solid.any(axis=1)), np.flatnonzero(solid.any(axis=0))
    if not len(ys):
        return None
    body = solid[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
    smoothed = bool(((light > 0.1) & (light < 0.9)).mean() > 0.01)
    borders = _thin_walls(body) or _even_blocks(body, smoothed)
    return borders and (ys[0] + borders[0], xs[0] + borders[1])


def block_means(pixels: NDArray[np.float32] | Mask, borders: Borders) -> NDArray[np.float32]:
    ys, xs = borders
    rows = np.add.reduceat(pixels[: ys[-1], : xs[-1]], ys[:-1], axis=0, dtype=np.float32)
    sums: NDArray[np.float32] = np.add.reduceat(rows, xs[:-1], axis=1)
    sums /= np.outer(np.diff(ys), np.diff(xs))
    return sums


def _edges(solid: Mask) -> Places:
    """How many pixels of each row differ from the one above."""
    return np.append(0, np.count_nonzero(solid[1:] != solid[:-1], axis=1))


def _band_borders(solid: Mask) -> Places:
    """Where each run of equal rows begins, and where the last ends."""
    return np.concatenate([[0], np.flatnonzero(_edges(solid)), [len(solid)]])


def _thin_walls(solid: Mask) -> Borders | None:
    """The borders, if the picture has walls of one thickness and wider corridors of one width."""
    borders = _band_borders(solid), _band_borders(solid.T)
    rows, columns = np.diff(borders[0]), np.diff(borders[1])
    if not all(len(bands) > _FEWEST_BLOCKS and len(bands) % 2 for bands in (rows, columns)):
        return None
    walls = np.concatenate([rows[::2], columns[::2]])
    corridors = np.concatenate([rows[1::2], columns[1::2]])
    if np.ptp(walls) or np.ptp(corridors) or corridors[0] <= max(walls[0], 3):
        return None
    # Rooms with narrow doors, and halls with small pillars, have regular bands too.
    blocks = block_means(solid, borders) > 0.5
    has_posts, has_walls = blocks[::2, ::2].mean() > 0.9, blocks[2:-1:2, 1::2].mean() > 0.1
    return borders if has_posts and has_walls else None


def _even_blocks(solid: Mask, smoothed: bool) -> Borders | None:
    """The borders, if the blocks are square. They may be a pixel out, or have smoothed corners."""
    ys, xs = _even_borders(solid, smoothed), _even_borders(solid.T, smoothed)
    if ys is None or xs is None or abs(np.diff(ys).mean() - np.diff(xs).mean()) > 0.5:
        return None
    blocks = block_means(solid, (ys, xs)) > 0.5
    for grid in blocks, blocks.T:
        # In a maze most rows differ from the next. In a hall with a pillar or two, few do.
        if len(_band_borders(grid)) <= max(len(grid) / 2, _FEWEST_BLOCKS):
            return None
    wrong = (blocks.repeat(np.diff(ys), axis=0).repeat(np.diff(xs), axis=1) != solid).mean()
    return (ys, xs) if wrong < 0.2 * min(solid.mean(), 1 - solid.mean()) else None


def _even_borders(solid: Mask, smoothed: bool) -> Places | None:
    """Cut the height into the fewest equal parts whose borders most edges lie on."""
    edges = _edges(solid)
    in_step = np.fft.rfft(edges).real  # Item n sums each edge's vote on n parts, from -1 to 1.
    counts = np.flatnonzero(in_step[_FEWEST_BLOCKS:] > 0.4 * edges.sum()) + _FEWEST_BLOCKS
    if not len(counts):
        return None
    count = int(counts[0])
    pitch, places = len(solid) / count, np.flatnonzero(edges)
    astray = np.abs(places - np.rint(places / pitch) * pitch).max()
    if not smoothed and astray > (0.99 if pitch >= 6 else 0.51):
        return None
    return np.linspace(0, len(solid), count + 1).round().astype(np.intp)
