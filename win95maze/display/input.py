"""Input as plain data. Positions are framebuffer pixels from the top left."""

from typing import Literal

import msgspec


class Key(msgspec.Struct, frozen=True):
    name: str
    """glfw's name in lower case: `a`, `7`, `f11`, `escape`, `space`, `up`, `left_shift`."""
    down: bool
    repeat: bool = False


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


InputEvent = Key | Typed | Pointer | Button | Wheel | Dropped
