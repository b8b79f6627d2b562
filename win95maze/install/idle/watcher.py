"""Show the screensaver from each time the user goes idle until they come back."""

import contextlib
import subprocess
from collections.abc import Iterator, Sequence
from typing import NoReturn, Protocol

from win95maze.base import log
from win95maze.base.errors import MachineError

_GRACE = 3


class Idleness(Protocol):
    def wait_until_idle(self, seconds: int) -> None:
        """Return once there has been no input, and nothing has inhibited idling, for that long."""

    def wait_until_active(self) -> None: ...


def watch(idleness: Idleness, timeout: int, saver: Sequence[str]) -> NoReturn:
    while True:
        idleness.wait_until_idle(timeout)
        with _running(saver):
            idleness.wait_until_active()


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
