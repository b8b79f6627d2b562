"""What the five games have in common, and all that their menus and HUDs know of them."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Literal, Protocol, Self

import msgspec
from msgspec.structs import replace

from win95maze.errors import BadInputError
from win95maze.maze.blocks import is_made_of_blocks, to_blocks
from win95maze.maze.formats import find_maze
from win95maze.maze.formats.found import Found, check_size
from win95maze.maze.grid import MAX_SIDE, Cell, Maze
from win95maze.maze.solve import shortest_route
from win95maze.modes.mazes import Mazes, seed_of
from win95maze.settings.schema import Settings, spell
from win95maze.sim.controls import Controls
from win95maze.sim.mode import TICKS_PER_SECOND, Mode
from win95maze.sim.scene import PHASE_SECONDS, Colour

Measure = Literal["time", "moves", "points"]
"""What a score counts. Time is in ticks, and only of points is more better."""

_NOTICE_TICKS = 2 * TICKS_PER_SECOND


class Notice(msgspec.Struct, frozen=True):
    text: str
    colour: Colour


class Clock(msgspec.Struct):
    ticks: int = 0
    """Of play: it stands still while the player can't move."""
    age: int = 0
    """This never stops, so that things go on spinning behind the last screen."""
    notice: Notice | None = None
    notice_at: int = 0

    def tick(self, playing: bool) -> None:
        self.ticks += playing
        self.age += 1
        if self.age - self.notice_at >= _NOTICE_TICKS:
            self.notice = None

    def announce(self, text: str, colour: Colour) -> None:
        self.notice, self.notice_at = Notice(text, colour), self.age

    def phase(self, fraction: float) -> float:
        return (self.age + fraction) / (PHASE_SECONDS * TICKS_PER_SECOND) % 1


def time_text(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Result(msgspec.Struct, frozen=True):
    headline: str
    remark: str
    figures: Mapping[str, str]
    score: int


class Chart(msgspec.Struct, frozen=True):
    """A maze of blocks, to be drawn beside the view."""

    rows: Sequence[bytes]
    """As in a block file, with E for an exit."""
    labels: Mapping[Cell, str]


class Game(Mode, Protocol):
    @property
    def clock(self) -> Clock: ...

    @property
    def chart(self) -> Chart | None: ...

    def autopilot(self) -> Controls:
        """What a player who knew the way would do in the next tick."""

    def readouts(self) -> Mapping[str, str]:
        """The HUD's labels and values."""

    def result(self) -> Result:
        """Once there is an outcome."""

    def saved(self) -> msgspec.Struct:
        """While there is none."""


class Setup(msgspec.Struct, frozen=True):
    """All that decides how a game begins."""

    settings: Settings
    seed: int
    file: Found | None = None
    number: int = 0
    """How many times "play again" has been chosen."""

    @classmethod
    def of(cls, settings: Settings) -> Self:
        file = None if settings.maze is None else find_maze(settings.maze, settings.format)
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


class Rules(msgspec.Struct, frozen=True, kw_only=True):
    """A game as the menus see it."""

    name: str
    tagline: str
    goal: str
    keys: Mapping[str, str]
    options: Sequence[str]
    """The settings on its start screen."""
    measure: Measure
    begin: Callable[[Setup], Game]
    level: Callable[[Setup], str]
    save: type[msgspec.Struct]
    resume: Callable[[Any, Settings], Game]
    """From a `save`. It raises ValueError if that makes no sense."""
    look: Mapping[str, str] = {}
    """The theme or textures to use unless the user has chosen some."""
    sides: tuple[int, int] = (2, MAX_SIDE)
    """The least and most `size`."""
    plays_files: bool = True
    movement: Literal["steps", "first person", "third person"] = "steps"

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def check_size(self, size: tuple[int, int]) -> None:
        least, most = self.sides
        if not least <= min(size) <= max(size) <= most:
            raise BadInputError(
                f"--size must be from {least} to {most} a side for {self.name}, not {spell(size)}"
            )

    def adapt(self, settings: Settings) -> Settings:
        """The settings file is the screensaver's too, so a size from there is made to fit."""
        least, most = self.sides
        width, height = (max(least, min(side, most)) for side in settings.size)
        look = {} if settings.theme else self.look
        unset = {name: value for name, value in look.items() if getattr(settings, name) is None}
        return replace(settings, size=(width, height), **unset)
