"""IdleSource on macOS, which can only be polled."""

import ctypes
import re
import subprocess
import time
from collections.abc import Callable

_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_HID_SYSTEM_STATE = 1
_ANY_INPUT = 0xFFFFFFFF
_POLL_WHILE_SHOWING = 0.25
_POLL_WHILE_INHIBITED = 15


class PolledIdle:
    def __init__(
        self,
        idle_seconds: Callable[[], float],
        inhibited: Callable[[], bool],
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._idle_seconds, self._inhibited, self._sleep = idle_seconds, inhibited, sleep

    def wait_until_idle(self, seconds: int) -> None:
        while True:
            left = seconds - self._idle_seconds()
            if left > 0:
                self._sleep(max(left, _POLL_WHILE_SHOWING))  # It can't be due any sooner.
            elif self._inhibited():
                while self._inhibited():
                    self._sleep(_POLL_WHILE_INHIBITED)
                self._sleep(seconds)  # Count from the film's end, not from the last key.
            else:
                return

    def wait_until_active(self) -> None:
        longest = 0.0
        while (idle := self._idle_seconds()) >= longest:
            longest = idle
            self._sleep(_POLL_WHILE_SHOWING)


def quartz_idle() -> PolledIdle:
    since_input = ctypes.CDLL(_CORE_GRAPHICS).CGEventSourceSecondsSinceLastEventType
    since_input.argtypes = (ctypes.c_int32, ctypes.c_uint32)
    since_input.restype = ctypes.c_double
    return PolledIdle(
        lambda: since_input(_HID_SYSTEM_STATE, _ANY_INPUT),
        lambda: keeps_display_awake(_assertions()),
    )


def keeps_display_awake(assertions: str) -> bool:
    """Read the system-wide counts that `pmset -g assertions` prints."""
    count = r"^[ \t]*(PreventUserIdleDisplaySleep|NoDisplaySleepAssertion)[ \t]+[1-9]"
    return re.search(count, assertions, re.MULTILINE) is not None


def _assertions() -> str:
    command = ["/usr/bin/pmset", "-g", "assertions"]
    return subprocess.run(command, capture_output=True, errors="replace", check=False).stdout
