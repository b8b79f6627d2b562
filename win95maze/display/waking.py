"""Telling someone who is back at the desk from noise."""

import math

_JITTER = 10
"""How far the pointer may stray, in the desktop's units."""


class Waking:
    def __init__(self, held_keys: set[int]) -> None:
        self.woken = False
        self.held_from_start = held_keys
        """Keys such as the Enter that started us. Their repeats look like presses."""
        self._rest: tuple[float, float] | None = None

    def wake(self) -> None:
        self.woken = True

    def key(self, scancode: int, down: bool) -> None:
        if not down:
            self.held_from_start.discard(scancode)
        elif scancode not in self.held_from_start:
            self.wake()

    def pointer_rests(self, position: tuple[float, float] | None) -> None:
        """With None, the next position that is seen is the one at rest."""
        self._rest = position

    def pointer(self, position: tuple[float, float]) -> None:
        # Measured from rest and not from the last position, so that slow movement adds up.
        if self._rest is None:
            self._rest = position
        elif math.dist(position, self._rest) > _JITTER:
            self.wake()
