"""Our own fullscreen window's hold on the idle watcher, so that the saver doesn't start over it.

Unlike a video player's hold, the desktop knows nothing of it, and so still locks on time. It is a
shared lock on a file, which any number of windows can have, and which ends with its process.
"""

import contextlib
import sys
from typing import IO

from win95maze.base.folders import runtime_folder

_FILE_NAME = "win95maze-fullscreen.lock"


class FullscreenHold:
    def __init__(self) -> None:
        self._file: IO[bytes] | None = None

    def set(self, held: bool) -> None:
        if self._file and not held:
            self._file.close()
            self._file = None
        elif held and not self._file and sys.platform != "win32":  # Windows has no watcher.
            import fcntl

            with contextlib.suppress(OSError):  # With no such folder, there is no watcher either.
                self._file = (runtime_folder() / _FILE_NAME).open("ab")
                fcntl.flock(self._file, fcntl.LOCK_SH)


def is_held() -> bool:
    """Whether any window of ours fills a monitor."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        with (runtime_folder() / _FILE_NAME).open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
