"""How a game begins: its settings, its seed and its maze."""

import zlib
from random import Random
from typing import Self

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.maze.blocks import is_made_of_blocks, to_blocks
from win95maze.maze.formats import load_maze
from win95maze.maze.formats.found import Found, check_size
from win95maze.maze.grid import Maze
from win95maze.maze.solve import shortest_route
from win95maze.screensaver.mazes import Mazes
from win95maze.settings.schema import Settings, seed_of, spell


class Setup(msgspec.Struct, frozen=True):
    """All that decides how a game begins."""

    settings: Settings
    seed: int
    file: Found | None = None
    number: int = 0
    """How many times "play again" has been chosen."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        file = None if settings.maze is None else load_maze(settings.maze, settings.format)
        return cls(settings, seed_of(settings), file)

    def stream(self, concern: str) -> Random:
        return self._mazes().stream(self.number, concern)

    def classic_maze(self) -> Maze:
        """The one that the screensaver would walk."""
        return self.file.maze if self.file else self._mazes().of_round(self.number)

    def file_in_blocks(self) -> Maze | None:
        if self.file is None:
            return None
        maze = self.file.maze
        if self.file.format == "blocks" or is_made_of_blocks(maze):
            return maze
        check_size(2 * maze.width + 1, 2 * maze.height + 1, "blocks")
        return to_blocks(maze)

    def solvable(self, maze: Maze) -> Maze:
        if self.file and shortest_route(maze, maze.start, maze.goals) is None:
            raise self.unplayable("no route leads from the start to a goal; open one")
        return maze

    def unplayable(self, reason: str) -> BadInputError:
        name = "standard input" if self.settings.maze == "-" else self.settings.maze
        return BadInputError(f"{name}: {reason}")

    def level(self, generated: str = "", **extras: bool) -> str:
        """The name of a table of best scores. A file is known by what is in it."""
        name = generated or spell(self.settings.size)
        if self.file:
            content = msgspec.json.encode((self.file.maze, self.file.markers))
            name = f"maze {zlib.crc32(content):08x}"
        return ", ".join([name, *(extra.replace("_", " ") for extra, on in extras.items() if on)])

    def _mazes(self) -> Mazes:
        return Mazes(replace(self.settings, maze=None), self.seed)
