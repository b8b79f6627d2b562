"""The Mixer: it adds up the sounds that are playing, a block at a time, and limits the peaks."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from win95maze.sound.fm import RATE, Wave
from win95maze.sound.message import Levels, Loop, Message

CEILING = 0.9
"""No sample is further from 0. The rest is room for the device's resampling."""

Block = NDArray[np.float64]
"""A row for the left channel, and one for the right."""

_LOOK_AHEAD = 128
"""Samples by which the output is delayed, so that the gain can fall before a peak comes."""
_RECOVERY_SECONDS = 0.5
_SHORTEST_GAP = 0.04 * RATE
"""A sound is not restarted within this many samples: it would only seem twice as loud."""
_GLIDE_SECONDS = 0.04
_STALE_SECONDS = 0.7
"""With no message for this long, the program has stopped drawing, so the loops fade out."""
_INAUDIBLE = 0.001


class Mixer:
    """One thread may call `receive` while another calls `mix`."""

    def __init__(
        self, sounds: Mapping[str, Sequence[Wave]], loops: Mapping[Loop, Wave], volume: float
    ) -> None:
        self._sounds = {name: list(variants) for name, variants in sounds.items()}
        self._loops = loops
        self._volume = volume**2  # Nearer to how loudness is felt.
        self._random = Random(0)
        self._inbox: deque[Message] = deque(maxlen=64)
        self._now = 0
        """Samples mixed so far."""
        self._received_at = 0
        self._started: dict[str, int] = {}
        self._playing: list[Wave] = []
        """What is left of each sound."""
        self._wanted: Levels = {}
        self._levels: dict[Loop, Block] = {}
        self._held: Block = np.zeros((2, _LOOK_AHEAD))
        self._gain = 1.0

    def receive(self, message: Message) -> None:
        self._inbox.append(message)

    def mix(self, count: int) -> Block:
        """The next `count` samples."""
        stopping = self._read_inbox()
        self._now += count
        if not (self._playing or self._wanted or self._levels or self._held.any()):
            return np.zeros((2, count))
        block = np.zeros((2, count))
        for wave in self._playing:
            block[:, : len(wave)] += wave[:count]
        self._playing = [wave[count:] for wave in self._playing if len(wave) > count]
        ramp = np.arange(1, count + 1, dtype=np.float64) / count
        self._add_loops(block, ramp)
        if stopping:
            block *= 1 - ramp
            self._playing, self._wanted, self._levels = [], {}, {}
        return self._limited(block, ramp) * self._volume

    def _read_inbox(self) -> bool:
        """Act on the messages up to any that asks for silence, and say whether one did."""
        if self._now - self._received_at > _STALE_SECONDS * RATE:
            self._wanted = {}
        while self._inbox:
            message, self._received_at = self._inbox.popleft(), self._now
            if message.silence:
                return True
            if message.levels is not None:
                self._wanted = message.levels
            for name in message.events:
                self._start(name)
        return False

    def _start(self, name: str) -> None:
        variants = self._sounds.get(name)
        if variants and self._now - self._started.get(name, -RATE) >= _SHORTEST_GAP:
            self._started[name] = self._now
            # One of the least recently played half, so that none comes twice in a row.
            variants.append(variants.pop(self._random.randrange((len(variants) + 1) // 2)))
            self._playing.append(variants[-1])

    def _add_loops(self, block: Block, ramp: Wave) -> None:
        """Each loop's level glides to the one that is wanted, because a jump would click."""
        count = len(ramp)
        share = min(1.0, count / (_GLIDE_SECONDS * RATE))
        for name in self._wanted.keys() | self._levels.keys():
            level = self._levels.pop(name, np.zeros((2, 1)))
            change = (np.reshape(self._wanted.get(name, (0, 0)), (2, 1)) - level) * share
            start = self._now % len(loop := self._loops[name]) - count
            block += loop[np.arange(start, start + count)] * (level + change * ramp)
            if name in self._wanted or level.max() > _INAUDIBLE:
                self._levels[name] = level + change

    def _limited(self, block: Block, ramp: Wave) -> Block:
        """Turn the whole mix down where it is too loud, which distorts less than clipping."""
        count = len(ramp)
        joined = np.concatenate((self._held, block), axis=1)
        self._held = joined[:, count:]
        safe = CEILING / max(float(np.abs(joined).max()), CEILING)
        before, self._gain = self._gain, min(safe, self._gain + count / (_RECOVERY_SECONDS * RATE))
        if self._gain < before:  # The old gain is safe only for the samples that were held.
            ramp = np.minimum(ramp * max(1, count / _LOOK_AHEAD), 1)
        return joined[:, :count] * (before + (self._gain - before) * ramp)
