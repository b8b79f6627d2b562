"""What the program and its sound process tell each other."""

from enum import Enum, auto
from typing import Literal

import msgspec

BACKEND_VARIABLE = "WIN95MAZE_AUDIO"
"""If it is set, it names the only audio system to try, such as `alsa`, or is `none`."""

HEARTBEAT_SECONDS = 3.0
"""The sound process sends a Status this often, to show that it is alive."""

Loop = Literal["hum", "rat", "rat behind", "enemy", "enemy behind"]
Levels = dict[Loop, tuple[float, float]]
"""How loud each looping sound is in the left ear and the right, from 0 to 1. Others are silent."""


class Message(msgspec.Struct, frozen=True):
    """What the sound process is to play."""

    events: tuple[str, ...] = ()
    """The names of the Events that have just happened."""
    levels: Levels | None = None
    """The loops' new levels. None leaves them as they are."""
    silence: bool = False
    """Stop every sound."""


class Status(Enum):
    """What the sound process reports. It ends after any but ALIVE."""

    ALIVE = auto()
    NO_DEVICE = auto()
    DEVICE_LOST = auto()
