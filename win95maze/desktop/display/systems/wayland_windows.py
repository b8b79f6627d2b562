"""Windows on Wayland: pacing their frames, and the roles that we give their surfaces ourselves."""

import ctypes
import time
from collections.abc import Mapping

from win95maze.base.identity import APP_ID
from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems.libwayland import NEW, Proxy
from win95maze.desktop.display.systems.system import TITLE, handle_of
from win95maze.desktop.display.systems.wayland_pointer import PointerTracker
from win95maze.desktop.display.systems.wayland_rate import RateFinder

_EGL_DRAW = 0x3059
_ALL_EDGES = 15
_UNSEEN_AFTER = 0.5
"""Seconds for which a compositor that is showing us might leave a frame unanswered."""
_THROTTLED_GAP = 900
"""Milliseconds. niri and COSMIC answer a hidden surface too, but no sooner than 995 ms apart."""


class WaylandWindow(GlWindow):
    """A window that knows when it is hidden: the compositor stops answering its frame callbacks.

    After that it draws one frame for each answer, until two answers come close together.
    """

    def __init__(
        self,
        title: str,
        size: tuple[int, int],
        hints: Mapping[int, int],
        presentation: Proxy | None,
    ) -> None:
        super().__init__(title, size, hints)
        self.surface = Proxy(glfw.get_wayland_window(self.handle), "wl_surface")
        self._title = title
        self._roles: list[Proxy] = []
        """The roles that are ours, and not glfw's. With any, glfw takes the window for hidden."""
        self._configured = False
        self._egl = ctypes.CDLL("libEGL.so.1")
        self._egl.eglGetCurrentSurface.restype = ctypes.c_void_p
        self._egl_display = ctypes.c_void_p(glfw.get_egl_display())
        self._egl_surface = ctypes.c_void_p(self._egl.eglGetCurrentSurface(_EGL_DRAW))
        self._callback: Proxy | None = None
        self._asked_at: float | None = None
        self._time_to_ask = False
        self._answered_at = 0
        """In the compositor's milliseconds, since we may be asleep when an answer comes."""
        self._throttled = False
        self.rate = RateFinder(presentation, self.surface)
        super().set_swap_interval(0)

    def set_swap_interval(self, refreshes: int) -> bool:
        """Do nothing: frames never tear here, and with vsync a hidden window would block."""
        return False

    def become_fullscreen(self, shell: Proxy, output: int | None = None) -> None:
        """Fill an output, or the one that the compositor chooses. The window must be hidden."""
        role = shell.create("xdg_surface", "get_xdg_surface", NEW, self.surface.address)
        role.listen(configure=self._on_configured)
        toplevel = role.create("xdg_toplevel", "get_toplevel", NEW)
        toplevel.listen(configure=self._on_size_given, close=lambda: self._on_close(None))
        toplevel.request("set_title", self._title.encode())
        toplevel.request("set_app_id", APP_ID.encode())
        toplevel.request("set_fullscreen", output or 0)
        self._roles, self.is_fullscreen = [role, toplevel], True
        self.surface.request("commit")

    def drop_roles(self) -> None:
        """Be a hidden window again."""
        if self._roles:
            while self._roles:
                self._roles.pop().destroy()
            self.surface.request("attach", 0, 0, 0)
            self.surface.request("commit")
        self._configured = self.is_fullscreen = False
        self._asked_at, self._throttled = None, False

    def is_showing(self) -> bool:
        if self._roles and not self._configured:
            return False
        self._time_to_ask = self._asked_at is None
        if self._asked_at is None:
            return True
        self._throttled |= time.monotonic() - self._asked_at >= _UNSEEN_AFTER
        return not self._throttled

    def present(self) -> None:
        if self._time_to_ask:
            self._drop_callback()
            self._callback = self.surface.create("wl_callback", "frame", NEW)
            self._callback.listen(done=self._on_frame)
            self._time_to_ask, self._asked_at = False, time.monotonic()
            self.visible &= not self._throttled
        self._swap()

    def close(self) -> None:
        self.drop_roles()
        self._drop_callback()
        self.rate.close()
        super().close()

    def _swap(self) -> None:
        if not self._roles:
            super().present()
        elif self._configured:  # glfw won't swap a window that it takes for hidden.
            self._egl.eglSwapBuffers(self._egl_display, self._egl_surface)

    def _drop_callback(self) -> None:
        if self._callback:
            self._callback.destroy()

    def _on_frame(self, milliseconds: int) -> None:
        self._throttled &= (milliseconds - self._answered_at) % 2**32 >= _THROTTLED_GAP
        self._asked_at, self._answered_at = None, milliseconds

    def _on_resize(self, _: object, width: int, height: int) -> None:
        super()._on_resize(_, width, height)
        self._asked_at = None  # The compositor may wait for a frame of the new size.

    def _on_size_given(self, width: int, height: int, _states: int = 0) -> None:
        if width and height:
            glfw.set_window_size(self.handle, width, height)

    def _on_configured(self, serial: int) -> None:
        self._roles[0].request("ack_configure", serial)
        self._configured = True


class MonitorWindow(WaylandWindow):
    """A window over a whole monitor. glfw takes it for hidden, but sees to its input and scale."""

    def __init__(
        self, tracker: PointerTracker, monitor: Monitor, presentation: Proxy | None
    ) -> None:
        super().__init__(TITLE, monitor.area.size, {glfw.DECORATED: False}, presentation)
        self._tracker = tracker
        self.output = self.rate.output = glfw.get_wayland_monitor(handle_of(monitor))
        self._placement: Proxy | None = None
        self._position = (0, 0)
        self.ends_with_layer = False
        """Whether the compositor's closing of its layer surface sets `close_requested`."""
        self._shown_size = (0, 0)

    def follow_layout(self, output_manager: Proxy | None) -> None:
        """Keep `monitor_area` up to date, in the compositor's units, which allow for scaling."""
        if output_manager:
            self._placement = output_manager.create(
                "zxdg_output_v1", "get_xdg_output", NEW, self.output
            )
            self._placement.listen(
                logical_position=self._on_monitor_moved, logical_size=self._on_monitor_resized
            )

    def become_layer(self, layer_shell: Proxy, level: int, zone: int, *, keyboard: bool) -> None:
        """Become a layer-shell surface. `zone` says whether to make room for panels."""
        where = (self.surface.address, self.output, level, APP_ID.encode())
        layer = layer_shell.create("zwlr_layer_surface_v1", "get_layer_surface", NEW, *where)
        layer.listen(configure=self._on_layer_configured, closed=self._on_layer_closed)
        layer.request("set_anchor", _ALL_EDGES)
        layer.request("set_exclusive_zone", zone)
        layer.request("set_keyboard_interactivity", int(keyboard))
        self._roles = [layer]
        self.surface.request("commit")

    def close(self) -> None:
        self._tracker.let_settle()
        if self._placement:
            self._placement.destroy()
        super().close()

    def _swap(self) -> None:
        super()._swap()
        if self._shown_size != self.size:
            self._shown_size = self.size
            self._tracker.let_settle()

    def _on_monitor_moved(self, x: int, y: int) -> None:
        self._position = (x, y)
        if self.monitor_area:
            self.monitor_area = Area(x, y, *self.monitor_area.size)

    def _on_monitor_resized(self, width: int, height: int) -> None:
        self.monitor_area = Area(*self._position, width, height) if width and height else None

    def _on_layer_configured(self, serial: int, width: int, height: int) -> None:
        self._on_size_given(width, height)
        self._on_configured(serial)

    def _on_layer_closed(self) -> None:
        self.close_requested |= self.ends_with_layer
