"""The wallpaper's windows on X11 and XWayland: desktop-type windows that take no input."""

import contextlib
import time

from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems.ewmh import WindowManager
from win95maze.desktop.display.systems.system import TITLE
from win95maze.desktop.display.systems.x11 import WatchedWindow, id_of
from win95maze.desktop.display.systems.x11_stack import Stack
from win95maze.desktop.display.systems.xwayland_frames import FrameProbe

_HINTS = {
    glfw.DECORATED: False,
    glfw.FOCUSED: False,
    glfw.FOCUS_ON_SHOW: False,
    glfw.MOUSE_PASSTHROUGH: True,
}
_ACTIVE = b"_NET_ACTIVE_WINDOW"
_WATCHED_PROPERTIES = (
    b"_NET_CLIENT_LIST_STACKING",
    b"_NET_CURRENT_DESKTOP",
    b"_NET_SHOWING_DESKTOP",
)
_RESCAN_EVERY = 3.0
"""Seconds between reading the whole window stack, when nothing seems to have changed."""


class _Backdrop(WatchedWindow):
    def __init__(self, manager: WindowManager, area: Area, on_xwayland: bool) -> None:
        super().__init__(manager, TITLE, area.size, _HINTS)
        self.area = area
        self.is_managed = manager.knows_desktop_windows()
        self._manager = manager
        self._holes: list[Area] = []
        self._probe: FrameProbe | None = None
        glfw.set_window_pos(self.handle, area.x, area.y)
        manager.preset_as_desktop(id_of(self))
        if self.is_managed:
            glfw.show_window(self.handle)
            manager.lift_off_the_desktop(id_of(self))
        else:
            manager.adopt(id_of(self), manager.root)
            manager.select_expose_events(id_of(self))
        manager.place(id_of(self), area)
        if on_xwayland:
            with contextlib.suppress(OSError):  # Then only X11's windows are known to cover us.
                self._probe = FrameProbe(id_of(self))

    def set_swap_interval(self, refreshes: int) -> bool:
        """On XWayland, a covered window's swap would hold up the other monitors for a second."""
        return super().set_swap_interval(0 if self._probe else refreshes) and not self._probe

    def cut_holes(self, areas: list[Area]) -> None:
        """Have a hole over each of these parts of the screen."""
        shared = filter(None, map(self.area.intersection, areas))
        holes = [Area(x - self.area.x, y - self.area.y, *size) for x, y, *size in shared]
        if holes != self._holes:
            self._holes = holes
            self._manager.set_holes(id_of(self), holes)

    def move_widgets_out(self, stack: Stack) -> None:
        """Conky embeds itself in the first screen-sized window, and would die with ours."""
        for widget in stack.widgets_inside(id_of(self)):
            self._manager.move_to_root(widget)

    def is_unseen(self) -> bool:
        return bool(self._probe and self._probe.is_unseen())

    def close(self) -> None:
        self.move_widgets_out(Stack(self._manager, {self.area: id_of(self)}))
        if self._probe:
            self._probe.close()
        super().close()


class X11Backdrops:
    def __init__(self) -> None:
        self._manager = WindowManager(glfw.get_x11_display())
        self._on_xwayland = self._manager.is_xwayland()
        self._snapshot: object = None
        self._next_rescan = 0.0
        self._covered: set[Monitor] = set()
        self._stacking: list[int] = []

    def make(self, monitor: Monitor) -> GlWindow:
        self._next_rescan = 0.0
        return _Backdrop(self._manager, self._place_on(monitor), self._on_xwayland)

    def covered(self, backdrops: dict[Monitor, GlWindow]) -> set[Monitor]:
        ours = {key: each for key, each in backdrops.items() if isinstance(each, _Backdrop)}
        manager, now = self._manager, time.monotonic()
        active = [window for window in manager.numbers(manager.root, _ACTIVE) if window]
        shape = [
            (manager.numbers(each, b"_NET_WM_STATE"), manager.area_of(each)) for each in active
        ]
        stacking, workspace, showing_desktop = (
            manager.numbers(manager.root, s) for s in _WATCHED_PROPERTIES
        )
        grabbed = not self._on_xwayland and manager.keyboard_is_grabbed()
        frames = manager.children_of(manager.root)
        snapshot = active, shape, stacking, workspace, showing_desktop, grabbed, frames
        if snapshot != self._snapshot or now >= self._next_rescan:
            self._snapshot, self._next_rescan = snapshot, now + _RESCAN_EVERY
            stack = Stack(manager, {monitor.area: id_of(each) for monitor, each in ours.items()})
            self._keep_in_place(ours, stack)
            self._covered = {
                monitor
                for monitor, backdrop in ours.items()
                if not any(showing_desktop) and stack.is_covered(monitor.area, id_of(backdrop))
            }
            if grabbed:
                self._covered |= _under_a_locker(ours, stack)
        return self._covered | {monitor for monitor, each in ours.items() if each.is_unseen()}

    def is_connected(self) -> bool:
        return True  # Losing the server ends the program.

    def close(self) -> None:
        """The connection is glfw's."""

    def _place_on(self, monitor: Monitor) -> Area:
        # GNOME goes on asking for frames while any part of us lies under its top bar alone.
        return self._manager.work_area(monitor.area) if self._on_xwayland else monitor.area

    def _keep_in_place(self, ours: dict[Monitor, _Backdrop], stack: Stack) -> None:
        """Keep each backdrop above the desktop's window, without hiding a widget.

        At login the manager and the desktop may come after us, and a click raises the latter.
        """
        manager, is_managed = self._manager, self._manager.knows_desktop_windows()
        restacked, self._stacking = stack.stacking != self._stacking, stack.stacking
        for monitor, backdrop in ours.items():
            window = id_of(backdrop)
            backdrop.move_widgets_out(stack)
            if (backdrop.is_managed, backdrop.area) != (is_managed, self._place_on(monitor)):
                backdrop.close_requested = True
                continue
            if window in stack.stacking:
                manager.let_clicks_through_frame(window)
            widgets = stack.widgets_under(window)
            if desktop := stack.desktop_over(window):
                manager.put_above(window, desktop)
            elif restacked:  # Above us, a translucent widget has the maze behind it.
                for widget in set(widgets).intersection(stack.stacking):
                    manager.put_above(widget, window)
            backdrop.cut_holes([manager.visible_area_of(widget) for widget in widgets])


def _under_a_locker(ours: dict[Monitor, _Backdrop], stack: Stack) -> set[Monitor]:
    """The monitors that an unmanaged window fills. With the keyboard grabbed, that is a locker."""
    areas = stack.unmanaged_areas()
    return {each for each in ours if any(area.contains(each.area) for area in areas)}
