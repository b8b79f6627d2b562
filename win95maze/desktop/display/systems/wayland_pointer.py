"""How far the pointer has travelled over our fullscreen windows.

Wayland tells a program only where the pointer is within its own windows, and glfw drops the
position at which it enters one, so the first movement could not be measured. glfw doesn't
hear a touch screen at all, so a tap counts here as a long move.
"""

import math
import time

from win95maze.desktop.display.systems.libwayland import NEW, Proxy

_HAS_POINTER, _HAS_TOUCH = 1, 4
_FIXED_POINT = 256
_SETTLING = 0.5
"""Seconds for which a window may still shift under the pointer after its size has changed."""
_LONG_MOVE = 1000


class PointerTracker:
    def __init__(self, seat: Proxy | None) -> None:
        self._seat = seat
        self._has_pointer = False
        self._pointer: Proxy | None = None
        self._touch: Proxy | None = None
        self._travelled = (0.0, 0.0)
        self._surface: int | None = None
        self._last: tuple[int, int] | None = None
        self._settled_at = math.inf
        if seat:
            seat.listen(capabilities=self._on_capabilities)

    def read(self) -> tuple[float, float]:
        # A new pointer is told afresh where it is. What an older one was told may date from the
        # animation with which GNOME opens a window.
        settled = time.monotonic() > self._settled_at
        if self._seat and self._has_pointer and settled and not self._pointer:
            self._pointer = self._seat.create("wl_pointer", "get_pointer", NEW)
            self._pointer.listen(enter=self._on_enter, motion=self._on_motion)
        return self._travelled

    def let_settle(self) -> None:
        self._settled_at = time.monotonic() + _SETTLING
        self._drop_pointer()

    def _drop_pointer(self) -> None:
        if self._pointer:
            self._pointer.destroy()
        self._pointer = self._surface = self._last = None

    def _on_capabilities(self, capabilities: int) -> None:
        self._has_pointer = bool(capabilities & _HAS_POINTER)
        if not self._has_pointer:
            self._drop_pointer()
        if self._touch and not capabilities & _HAS_TOUCH:
            self._touch.destroy()
            self._touch = None
        if self._seat and not self._touch and capabilities & _HAS_TOUCH:
            self._touch = self._seat.create("wl_touch", "get_touch", NEW)
            self._touch.listen(down=lambda *_: self._travel(_LONG_MOVE, 0))

    def _on_enter(self, _serial: int, surface: int, x: int, y: int) -> None:
        if self._surface not in (None, surface):  # To another monitor.
            self._travel(_LONG_MOVE, 0)
        # Hyprland tells a new pointer that it is at (-1, -1). It gives the true place in a motion
        # as soon as any layer closes, such as a notification.
        self._surface, self._last = surface, None if max(x, y) < 0 else (x, y)

    def _on_motion(self, _milliseconds: int, x: int, y: int) -> None:
        if self._last:
            self._travel((x - self._last[0]) / _FIXED_POINT, (y - self._last[1]) / _FIXED_POINT)
        self._last = (x, y)

    def _travel(self, across: float, down: float) -> None:
        self._travelled = (self._travelled[0] + across, self._travelled[1] + down)
