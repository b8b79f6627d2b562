"""Input as plain data. Positions are framebuffer pixels from the top left."""

from typing import Literal

import msgspec


class Key(msgspec.Struct, frozen=True):
    name: str
    """Its position, by what a US keyboard has there: `a`, `7`, `f11`, `up`, `left_shift`.

    A key that types nothing, such as `escape`, goes by what the user's layout has made of it.
    """
    down: bool
    repeat: bool = False
    letter: str = ""
    """What the user's layout has there instead, in lower case, if that is a Latin character."""

    @property
    def label(self) -> str:
        """The name to use where the letter matters, as in M for map, and not the position."""
        return self.letter or self.name


class Focus(msgspec.Struct, frozen=True):
    """The window has gained or lost the keyboard."""

    gained: bool


class Typed(msgspec.Struct, frozen=True):
    character: str


class Pointer(msgspec.Struct, frozen=True):
    x: float
    y: float


class Button(msgspec.Struct, frozen=True):
    name: Literal["left", "right", "middle"]
    down: bool


class Wheel(msgspec.Struct, frozen=True):
    notches: float
    """Positive is away from the user."""


class Dropped(msgspec.Struct, frozen=True):
    """Files or folders that were dragged onto the window."""

    paths: tuple[str, ...]


InputEvent = Key | Typed | Pointer | Button | Wheel | Dropped | Focus
