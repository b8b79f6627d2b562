"""For screens that follow every change of the settings: a big maze file takes seconds to read."""

import os
from collections.abc import Callable
from typing import Generic, TypeVar

from win95maze.settings.schema import Settings

T = TypeVar("T")


class LastRead(Generic[T]):
    """Calls `read` again only for another file or format, or once the file has changed."""

    def __init__(self, read: Callable[[Settings], T]) -> None:
        self._read = read
        self._last: tuple[object, T] | None = None

    def __call__(self, settings: Settings) -> T:
        try:
            status = os.stat(settings.maze or "")  # noqa: PTH116
        except OSError:
            return self._read(settings)
        key = settings.maze, settings.format, status.st_mtime_ns, status.st_size
        if self._last is None or self._last[0] != key:
            self._last = key, self._read(settings)
        return self._last[1]
