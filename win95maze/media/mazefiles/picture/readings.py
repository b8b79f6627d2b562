"""Choosing a reading of a picture: one that matches it, and is a maze.

Matching is not enough alone. A drawing also matches with its walls and floor swapped, and on any
grid that is fine enough.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, bounds, cells_in, from_blocks
from win95maze.engine.maze.grid import Cell
from win95maze.engine.maze.statistics import regions
from win95maze.media.mazefiles.likeness import is_intricate
from win95maze.media.mazefiles.picture.colours import (
    ALIKE,
    BLACK_ON_WHITE,
    Counts,
    Ink,
    Picture,
    distance,
    name_of,
)
from win95maze.media.mazefiles.picture.grids import FEWEST_BLOCKS, Grid, grids, pixel_grid
from win95maze.media.mazefiles.picture.marks import Paint, find_paints, marked_ends, unexplained
from win95maze.media.mazefiles.picture.redraw import ACROSS, CELLS, DOWN, mismatches, read_blocks

_JOINED = 0.9
"""The share of a maze's floor that is in one piece. The rest may be sealed pockets."""
_NEARLY_ALL_MATCH = 0.02
_SMALL = 64
"""A picture of at most this many pixels a side may be a map of wide rooms, a pixel a block."""


class Reading:
    """A picture's blocks, in one colour scheme and on one grid."""

    def __init__(self, ink: Ink, grid: Grid) -> None:
        solid = read_blocks(ink, grid)
        if grid.kind == "squares":
            grid, solid = _without_margin(grid, solid)
        self.ink, self.grid, self.solid = ink, grid, solid
        rim = _rim(solid)
        self.openings = int(np.count_nonzero(~rim))
        self.has_border = self.openings <= max(min(4, len(rim) / 4), len(rim) / 10)
        is_small = solid.shape == ink.pixels.shape and max(solid.shape) <= _SMALL
        self.is_small_map = is_small and self.has_border and ink.has_dark_walls
        if self.is_small_map:  # Walls of two very different shades may be walls and marks.
            self.is_small_map = bool(np.ptp(ink.picture.lightness[solid]) <= 2 * ALIKE)

    @cached_property
    def wrong(self) -> Mask:
        """The blocks that don't match the picture."""
        return mismatches(self.ink, self.grid, self.solid)

    @cached_property
    def paints(self) -> list[Paint]:
        return list(find_paints(self.ink, self.grid, self.solid))

    @cached_property
    def pieces(self) -> list[float]:
        """The shares of the floor that are in its two largest pieces."""
        return list(_piece_sizes(self.solid)[:2] / np.count_nonzero(~self.solid))

    @cached_property
    def is_at_scale(self) -> bool:
        """Whether these are the maze's own blocks, and no mere samples of a drawing."""
        solid, kind = self.solid, self.grid.kind
        if self.is_small_map or _is_too_fine(solid):
            return self.is_small_map
        if kind == "lines":  # In a maze, about half of the cells' sides are walls.
            walled = (solid[ACROSS][1:-1].mean() + solid[DOWN][:, 1:-1].mean()) / 2
            return bool(0.15 < walled < 0.75 and solid[CELLS].mean() < 0.25 and solid.size > 25)
        is_varied = is_intricate(solid, 0.65 if kind == "squares" else 0.4)
        return is_varied and _has_narrow_passages(solid)

    @property
    def has_floor(self) -> bool:
        """Whether any block has the scheme's floor colour, which may be that of mere grid lines."""
        away = distance(self.ink.picture.palette, self.ink.scheme.floor)[self.ink.picture.index]
        return bool(self.grid.middles(away)[~self.solid].min() <= 2 * ALIKE)

    @property
    def is_maze(self) -> bool:
        return self.has_border and self.is_at_scale and self.pieces[0] >= _JOINED

    @property
    def is_near_miss(self) -> bool:
        """Whether it is surely an enlarged maze, though some of its blocks don't match."""
        kind, side = self.grid.kind, min(self.solid.shape)
        is_walled = kind == "lines" and side > 12 and self.has_border and self.is_at_scale
        return is_walled or (kind != "pixels" and side > 5 and self.is_maze)

    @property
    def may_be_inverted(self) -> bool:
        """Whether its outermost corridor may be the real border, and its border a margin."""
        return bool(not self.openings and _rim(self.solid[bounds(~self.solid)]).sum() <= 2)

    @property
    def is_unambiguous(self) -> bool:
        """Whether to accept it though it has no border, is in pieces or may be inverted."""
        solid, spans = self.solid, np.array([np.ptp(self.grid.rows), np.ptp(self.grid.columns)])
        if not (self.ink.has_dark_walls and self.is_at_scale):
            return False
        if self.has_border:
            is_frame = not _rim(solid[1:-1, 1:-1]).any()  # It touches none of the walls within.
            joined = self.pieces[0] if self.ink.picture.is_lossy else sum(self.pieces)
            is_whole = self.is_small_map or (joined >= _JOINED and not is_frame)
        else:  # It must fill the picture, since nothing else shows where it stops.
            fills = (self.ink.pixels.shape - spans < spans / solid.shape).all()
            reaches_sides = solid[[0, -1]].any() and solid[:, [0, -1]].any()
            is_whole = bool(fills and reaches_sides) and self.pieces[0] >= _JOINED
        return bool(is_whole and (not self.paints or marked_ends(self.paints)))


