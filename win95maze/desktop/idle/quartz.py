"""Idleness on macOS, from Quartz."""

import ctypes
import re
import subprocess

from win95maze.desktop.idle.idle_source import PolledSource

_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_HID_SYSTEM_STATE = 1
_ANY_INPUT = 0xFFFFFFFF


class QuartzIdle(PolledSource):
    def __init__(self) -> None:
        self._since_input = ctypes.CDLL(_CORE_GRAPHICS).CGEventSourceSecondsSinceLastEventType
        self._since_input.argtypes = (ctypes.c_int32, ctypes.c_uint32)
        self._since_input.restype = ctypes.c_double
        self._last_input = 0.0

    def idle_seconds(self) -> float:
        return float(self._since_input(_HID_SYSTEM_STATE, _ANY_INPUT))

    def inhibited(self) -> bool:
        command = ["/usr/bin/pmset", "-g", "assertions"]
        return keeps_display_awake(
            subprocess.run(command, capture_output=True, errors="replace").stdout
        )

    def locked(self) -> bool:
        return False  # The system's own lock sleeps the display, and then the maze draws nothing.

    def should_end_maze(self) -> bool:
        """True after any input, since a maze that starts by itself may not get the keyboard."""
        return self.has_had_input()


def keeps_display_awake(assertions: str) -> bool:
    """Read the system-wide counts that `pmset -g assertions` prints."""
    count = r"^[ \t]*(PreventUserIdleDisplaySleep|NoDisplaySleepAssertion)[ \t]+[1-9]"
    return re.search(count, assertions, re.MULTILINE) is not None
