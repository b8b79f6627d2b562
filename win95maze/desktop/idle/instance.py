"""Finding and stopping a user's one idle watcher and one wallpaper.

Each keeps its process id in a file that it holds locked, so no stale id is ever signalled. After an
upgrade the old version is still running, so the file's name and contents must not change.
"""

import contextlib
import os
import signal
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import lock_descriptor

from win95maze.base.errors import MachineError
from win95maze.base.files import make_folder
from win95maze.base.folders import runtime_folder

WATCHER, WALLPAPER = "watcher", "wallpaper"
_WAIT_SECONDS = 30


class Instance(NamedTuple):
    pid: int
    timeout: int
    """The watcher's wait."""


@contextlib.contextmanager
def single_instance(timeout: int = 0, role: str = WATCHER) -> Iterator[None]:
    """Stop any other process in this role, and hold the role for the length of the block."""
    stop(role)
    path = _lock_file(role)
    make_folder(path.parent)
    with path.open("a") as file:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not lock_descriptor(file.fileno(), blocking=False):  # `find` holds it for an instant.
            if time.monotonic() > deadline:
                raise MachineError(f"another {role} has just started")
            time.sleep(0.05)
        file.truncate(0)
        print(os.getpid(), timeout, file=file, flush=True)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)


def find(role: str = WATCHER) -> Instance | None:
    try:
        with _lock_file(role).open("r+") as file:
            is_free = lock_descriptor(file.fileno(), blocking=False)
            return None if is_free else Instance(*map(int, file.read().split()))
    except (OSError, ValueError, TypeError):  # There is none, or it is only now starting.
        return None


def stop(role: str = WATCHER) -> None:
    found = find(role)
    if found is None:
        return
    with contextlib.suppress(ProcessLookupError):
        os.kill(found.pid, signal.SIGTERM)
    deadline = time.monotonic() + _WAIT_SECONDS
    while find(role) == found:
        if time.monotonic() > deadline:
            raise MachineError(f"the {role} won't end; end process {found.pid} yourself")
        time.sleep(0.05)


def remove_lock_file(role: str = WATCHER) -> None:
    """Remove the file that a killed process has left."""
    _lock_file(role).unlink(missing_ok=True)


def _lock_file(role: str) -> Path:
    return runtime_folder() / f"win95maze-{role}.lock"
