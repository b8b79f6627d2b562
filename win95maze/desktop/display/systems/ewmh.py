"""What an X11 window manager publishes about its windows, and what the wallpaper asks of it."""

import itertools
from collections.abc import Sequence
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_long, c_short, c_ulong, c_void_p
from functools import cached_property
from typing import Any, NamedTuple

from win95maze.desktop.display.monitors import Area
from win95maze.desktop.display.systems.xlib import Connection

_ATOM, _CARDINAL, _WM_HINTS = 4, 6, 35
_INPUT_HINT = 1
_ALL_WORKSPACES = 0xFFFFFFFF
_MOST_NUMBERS = 4096
_INPUT_OUTPUT, _VIEWABLE = 1, 2
_BOUNDING_SHAPE, _INPUT_SHAPE = 0, 2
_SHAPE_SET, _SHAPE_SUBTRACT = 0, 3
_DEPTH_WITH_ALPHA = 32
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


class Mapped(NamedTuple):
    """A window that the X server is showing, unless others hide it."""

    area: Area
    """Relative to its parent."""
    bypasses_manager: bool
    has_alpha: bool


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

    def clients(self) -> list[int]:
        """The managed windows, in any order if the manager publishes no stacking, like dwm."""
        return self.stacking() or self.numbers(self.root, b"_NET_CLIENT_LIST")

    def knows_desktop_windows(self) -> bool:
        """Whether it supports desktop-type windows. i3 and dwm treat one as ordinary."""
        supported = self.numbers(self.root, b"_NET_SUPPORTED")
        return self._atom(_DESKTOP) in supported and self.has_window_manager()

    def is_desktop(self, window: int) -> bool:
        return self._atom(_DESKTOP) in self.numbers(window, b"_NET_WM_WINDOW_TYPE")

    def is_xwayland(self) -> bool:
        unused = byref(c_int())
        return bool(self._x11.XQueryExtension(self._display, b"XWAYLAND", unused, unused, unused))

    def is_dock(self, window: int) -> bool:
        kinds = self.numbers(window, b"_NET_WM_WINDOW_TYPE")
        return self._atom(b"_NET_WM_WINDOW_TYPE_DOCK") in kinds

    def has_states(self, window: int, *names: bytes) -> bool:
        states = self.numbers(window, b"_NET_WM_STATE")
        return all(self._atom(b"_NET_WM_STATE_" + name) in states for name in names)

    def is_maximised(self, window: int) -> bool:
        """Whether a window is maximised or fullscreen."""
        both_ways = b"MAXIMIZED_VERT", b"MAXIMIZED_HORZ"
        return self.has_states(window, *both_ways) or self.has_states(window, b"FULLSCREEN")

    def hidden_workspaces(self) -> set[int]:
        """The other workspaces on the current one's monitor. i3 gives each monitor its own."""
        present = self.numbers(self.root, b"_NET_CURRENT_DESKTOP")
        count = self.numbers(self.root, b"_NET_NUMBER_OF_DESKTOPS")
        corners = self.numbers(self.root, b"_NET_DESKTOP_VIEWPORT")
        if not (present and count):
            return set()

        def corner_of(number: int) -> list[int]:
            return corners[2 * number : 2 * number + 2] or corners[:2]

        others = set(range(min(count[0], _MOST_NUMBERS))).difference(present)
        return {number for number in others if corner_of(number) == corner_of(present[0])}

    def is_showing(self, window: int, hidden_workspaces: set[int]) -> bool:
        """Whether a managed window is not minimised, rolled up or on one of these workspaces."""
        # A compositing manager keeps such windows mapped, for its previews.
        away = {self._atom(b"_NET_WM_STATE_" + name) for name in (b"HIDDEN", b"SHADED")}
        return (
            hidden_workspaces.isdisjoint(self.numbers(window, b"_NET_WM_DESKTOP"))
            and away.isdisjoint(self.numbers(window, b"_NET_WM_STATE"))
            and self.mapped(window) is not None
        )

    def mapped(self, window: int) -> Mapped | None:
        it = _Attributes()
        self._x11.XGetWindowAttributes(self._display, c_ulong(window), byref(it))
        if it.map_state != _VIEWABLE or it.kind != _INPUT_OUTPUT:
            return None
        area = Area(it.x, it.y, it.width, it.height)
        return Mapped(area, bool(it.override_redirect), it.depth == _DEPTH_WITH_ALPHA)

    def is_shaped(self, window: int) -> bool:
        """Whether it has holes, or is no rectangle."""
        shaped, unused = c_int(), [byref(c_int())] * 9
        if self._shapes:
            self._shapes.XShapeQueryExtents(self._display, c_ulong(window), byref(shaped), *unused)
        return bool(shaped.value)

    def class_of(self, window: int) -> bytes:
        """Which program's it is, in lower case. A frame or a part of a window has no class."""
        names = (c_void_p * 2)()
        self._x11.XGetClassHint(self._display, c_ulong(window), names)
        name = c_char_p(names[1]).value or b""
        for each in names:
            self._x11.XFree(c_void_p(each))
        return name.lower()

    def children_of(self, window: int) -> list[int]:
        """Its children, from the bottom up."""
        return self._parent_and_children(window)[1]

    def frame_of(self, window: int) -> int:
        """The root's child that holds it, which may be itself."""
        while (parent := self._parent_and_children(window)[0]) not in (0, self.root):
            window = parent
        return window

    def area_of(self, window: int) -> Area:
        x, y, ends = c_int(), c_int(), (c_ulong(window), c_ulong(self.root))
        self._x11.XTranslateCoordinates(
            self._display, *ends, 0, 0, byref(x), byref(y), byref(c_ulong())
        )
        return Area(x.value, y.value, *self.size_of(window) or (0, 0))

    def visible_area_of(self, window: int) -> Area:
        """Its area with the manager's frame, and without the shadow that GTK draws for itself."""
        x, y, width, height = self.area_of(window)
        for name, sign in (b"_NET_FRAME_EXTENTS", 1), (b"_GTK_FRAME_EXTENTS", -1):
            if len(extents := self.numbers(window, name)) == 4:
                left, right, top, bottom = (sign * extent for extent in extents)
                x, y, width, height = x - left, y - top, width + left + right, height + top + bottom
        return Area(x, y, width, height)

    def room_for_windows(self, monitor: Area) -> Area:
        """A monitor less its panels, roughly: the manager gives one area for all monitors."""
        numbers = self.numbers(self.root, b"_NET_WORKAREA")[:4]
        room = monitor.intersection(Area(*numbers)) if len(numbers) == 4 else None
        return room if room and monitor.overlap(room) > 0.8 * monitor.overlap(monitor) else monitor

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
        """Move a desktop-type window up a layer, since Xfwm won't restack one on request."""
        self.request_state(window, b"_NET_WM_STATE_BELOW", True)

    def select_expose_events(self, window: int) -> None:
        """Ask for Expose events again, which `adopt` has turned off."""
        self._x11.XSelectInput(self._display, c_ulong(window), c_long(_EXPOSURE_AND_STRUCTURE))

    def put_above(self, window: int, other: int) -> None:
        """Restack a window. It asks in two ways, as some managers heed only one."""
        self._x11.XRaiseWindow(self._display, c_ulong(window))
        self._send_to_manager(window, b"_NET_RESTACK_WINDOW", _AS_A_PAGER, other, _ABOVE)

    def move_to_root(self, window: int) -> None:
        """Make a window the root's lowest child, in the same place on the screen."""
        which, (x, y, _, _) = (self._display, c_ulong(window)), self.area_of(window)
        self._x11.XReparentWindow(*which, c_ulong(self.root), x, y)
        self._x11.XLowerWindow(*which)

    def set_holes(self, window: int, holes: Sequence[Area]) -> None:
        """Let what is beneath a window show through these parts of it, and no others."""
        if self._shapes:
            which = (self._display, c_ulong(window), _BOUNDING_SHAPE, 0, 0)
            self._shapes.XShapeCombineMask(*which, c_ulong(0), _SHAPE_SET)
            if holes:
                array = (c_short * (4 * len(holes)))(*itertools.chain(*holes))
                self._shapes.XShapeCombineRectangles(*which, array, len(holes), _SHAPE_SUBTRACT, 0)

    def let_clicks_through_frame(self, window: int) -> None:
        """Make a window's frame ignore input too. Xfwm's and Openbox's would take the clicks."""
        frame = self._parent_and_children(window)[0]
        while self._shapes and frame not in (0, self.root):
            which, count = (self._display, c_ulong(frame), _INPUT_SHAPE), c_int()
            self._shapes.XShapeGetRectangles.restype = c_void_p
            found = self._shapes.XShapeGetRectangles(*which, byref(count), byref(c_int()))
            self._x11.XFree(c_void_p(found))
            if count.value:
                self._shapes.XShapeCombineRectangles(*which, 0, 0, None, 0, _SHAPE_SET, 0)
            frame = self._parent_and_children(frame)[0]

    @cached_property
    def _shapes(self) -> Any:
        return self._extension(b"SHAPE", "libXext.so.6")

    def _parent_and_children(self, window: int) -> tuple[int, list[int]]:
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
