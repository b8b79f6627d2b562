"""IdleSource: the interface between the watcher and a desktop."""

import math
import time
from typing import Protocol

from win95maze.base.errors import MachineError

_SHORTEST_SLEEP, _CLOCK_SLACK = 0.25, 0.5
"""Both in seconds."""


class NoDesktopError(MachineError):
    """The desktop that a source of idleness is for is not running here."""


class SessionEndedError(MachineError):
    """The session's bus or its compositor has gone, as they do at logout."""


class IdleSource(Protocol):
    def wait_until_idle(self, seconds: int) -> None:
        """Return once there has been no input for that long."""

    def stays_idle(self, seconds: float) -> bool:
        """Wait up to that long. Return whether no input has come since `wait_until_idle`."""

    def forget_input(self) -> None:
        """Have `stays_idle` ignore all input until now."""

    def seconds_since_real_input(self) -> float:
        """Time since input that was surely a person's. Infinite if the desktop can't tell."""
        return math.inf

    def inhibited(self) -> bool:
        """Whether a program, such as a video player, asks for the screen to stay as it is."""

    def locked(self) -> bool:
        """Whether a lock screen is up, so that the maze must not start."""

    def should_end_maze(self) -> bool:
        """Whether the maze should end for a reason that it can't see, such as a lock screen."""

    def close_overview(self) -> None:
        """Close the desktop's overview, if it has one that would stay in front of the maze."""
        return

    def is_on_battery(self) -> bool:
        """This chooses among the desktop's timers, so a source with no timers needn't know."""
        return False

    def serve_inhibit_requests(self) -> None:
        """Accept programs' requests to keep the screen on, if no service of the desktop's does."""
        return

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def close(self) -> None:
        return


class PolledSource(IdleSource, Protocol):
    """An IdleSource for a desktop that sends no events, and can only be asked for the idle time."""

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
