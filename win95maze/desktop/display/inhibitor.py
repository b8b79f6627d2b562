"""Keeping the idle watcher from starting the saver over a fullscreen window of ours.

The window holds a lock on a file, which ends with its process. Unlike a video player's inhibitor,
this one is unknown to the desktop, which therefore still locks on time.
"""

import contextlib
import sys
from typing import IO

from win95maze.base.folders import runtime_folder

_FILE_NAME = "win95maze-fullscreen.lock"


class FullscreenInhibitor:
    def __init__(self) -> None:
        self._file: IO[bytes] | None = None

    def set(self, wanted: bool) -> None:
        """Call this often: a second fullscreen window gets the lock once the first has let go."""
        if self._file and not wanted:
            self._file.close()
            self._file = None
        elif wanted and sys.platform != "win32":  # Windows has no watcher.
            with contextlib.suppress(OSError):  # With no such folder, there is no watcher either.
                self._file = self._file or (runtime_folder() / _FILE_NAME).open("ab")
                _try_lock(self._file)


def is_inhibited() -> bool:
    """Whether any window of ours fills a monitor."""
    with contextlib.suppress(OSError), (runtime_folder() / _FILE_NAME).open("r+b") as file:
        return not _try_lock(file)
    return False


def _try_lock(file: IO[bytes]) -> bool:
    from filelock import lock_descriptor  # Its import would slow the screensaver's start.

    return lock_descriptor(file.fileno(), blocking=False)
