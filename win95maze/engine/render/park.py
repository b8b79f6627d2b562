"""The plan of the land round an open-air maze: where its trees stand, and where its fields lie.

Everything comes from a hash of its place. So the land has no edge, and any part of it can be laid
out alone.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from win95maze.engine.maze.grid import Maze

Points = NDArray[np.complex128]
"""Places on the ground. The real part is east, and the imaginary part south."""
Table = NDArray[np.float64]

REACH = 150.0
"""In cells. The land is laid out this far from a centre."""
_FIELD = 24.0
"""The side of a field."""
_LAWN = 9.0
"""How far the lawn reaches from the maze, before the fields begin."""
_AVENUE_LENGTH, _AVENUE_HALF_WIDTH = 36.0, 1.9
_HEDGEROW_TREES, _COPSE_TREES = 13, 12
_OUTWARD = np.array([[-1j], [1], [1j], [-1]])
"""From the maze's north, east, south and west sides."""


class Park:
    def __init__(self, maze: Maze, seed: int, centre: complex) -> None:
        self._size, self._seed, self._centre = complex(maze.width, maze.height), seed % 9973, centre
        # The fields lie in a grid that is askew to the maze.
        self._step = _FIELD * np.exp(1j * (0.3 + self._luck(0, 0)))
        count = math.ceil(REACH / _FIELD)
        across = np.arange(-count, count + 1)
        self._fields = (np.round(centre / self._step) + across + 1j * across[:, None]).ravel()

    def trees(self) -> Table:
        """A row for each: east, south, height, and two numbers below 1 for its kind and shade."""
        groups = self._by_the_maze(), self._avenues(), self._hedgerows(), self._copses()
        trees = np.concatenate(groups)
        return np.asarray(trees[abs(trees[:, 0] + 1j * trees[:, 1] - self._centre) < REACH])

    def fields(self) -> Table:
        """A row for each: east and south of its four corners, and a number below 1 for its crop."""
        corners = self._corner(self._fields[:, None] + np.array([0, 1, 1j, 1 + 1j]))
        middles = corners.mean(1)
        shown = (self._from_maze(middles) > 0.8 * _FIELD) & (abs(middles - self._centre) < REACH)
        return np.column_stack([corners[shown].view(float), self._luck(self._fields[shown], 1)])

    def _by_the_maze(self) -> Table:
        """Single trees on the lawn, whose crowns show over the walls."""
        middles, lengths = self._sides()
        most = math.ceil(lengths.max() / 7) + 1
        along = 3.5 * (np.arange(-most, most) + 0.5)
        slots = middles + _OUTWARD * (1 + 1j * along)
        out, aside = 1.0 + 3.5 * self._luck(slots, 2), 1.6 * (self._luck(slots, 3) - 0.5)
        places = slots + _OUTWARD * (out + 1j * aside)
        stands = (abs(along) < lengths / 2 + 3) & (self._luck(slots, 4) < 0.75)
        stands &= ~self._in_avenue(places)
        return self._rows(places, 2.9, self._luck(places, 5), stands)

    def _avenues(self) -> Table:
        """A double row of one kind, which leads away from the middle of each side."""
        middles, _ = self._sides()
        out = np.arange(5, _AVENUE_LENGTH, 3.6)[:, None]
        places = middles + _OUTWARD * (out + _AVENUE_HALF_WIDTH * np.array([1j, -1j])).ravel()
        return self._rows(places, 2.3, self._luck(middles, 6), True, variety=0.15)

    def _hedgerows(self) -> Table:
        """Along the fields' edges: bushes, with a full tree here and there."""
        fields, sides = self._fields[:, None, None], np.array([[1], [1j]])
        start, end = self._corner(fields), self._corner(fields + sides)
        places = start + (end - start) * np.arange(_HEDGEROW_TREES) / _HEDGEROW_TREES
        places += self._luck(places, 7) + 1j * self._luck(places, 8)
        density = 1.9 * self._luck(fields + sides / 2, 9) - 0.45
        stands = (self._luck(places, 10) < density) & self._is_farmland(places)
        heights = 1.2 + 1.6 * self._luck(places, 11) ** 3
        kinds = self._luck(fields + sides / 2, 12) + 0.3 * self._luck(places, 13)
        return self._rows(places, heights, kinds, stands)

    def _copses(self) -> Table:
        fields, number = self._fields[:, None], np.arange(_COPSE_TREES)
        inside = 0.6 * (self._luck(fields, 14) + 1j * self._luck(fields, 15)) + 0.2 + 0.2j
        # A sunflower's spiral spaces them evenly, with no rows.
        places = (fields + inside) * self._step + 1.4 * np.sqrt(number) * np.exp(2.4j * number)
        stands = number < _COPSE_TREES * (1.8 * self._luck(fields, 16) - 0.5)
        kinds = self._luck(fields, 17) + 0.5 * self._luck(places, 18)
        return self._rows(places, 3.0, kinds, stands & self._is_farmland(places))

    def _rows(
        self,
        places: Points,
        heights: ArrayLike,
        kinds: Table,
        stands: ArrayLike,
        variety: float = 0.5,
    ) -> Table:
        heights = np.multiply(heights, 1 + variety * (self._luck(places, 19) - 0.5))
        columns = places.real, places.imag, heights, kinds % 1, self._luck(places, 20)
        table = np.stack(np.broadcast_arrays(*columns), -1)
        return np.asarray(table[np.broadcast_to(np.asarray(stands), places.shape)])

    def _sides(self) -> tuple[Points, Table]:
        """The middle and the length of each side of the maze."""
        width, height = self._size.real, self._size.imag
        middles = (self._size + _OUTWARD.real * width + 1j * _OUTWARD.imag * height) / 2
        return middles, np.array([[width], [height], [width], [height]])

    def _corner(self, fields: Points) -> Points:
        """The first corner of each field, which strays from the grid."""
        stray = self._luck(fields, 21) + 1j * self._luck(fields, 22) - (0.5 + 0.5j)
        return np.asarray((fields + 0.45 * stray) * self._step)

    def _is_farmland(self, places: Points) -> NDArray[np.bool_]:
        return (self._from_maze(places) > _LAWN) & ~self._in_avenue(places)

    def _in_avenue(self, places: Points) -> NDArray[np.bool_]:
        offset = places - self._size / 2
        aside = np.minimum(abs(offset.real), abs(offset.imag))
        return (aside < _AVENUE_HALF_WIDTH + 1.3) & (self._from_maze(places) < _AVENUE_LENGTH)

    def _from_maze(self, places: Points) -> Table:
        east, south = places.real.clip(0, self._size.real), places.imag.clip(0, self._size.imag)
        return np.asarray(abs(places - east - 1j * south))

    def _luck(self, places: ArrayLike, question: int) -> Table:
        """A number from 0 to 1 for each place, and another for each `question` that is asked."""
        places = np.asarray(places)
        angle = 12.9898 * places.real + 78.233 * places.imag + 37.719 * question + self._seed
        return np.asarray(np.sin(angle) * 43758.5453 % 1)
