"""Where the blocks of a maze may lie in a picture. These are proposals, which `redraw` checks."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import Mask, bounds
from win95maze.media.mazefiles.picture.colours import Counts, Floats

Borders = NDArray[Any]
"""The pixel at which each row or column of blocks begins, and the one at which the last ends."""

FAINTEST = 0.3
"""The least ink in a wall. A hairline that falls between two pixels gives each about half."""
FEWEST_BLOCKS = 5


class Grid(NamedTuple):
    """Where the rows and the columns of blocks lie in a picture."""

    kind: str
    """`squares` of one size, `lines` between wider or narrower corridors, or `pixels`."""
    rows: Borders
    columns: Borders

    def middles(self, pixels: NDArray[Any]) -> Floats:
        """The mean of the middle of each block."""
        if self.kind == "pixels":
            part = pixels[self.rows[0] : self.rows[-1], self.columns[0] : self.columns[-1]]
            return part.astype(np.float32)
        sizes = [np.diff(zones(borders))[::2] for borders in (self.rows, self.columns)]
        return (self.reduce(np.add, pixels)[::2, ::2] / np.outer(*sizes)).astype(np.float32)

    def reduce(self, how: np.ufunc, pixels: NDArray[Any]) -> Floats:
        """Reduce each of the `zones` to one value. The blocks' middles are at [::2, ::2]."""
        rows, columns = zones(self.rows), zones(self.columns)
        pixels = how.reduceat(pixels[: rows[-1]], rows[:-1], axis=0, dtype=np.float32)
        return how.reduceat(pixels[:, : columns[-1]], columns[:-1], axis=1)

    def pixel_at(self, x: int, y: int) -> tuple[int, int]:
        """The pixel at the centre of a block."""
        return int(self.columns[x : x + 2].mean()), int(self.rows[y : y + 2].mean())


def zones(borders: Borders, inset: float = 1 / 3) -> Counts:
    """Where the middle of each block begins and ends. Between two middles lies a seam."""
    insets = inset * np.diff(borders)
    first = np.floor(borders[:-1] + insets + 0.49)
    end = np.maximum(np.ceil(borders[1:] - insets - 0.49), first + 1)
    return np.column_stack([first, end]).ravel().astype(np.intp)


def grids(ink: Floats) -> list[Grid]:
    """The grids that may explain this ink, the coarsest first."""
    wall, faint = ink > 0.5, ink > FAINTEST
    body, whole = _body(faint), np.s_[0 : len(ink), 0 : ink.shape[1]]
    areas = [body] if body == whole else [body, whole]
    found = []
    for kind, borders_of, mask, (ys, xs) in (
        *(("squares", _squares, wall, area) for area in areas),
        ("squares", _repeats, wall, body),
        ("lines", _lines, faint, body),
    ):
        for rows, columns in product(borders_of(mask[ys, xs]), borders_of(mask[ys, xs].T)):
            found.append(Grid(kind, rows + ys.start, columns + xs.start))
    found = [*filter(_is_regular, found), *(pixel_grid(*area) for area in areas)]
    return sorted(found, key=lambda grid: len(grid.rows) * len(grid.columns))


def _is_regular(grid: Grid) -> bool:
    """Whether it is an enlargement, with walls of about one width and cells not too oblong."""
    heights, widths = np.diff(grid.rows), np.diff(grid.columns)
    enlargement = np.concatenate([heights, widths]) - 1
    is_enlarged = enlargement.sum() >= max(4, len(enlargement) / 12)
    if not is_enlarged or min(len(heights), len(widths)) < FEWEST_BLOCKS:
        return False
    if grid.kind == "lines":
        walls = np.concatenate([heights[2:-1:2], widths[2:-1:2]])
        heights, widths = heights[1::2], widths[1::2]
        is_even = all(np.ptp(cells) <= 0.4 * (cells.min() - 1) for cells in (heights, widths))
        if not is_even or walls.max() > 2 * walls.min() + 1:
            return False
    return bool(0.38 < heights.mean() / widths.mean() < 2.6)


def pixel_grid(ys: slice, xs: slice) -> Grid:
    return Grid("pixels", np.arange(ys.start, ys.stop + 1), np.arange(xs.start, xs.stop + 1))


def _body(wall: Mask) -> tuple[slice, slice]:
    """The bounds of the walls, without a title or anything else that stands clear of them."""
    wall = wall.copy()
    for view in wall, wall.T, wall:
        counts = view.sum(axis=1)
        strips = np.cumsum(counts == 0)  # Blank rows part one strip from the next.
        # A straight corridor may cut a maze in two, but then each part has a side of the border.
        sides = strips[counts >= 0.8 * counts.max()]
        view[(strips < sides[0]) | (strips > sides[-1])] = False
    return bounds(wall)


