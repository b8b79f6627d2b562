"""Windows. glfw's fullscreen sets ES_DISPLAY_REQUIRED, so ours is a plain topmost window."""

import ctypes
import sys
import threading
from collections.abc import Sequence
from ctypes import byref, c_void_p, wintypes
from uuid import UUID

from win95maze.base.errors import BadInputError
from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems.system import TITLE, WindowSystem

assert sys.platform == "win32"

_GWL_STYLE, _GWL_EXSTYLE = -16, -20
_WS_CHILD, _WS_DISABLED, _WS_CLIPSIBLINGS, _WS_CLIPCHILDREN = 1 << 30, 1 << 27, 1 << 26, 1 << 25
_SWP_NOZORDER, _SWP_NOACTIVATE, _SWP_FRAMECHANGED, _SWP_SHOWWINDOW = 0x4, 0x10, 0x20, 0x40
_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED, _ES_DISPLAY_REQUIRED = 1 << 31, 1, 2
_GA_ROOT = 2
_FIRST_KEY = 8  # The virtual keys below it are the mouse's buttons.
_MAPVK_VK_TO_VSC_EX = 4
_MEDIA_KEYS = (0x110, 0x119, 0x120, 0x122, 0x124, 0x12E, 0x130)
_NO_SCANCODE = 0x100  # What glfw before 3.5 reports for a USB keyboard's media keys.
_VIRTUAL_MEDIA_KEYS = range(0xAD, 0xB4)
_KEY_DOWN = 0x8000
_DEVICE_NOTIFY_CALLBACK = 2
_DISPLAY_STATE = UUID("6fe69556-704a-47a0-8f24-c28d936fda47").bytes_le


class _PowerSetting(ctypes.Structure):
    _fields_ = (("guid", ctypes.c_byte * 16), ("length", wintypes.DWORD), ("value", wintypes.DWORD))


_PowerCallback = ctypes.WINFUNCTYPE(
    wintypes.ULONG, c_void_p, wintypes.ULONG, ctypes.POINTER(_PowerSetting)
)


class _Subscription(ctypes.Structure):
    _fields_ = (("callback", _PowerCallback), ("context", c_void_p))


