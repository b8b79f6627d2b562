"""A source of idleness: all that the watcher asks of a desktop."""

import math
import time
from typing import Protocol

from win95maze.base.errors import MachineError

_SHORTEST_SLEEP, _CLOCK_SLACK = 0.25, 0.5
"""Both in seconds."""


class AbsentError(MachineError):
    """The desktop that a source of idleness is for is not running here."""


class SessionEndedError(MachineError):
    """The session's bus or its compositor has gone, as they do at logout."""


class IdleSource(Protocol):
    def wait_until_idle(self, seconds: int) -> None:
        """Return once there has been no input for that long."""

    def stays_idle(self, seconds: float) -> bool:
        """Wait up to that long. Return whether no input has come since `wait_until_idle`."""

    def forget_input(self) -> None:
        """Have `stays_idle` overlook all input until now."""

    def seconds_since_touch(self) -> float:
        """Since the last input that was surely a person's. Infinite if the desktop can't tell."""
        return math.inf

    def inhibited(self) -> bool:
        """Whether a program, such as a video player, asks for the screen to stay as it is."""

    def locked(self) -> bool:
        """Whether a lock screen is up, so that the maze must not start."""

    def dismissed(self) -> bool:
        """Whether the maze should end for a reason that it may not see. It is asked often."""

    def make_way(self) -> None:
        """Clear away whatever would stay in front of the maze."""

    def is_on_battery(self) -> bool: ...

    def hear_inhibitors(self) -> None:
        """Take programs' requests to keep the screen on, if the desktop has nobody who does."""
        return

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None: ...

    def close(self) -> None: ...


class Polled(IdleSource, Protocol):
    """The waits of a source that can only be asked how long it has been idle."""

    _last_input: float

    def idle_seconds(self) -> float: ...

    def wait_until_idle(self, seconds: int) -> None:
        while (idle := self.idle_seconds()) < seconds:
            self.sleep(max(seconds - idle, _SHORTEST_SLEEP))  # It can't be due any sooner.
        self._last_input = self.now() - idle

    def stays_idle(self, seconds: float) -> bool:
        if not self.has_had_input():
            self.sleep(seconds)
        return not self.has_had_input()

    def forget_input(self) -> None:
        self._last_input = self.now() - self.idle_seconds()

    def has_had_input(self) -> bool:
        return self.is_new_input(self.idle_seconds())

    def is_new_input(self, seconds_ago: float) -> bool:
        return self.now() - seconds_ago > self._last_input + _CLOCK_SLACK
