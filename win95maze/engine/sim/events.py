"""Events: things that happen in a tick, such as a step. Sound is played from these."""

from enum import Enum, auto


class Event(Enum):
    STEP = auto()
    BUMP = auto()
    """The player has walked into a wall."""
    ROLL = auto()
    PICK_UP = auto()
    TRAP = auto()
    """Something has cost the player moves or points."""
    TELEPORT = auto()
    WIN = auto()
    LOSS = auto()


Events = tuple[Event, ...]
"""What has happened in one tick, in order."""
