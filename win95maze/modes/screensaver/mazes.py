"""The maze for each round: the user's file, or one made from the seed."""

import copy
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Generic, Self, TypeVar

from win95maze.base.errors import BadInputError, ErrorHandler, refuse
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.grid import Maze
from win95maze.engine.maze.solve import reachable
from win95maze.engine.sim.walkers import Dice
from win95maze.settings.schema import Settings

T = TypeVar("T")


class Mazes:
    """Gives each round its maze and its random numbers, all from one seed."""

    def __init__(self, settings: Settings, seed: int, on_error: ErrorHandler = refuse) -> None:
        self._settings = settings
        self._seed = seed
        self.monitor = 0
        self._file: Maze | None = None
        self.warnings: list[str] = []
        """What was skipped or assumed in reading the file."""
        if settings.maze is not None:
            from win95maze.media.mazefiles import find_maze

            try:
                found = find_maze(settings.maze, settings.format, settings.wall_symbol)
                self._file, self.warnings = found.maze, found.warnings
            except BadInputError as error:
                on_error(error)

    def for_monitor(self, number: int) -> Self:
        """A copy with other mazes and walks, for another monitor. The file is not read again."""
        other = self.with_seed(self.stream(number, "monitor").getrandbits(63))
        other.monitor = number
        return other

    def with_seed(self, seed: int) -> Self:
        other = copy.copy(self)
        other._seed = seed
        return other

    def stream(self, number: int, concern: str) -> Random:
        """The random stream of one concern in one round: adding a rat doesn't change the route."""
        return Random(f"{self._seed}/{number}/{concern}")

    def dice(self, number: int, concern: str) -> Dice:
        """The same, in the small form that a walker keeps."""
        return Dice(self.stream(number, concern).getrandbits(64))

    def of_round(self, number: int) -> Maze:
        size, generator, ends = self._settings.size, self._settings.generator, self._settings.ends
        return self._file or generate(size, generator, ends, self.stream(number, "maze"))

    @cached_property
    def floor(self) -> Sequence[int]:
        """The index of every cell that can be reached, which is the same in every round."""
        if self._file:
            return reachable(self._file, self._file.start)
        return range(self._settings.size[0] * self._settings.size[1])


class FileCache(Generic[T]):
    """Keeps what `read` made of the maze file until the file changes: a big one takes seconds."""

    def __init__(self, read: Callable[[Settings], T]) -> None:
        self._read = read
        self._last: tuple[object, T] | None = None

    def __call__(self, settings: Settings) -> T:
        try:
            status = os.stat(settings.maze or "")  # noqa: PTH116
        except OSError:
            return self._read(settings)
        key = (
            settings.maze,
            settings.format,
            settings.wall_symbol,
            status.st_mtime_ns,
            status.st_size,
        )
        if self._last is None or self._last[0] != key:
            self._last = key, self._read(settings)
        return self._last[1]
