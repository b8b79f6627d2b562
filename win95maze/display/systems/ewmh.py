"""What an X11 window manager publishes about its windows, and what the wallpaper asks of it."""

from collections.abc import Iterable
from ctypes import POINTER, Structure, byref, c_int, c_long, c_ulong, c_void_p
from functools import cached_property
from typing import Any

from win95maze.display.monitors import Area
from win95maze.display.systems.xlib import Connection

_ATOM, _CARDINAL, _WM_HINTS = 4, 6, 35
_INPUT_HINT = 1
_ALL_WORKSPACES = 0xFFFFFFFF
_MOST_NUMBERS = 4096
_INPUT_OUTPUT, _VIEWABLE = 1, 2
_INPUT_SHAPE, _SHAPE_SET = 2, 0
_EXPOSURE_AND_STRUCTURE = 1 << 15 | 1 << 17
_AS_A_PAGER, _ABOVE = 2, 0
_DESKTOP = b"_NET_WM_WINDOW_TYPE_DESKTOP"


class _Attributes(Structure):
    _fields_ = (
        *((name, c_int) for name in ("x", "y", "width", "height", "border", "depth")),
        ("visual_and_root", c_void_p * 2),
        ("kind", c_int),
        ("gravities", c_int * 3),
        ("backing", c_ulong * 2),
        ("save_under", c_int),
        ("colormap", c_ulong),
        ("colormap_is_installed", c_int),
        ("map_state", c_int),
        ("masks", c_long * 3),
        ("override_redirect", c_int),
        ("screen", c_void_p),
    )


