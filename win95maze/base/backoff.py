"""Exponential back-off, for starting again a process that may keep failing."""

import math
import time


class Backoff:
    """Each failure doubles the wait. A run that lasts `healthy` seconds starts the waits afresh."""

    def __init__(self, first: float = 1.0, longest: float = 300.0, healthy: float = 120.0) -> None:
        self._first, self._longest, self._healthy = first, longest, healthy
        self._wait, self._retry_at = first, -math.inf

    @property
    def is_waiting(self) -> bool:
        """Whether it is too soon after the last failure to try again."""
        return time.monotonic() < self._retry_at

    def failed(self) -> float:
        """Note a failure, and return how many seconds to wait before the next try."""
        now = time.monotonic()
        was_healthy = now - self._retry_at >= self._healthy
        self._wait = self._first if was_healthy else min(2 * self._wait, self._longest)
        self._retry_at = now + self._wait
        return self._wait
