"""Showing the maze once, when swayidle or hypridle has done the waiting and started us."""

import contextlib
from collections.abc import Sequence

from win95maze.desktop.idle import watcher
from win95maze.desktop.idle.sources import open_source
from win95maze.desktop.idle.timers.daemons import installed_wait


def show_once(daemon: str, flags: Sequence[str]) -> None:
    """Show the maze as the watcher would: in a child process, and with the lock kept on time."""
    with watcher.until_the_session_ends(), contextlib.closing(open_source(["wayland"])) as source:
        if not watcher.must_wait(source):
            source.forget_input()
            watcher.show(source, installed_wait(daemon), [*watcher.SAVER, *flags])
