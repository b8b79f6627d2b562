"""The grid of cells that an SVG's shapes lie on."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask
from win95maze.media.mazefiles.svg.shapes import Patch
from win95maze.settings.schema import MAX_SIDE

Lines = NDArray[np.float64]
"""For each line its two ends, and for each end x and y. A patch is its diagonal."""
Posts = NDArray[np.intp]

SLACK = 0.2
"""How far a line may stop short of a post or overshoot it, in cells."""
NO_PEN = -1


class Grid(NamedTuple):
    origin: NDArray[np.float64]
    step: NDArray[np.float64]

    def cells(self, lines: Lines) -> Lines:
        """The same lines, measured in cells from the origin."""
        return np.nan_to_num((lines - self.origin) / self.step).clip(-(MAX_SIDE**2), MAX_SIDE**2)

    def posts(self, lines: Lines) -> Posts:
        """The nearest posts, the top left end first."""
        return np.sort(np.rint(self.cells(lines)).astype(np.intp), axis=1)

    def holds(self, lines: Lines) -> Mask:
        """For each line, whether both ends are at posts."""
        cells = self.cells(lines)
        return np.asarray((np.abs(cells - np.rint(cells)) <= SLACK).all(axis=(1, 2)))

    def fits(self, lines: Lines) -> bool:
        """Whether every line runs from post to post, level or upright."""
        return bool(self.holds(lines).all() and not np.ptp(self.posts(lines), axis=1).all(1).any())


def grid_of(lines: Lines) -> Grid:
    """The coarsest grid that these lines lie on."""
    lengths = np.ptp(lines, axis=1)
    if (lengths.min(axis=1) > 0.05 * lengths.max(axis=1)).any():
        raise BadInputError("the SVG has slanting lines; give a square maze")
    upright = lengths[:, 1] > lengths[:, 0]
    places = np.unique(lines[upright, 0, 0]), np.unique(lines[~upright, 0, 1])
    if min(map(len, places)) > 1:
        origin, extent = np.array([(along[0], np.ptp(along)) for along in places]).T
        least = np.array([_least_gap(along) for along in places])
        # In a small maze, a line of the grid may have no wall on it.
        for step in np.full(2, least.min()), least, np.full(2, least.min() / 2):
            grid = Grid(origin, extent / np.rint(extent / step))
            if np.allclose(grid.step, step, rtol=0.05, atol=0) and grid.fits(lines):
                return grid
    raise BadInputError("its lines lie on no even grid; give a square maze with cells of one size")


def _least_gap(places: NDArray[np.float64]) -> float:
    """The mean of the smallest gaps between these places, but for rounding errors."""
    gaps = np.diff(places)
    gaps = gaps[gaps > gaps.max() / 50]
    smallest = gaps[gaps < 1.5 * gaps.min(initial=np.inf)]
    return float(smallest.sum() / np.float64(len(smallest)))


def draw(posts: Posts, pens: NDArray[np.int8] | int, size: Posts) -> NDArray[np.int8]:
    """The last pen to draw each wall, with posts at even rows and columns and walls between."""
    posts = posts.clip(-1, size + 1)
    spans = posts[:, 1] - posts[:, 0]
    lengths = spans.max(axis=1, initial=0)
    if lengths.sum() > 8 * MAX_SIDE**2:
        raise BadInputError("its lines cover one another too many times; save it as PNG")
    width, height = 2 * size + 5  # With a margin, for what lies outside.
    canvas, strides = np.full((height, width), NO_PEN, np.int8), np.array([1, width])
    steps = np.sign(spans) @ strides
    firsts = (2 * posts[:, 0] + 2) @ strides + steps * (1 - 2 * (lengths.cumsum() - lengths))
    places = firsts.repeat(lengths) + 2 * steps.repeat(lengths) * np.arange(lengths.sum())
    canvas.flat[places] = np.broadcast_to(pens, lengths.shape).repeat(lengths)
    return canvas[2:-2, 2:-2]


def across_and_down(canvas: Mask) -> tuple[Mask, Mask]:
    return canvas[::2, 1::2], canvas[1::2, ::2]


def diagonals(patches: list[Patch]) -> Lines:
    return np.reshape([astuple(patch)[:4] for patch in patches], (-1, 2, 2))


def topmost(boxes: list[Patch], grid: Grid, size: Posts) -> NDArray[np.int32]:
    """For each cell, the index of the last box that covers it, or -1."""
    corners = grid.posts(diagonals(boxes)).clip(0, size)
    if np.ptp(corners, axis=1).prod(axis=1).sum() > 8 * MAX_SIDE**2:
        raise BadInputError("its boxes cover one another too many times; save it as PNG")
    cells = np.full(size[::-1], -1, np.int32)
    for index, ((left, top), (right, bottom)) in enumerate(corners.tolist()):
        cells[top:bottom, left:right] = index
    return cells
