"""Noticing that the machine has resumed from suspend.

NVIDIA's driver may then have lost the contents of textures, buffers and framebuffers, with no
error to say so. So whatever keeps GL objects has a ResumeWatch, and makes them again.
"""

import ctypes
import sys
import time

_SHORTEST_SUSPEND = 0.5

if sys.platform == "win32":

    def _seconds_awake() -> float:
        """Windows' monotonic clock runs on through a suspend, but this one stops."""
        ticks = ctypes.c_uint64()
        ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
        return ticks.value / 10_000_000

else:
    _seconds_awake = time.monotonic


class ResumeWatch:
    """Compares the time of day with a clock that stops in a suspend.

    A slow frame moves both alike. Setting the time forward counts as a resume, which does no harm.
    """

    def __init__(self) -> None:
        self._difference = time.time() - _seconds_awake()

    def resumed(self) -> bool:
        """Whether the machine has been suspended since this was last asked."""
        before, self._difference = self._difference, time.time() - _seconds_awake()
        return self._difference - before > _SHORTEST_SUSPEND
