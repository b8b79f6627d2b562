"""What the program and its sound process tell each other."""

from enum import IntEnum
from typing import Literal

import msgspec

BACKEND_VARIABLE = "WIN95MAZE_AUDIO"
"""If it is set, it names the only audio system to try, such as `alsa`, or is `none`."""

HEARTBEAT_SECONDS = 3.0
"""The sound process writes a byte to its standard output this often, to show that it is alive."""

Loop = Literal["hum", "rat", "rat behind", "enemy", "enemy behind"]
Levels = dict[Loop, tuple[float, float]]
"""How loud each lasting sound is in the left ear and the right, from 0 to 1. Others are silent."""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of JSON on the sound process's standard input."""

    events: tuple[str, ...] = ()
    """The names of the Events that have just happened."""
    levels: Levels | None = None
    """None leaves them as they are."""
    hush: bool = False
    """Stop every sound."""


class Ending(IntEnum):
    """The sound process's exit status."""

    DONE = 0
    NO_DEVICE = 10
    DEVICE_LOST = 11
