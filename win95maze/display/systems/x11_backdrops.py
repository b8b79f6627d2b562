"""The wallpaper's windows on X11 and XWayland: of the desktop's own type, and deaf to input."""

import contextlib
import time

from win95maze.display.gl_window import GlWindow
from win95maze.display.library import glfw
from win95maze.display.monitors import Area, Monitor
from win95maze.display.systems.ewmh import WindowManager
from win95maze.display.systems.system import TITLE
from win95maze.display.systems.x11 import WatchedWindow, id_of
from win95maze.display.systems.xwayland_frames import FrameProbe

_HINTS = {
    glfw.DECORATED: False,
    glfw.FOCUSED: False,
    glfw.FOCUS_ON_SHOW: False,
    glfw.MOUSE_PASSTHROUGH: True,
}
_SIGNS = (b"_NET_CLIENT_LIST_STACKING", b"_NET_CURRENT_DESKTOP", b"_NET_SHOWING_DESKTOP")
_SURVEY_EVERY = 3.0
"""Seconds between asking about every window, when there is no sign that any has changed."""


class _Backdrop(WatchedWindow):
    def __init__(self, manager: WindowManager, area: Area, on_xwayland: bool) -> None:
        super().__init__(manager, TITLE, area.size, _HINTS)
        self.area = area
        self.is_managed = manager.knows_desktop_windows()
        self._probe: FrameProbe | None = None
        glfw.set_window_pos(self.handle, area.x, area.y)
        manager.preset_as_desktop(id_of(self))
        if self.is_managed:
            glfw.show_window(self.handle)
            manager.lift_off_the_desktop(id_of(self))
        else:
            manager.adopt(id_of(self), manager.root)
            manager.hear_exposures(id_of(self))
        manager.place(id_of(self), area)
        if on_xwayland:
            with contextlib.suppress(OSError):  # Then only X11's windows are known to cover us.
                self._probe = FrameProbe(id_of(self))

    def set_swap_interval(self, refreshes: int) -> bool:
        """On XWayland, a covered window's swap would hold up the other monitors for a second."""
        return super().set_swap_interval(0 if self._probe else refreshes) and not self._probe

    def is_unseen(self) -> bool:
        return bool(self._probe and self._probe.is_unseen())

    def close(self) -> None:
        if self._probe:
            self._probe.close()
        super().close()


class X11Backdrops:
    def __init__(self) -> None:
        self._manager = WindowManager(glfw.get_x11_display())
        self._on_xwayland = self._manager.is_xwayland()
        self._signs: object = None
        self._next_survey = 0.0
        self._covered: set[Monitor] = set()

    def make(self, monitor: Monitor) -> GlWindow:
        self._next_survey = 0.0
        return _Backdrop(self._manager, self._place_on(monitor), self._on_xwayland)

    def covered(self, backdrops: dict[Monitor, GlWindow]) -> set[Monitor]:
        ours = {key: each for key, each in backdrops.items() if isinstance(each, _Backdrop)}
        manager, now = self._manager, time.monotonic()
        active = manager.numbers(manager.root, b"_NET_ACTIVE_WINDOW")
        states = [manager.numbers(window, b"_NET_WM_STATE") for window in active if window]
        stacking, workspace, showing_desktop = (manager.numbers(manager.root, s) for s in _SIGNS)
        grabbed = not self._on_xwayland and manager.keyboard_is_grabbed()
        signs = active, states, stacking, workspace, showing_desktop, grabbed
        if signs != self._signs or now >= self._next_survey:
            self._signs, self._next_survey = signs, now + _SURVEY_EVERY
            self._keep_in_place(ours, stacking)
            self._covered = set() if any(showing_desktop) else self._under_windows(ours, stacking)
            if grabbed:
                self._covered |= self._under_a_locker(ours)
        return self._covered | {monitor for monitor, each in ours.items() if each.is_unseen()}

    def is_connected(self) -> bool:
        return True  # Losing the server ends the program.

    def close(self) -> None:
        """The connection is glfw's."""

    def _place_on(self, monitor: Monitor) -> Area:
        # GNOME goes on asking for frames while any part of us lies under its top bar alone.
        return self._manager.work_area(monitor.area) if self._on_xwayland else monitor.area

    def _keep_in_place(self, ours: dict[Monitor, _Backdrop], stacking: list[int]) -> None:
        """At login the manager and the desktop may come after us, and a click raises the latter."""
        manager, is_managed = self._manager, self._manager.knows_desktop_windows()
        ids = [id_of(backdrop) for backdrop in ours.values()]
        for (monitor, backdrop), window in zip(ours.items(), ids, strict=True):
            if (backdrop.is_managed, backdrop.area) != (is_managed, self._place_on(monitor)):
                backdrop.close_requested = True
            elif window in stacking:
                manager.let_clicks_through_frame(window)
                above = [other for other in stacking[stacking.index(window) :] if other not in ids]
                if above and manager.is_desktop(above[0]):
                    manager.put_above(window, [*filter(manager.is_desktop, above)][-1])

    def _under_windows(self, ours: dict[Monitor, _Backdrop], stacking: list[int]) -> set[Monitor]:
        areas = list(map(self._manager.area_of, filter(self._manager.fills_a_monitor, stacking)))
        return {monitor for monitor in ours if any(_share(monitor, area) > 0.5 for area in areas)}

    def _under_a_locker(self, ours: dict[Monitor, _Backdrop]) -> set[Monitor]:
        """Every locker grabs the keyboard. So does a menu, but that doesn't fill a monitor."""
        areas = self._manager.unmanaged_areas(ignored=map(id_of, ours.values()))
        return {monitor for monitor in ours if any(_share(monitor, area) == 1 for area in areas)}


def _share(monitor: Monitor, area: Area) -> float:
    """How much of a monitor lies in an area."""
    return monitor.area.overlap(area) / max(monitor.area.width * monitor.area.height, 1)
