"""Walls that have a thickness: which of their faces the eye can see, and all the faces of an area.

The maze is taken as a grid of blocks, whose columns and rows are by turns thin and wide. Block
(2x + 1, 2y + 1) is the inside of cell (x, y). The blocks beside it are its walls, and those at its
corners are posts. The sweep is that of `visibility.py`, over this grid.
"""

import math

import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import Mask, bits_of
from win95maze.engine.maze.grid import EAST, NORTH, SOLID, SOUTH, WEST, Cell, Direction, Maze
from win95maze.engine.render.visibility import (
    NUDGE,
    SLIVER,
    Octant,
    Span,
    VisibleWalls,
    beams_of,
    spans_of,
)
from win95maze.engine.render.wall_layout import Rows, WallLayout

_FARTHEST = 40.0
"""The sweep gives up after this many cells, and reports a wall there."""
_MOST_REMEMBERED = 50_000
_NORTH, _EAST, _SOUTH, _WEST = map(int, (NORTH, EAST, SOUTH, WEST))


class ThickWalls(dict[int, int]):
    """For each block's index, the bits of its solid neighbours. Each is found when first needed."""

    def __init__(self, maze: Maze, thickness: float) -> None:
        self.maze, self._thickness = maze, max(thickness, 1e-3)
        self._width = 2 * maze.width + 1

    def __missing__(self, index: int) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        y, x = divmod(index, self._width)
        bits = self[index] = sum(way for way in Direction if self._is_solid(*way.step((x, y))))
        return bits

    def visible(
        self, x: float, y: float, heading: float, spread: float, reach: float = _FARTHEST
    ) -> VisibleWalls:
        """The stretches of wall in sight within `spread` degrees either side of `heading`."""
        found, across, down = VisibleWalls(), self._locate(x), self._locate(y)
        if self._is_solid(across[0], down[0]):  # A game may take its camera that close to a wall.
            across, down = self._locate(x, within_cell=True), self._locate(y, within_cell=True)
        for octant, beam in beams_of(heading, spread):
            self._sweep(across, down, octant, beam, reach, found)
        return found

    def outer_corners(self, spans: list[Span], eye: tuple[float, float]) -> list[Span]:
        """Each end of these spans that is an outer corner, with its span's normal. Far first."""
        corners, half = {}, self._thickness / 2
        for x0, y0, x1, y1 in spans:
            normal = (0.0, -math.copysign(1, y0)) if y0 == y1 else (-math.copysign(1, x0), 0.0)
            for x, y in ((x0, y0), (x1, y1)):
                column, row = round(x + eye[0]), round(y + eye[1])
                east, south = x + eye[0] - column, y + eye[1] - row
                if abs(abs(east) - half) + abs(abs(south) - half) < 1e-3:
                    post = 2 * (row * self._width + column)
                    sides = (_EAST if east > 0 else _WEST) | (_SOUTH if south > 0 else _NORTH)
                    if not self[post] & sides:
                        corners[post, sides] = x, y, *normal
        return sorted(corners.values(), key=lambda corner: -math.hypot(*corner[:2]))

    def _is_solid(self, x: int, y: int) -> bool:
        maze, cell = self.maze, (x // 2, y // 2)
        if not (0 < x < 2 * maze.width and 0 < y < 2 * maze.height):
            return 0 <= x <= 2 * maze.width and 0 <= y <= 2 * maze.height  # The border.
        if x % 2 and y % 2:
            return maze.walls(cell) == SOLID
        if x % 2 or y % 2:
            return bool(maze.walls(cell) & (NORTH if x % 2 else WEST))
        beyond = maze.walls((cell[0] - 1, cell[1] - 1))
        return bool(maze.walls(cell) & (NORTH | WEST) or beyond & (SOUTH | EAST))

    def _locate(self, at: float, within_cell: bool = False) -> tuple[int, float, float]:
        """Which column or row of blocks a coordinate is in, how far in, and how wide that is."""
        thin = self._thickness
        if within_cell:
            at = int(at) + min(max(at % 1, 0.51 * thin), 1 - 0.51 * thin)
        line, beyond = divmod(at + thin / 2, 1)
        if beyond < thin:
            return 2 * int(line), beyond, thin
        return 2 * int(line) + 1, beyond - thin, 1 - thin

    def _sweep(
        self,
        across: tuple[int, float, float],
        down: tuple[int, float, float],
        octant: Octant,
        beam: tuple[float, float],
        reach: float,
        found: VisibleWalls,
    ) -> None:
        onward, aside = octant
        (ox, oy), (ax, ay), width = onward.offset, aside.offset, self._width
        column_stride, row_stride = oy * width + ox, ay * width + ax
        front_bit, side_bit = +onward, +aside
        column = down[0] * width + across[0]
        _, depth, size = across if ox else down
        near, far, step = NUDGE * NUDGE, (size - depth if ox + oy > 0 else depth) + NUDGE, 1 - size
        _, depth, size = across if ax else down
        first_edge, other_size = (size - depth if ax + ay > 0 else depth) + NUDGE, 1 - size

        fronts: list[list[float]] = []
        sides: list[list[float]] = []
        latest_side: dict[int, list[float]] = {}
        met: list[tuple[int, int]] = []
        beams = [beam]
        while beams and near < reach:
            passing = []
            for low, high in beams:
                cells = low * near - first_edge + 1
                row = max(2 * int(cells) - (cells % 1 < other_size), 0)
                while high - low > SLIVER:
                    index = column + row * row_stride
                    walls, edge = self[index], first_edge + (row >> 1) + (row & 1) * other_size
                    corner = edge / far
                    if walls & front_bit and corner > low:
                        start = max((edge - (other_size if row & 1 else size)) / far, low)
                        stop = min(corner, high)
                        if start - low > SLIVER:
                            passing.append((low, start))
                        if fronts and fronts[-1][2] == far and start - fronts[-1][1] < SLIVER:
                            fronts[-1][1] = stop
                        else:
                            fronts.append([start, stop, far])
                        met.append((index, front_bit))
                        low = stop
                    if corner >= high:
                        if high - low > SLIVER:
                            passing.append((low, high))
                        break
                    if walls & side_bit and edge > low * near:
                        start, stop = max(corner, low), min(edge / near, high)
                        if start - low > SLIVER:
                            passing.append((low, start))
                        if (side := latest_side.get(row)) and abs(side[0] - stop) < SLIVER:
                            side[0] = start
                        else:
                            latest_side[row] = [start, stop, edge]
                            sides.append(latest_side[row])
                        met.append((index, side_bit))
                        low = stop
                    row += 1
            beams, near, far, step = passing, far, far + step, 1 - step
            column += column_stride
        fronts += ([low, high, near] for low, high in beams)

        found.spans += spans_of(fronts, sides, octant)
        for index, bit in met:
            y, x = divmod(index, width)
            if x & y & 1:
                found.faces.append(16 * ((y >> 1) * self.maze.width + (x >> 1)) + bit)


def lay_out_thick(maze: Maze, centre: Cell, reach: int, thickness: float) -> WallLayout:
    """The walls within `reach` cells of a centre."""
    blocks = blocks_of(maze, (centre[0] - reach, centre[1] - reach), 2 * reach + 1)
    walls, tops = (rows(blocks, thickness) - reach for rows in (faces_of, _tops_of))
    return WallLayout(walls, tops[:0], tops, is_one_sided=True)


def blocks_of(maze: Maze, corner: Cell, cells: int) -> Mask:
    """The solid blocks of a square of cells. Any part of it that is outside the maze is open."""
    # With one more cell all round, for the walls and posts that those cells have on our edge.
    (west, north), side = (corner[0] - 1, corner[1] - 1), cells + 2
    part = bits_of(maze)[max(north, 0) : north + side, max(west, 0) : west + side]
    bits = np.zeros((side, side), np.uint8)
    bits[max(-north, 0) :, max(-west, 0) :][: part.shape[0], : part.shape[1]] = part
    solid = np.zeros((2 * side + 1, 2 * side + 1), bool)
    solid[1::2, 1::2] = bits == SOLID
    solid[:-1:2, 1::2] |= bits & NORTH.value > 0
    solid[2::2, 1::2] |= bits & SOUTH.value > 0
    solid[1::2, :-1:2] |= bits & WEST.value > 0
    solid[1::2, 2::2] |= bits & EAST.value > 0
    across, down = solid[2:-1:2, 1::2], solid[1::2, 2:-1:2]
    solid[2:-1:2, 2:-1:2] = across[:, :-1] | across[:, 1:] | down[:-1] | down[1:]
    return solid[2:-2, 2:-2]


def faces_of(blocks: Mask, thickness: float) -> Rows:
    """Every face of some blocks, from their corner. Seen from outside, each runs left to right."""
    open_ = ~np.pad(blocks, 1)
    faces = []
    for exposed, is_upright, far_side, order in (
        (open_[2:, 1:-1], False, 1, [0, 1, 2, 1]),
        (open_[:-2, 1:-1], False, 0, [2, 1, 0, 1]),
        (open_[1:-1, 2:], True, 1, [1, 2, 1, 0]),
        (open_[1:-1, :-2], True, 0, [1, 0, 1, 2]),
    ):
        line, first, end = _runs((blocks & exposed).T if is_upright else blocks & exposed)
        faces.append(_edges(np.stack([first, line + far_side, end], axis=1), thickness)[:, order])
    rows = np.vstack(faces)
    return np.asarray(rows[(rows[:, :2] != rows[:, 2:]).any(axis=1)])


def _tops_of(blocks: Mask, thickness: float) -> Rows:
    """The tops of some blocks, as the opposite corners of rectangles."""
    line, first, end = _runs(blocks)
    return _edges(np.stack([first, line, end, line + 1], axis=1), thickness)


def _runs(mask: Mask) -> tuple[NDArray[np.intp], ...]:
    """For each run of true blocks along a row: the row, its first column and the one after it."""
    changes = np.diff(np.pad(mask, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    return *np.nonzero(changes > 0), np.nonzero(changes < 0)[1]


def _edges(blocks: NDArray[np.intp], thickness: float) -> Rows:
    """The coordinate at which each of these columns or rows of blocks begins."""
    return np.asarray(blocks // 2 + (blocks % 2 - 0.5) * thickness, np.float32)
