"""Show the screensaver from each time the user goes idle until they come back."""

import argparse
import contextlib
import re
import subprocess
from collections.abc import Iterator, Sequence
from typing import NoReturn, Protocol

from win95maze.base import log
from win95maze.base.errors import MachineError

_GRACE = 3
DEFAULT_TIMEOUT = 300
_LONGEST = 12 * 3600  # XScreenSaver and Xfce take no more.
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600}


class IdleSource(Protocol):
    def wait_until_idle(self, seconds: int) -> None:
        """Return once there has been no input, and nothing has inhibited idling, for that long."""

    def wait_until_active(self) -> None: ...


def watch(source: IdleSource, timeout: int, saver: Sequence[str]) -> NoReturn:
    while True:
        source.wait_until_idle(timeout)
        with _running(saver):
            source.wait_until_active()


@contextlib.contextmanager
def _running(command: Sequence[str]) -> Iterator[None]:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    try:
        yield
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
    if not 1 <= seconds <= _LONGEST:
        raise argparse.ArgumentTypeError(
            f"must be from 1 to {_LONGEST} seconds, or a time such as 5m, not {text!r:.60}"
        )
    return seconds
