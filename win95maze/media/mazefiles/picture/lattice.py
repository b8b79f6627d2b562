"""Find the blocks in an image that has several pixels to each.

A maze of one pixel a block may have wide rooms too, so a lattice counts only if it fits many times
over in both directions, and the picture can be drawn again from one shade a block.
"""

from itertools import product
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import Mask, bounds
from win95maze.media.mazefiles.likeness import is_intricate
from win95maze.media.mazefiles.picture.colours import Shades

Places = NDArray[np.intp]
Spans = NDArray[np.intp]
"""For each row of blocks, or each column, its first pixel and the one after its last."""

_FEWEST_BLOCKS = 5


class Lattice(msgspec.Struct, frozen=True):
    rows: Spans
    columns: Spans

    @classmethod
    def between(cls, ys: Places, xs: Places) -> Self:
        return cls(np.column_stack([ys[:-1], ys[1:]]), np.column_stack([xs[:-1], xs[1:]]))

    def means(self, pixels: NDArray[np.generic]) -> Shades:
        """The mean of each block's pixels."""
        means = pixels
        for spans in self.rows, self.columns:
            rows = [
                means[first : max(end, first + 1)].mean(axis=0, dtype=np.float32)
                for first, end in spans
            ]
            means = np.swapaxes(rows, 0, 1)
        return means.astype(np.float32)

    def part(self, rows: slice, columns: slice) -> "Lattice":
        return Lattice(self.rows[rows], self.columns[columns])

    def moved(self, y: int, x: int) -> "Lattice":
        return Lattice(self.rows + y, self.columns + x)

    def middles(self) -> "Lattice":
        """The blocks without their edges, which smoothing mixes with their neighbours."""
        insets = (np.diff(spans) // 5 * [1, -1] for spans in (self.rows, self.columns))
        return Lattice(self.rows + next(insets), self.columns + next(insets))


Blocks = tuple[Lattice, Mask]
"""Where the blocks lie, and which are solid."""


def find_blocks(shades: Shades) -> Blocks | None:
    """The blocks of a picture that has no title. None if no lattice explains it."""
    solid = shades < 0.5
    smoothed = bool(((shades > 0.1) & (shades < 0.9)).mean() > 0.01)
    pairs = list(product(_Beat.of(solid), _Beat.of(solid.T)))
    square = (pair for pair in pairs if abs(pair[0].period / pair[1].period - 1) < 0.05)
    banded = (_banded(shades, *pair, smoothed) for pair in square)
    even = (_even(solid, *pair) for pair in pairs)
    return (
        next(filter(None, banded), None)
        or _filling(solid, smoothed)
        or next(filter(None, even), None)
    )


class _Beat(msgspec.Struct, frozen=True):
    """A spacing at which walls begin and end, down a picture."""

    period: float
    begins: float
    """The first pixel row at which one might."""
    thickness: float
    """From there to where walls end: about 0 or `period`, if they end where others begin."""
    edges: tuple[Places, Places]
    """How many walls begin on each pixel row, and how many end."""

    @classmethod
    def of(cls, solid: Mask) -> list[Self]:
        """The few longest periods with which nearly all edges are in step."""
        edges = tuple(
            np.append(0, np.count_nonzero(now & ~before, axis=1))
            for now, before in ((solid[1:], solid[:-1]), (solid[:-1], solid[1:]))
        )
        if not (edges[0].any() and edges[1].any()):
            return []
        length = 32 * len(solid)
        begin, end = (np.fft.rfft(each, length) / each.sum() for each in edges)
        in_step = np.minimum(np.abs(begin), np.abs(end))
        tops = (in_step[1:-1] > np.maximum(in_step[:-2], 0.7)) & (in_step[1:-1] >= in_step[2:])
        peaks = np.flatnonzero(tops) + 1
        peaks = peaks[(peaks >= 32 * 2.5) & (peaks <= length / 2.9)][:6]
        turns = -np.angle([begin[peaks], end[peaks]]) / (2 * np.pi)
        return [
            cls(period, first % 1 * period, (last - first) % 1 * period, (edges[0], edges[1]))
            for period, first, last in zip(length / peaks, *turns, strict=True)
        ]

    def borders(self, offset: float, edges: Places) -> Places:
        """The pixel rows a period apart, from above the picture to below it, each on its edge."""
        turns = np.arange(-2, len(edges) / self.period + 1)
        due = np.rint(self.begins + offset + self.period * turns).astype(np.intp)
        reach = round(self.period / 8) if self.period > 4 else 0
        near = due[:, None] + np.array(sorted(range(-reach, reach + 1), key=abs), np.intp)
        votes = np.where((near > 0) & (near < len(edges)), edges[near % len(edges)], 0)
        snapped: Places = near[np.arange(len(near)), votes.argmax(axis=1)]
        return snapped

    def bands(self) -> tuple[Spans, Spans]:
        """The bands that walls begin, and after each the band that paths begin."""
        begin, end = self.borders(0, self.edges[0]), self.borders(self.thickness, self.edges[1])
        end = np.minimum(np.maximum(end, begin + 1)[:-1], begin[1:] - 1)
        return np.column_stack([begin[:-1], end]), np.column_stack([end, begin[1:]])

    def whole(self, spans: Spans) -> Spans:
        """Those spans that lie mostly within the picture, cut to it."""
        cut = spans.clip(0, len(self.edges[0]))
        inside = np.flatnonzero(np.diff(cut) > 0.7 * np.median(np.diff(spans)))
        kept = cut[inside[0] : inside[-1] + 1] if len(inside) else cut[:0]
        return kept if (np.diff(kept) > 0).all() else cut[:0]


def _banded(shades: Shades, down: _Beat, across: _Beat, smoothed: bool) -> Blocks | None:
    """The blocks, if narrow bands and wide ones take turns: thin walls, or tiles and grid lines."""
    shares = np.array([beat.thickness / beat.period for beat in (down, across)])
    lines_are_dark = shares[0] < 0.5
    wide = 1 - shares if lines_are_dark else shares
    if wide.min() < 0.58 or wide.min() * down.period < 3.5 or (1 - wide.max()) * down.period < 0.3:
        return None
    if lines_are_dark and (thin := _thin_walls(shades, down, across, smoothed)):
        return thin
    tiles = Lattice(*(beat.whole(beat.bands()[int(lines_are_dark)]) for beat in (down, across)))
    found = _explained(shades < 0.5, tiles) if wide.min() > 0.64 else None
    if found is None:
        return None
    # Lines that part some tiles and not others are walls, and no grid.
    both = Lattice.between(found[0].rows.ravel(), found[0].columns.ravel())
    seams = between(found[1] != lines_are_dark, both.means(shades))
    darkest, lightest = np.percentile(seams, [10, 90])
    has_lines = darkest < 0.9 if lines_are_dark else lightest > 0.1
    return found if has_lines and lightest - darkest < 0.3 else None


def between(cells: Mask, values: NDArray[Any]) -> NDArray[Any]:
    """What lies between neighbours among these cells, which are every other one of `values`."""
    below, beside = cells[1:] & cells[:-1], cells[:, 1:] & cells[:, :-1]
    return np.concatenate([values[1::2, ::2][below], values[::2, 1::2][beside], [values[0, 0]]])


def _thin_walls(shades: Shades, down: _Beat, across: _Beat, smoothed: bool) -> Blocks | None:
    """The blocks, if the narrow bands have walls in some places and gaps in others."""
    lattice = Lattice(_from_wall_to_wall(down), _from_wall_to_wall(across))
    if min(len(lattice.rows), len(lattice.columns)) < _FEWEST_BLOCKS:
        return None
    dark = lattice.means(shades < 0.5)
    solid = dark > 0.5
    sides = np.indices(solid.shape).sum(axis=0) % 2 == 1
    if smoothed:
        weights = _weights(shades, lattice)
        solid[sides], unclear = weights[sides] > 0.45, (weights > 0.28) & (weights < 0.55)
        if down.thickness > 2.5:
            unclear |= np.abs(dark - solid) > 0.4
    else:  # Rooms with narrow doors have regular bands too.
        unclear = (dark > 0.3) & (dark < 0.99)
    cells = np.s_[1::2, 1::2]
    doors = between(~solid[cells], solid[1:-1, 1:-1])
    if unclear[sides].any() or ((dark > 0.3) & ~solid)[cells].any() or not 0.1 < doors.mean() < 0.9:
        return None
    # A line's square end leaves its corner unfilled.
    walls = np.pad(solid & sides, 1)
    met = walls[:-2, 1:-1] | walls[2:, 1:-1] | walls[1:-1, :-2] | walls[1:-1, 2:]
    solid[::2, ::2] |= met[::2, ::2]
    rim = solid[0, 1::2], solid[-1, 1::2], solid[1::2, 0], solid[1::2, -1]
    if solid[::2, ::2].mean() < 0.85 or min(side.mean() for side in rim) < 0.3:
        return None
    solid[::2, ::2] |= smoothed  # A post that stands alone is too small to survive.
    return lattice, solid


def _weights(shades: Shades, lattice: Lattice) -> Shades:
    """The ink near each side of a cell, from 0 for none to 1 for a usual wall's.

    A hairline that falls between two pixels is grey in both.
    """
    spread = (
        spans + np.resize([[-1, 1], [1, -1]], spans.shape) + 1
        for spans in (lattice.rows, lattice.columns)
    )
    light = Lattice(*spread).means(np.pad(shades, 1, constant_values=1))
    cells = np.pad(light[1::2, 1::2], 1, "edge").clip(0.2)
    beside = (cells[1:] + cells[:-1])[:, 1:-1] / 2, (cells[:, 1:] + cells[:, :-1])[1:-1] / 2
    weights = np.zeros_like(light)
    for lines, floor in zip((np.s_[::2, 1::2], np.s_[1::2, ::2]), beside, strict=True):
        ink = 1 - light[lines] / floor
        bare, full = np.percentile(ink, [10, 70])
        weights[lines] = (ink - bare) / max(full - bare, 0.1)
    return weights


def _from_wall_to_wall(beat: _Beat) -> Spans:
    """The bands from the first wall's to the last wall's. The picture's edge may cut those."""
    spans = np.hstack(beat.bands()).reshape(-1, 2)
    size = len(beat.edges[0])
    walls = np.flatnonzero((spans[::2, 1] > 0) & (spans[::2, 0] < size))
    kept: Spans = spans[2 * walls[0] : 2 * walls[-1] + 1].clip(0, size) if len(walls) else spans[:0]
    return kept if (np.diff(kept) > 0).all() else kept[:0]


def _even(solid: Mask, down: _Beat, across: _Beat) -> Blocks | None:
    """The blocks, if they are square. In a maze with posts, walls begin only at every other one."""
    ways = []
    for beat in down, across:
        lag = (beat.thickness / beat.period + 0.5) % 1 - 0.5
        if abs(lag) > 0.25:
            ways.append(beat.whole(np.hstack(beat.bands()).reshape(-1, 2)))
        else:
            borders = beat.borders(lag * beat.period / 2, beat.edges[0] + beat.edges[1])
            ways.append(beat.whole(np.column_stack([borders[:-1], borders[1:]])))
    sizes = np.concatenate([np.diff(spans).ravel() for spans in ways])
    if not len(sizes) or sizes.mean() < 2.5 or np.ptp(sizes) > 1 + sizes.mean() / 4:
        return None
    return _explained(solid, Lattice(*ways))


def _explained(solid: Mask, lattice: Lattice) -> Blocks | None:
    """The blocks, if each is all wall or all path, and together they look like a maze."""
    if min(len(lattice.rows), len(lattice.columns)) < _FEWEST_BLOCKS:
        return None
    dark = lattice.middles().means(solid)
    mixed, blocks = np.minimum(dark, 1 - dark), dark > 0.5
    if mixed.max() > 0.35 or mixed.mean() > 0.03:
        return None
    # A margin in the walls' colour is no part of the maze, but the border within it is.
    rows, columns = bounds(~blocks)
    inner = blocks[rows, columns]
    part = _with_border(rows, inner), _with_border(columns, inner.T)
    return (lattice.part(*part), blocks[part]) if is_intricate(blocks[part], 0.65) else None


def _with_border(rows: slice, inner: Mask) -> slice:
    """One more row at each end, unless the rows there are a border with an opening already."""
    above, below = (int(np.count_nonzero(~row) > max(1, len(row) / 4)) for row in inner[[0, -1]])
    return slice(max(0, rows.start - above), rows.start + len(inner) + below)


def _filling(solid: Mask, smoothed: bool) -> Blocks | None:
    """The blocks, if a whole number of them fills the walls' bounds. They may be very small."""
    ys, xs = bounds(solid)
    body = solid[ys, xs]
    rows, columns = _even_borders(body, smoothed), _even_borders(body.T, smoothed)
    if rows is None or columns is None or abs(np.diff(rows).mean() - np.diff(columns).mean()) > 0.5:
        return None
    lattice = Lattice.between(rows, columns)
    blocks = lattice.means(body) > 0.5
    wrong = blocks.repeat(np.diff(rows), axis=0).repeat(np.diff(columns), axis=1) != body
    if not is_intricate(blocks) or wrong.mean() >= 0.2 * min(body.mean(), 1 - body.mean()):
        return None
    return lattice.moved(ys.start, xs.start), blocks


def _even_borders(solid: Mask, smoothed: bool) -> Places | None:
    """Cut the height into the fewest equal parts whose borders most edges lie on."""
    edges = np.append(0, np.count_nonzero(solid[1:] != solid[:-1], axis=1))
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
