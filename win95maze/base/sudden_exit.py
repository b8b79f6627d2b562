"""Ending the process from where no exception can unwind it, such as inside a call to Xlib."""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import NoReturn

from win95maze.base.errors import MazeError
from win95maze.base.log import warn

_callbacks: list[Callable[[], None]] = []


@contextlib.contextmanager
def before_sudden_exit(callback: Callable[[], None]) -> Iterator[None]:
    """Within this block, have `exit_suddenly` call this first. It must not use the display."""
    _callbacks.append(callback)
    try:
        yield
    finally:
        _callbacks.remove(callback)


def exit_suddenly() -> NoReturn:
    """Run the callbacks and end the process at once. The status is 0, unless a callback fails."""
    status = 1
    try:
        for callback in _callbacks:
            callback()
        status = 0
    except MazeError as error:
        warn(error)
    except SystemExit:  # A logout's signal has come too.
        status = 0
    finally:
        os._exit(status)
