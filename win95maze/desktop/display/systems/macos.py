"""macOS. glfw's fullscreen changes a scaled Retina display's mode, so ours is a plain window."""

import ctypes
import os
import subprocess

from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems.system import TITLE, WindowSystem

_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"
_NORMAL_LEVEL, _ABOVE_MENU_BAR = 0, 25


class _Point(ctypes.Structure):
    _fields_ = (("x", ctypes.c_double), ("y", ctypes.c_double))


class MacOS(WindowSystem):
    name = "macOS"

    def __init__(self) -> None:
        self._graphics = ctypes.CDLL(_FRAMEWORK.format("CoreGraphics"))
        self._graphics.CGEventCreate.restype = ctypes.c_void_p
        self._graphics.CGEventGetLocation.restype = _Point
        self._foundation = ctypes.CDLL(_FRAMEWORK.format("CoreFoundation"))
        self._objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
        self._objc.sel_registerName.restype = ctypes.c_void_p
        self._objc.objc_msgSend.argtypes = (ctypes.c_void_p, ctypes.c_void_p, ctypes.c_long)
        self._caffeinate: subprocess.Popen[bytes] | None = None

    def asleep(self) -> bool:
        return bool(self._graphics.CGDisplayIsAsleep(self._graphics.CGMainDisplayID()))

    def pointer(self) -> tuple[float, float]:
        event = ctypes.c_void_p(self._graphics.CGEventCreate(None))
        point = self._graphics.CGEventGetLocation(event)
        self._foundation.CFRelease(event)
        return point.x, point.y

    def keep_awake(self, window: GlWindow, wanted: bool) -> None:
        if self._caffeinate:
            self._caffeinate.terminate()
            self._caffeinate.wait()
        command = ["/usr/bin/caffeinate", "-d", "-w", str(os.getpid())]  # It ends when we do.
        self._caffeinate = subprocess.Popen(command) if wanted else None

    def fullscreen_window(self, monitor: Monitor) -> GlWindow:
        window = GlWindow(TITLE, monitor.area.size, {glfw.DECORATED: False, glfw.RESIZABLE: False})
        self._place(window, monitor.area, covering=True)
        glfw.show_window(window.handle)
        return window

    def enter_fullscreen(self, window: GlWindow, monitor: Monitor) -> None:
        self._place(window, monitor.area, covering=True)

    def leave_fullscreen(self, window: GlWindow, area: Area) -> None:
        self._place(window, area, covering=False)
        # A window forgets its title while it has no title bar.
        glfw.set_window_title(window.handle, glfw.get_window_title(window.handle))

    def _place(self, window: GlWindow, area: Area, *, covering: bool) -> None:
        glfw.set_window_attrib(window.handle, glfw.DECORATED, not covering)
        # Before the move, because a window at the usual level is kept out of the menu bar.
        self._send(window, b"setLevel:", _ABOVE_MENU_BAR if covering else _NORMAL_LEVEL)
        self._send(window, b"setHasShadow:", not covering)  # It would outline the screen.
        glfw.set_window_monitor(window.handle, None, *area, glfw.DONT_CARE)

    def _send(self, window: GlWindow, selector: bytes, value: int) -> None:
        """Call a method of the NSWindow."""
        cocoa = glfw.get_cocoa_window(window.handle)
        self._objc.objc_msgSend(cocoa, self._objc.sel_registerName(selector), value)