def _edges(wall: Mask) -> tuple[Counts, Counts]:
    """For the top of each pixel row, in how many columns a wall begins and in how many one ends."""
    begins, ends = (wall[1:] > wall[:-1]).sum(axis=1), (wall[1:] < wall[:-1]).sum(axis=1)
    return np.pad(begins, 1), np.pad(ends, 1)


def _periods(*edges: Counts) -> Iterator[tuple[float, Floats]]:
    """The longest few periods that most edges keep to, with the offset of each set of edges."""
    if not all(each.any() for each in edges):
        return
    length = 32 * len(edges[0])  # Padding makes the spectrum finer.
    spectra = np.array([np.fft.rfft(each / each.sum(), length) for each in edges])
    fit = np.append(np.abs(spectra).mean(axis=0), 0)
    tops = 1 + np.flatnonzero(fit[1:-1] > np.maximum(fit[:-2], fit[2:]).clip(0.5))
    # A lesser peak beside a greater is a slightly wrong period, which a small maze might match.
    peaks = [n for n in tops if n > 48 and fit[n] == fit[n * 4 // 5 : n * 5 // 4].max()]
    for peak in peaks[:4]:
        period = length / peak
        yield period, -np.angle(spectra[:, peak]) / (2 * np.pi) % 1 * period


def _squares(wall: Mask) -> Iterator[Borders]:
    """Blocks of one size."""
    for size, (offset,) in _periods(np.add(*_edges(wall))):
        borders = np.arange(offset - size, len(wall) + size, size)
        borders = borders[(borders >= -size / 4) & (borders <= len(wall) + size / 4)]
        yield borders.clip(0, len(wall))


def _lines(wall: Mask) -> Iterator[Borders]:
    """Walls and corridors by turns, each of its own width. The outer walls may have any width."""
    floor = 1 - wall.mean(axis=1)
    is_line = floor < 0.6 * floor.mean()
    faces = 1 + np.flatnonzero(is_line[1:] != is_line[:-1])
    tops, bottoms = faces[is_line[faces - 1]], faces[is_line[faces]]
    if not (len(tops) and len(bottoms)):
        return
    top, bottom = tops[0], bottoms[-1]  # The inner faces of the border.
    beyond = [*(wall[:top] < wall[top - 1]), *(wall[bottom:] < wall[bottom])]
    floor_beyond = np.count_nonzero(np.mean(beyond, axis=1) > 0.1)
    begins, ends = _edges(wall)
    begins[:top] = begins[bottom + 1 :] = ends[:top] = ends[bottom:] = 0
    for period, (begin, end) in _periods(begins, ends):
        width = (end - begin) % period
        count = round((bottom - top + width) / period)
        due = np.linspace(top - width, bottom, max(count, 0) + 1)[1:-1]
        posts = width * wall.shape[1] / period  # The ends of crossing walls make edges too.
        starts = _snap(due, begins * (begins > posts), period / 4)
        stops = _snap(due + width, ends * (ends > posts), period / 4)
        inner = np.column_stack([starts, np.maximum(stops, starts + 1)])
        first, last = max(top - np.ceil(width), 0), min(bottom + np.ceil(width), len(wall))
        borders = np.array([first, top, *inner.ravel(), bottom, last], np.intp)
        # No other long edge may lie within the border, and only a sliver of floor beyond it.
        strays = np.delete(begins + ends, (borders[:, None] + [-1, 0, 1]).clip(0, len(wall)))
        is_clear = (strays < wall.shape[1] / 2).all() and floor_beyond < period / 2 + 1
        if is_clear and (np.diff(borders) > 0).all():
            yield borders


def _snap(places: Borders, edges: Counts, reach: float) -> Counts:
    """Move each place to the longest edge within reach, if there is one."""
    steps = sorted(range(-round(reach), round(reach) + 1), key=abs)
    near = (np.rint(places).astype(np.intp)[:, None] + steps).clip(0, len(edges) - 1)
    snapped: Counts = near[np.arange(len(near)), edges[near].argmax(axis=1)]
    return snapped


def _repeats(wall: Mask) -> Iterator[Borders]:
    """Blocks too small to show a period, in a picture that was enlarged by repeating its rows."""
    borders = np.array([0, *np.flatnonzero(np.add(*_edges(wall))), len(wall)])
    if np.ptp(borders - np.linspace(0, len(wall), len(borders))) < 1:
        yield borders
