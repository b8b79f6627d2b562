"""How a game begins: its settings, its seed and its maze."""

import datetime
import zlib
from collections.abc import Mapping
from random import Random
from typing import Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import is_made_of_blocks, to_blocks
from win95maze.engine.maze.grid import Maze
from win95maze.engine.maze.solve import steps_to_goal
from win95maze.media.mazefiles import find_maze
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.settings.schema import Settings, seed_of

_RANDOM_SEEDS = 10**6  # Few enough to keep a code short.


class Setup(msgspec.Struct, frozen=True):
    """All that decides how a game begins."""

    settings: Settings
    seed: int
    file: Found | None = None
    number: int = 0
    """Which of the seed's mazes it is, from 0."""
    rung: int | None = None
    """Which level of the game's ladder it is, from 1."""
    day: datetime.date | None = None
    """The date whose daily maze it is."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        file = None
        if settings.maze is not None:
            file = find_maze(settings.maze, settings.format, settings.wall_symbol)
        seed = seed_of(settings) % _RANDOM_SEEDS if settings.seed is None else settings.seed
        return cls(settings, seed, file)

    @property
    def warnings(self) -> list[str]:
        """What was skipped or assumed in reading the maze file."""
        return self.file.warnings if self.file else []

    def stream(self, concern: str) -> Random:
        return self._mazes().stream(self.number, concern)

    def classic_maze(self) -> Maze:
        """The maze that the screensaver would walk with these settings."""
        return self.file.maze if self.file else self._mazes().of_round(self.number)

    def file_in_blocks(self) -> Maze | None:
        """The user's maze file as a maze of blocks, or None if there is no file."""
        if self.file is None:
            return None
        maze = self.file.maze
        if self.file.format == "blocks" or is_made_of_blocks(maze):
            return maze
        check_size(2 * maze.width + 1, 2 * maze.height + 1, "blocks")
        return to_blocks(maze)

    def solvable(self, maze: Maze) -> Maze:
        if self.file and steps_to_goal(maze) is None:
            raise self.unplayable("no route leads from the start to a goal; open one")
        return maze

    def unplayable(self, reason: str) -> BadInputError:
        assert self.file
        return BadInputError(f"{self.file.source}: {reason}")

    def score_key(self, generated: str = "", extras: Mapping[str, bool] = {}) -> str:
        """The key of a table of best scores: the maze, and then the `extras` that are on.

        The maze is named by a checksum of its file, or else as `generated`, or by its size.
        """
        name = generated or "{}x{}".format(*self.settings.size)
        if self.file:
            # Listed here, so that a new field of Maze doesn't change the stored keys.
            fields = ("width", "height", "cells", "start", "goals")
            maze = {field: getattr(self.file.maze, field) for field in fields}
            name = f"maze {zlib.crc32(msgspec.json.encode((maze, self.file.markers))):08x}"
        return ", ".join([name, *(extra for extra, on in extras.items() if on)])

    def _mazes(self) -> Mazes:
        return Mazes(replace(self.settings, maze=None), self.seed)
