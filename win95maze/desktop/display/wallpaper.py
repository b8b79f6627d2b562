"""The maze behind the windows, on every monitor."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Protocol

from win95maze.desktop.display.desktop import Desktop
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.input import InputEvent
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.repaints import Repaints


class Backdrops(Protocol):
    """Makes backdrops, the windows behind all others, and finds what hides them."""

    def make(self, monitor: Monitor) -> GlWindow:
        """Show a window that takes no input. It gets `close_requested` if it needs remaking."""

    def covered(self, backdrops: dict[Monitor, GlWindow]) -> set[Monitor]:
        """Keep these windows at the back, and return the monitors on which they can't be seen."""

    def is_connected(self) -> bool: ...

    def close(self) -> None: ...


class Wallpaper:
    """A Display with a Screen for each monitor. It shows nothing until its first poll."""

    def __init__(self) -> None:
        with contextlib.ExitStack() as undo:
            self._desktop = undo.enter_context(contextlib.closing(Desktop()))
            self._maker = undo.enter_context(contextlib.closing(_backdrops_on(self._desktop)))
            self._undo = undo.pop_all()
        self._backdrops: dict[Monitor, GlWindow] = {}
        self._repaints: dict[Screen, Repaints] = {}
        self.screens: list[GlWindow] = []
        self.finished = False
        self.still = False
        """While this is set, a screen is visible only when it needs repainting."""
        self.opening = True
        """While this is set, every screen is drawn, so that a new maze's walls can rise."""
        self.covered_elsewhere: set[str] = set()
        """The names of monitors that are known to be covered by other means, such as KWin."""

    def poll(self) -> Sequence[InputEvent]:
        if self._desktop.poll():
            self._follow_monitors()
            if not self.finished:
                self._choose_visible()
        return ()

    def repaint(self, screen: Screen) -> None:
        self._repaints[screen].ask()

    def layout(self) -> Mapping[Screen, Area]:
        return {
            each: each.monitor_area or monitor.area for monitor, each in self._backdrops.items()
        }

    def close(self) -> None:
        for backdrop in self.screens:
            backdrop.close()
        self._undo.close()

    def _follow_monitors(self) -> None:
        kept = {key: old for key, old in self._backdrops.items() if not old.close_requested}
        if len(kept) < len(self._backdrops) and not self._maker.is_connected():
            self.finished = True
            return
        monitors = self._desktop.system.monitors()
        if monitors == list(kept) == list(self._backdrops):
            return
        self._backdrops = {each: kept.get(each) or self._maker.make(each) for each in monitors}
        dropped = set(self.screens).difference(self._backdrops.values())
        self.screens = list(self._backdrops.values())
        self._repaints = {each: self._repaints.get(each) or Repaints(each) for each in self.screens}
        for backdrop in dropped:
            backdrop.close()

    def _choose_visible(self) -> None:
        covered = self._maker.covered(self._backdrops)
        wanted = []
        for monitor, backdrop in self._backdrops.items():
            backdrop.visible = False
            hidden = monitor in covered or monitor.name in self.covered_elsewhere
            # Even a covered one may show beside a panel, or through a translucent window.
            if self._repaints[backdrop].are_due() or self.opening or not (hidden or self.still):
                wanted.append(backdrop)
        if wanted:
            self._desktop.check_windows(wanted)


def _backdrops_on(desktop: Desktop) -> Backdrops:
    if desktop.system.name == "Wayland":
        from win95maze.desktop.display.systems.wayland_backdrops import WaylandBackdrops

        return WaylandBackdrops()
    from win95maze.desktop.display.systems.x11_backdrops import X11Backdrops

    return X11Backdrops()
