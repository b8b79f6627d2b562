"""All the input of one tick. A person and an autopilot both play through this."""

from enum import Enum, auto

import msgspec


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SWAP_PILOT = auto()


ARROWS = (Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN)


class Controls(msgspec.Struct, frozen=True):
    held: frozenset[Action] = frozenset()
    tapped: tuple[Action, ...] = ()
    """Pressed since the last tick, even if already let go."""


HANDS_OFF = Controls()
