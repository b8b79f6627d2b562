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


def find_paints(ink: Ink, grid: Grid, rooms: Mask) -> Iterator[Paint]:
    """The colours in these open blocks, or just outside them if they are openings."""
    blocks, entries = _painted_pixels(ink, grid, rooms)
    palette, width = ink.picture.palette, rooms.shape[1]
    speck = np.diff(grid.rows).max() * np.diff(grid.columns).max() / 50 + (grid.kind == "lines")
    for colour in colours.commonest(palette, np.bincount(entries, minlength=len(palette))):
        away = distance(palette, colour)[entries]
        found = Counter(blocks[away <= ALIKE].tolist())
        sizes = Counter(
            {(n % width, n // width): size for n, size in found.items() if size > speck}
        )
        if sizes:  # A route's colour may change along it, so count the near colours too.
            yield Paint(colour, sizes, len(np.unique(blocks[away <= 2 * ALIKE])) <= _MOST_MARKED)


def marked_ends(paints: list[Paint]) -> list[Cell]:
    """The blocks of the green mark and the red mark, if there is just one of each."""
    ends = []
    for name in "green", "red":
        marks = [each for each in paints if each.is_mark and colours.name_of(each.colour) == name]
        if not marks:
            return []
        (cell, size), *others = max(marks, key=lambda mark: np.ptp(mark.colour)).sizes.most_common()
        # A mark may spill a little into the blocks next to it.
        if any(math.dist(cell, other) > 3 or spilt > size / 2 for other, spilt in others):
            return []
        ends.append(cell)
    return ends if ends[0] != ends[1] else []


def unexplained(paints: list[Paint], openings: list[Cell], rooms: Mask) -> list[Paint]:
    """The paint that may show ends: any marks, or else a route that comes to no opening."""
    cells = {cell for paint in paints for cell in paint.sizes}
    is_route = any(math.dist(cell, opening) <= 1 for cell in cells for opening in openings)
    is_decoration = len(cells) > 0.75 * np.count_nonzero(rooms)
    return [each for each in paints if each.is_mark] or (
        [] if is_route or is_decoration else paints
    )


def _painted_pixels(ink: Ink, grid: Grid, rooms: Mask) -> tuple[Counts, Counts]:
    """For each painted pixel, the number of its block and its entry in the palette."""
    palette, index, noise = ink.picture.palette, ink.picture.index, ink.picture.noise
    (rows, *down), (columns, *across) = map(_places, (grid.rows, grid.columns), index.shape)
    middle, inside, close, near = map(np.outer, down, across)
    in_room = rooms[rows][:, columns]

    # Paint may cover more than the floor does, but the floor stands out most from the walls.
    counts = np.bincount(index[middle & in_room], minlength=len(palette))
    contrasts = np.abs((palette - ink.scheme.wall) @ colours.LIGHTNESS)
    floor = palette[(contrasts * (counts >= counts.max() / 4)).argmax()]
    unlike = distance(palette, floor) > noise
    painted = middle & unlike[index]
    if grid.kind == "lines":  # Nearer the walls only another hue is paint. The rest is blur.
        painted |= (
            inside & (colours.Scheme(ink.scheme.wall, floor).unmix(palette)[1] > noise)[index]
        )

    # An arrow or a letter outside lies mostly in line with an opening, as a title does not.
    paper = palette[np.bincount(index[near & ~close], minlength=1).argmax()]
    outside = near & ~close & (unlike & (distance(palette, paper) > noise))[index]
    if np.count_nonzero(outside & in_room) > np.count_nonzero(outside) / 2:
        painted |= outside
    ys, xs = np.nonzero(painted & in_room)
    return rows[ys] * rooms.shape[1] + columns[xs], index[ys, xs].astype(np.intp)


def _places(borders: Borders, length: int) -> tuple[Counts, Mask, Mask, Mask, Mask]:
    """For each row of pixels its nearest row of blocks, and where it lies.

    That is: in that row's middle, in the grid, within the grid's blur, and within two cells of it.
    """
    centres = np.arange(length) + 0.5
    away = np.maximum(borders[0] - centres, centres - borders[-1])
    middle = np.searchsorted(zones(borders), centres) % 2 == 1
    near = away < 4 * np.diff(borders).mean()
    return np.searchsorted(borders[1:-1], centres), middle, away < 0, away < 2, near
