"""macOS, where glfw's own fullscreen covers the menu bar and lets the display sleep."""

import ctypes

from win95maze.display.gl_window import GlWindow
from win95maze.display.library import glfw
from win95maze.display.monitors import Monitor
from win95maze.display.systems.system import TITLE, WindowSystem, handle_of, refresh_rate_of

_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"


class _Point(ctypes.Structure):
    _fields_ = (("x", ctypes.c_double), ("y", ctypes.c_double))


class MacOS(WindowSystem):
    name = "macOS"

    def __init__(self) -> None:
        self._graphics = ctypes.CDLL(_FRAMEWORK.format("CoreGraphics"))
        self._graphics.CGEventCreate.restype = ctypes.c_void_p
        self._graphics.CGEventGetLocation.restype = _Point
        self._foundation = ctypes.CDLL(_FRAMEWORK.format("CoreFoundation"))

    def asleep(self) -> bool:
        return bool(self._graphics.CGDisplayIsAsleep(self._graphics.CGMainDisplayID()))

    def pointer(self) -> tuple[float, float]:
        event = ctypes.c_void_p(self._graphics.CGEventCreate(None))
        point = self._graphics.CGEventGetLocation(event)
        self._foundation.CFRelease(event)
        return point.x, point.y

    def cover(self, monitor: Monitor) -> GlWindow:
        hints = {glfw.REFRESH_RATE: refresh_rate_of(monitor)}
        return GlWindow(TITLE, monitor.area.size, hints, handle_of(monitor))
