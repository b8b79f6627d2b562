"""Randomness for things that walk."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Dice(msgspec.Struct):
    """A random stream in one integer: small enough for every rat to own, and simple to save."""

    state: int

    def pick(self, options: Sequence[T]) -> T:
        # Knuth's 64-bit linear congruential generator; its high bits are the good ones.
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return options[self.state * len(options) >> 64]