class Windows(WindowSystem):
    name = "Windows"

    def __init__(self) -> None:
        self._user = ctypes.WinDLL("user32")
        self._user.GetAncestor.restype = self._user.GetForegroundWindow.restype = c_void_p
        self._power = ctypes.WinDLL("powrprof")
        self._asleep = False
        self._subscription = _Subscription(_PowerCallback(self._on_display_state))
        self._registration = c_void_p()
        self._power.PowerSettingRegisterNotification(
            _DISPLAY_STATE,
            _DEVICE_NOTIFY_CALLBACK,
            byref(self._subscription),
            byref(self._registration),
        )

    def asleep(self) -> bool:
        return self._asleep

    def pointer(self) -> tuple[float, float] | None:
        point = wintypes.POINT()
        return (point.x, point.y) if self._user.GetCursorPos(byref(point)) else None

    def held_keys(self) -> set[int]:
        held = (
            key for key in range(_FIRST_KEY, 255) if self._user.GetAsyncKeyState(key) & _KEY_DOWN
        )
        codes = (self._user.MapVirtualKeyW(key, _MAPVK_VK_TO_VSC_EX) for key in held)
        # glfw writes the prefix of an extended key as the ninth bit.
        return {code & 0xFF | (0x100 if code > 0xFF else 0) for code in codes}

    def is_media_key(self, scancode: int) -> bool:
        if scancode == _NO_SCANCODE:  # GetKeyState answers as of the message being handled.
            return any(self._user.GetKeyState(key) & _KEY_DOWN for key in _VIRTUAL_MEDIA_KEYS)
        return scancode in _MEDIA_KEYS

    def has_keyboard(self, windows: Sequence[GlWindow]) -> bool | None:
        # There is no foreground window while another desktop, such as the lock's, has the input.
        foreground = self._user.GetForegroundWindow()
        if not (windows and foreground):
            return None
        return any(_handle_of(window).value == foreground for window in windows)

    def keep_awake(self, window: GlWindow, wanted: bool) -> None:
        state = _ES_CONTINUOUS | (_ES_SYSTEM_REQUIRED | _ES_DISPLAY_REQUIRED) * wanted
        ctypes.WinDLL("kernel32").SetThreadExecutionState(wintypes.DWORD(state))

    def enter_fullscreen(self, window: GlWindow, monitor: Monitor) -> None:
        glfw.set_window_attrib(window.handle, glfw.DECORATED, False)
        glfw.set_window_monitor(window.handle, None, *monitor.area, glfw.DONT_CARE)

    def leave_fullscreen(self, window: GlWindow, area: Area) -> None:
        glfw.set_window_attrib(window.handle, glfw.DECORATED, True)
        glfw.set_window_monitor(window.handle, None, *area, glfw.DONT_CARE)

    def fullscreen_window(self, monitor: Monitor) -> GlWindow:
        window = GlWindow(TITLE, monitor.area.size, {glfw.DECORATED: False, glfw.FLOATING: True})
        # The size comes last, because a move to a monitor of another scale may change it.
        glfw.set_window_pos(window.handle, monitor.area.x, monitor.area.y)
        glfw.set_window_size(window.handle, *monitor.area.size)
        # A window is white until its first swap, and the first frame may be a second away.
        _paint_black(window)
        glfw.show_window(window.handle)
        _paint_black(window)  # A driver may drop what was drawn while the window was hidden.
        self._take_focus(window)
        return window

    def root(self) -> int:
        raise BadInputError("--root is for X11. On Windows, use --fullscreen.")

    def size_of(self, window: int) -> tuple[int, int] | None:
        area = wintypes.RECT()
        if not self._user.GetClientRect(c_void_p(window), byref(area)):
            return None
        iconified = self._user.IsIconic(
            c_void_p(self._user.GetAncestor(c_void_p(window), _GA_ROOT))
        )
        return (0, 0) if iconified else (area.right, area.bottom)

    def adopt(self, window: GlWindow, parent: int) -> None:
        # A disabled child passes the mouse on to its parent.
        style = _WS_CHILD | _WS_DISABLED | _WS_CLIPSIBLINGS | _WS_CLIPCHILDREN
        self._user.SetWindowLongW(_handle_of(window), _GWL_STYLE, style)
        self._user.SetWindowLongW(_handle_of(window), _GWL_EXSTYLE, 0)
        self._user.SetParent(_handle_of(window), c_void_p(parent))
        self.fit(window, self.size_of(parent) or window.size)

    def fit(self, window: GlWindow, size: tuple[int, int]) -> None:
        flags = _SWP_NOZORDER | _SWP_NOACTIVATE | _SWP_FRAMECHANGED | _SWP_SHOWWINDOW
        self._user.SetWindowPos(_handle_of(window), None, 0, 0, *size, flags)

    def close(self) -> None:
        if self._registration:
            self._power.PowerSettingUnregisterNotification(self._registration)

    def _take_focus(self, window: GlWindow) -> None:
        """Windows may refuse a new program the focus, unless it shares the holder's input queue."""
        holder = c_void_p(self._user.GetForegroundWindow())
        if holder.value in (None, _handle_of(window).value) or self._user.IsHungAppWindow(holder):
            return  # To share a hung program's queue would hang us too.
        threads = threading.get_native_id(), self._user.GetWindowThreadProcessId(holder, None)
        self._user.AttachThreadInput(*threads, True)
        glfw.focus_window(window.handle)
        self._user.AttachThreadInput(*threads, False)

    def _on_display_state(
        self, _context: int, _kind: int, setting: "ctypes._Pointer[_PowerSetting]"
    ) -> int:
        self._asleep = setting.contents.value == 0  # 1 is on, and 2 is dimmed.
        return 0


def _paint_black(window: GlWindow) -> None:
    window.activate().clear()
    window.present()


def _handle_of(window: GlWindow) -> c_void_p:
    return c_void_p(glfw.get_win32_window(window.handle))
