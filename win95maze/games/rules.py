"""All that the menus know of a game before it begins."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.games.game import Game
from win95maze.games.setup import Setup
from win95maze.maze.grid import MAX_SIDE
from win95maze.settings.schema import Settings, spell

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
