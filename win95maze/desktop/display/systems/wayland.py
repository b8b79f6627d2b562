"""Wayland. glfw's fullscreen holds off the lock and screen-off timers, so we make our own."""

from collections.abc import Mapping, Sequence

from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.systems.libwayland import NEW, Compositor, Proxy
from win95maze.desktop.display.systems.system import WindowSystem
from win95maze.desktop.display.systems.wayland_keys import Keymap
from win95maze.desktop.display.systems.wayland_pointer import PointerTracker
from win95maze.desktop.display.systems.wayland_windows import MonitorWindow, WaylandWindow

_OVERLAY, OVER_PANELS = 3, -1


class Wayland(WindowSystem):
    name = "Wayland"

    def __init__(self) -> None:
        self._compositor = Compositor(glfw.get_wayland_display())
        self._layer_shell = self._compositor.bind("zwlr_layer_shell_v1")
        self._shell = shell = self._compositor.bind("xdg_wm_base")
        if shell:
            shell.listen(ping=lambda serial: shell.request("pong", serial))
        self._presentation = self._compositor.bind("wp_presentation")
        self._output_manager = self._compositor.bind("zxdg_output_manager_v1")
        self._tracker = PointerTracker(self._compositor.bind("wl_seat"))
        self._keymap = Keymap(self._compositor.bind("wl_seat"))
        self._inhibitor: Proxy | None = None

    def poll(self) -> None:
        # If a swap was the first to find it gone, glfw's poll would spin for ever.
        if self._compositor.has_gone:
            raise SystemExit(0)

    def refresh_rate(self, window: GlWindow) -> float:
        assert isinstance(window, WaylandWindow)
        return window.rate.read()

    def pointer(self) -> tuple[float, float]:
        return self._tracker.read()

    def keysym_of(self, scancode: int) -> int:
        return self._keymap.keysym_of(scancode)

    def has_keyboard(self, windows: Sequence[GlWindow]) -> bool | None:
        if not (windows and self._keymap.has_keyboard):
            return None
        return any(glfw.get_window_attrib(window.handle, glfw.FOCUSED) for window in windows)

    def keep_awake(self, window: GlWindow, wanted: bool) -> None:
        assert isinstance(window, WaylandWindow)
        if self._inhibitor:
            self._inhibitor.destroy()
            self._inhibitor = None
        if wanted and (manager := self._compositor.bind("zwp_idle_inhibit_manager_v1")):
            surface = window.surface.address
            self._inhibitor = manager.create(
                "zwp_idle_inhibitor_v1", "create_inhibitor", NEW, surface
            )
            manager.destroy()

    def window(self, title: str, size: tuple[int, int], hints: Mapping[int, int]) -> GlWindow:
        return WaylandWindow(title, size, hints, self._presentation)

    def fullscreen_window(self, monitor: Monitor) -> GlWindow:
        window = MonitorWindow(self._tracker, monitor, self._presentation)
        window.follow_layout(self._output_manager)
        if self._layer_shell:
            # Above every window and panel, with the keyboard. Only a lock screen is higher.
            window.become_layer(self._layer_shell, _OVERLAY, OVER_PANELS, keyboard=True)
        elif self._shell:  # glfw doesn't start without one.
            window.become_fullscreen(self._shell, window.output)
        self._compositor.roundtrip()
        return window

    def enter_fullscreen(self, window: GlWindow, monitor: Monitor) -> None:
        """The compositor chooses the monitor, since it alone knows where the window is."""
        assert isinstance(window, WaylandWindow)
        assert self._shell
        glfw.hide_window(window.handle)
        window.drop_roles()
        window.become_fullscreen(self._shell)
        self._compositor.roundtrip()

    def leave_fullscreen(self, window: GlWindow, area: Area) -> None:
        assert isinstance(window, WaylandWindow)
        window.drop_roles()
        glfw.set_window_size(window.handle, *area.size)
        glfw.show_window(window.handle)
