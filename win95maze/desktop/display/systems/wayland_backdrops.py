"""The wallpaper's windows on Wayland: surfaces of the layer shell.

They lie in its bottom layer, which is above the desktop's own picture whichever starts first.
"""

import os

from win95maze.base.errors import MachineError
from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Monitor
from win95maze.desktop.display.systems.libwayland import Compositor
from win95maze.desktop.display.systems.wayland import OVER_PANELS
from win95maze.desktop.display.systems.wayland_pointer import PointerTracker
from win95maze.desktop.display.systems.wayland_toplevels import Toplevels
from win95maze.desktop.display.systems.wayland_windows import MonitorWindow

_BOTTOM, _BESIDE_PANELS = 1, 0


class WaylandBackdrops:
    def __init__(self) -> None:
        self._compositor = Compositor(glfw.get_wayland_display())
        layer_shell = self._compositor.bind("zwlr_layer_shell_v1")
        if not layer_shell:
            raise MachineError("this compositor has no layer shell; unset PYGLFW_LIBRARY_VARIANT")
        self._layer_shell = layer_shell
        self._presentation = self._compositor.bind("wp_presentation")
        self._output_manager = self._compositor.bind("zxdg_output_manager_v1")
        self._toplevels = Toplevels(self._compositor)
        # Plasma's panels lie above us. Others, such as waybar, share our layer and could be hidden.
        on_plasma = "kde" in os.environ.get("XDG_CURRENT_DESKTOP", "").lower()
        self._zone = OVER_PANELS if on_plasma else _BESIDE_PANELS

    def make(self, monitor: Monitor) -> GlWindow:
        backdrop = MonitorWindow(PointerTracker(None), monitor, self._presentation)
        backdrop.follow_layout(self._output_manager)
        glfw.set_window_attrib(backdrop.handle, glfw.MOUSE_PASSTHROUGH, True)
        backdrop.become_layer(self._layer_shell, _BOTTOM, self._zone, keyboard=False)
        backdrop.ends_with_layer = True
        self._compositor.roundtrip()
        return backdrop

    def covered(self, backdrops: dict[Monitor, GlWindow]) -> set[Monitor]:
        """A MonitorWindow also finds for itself when the compositor stops asking it for frames."""
        outputs = self._toplevels.covered_outputs()
        return {
            monitor
            for monitor, backdrop in backdrops.items()
            if isinstance(backdrop, MonitorWindow) and backdrop.output in outputs
        }

    def is_connected(self) -> bool:
        return self._compositor.roundtrip()

    def close(self) -> None:
        """Our objects end with glfw's connection."""
