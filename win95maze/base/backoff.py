"""Exponential back-off, for starting again a process that may keep failing."""

import math
import time


class Backoff:
    """Each failure doubles the wait. A run that lasts `healthy` seconds resets it."""

    def __init__(self, first: float = 1.0, longest: float = 300.0, healthy: float = 120.0) -> None:
        self._first, self._longest, self._healthy = first, longest, healthy
        self._wait, self._retry_at = first, -math.inf

    @property
    def seconds_left(self) -> float:
        """How long it is until the next try."""
        return max(0, self._retry_at - time.monotonic())

    @property
    def is_waiting(self) -> bool:
        return self.seconds_left > 0

    def failed(self) -> None:
        now = time.monotonic()
        was_healthy = now - self._retry_at >= self._healthy
        self._wait = self._first if was_healthy else min(2 * self._wait, self._longest)
        self._retry_at = now + self._wait

    def succeeded(self) -> None:
        self._retry_at = -math.inf