class WindowManager(Connection):
    def numbers(self, window: int, name: bytes) -> list[int]:
        """A property that is a list of 32-bit numbers. It is empty if the window has gone."""
        bits, count, unused, data = c_int(), c_ulong(), byref(c_ulong()), POINTER(c_ulong)()
        which = (c_ulong(window), c_ulong(self._atom(name)), c_long(0), c_long(_MOST_NUMBERS))
        results = (unused, byref(bits), byref(count), unused, byref(data))
        self._x11.XGetWindowProperty(self._display, *which, False, c_ulong(0), *results)
        values = data[: count.value] if data and bits.value == 32 else []
        self._x11.XFree(data)
        return [value & 0xFFFFFFFF for value in values]

    def stacking(self) -> list[int]:
        """The windows that it manages, from the bottom up."""
        return self.numbers(self.root, b"_NET_CLIENT_LIST_STACKING")

    def knows_desktop_windows(self) -> bool:
        """Tiling managers, such as i3 and dwm, would take one for an ordinary window."""
        supported = self.numbers(self.root, b"_NET_SUPPORTED")
        return self._atom(_DESKTOP) in supported and self.has_window_manager()

    def is_desktop(self, window: int) -> bool:
        return self._atom(_DESKTOP) in self.numbers(window, b"_NET_WM_WINDOW_TYPE")

    def is_xwayland(self) -> bool:
        unused = byref(c_int())
        return bool(self._x11.XQueryExtension(self._display, b"XWAYLAND", unused, unused, unused))

    def fills_a_monitor(self, window: int) -> bool:
        """Whether a window is maximised or fullscreen, and showing on the present workspace."""
        states = self.numbers(window, b"_NET_WM_STATE")

        def has(*names: bytes) -> bool:
            return all(self._atom(b"_NET_WM_STATE_" + name) in states for name in names)

        big = has(b"FULLSCREEN") or has(b"MAXIMIZED_VERT", b"MAXIMIZED_HORZ")
        if not big or has(b"HIDDEN") or has(b"SHADED"):
            return False
        present = self.numbers(self.root, b"_NET_CURRENT_DESKTOP")
        return self.numbers(window, b"_NET_WM_DESKTOP") in ([], [_ALL_WORKSPACES], present)

    def area_of(self, window: int) -> Area:
        x, y, ends = c_int(), c_int(), (c_ulong(window), c_ulong(self.root))
        self._x11.XTranslateCoordinates(
            self._display, *ends, 0, 0, byref(x), byref(y), byref(c_ulong())
        )
        return Area(x.value, y.value, *self.size_of(window) or (0, 0))

    def unmanaged_areas(self, ignored: Iterable[int]) -> list[Area]:
        """Where windows that bypass the manager are showing, as a locker's do."""
        areas = []
        for child in set(self._family_of(self.root)[1]).difference(ignored):
            it = _Attributes()
            self._x11.XGetWindowAttributes(self._display, c_ulong(child), byref(it))
            if it.override_redirect and it.map_state == _VIEWABLE and it.kind == _INPUT_OUTPUT:
                areas.append(Area(it.x, it.y, it.width, it.height))
        return areas

    def work_area(self, monitor: Area) -> Area:
        """A monitor less its panels, as Mutter gives it."""
        numbers = self.numbers(self.root, b"_GTK_WORKAREAS_D0")
        areas = [Area(*numbers[start : start + 4]) for start in range(0, len(numbers) - 3, 4)]
        return next((area for area in areas if monitor.overlap(area)), monitor)

    def preset_as_desktop(self, window: int) -> None:
        """Have a hidden window shown behind the others, on every workspace, and never focused."""
        self._set(window, b"_NET_WM_WINDOW_TYPE", _ATOM, self._atom(_DESKTOP))
        self._set(window, b"_NET_WM_DESKTOP", _CARDINAL, _ALL_WORKSPACES)
        self._set(window, b"_NET_WM_USER_TIME", _CARDINAL, 0)
        self._set(window, b"WM_HINTS", _WM_HINTS, _INPUT_HINT, *[0] * 8)
        states = (b"SKIP_TASKBAR", b"SKIP_PAGER", b"STICKY")
        self.preset_states(window, *(b"_NET_WM_STATE_" + state for state in states))

    def lift_off_the_desktop(self, window: int) -> None:
        """Xfwm restacks no desktop window on request, but this puts one in the next layer up."""
        self.request_state(window, b"_NET_WM_STATE_BELOW", True)

    def hear_exposures(self, window: int) -> None:
        """For a window that `adopt` has made deaf."""
        self._x11.XSelectInput(self._display, c_ulong(window), c_long(_EXPOSURE_AND_STRUCTURE))

    def put_above(self, window: int, other: int) -> None:
        """Ask in both ways, as some managers heed only one."""
        self._x11.XRaiseWindow(self._display, c_ulong(window))
        self._tell_manager(window, b"_NET_RESTACK_WINDOW", _AS_A_PAGER, other, _ABOVE)

    def let_clicks_through_frame(self, window: int) -> None:
        """Xfwm and Openbox put even a window that takes no input in a frame that does."""
        frame = self._family_of(window)[0]
        while self._shapes and frame not in (0, self.root):
            which, count = (self._display, c_ulong(frame), _INPUT_SHAPE), c_int()
            self._shapes.XShapeGetRectangles.restype = c_void_p
            found = self._shapes.XShapeGetRectangles(*which, byref(count), byref(c_int()))
            self._x11.XFree(c_void_p(found))
            if count.value:
                self._shapes.XShapeCombineRectangles(*which, 0, 0, None, 0, _SHAPE_SET, 0)
            frame = self._family_of(frame)[0]

    @cached_property
    def _shapes(self) -> Any:
        return self._extension(b"SHAPE", "libXext.so.6")

    def _family_of(self, window: int) -> tuple[int, list[int]]:
        """Its parent and its children."""
        parent, count, array = c_ulong(), c_int(), POINTER(c_ulong)()
        results = map(byref, (c_ulong(), parent, array, count))
        self._x11.XQueryTree(self._display, c_ulong(window), *results)
        children = array[: count.value] if array else []
        self._x11.XFree(array)
        return parent.value, children

    def _set(self, window: int, name: bytes, kind: int, *numbers: int) -> None:
        which = (c_ulong(window), c_ulong(self._atom(name)), c_ulong(kind))
        array = (c_ulong * len(numbers))(*numbers)
        self._x11.XChangeProperty(self._display, *which, 32, 0, array, len(array))
