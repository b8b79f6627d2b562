"""Wayland. glfw's fullscreen holds off the lock and screen-off timers, so covers are our own."""

import ctypes
import time
from collections.abc import Mapping

from win95maze.display.gl_window import GlWindow
from win95maze.display.library import glfw
from win95maze.display.monitors import Monitor
from win95maze.display.systems.libwayland import NEW, Proxy, roundtrip
from win95maze.display.systems.system import TITLE, WindowSystem, handle_of
from win95maze.display.systems.wayland_pointer import PointerTracker

_EGL_DRAW = 0x3059
_UNSEEN_AFTER = 0.5
"""Seconds for which a compositor that is showing us might leave a frame unanswered."""


class _PacedWindow(GlWindow):
    """A window that knows when it is out of sight: the compositor stops asking it for frames."""

    def __init__(self, title: str, size: tuple[int, int], hints: Mapping[int, int]) -> None:
        super().__init__(title, size, hints)
        self._surface = Proxy(glfw.get_wayland_window(self.handle), "wl_surface")
        self._question: Proxy | None = None
        self._asked_at: float | None = None
        self._time_to_ask = False
        super().set_vsync(False)

    def set_vsync(self, on: bool) -> None:
        """Do nothing: frames never tear here, and with vsync a hidden window would block."""

    def is_showing(self) -> bool:
        self._time_to_ask = self._asked_at is None
        return self._asked_at is None or time.monotonic() - self._asked_at < _UNSEEN_AFTER

    def present(self) -> None:
        if self._time_to_ask:
            self._drop_question()
            self._question = self._surface.create("wl_callback", "frame", NEW)
            self._question.listen(done=self._on_frame)
            self._time_to_ask, self._asked_at = False, time.monotonic()
        self._swap()

    def close(self) -> None:
        self._drop_question()
        super().close()

    def _swap(self) -> None:
        super().present()

    def _drop_question(self) -> None:
        if self._question:
            self._question.destroy()

    def _on_frame(self, _milliseconds: int) -> None:
        self._asked_at = None

    def _on_resize(self, _: object, width: int, height: int) -> None:
        super()._on_resize(_, width, height)
        self._asked_at = None  # The compositor may wait for a frame of the new size.


class _Cover(_PacedWindow):
    """A fullscreen window of our own. glfw takes it for hidden, but sees to its input and scale."""

    def __init__(self, shell: Proxy, tracker: PointerTracker, monitor: Monitor) -> None:
        super().__init__(TITLE, monitor.area.size, {glfw.DECORATED: False})
        self._egl = ctypes.CDLL("libEGL.so.1")
        self._egl.eglGetCurrentSurface.restype = ctypes.c_void_p
        self._egl_display = ctypes.c_void_p(glfw.get_egl_display())
        self._egl_surface = ctypes.c_void_p(self._egl.eglGetCurrentSurface(_EGL_DRAW))
        self._tracker = tracker
        self._configured = False
        self._shown_size = (0, 0)
        self._role = shell.create("xdg_surface", "get_xdg_surface", NEW, self._surface.address)
        self._role.listen(configure=self._on_configured)
        self._toplevel = self._role.create("xdg_toplevel", "get_toplevel", NEW)
        self._toplevel.listen(configure=self._on_size_given, close=lambda: self._on_close(None))
        self._toplevel.request("set_title", TITLE.encode())
        self._toplevel.request("set_app_id", b"win95maze")
        output = glfw.get_wayland_monitor(handle_of(monitor))
        self._toplevel.request("set_fullscreen", output)
        self._surface.request("commit")

    def is_showing(self) -> bool:
        return self._configured and super().is_showing()

    def close(self) -> None:
        self._tracker.let_settle()
        self._toplevel.destroy()
        self._role.destroy()
        super().close()

    def _swap(self) -> None:
        # glfw won't swap a window that it takes for hidden.
        self._egl.eglSwapBuffers(self._egl_display, self._egl_surface)
        if self._shown_size != self.size:
            self._shown_size = self.size
            self._tracker.let_settle()

    def _on_size_given(self, width: int, height: int, _states: int) -> None:
        if width and height:
            glfw.set_window_size(self.handle, width, height)

    def _on_configured(self, serial: int) -> None:
        self._role.request("ack_configure", serial)
        self._configured = True


class Wayland(WindowSystem):
    name = "Wayland"

    def __init__(self) -> None:
        self._display = Proxy(glfw.get_wayland_display(), "wl_display")
        self._offered: dict[bytes, int] = {}
        self._registry = self._display.create("wl_registry", "get_registry", NEW)
        self._registry.listen(offer=lambda number, name, _: self._offered.setdefault(name, number))
        roundtrip(self._display)
        self._shell = self._bind("xdg_wm_base")  # glfw doesn't start without one.
        self._shell.listen(ping=lambda serial: self._shell.request("pong", serial))
        self._tracker = PointerTracker(
            self._bind("wl_seat") if b"wl_seat" in self._offered else None
        )

    def pointer(self) -> tuple[float, float]:
        return self._tracker.read()

    def window(self, title: str, size: tuple[int, int], hints: Mapping[int, int]) -> GlWindow:
        return _PacedWindow(title, size, hints)

    def cover(self, monitor: Monitor) -> GlWindow:
        cover = _Cover(self._shell, self._tracker, monitor)
        roundtrip(self._display)
        return cover

    def _bind(self, interface: str) -> Proxy:
        name = interface.encode()
        return self._registry.create(interface, "bind", self._offered[name], name, 1, NEW)
