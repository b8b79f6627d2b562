"""What is painted on a maze's floor: a route, explored cells, and marks for its ends."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from win95maze.engine.maze.blocks import Mask
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.picture import colours
from win95maze.media.mazefiles.picture.colours import ALIKE, Colours, Counts, Ink, distance
from win95maze.media.mazefiles.picture.grids import Borders, Grid, zones

_MOST_MARKED = 4
"""A colour in more blocks than this is a route or a decoration, and no mark."""


class Paint(NamedTuple):
    """A colour that is not the floor's, and how many pixels of it each block has."""

    colour: Colours
    sizes: Counter[Cell]
    is_mark: bool


def find_paints(ink: Ink, grid: Grid, solid: Mask) -> Iterator[Paint]:
    """The colours in the open blocks, or just outside them if they are openings."""
    blocks, entries = _painted_pixels(ink, grid, solid)
    palette, rooms = ink.picture.palette, _rooms(grid, solid)
    speck = np.diff(grid.rows).max() * np.diff(grid.columns).max() / 100 + (grid.kind == "lines")
    for colour in colours.commonest(palette, np.bincount(entries, minlength=len(palette))):
        away = distance(palette, colour)[entries]
        found = Counter(blocks[(away <= ALIKE) & rooms.flat[blocks]].tolist())
        sizes = {divmod(n, solid.shape[1])[::-1]: size for n, size in found.items() if size > speck}
        near = np.unique(blocks[away <= 2 * ALIKE])  # A route's colour may change along it.
        if sizes:
            is_mark = rooms.flat[near].sum() <= _MOST_MARKED and len(near) <= 3 * _MOST_MARKED
            yield Paint(colour, Counter(sizes), is_mark)


def _rooms(grid: Grid, solid: Mask) -> Mask:
    """The open blocks, except gaps between inner posts, which are too thin to hold a mark."""
    rooms = ~solid
    if grid.kind == "lines":
        rooms[2:-1:2] = rooms[:, 2:-1:2] = False
    return rooms


def marked_ends(paints: list[Paint]) -> list[Cell]:
    """The blocks of the green mark and the red mark, if there is just one of each."""
    ends, marks = [], [paint for paint in paints if paint.is_mark]
    for name in "green", "red":
        named = [mark for mark in marks if colours.name_of(mark.colour) == name]
        if not named:
            return []
        boldest = max(named, key=lambda mark: np.ptp(mark.colour) * max(mark.sizes.values()))
        (cell, size), *others = boldest.sizes.most_common()
        # A mark may spill a little into the next blocks, but it is no mere fringe of another mark.
        is_spread = any(math.dist(cell, other) > 3 or spilt > size / 2 for other, spilt in others)
        own, every = (sum(mark.sizes[cell] for mark in some) for some in (named, marks))
        if is_spread or own <= every / 2:
            return []
        ends.append(cell)
    return ends


def unexplained(
    paints: list[Paint], openings: list[Cell], grid: Grid, solid: Mask, is_lossy: bool
) -> list[Paint]:
    """The paint that may show ends: any marks, or else a route that comes to no opening.

    A JPEG may have lost the faint marks at a route's ends, so there every paint must come to one.
    """
    cells = {cell for paint in paints for cell in paint.sizes}
    reach = [
        any(math.dist(cell, opening) <= 1 for cell in paint.sizes for opening in openings)
        for paint in paints
    ]
    is_route = all(reach) if is_lossy else any(reach)
    is_decoration = len(cells) > 0.75 * np.count_nonzero(_rooms(grid, solid)) and not is_lossy
    marks = [paint for paint in paints if paint.is_mark]
    return marks if marks or is_route or is_decoration else paints


def _painted_pixels(ink: Ink, grid: Grid, solid: Mask) -> tuple[Counts, Counts]:
    """For each painted pixel, the number of its block and its entry in the palette."""
    palette, index, noise = ink.picture.palette, ink.picture.index, ink.picture.noise
    (rows, *down), (columns, *across) = map(_places, (grid.rows, grid.columns), index.shape)
    middle, inner, touching, near = map(np.outer, down, across)
    is_open = ~solid[rows][:, columns]

    # Paint may cover more than the floor does, but the floor stands out most from the walls.
    counts = np.bincount(index[middle & is_open], minlength=len(palette))
    contrasts = np.abs((palette - ink.scheme.wall) @ colours.LIGHTNESS)
    floor = palette[(contrasts * (counts >= counts.max() / 4)).argmax()]
    away = distance(palette, floor)
    # In a smoothly enlarged picture, even the middles of bare blocks are a little off its colour.
    blur = np.average(away, weights=counts * (away <= noise) + 1e-9)
    unlike = away > min(noise + 12 * float(blur), 3 * ALIKE)
    is_tinted = colours.Scheme(ink.scheme.wall, floor).unmix(palette)[1] > noise
    painted = middle & unlike[index] | inner & is_tinted[index]  # Blur from a wall has no tint.

    # An arrow or a letter outside lies mostly in line with an opening, as a title does not.
    paper = palette[np.bincount(index[near & ~touching], minlength=1).argmax()]
    outside = near & ~touching & (unlike & (distance(palette, paper) > noise))[index]
    if np.count_nonzero(outside & is_open) > np.count_nonzero(outside) / 2:
        painted |= outside & np.logical_or.outer(down[1], across[1])  # Not the walls' blur.
    ys, xs = np.nonzero(painted & is_open)
    return rows[ys] * solid.shape[1] + columns[xs], index[ys, xs].astype(np.intp)


def _places(borders: Borders, length: int) -> tuple[Counts, Mask, Mask, Mask, Mask]:
    """For each row of pixels its nearest row of blocks, and four masks of the rows of pixels.

    They are: in a block's middle, clear of a block's edges, touching the grid, and near the grid.
    """
    centres = np.arange(length) + 0.5
    away = np.maximum(borders[0] - centres, centres - borders[-1])
    middle, inner = (np.searchsorted(zones(borders, i), centres) % 2 == 1 for i in (1 / 3, 1 / 8))
    near = away < 4 * np.diff(borders).mean()
    return np.searchsorted(borders[1:-1], centres), middle, inner, away < 2, near
