"""A game's time, and the notice that it shows for a moment."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.games.setup import Setup
from win95maze.maze.grid import MAX_SIDE, Cell
from win95maze.settings.schema import Settings, spell
from win95maze.sim.controls import Controls
from win95maze.sim.mode import TICKS_PER_SECOND, Mode
from win95maze.sim.scene import PHASE_SECONDS, Colour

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


Measure = Literal["time", "moves", "points"]
"""What a score counts. Time is in ticks, and only of points is more better."""


class Rules(msgspec.Struct, frozen=True, kw_only=True):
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