def best_reading(picture: Picture) -> Reading:
    """The first reading that matches and is a maze, or else a poor maze that is unambiguous."""
    near_misses: list[Reading] = []
    poor: list[Reading] = []
    for reading in _readings(picture):
        coarser = [*near_misses, *(one for one in poor if one.ink is reading.ink and one.is_maze)]
        if reading.wrong.any():
            if reading.is_near_miss:
                near_misses.append(reading)
        elif any(reading.solid.size > 1.6 * each.solid.size for each in coarser):
            continue  # It matches only because it is fine enough to draw that one, flaws and all.
        elif _is_disputed(reading, near_misses):
            continue
        elif not reading.is_maze or reading.may_be_inverted:
            poor.append(reading)
        elif reading.openings == 1 and any(each.is_maze for each in poor):
            raise BadInputError("either dark or light may be its walls; give it two openings")
        else:
            return reading
    shapes = {miss.solid.shape for miss in near_misses}
    for reading in poor:
        if reading.is_unambiguous and shapes <= {reading.solid.shape}:
            return reading
    raise BadInputError(_why_refused(near_misses, poor))


def _is_disputed(reading: Reading, near_misses: list[Reading]) -> bool:
    """Whether the reading that came nearest to matching before it has other walls."""
    nearest = min(near_misses, key=lambda miss: miss.wrong.mean(), default=None)
    if not nearest or nearest.wrong.mean() > _NEARLY_ALL_MATCH:
        return False
    return not np.array_equal(nearest.solid, reading.solid)


def dark_pixels(picture: Picture) -> Reading:
    """An unchecked reading, with a solid block for each dark pixel."""
    scheme = next((each for each in picture.schemes() if each.contrast > 0), BLACK_ON_WHITE)
    return Reading(Ink(picture, scheme), pixel_grid(*(slice(0, n) for n in picture.index.shape)))


def _readings(picture: Picture) -> Iterator[Reading]:
    """Every reading that matches the picture, or nearly does."""
    for scheme in picture.schemes():
        ink = Ink(picture, scheme)
        for grid in grids(ink.pixels):
            reading = Reading(ink, grid)
            solid = reading.solid
            is_large = min(solid.shape) >= FEWEST_BLOCKS or solid.shape == ink.pixels.shape
            is_likely = (
                is_large and 0 < solid.mean() < 1 and (grid.kind == "pixels" or reading.is_at_scale)
            )
            if is_likely and reading.wrong.mean() < 0.1 and reading.has_floor:
                yield reading


