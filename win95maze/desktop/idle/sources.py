"""Choosing the source of idleness for the desktop that is running."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from functools import partial

from win95maze.desktop.idle.idle_source import IdleSource, NoDesktopError


def open_source(names: Sequence[str] | None = None) -> IdleSource:
    """The first that is running, of those named or else of all. Raises AbsentError if none is."""
    if sys.platform == "darwin" and names is None:
        from win95maze.desktop.idle.quartz import QuartzIdle

        return QuartzIdle()
    if sys.platform not in ("darwin", "win32"):  # Those lack the library for D-Bus.
        from win95maze.desktop.idle import mutter, wayland, x11

        openers: dict[str, Callable[[], IdleSource]] = {
            "mutter": partial(mutter.MutterIdle, mutter.MUTTER),
            "muffin": partial(mutter.MutterIdle, mutter.MUFFIN),
            "wayland": wayland.WaylandIdle,
            "x11": x11.X11Idle,
        }
        for name in openers if names is None else names:
            with contextlib.suppress(NoDesktopError):
                return openers[name]()
    raise NoDesktopError(
        "there is no desktop to watch; run this inside your X11 or Wayland session"
    )
