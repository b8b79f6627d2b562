"""The watcher's loop: start the screensaver each time that the user goes idle."""

import argparse
import re
import subprocess
import time
from collections.abc import Sequence
from typing import NoReturn, Protocol

from win95maze.base import log
from win95maze.base.errors import MachineError

_GRACE, _SHOWING_POLL, _INHIBITED_POLL, _SHORTEST_SLEEP, _CLOCK_SLACK = 3, 1, 15, 0.25, 0.5
"""All in seconds."""
DEFAULT_TIMEOUT = 300
LONGEST_TIMEOUT = 12 * 3600  # XScreenSaver and Xfce take no more.
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600}


class AbsentError(MachineError):
    """The desktop that a source of idleness is for is not running here."""


class SessionEndedError(MachineError):
    """The session's bus or its compositor has gone, as they do at logout."""


class IdleSource(Protocol):
    """What the watcher asks of a desktop."""

    def wait_until_idle(self, seconds: int) -> None:
        """Return once there has been no input for that long."""

    def wait_until_active(self, seconds: int) -> None:
        """Return within that long of the first input since `wait_until_idle` returned."""

    def inhibited(self) -> bool:
        """Whether a program, such as a video player, asks for the screen to stay as it is."""

    def locked(self) -> bool:
        """Whether a lock screen is up, so that the maze must not start."""

    def dismissed(self) -> bool:
        """Whether the maze should end for a reason that it may not see. It is asked often."""

    def make_way(self) -> None:
        """Clear away whatever would stay in front of the maze."""

    def sleep(self, seconds: float) -> None: ...

    def close(self) -> None: ...


class Polled(IdleSource, Protocol):
    """The waits of a source that can only be asked how long it has been idle."""

    _last_input: float

    def idle_seconds(self) -> float: ...

    def now(self) -> float:
        return time.monotonic()

    def wait_until_idle(self, seconds: int) -> None:
        while (idle := self.idle_seconds()) < seconds:
            self.sleep(max(seconds - idle, _SHORTEST_SLEEP))  # It can't be due any sooner.
        self._last_input = self.now() - idle

    def wait_until_active(self, seconds: int) -> None:
        while not self.has_had_input():
            self.sleep(seconds)

    def has_had_input(self) -> bool:
        return self.now() - self.idle_seconds() > self._last_input + _CLOCK_SLACK


def watch(source: IdleSource, timeout: int, saver: Sequence[str]) -> NoReturn:
    while True:
        source.wait_until_idle(timeout)
        if source.inhibited():
            while source.inhibited():
                source.sleep(min(timeout, _INHIBITED_POLL))
            source.sleep(timeout)  # Count from the film's end, and not from the last key.
            continue
        if not source.locked():
            source.make_way()
            _show(saver, source)
        # Never twice in one absence: on Hyprland each start would put off the lock.
        source.wait_until_active(timeout)


def _show(saver: Sequence[str], source: IdleSource) -> None:
    """Run the maze until it ends itself: only it can tell a volume key from a letter."""
    process = subprocess.Popen(saver, stdin=subprocess.DEVNULL)
    try:
        while process.poll() is None and not source.dismissed():
            source.sleep(_SHOWING_POLL)
    finally:
        if status := process.poll():
            log.record(MachineError(f"the screensaver ended by itself with status {status}"))
        process.terminate()
        try:
            process.wait(_GRACE)
        except subprocess.TimeoutExpired:  # A hung driver must not keep the desktop covered.
            process.kill()
            process.wait()


def add_timeout(parser: argparse.ArgumentParser, unset: str) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        metavar="TIME",
        help=f"idle time before the maze starts: seconds, or as 5m or 1h (default: {unset})",
    )


def _seconds(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9})([smh]?)", text.strip().lower())
    seconds = int(found[1]) * _SECONDS_IN[found[2]] if found else 0
    if not 1 <= seconds <= LONGEST_TIMEOUT:
        raise argparse.ArgumentTypeError(
            f"must be from 1 to {LONGEST_TIMEOUT} seconds, or a time such as 5m, not {text!r:.60}"
        )
    return seconds