def check_marks(reading: Reading, openings: list[Cell]) -> None:
    """Refuse a picture that marks its ends in a way that we don't know."""
    is_lossy = reading.ink.picture.is_lossy
    paints = unexplained(reading.paints, openings, reading.grid, reading.solid, is_lossy)
    names = {cell: name_of(paint.colour) for paint in paints[::-1] for cell in paint.sizes}
    if marks := [f"{names[c]} at pixel {reading.grid.pixel_at(*c)}" for c in sorted(names)]:
        raise BadInputError(
            f"it has marks that may be its ends: {_first_few(marks)}; "
            "make the start green and the goal red, or erase the marks"
        )


def _first_few(items: list[str]) -> str:
    return ", ".join(items[:4]) + (f" and {len(items) - 4} more" if len(items) > 4 else "")


def _why_refused(near_misses: list[Reading], poor: list[Reading]) -> str:
    if near_misses:
        best = min(near_misses, key=lambda reading: np.count_nonzero(reading.wrong))
        height, width = best.solid.shape
        places = [f"at pixel {best.grid.pixel_at(x, y)}" for x, y in cells_in(best.wrong)]
        return (
            f"it is nearly a maze of {width}x{height} blocks, but has "
            f"{name_of(best.ink.scheme.wall)} marks, broken walls or blur {_first_few(places)}; "
            "erase or mend those, or give a sharper picture"
        )
    maps = (each for each in poor if each.grid.kind == "pixels" and each.ink.has_dark_walls)
    return "it shows no maze of square cells with a border and joined paths; " + (
        "if each dark pixel is a block, add --format pixels"
        if any(each.has_border or each.is_at_scale for each in maps)
        else "give a sharp, upright picture of one"
    )


def _is_too_fine(solid: Mask) -> bool:
    """Whether half of its lines have no walls, or none but a route in the walls' colour."""
    lines = solid[ACROSS], solid[DOWN].T
    are_bare = any(len(walls) > 6 and walls.any(axis=1).mean() < 0.6 for walls in lines)
    are_paired = all(np.array_equal(walls[::2, ::2], walls[::2, 1::2]) for walls in lines)
    return are_bare or (are_paired and min(solid.shape) > 12)


def _has_narrow_passages(solid: Mask) -> bool:
    """Whether passages one block wide are many, or are what joins the rooms of a large map."""
    walled = np.pad(solid, 1, constant_values=True)
    narrow = ~solid & (walled[:-2, 1:-1] & walled[2:, 1:-1] | walled[1:-1, :-2] & walled[1:-1, 2:])
    if narrow.mean() > 1 / 6:
        return True
    with_them, without_them = (_piece_sizes(blocks)[:1].sum() for blocks in (solid, solid | narrow))
    return bool(min(solid.shape) > 12 and without_them < 0.6 * with_them)


def _piece_sizes(solid: Mask) -> Counts:
    """How many blocks each connected piece of the floor has, the largest first."""
    sizes = np.bincount(regions(from_blocks(solid))[~solid.ravel()])
    return np.sort(sizes[sizes > 0])[::-1]


def _rim(blocks: Mask) -> Mask:
    return np.concatenate([blocks[0], blocks[-1], blocks[1:-1, 0], blocks[1:-1, -1]])


def _without_margin(grid: Grid, solid: Mask) -> tuple[Grid, Mask]:
    """The maze and its border alone, if a margin in the walls' colour lies round them."""
    ys, xs = bounds(np.outer(*(np.count_nonzero(~solid, axis=axis) > 1 for axis in (1, 0))))
    if not ys.start or min(ys.start, xs.start, *np.subtract(solid.shape, (ys.stop, xs.stop))) < 2:
        return grid, solid
    top, bottom, left, right = ys.start - 1, ys.stop + 1, xs.start - 1, xs.stop + 1
    inner = Grid(grid.kind, grid.rows[top : bottom + 1], grid.columns[left : right + 1])
    return inner, solid[top:bottom, left:right]
