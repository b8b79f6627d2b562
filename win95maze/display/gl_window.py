"""GlWindow: one glfw window and its GL context. It is the Screen of every display with windows."""

import sys
from collections.abc import Mapping
from typing import Any

import moderngl

from win95maze.base.errors import MachineError
from win95maze.base.identity import APP_ID
from win95maze.display.library import glfw

_HINTS = {
    glfw.CONTEXT_VERSION_MAJOR: 3,
    glfw.CONTEXT_VERSION_MINOR: 3,
    glfw.OPENGL_PROFILE: glfw.OPENGL_CORE_PROFILE,
    glfw.OPENGL_FORWARD_COMPAT: sys.platform == "darwin",
    glfw.ALPHA_BITS: 0,
    glfw.DEPTH_BITS: 16,  # Plenty at eye level, and half the memory.
    glfw.STENCIL_BITS: 0,
    glfw.SAMPLES: 0,
    glfw.VISIBLE: False,
    glfw.AUTO_ICONIFY: False,
}
_NAME_HINTS = (glfw.X11_CLASS_NAME, glfw.X11_INSTANCE_NAME, glfw.WAYLAND_APP_ID)


def last_error() -> str:
    description = glfw.get_error()[1]
    return description.decode(errors="replace") if description else "no reason given"


class _Loader:
    """Finds GL functions through glfw. moderngl's own way fails for a second Wayland window."""

    @staticmethod
    def load_opengl_function(name: str) -> int:
        return glfw.get_proc_address(name) or 0


class GlWindow:
    """A window that starts hidden, unless it is made on one of glfw's monitors."""

    def __init__(
        self, title: str, size: tuple[int, int], hints: Mapping[int, int], monitor: Any = None
    ) -> None:
        glfw.default_window_hints()
        for hint, value in {**_HINTS, **hints}.items():
            glfw.window_hint(hint, value)
        for hint in _NAME_HINTS:
            glfw.window_hint_string(hint, APP_ID)
        self.handle = glfw.create_window(*size, title, monitor, None)
        if not self.handle:
            packages = " (on Debian: libgl1 and libgl1-mesa-dri)" if sys.platform == "linux" else ""
            raise MachineError(
                f"OpenGL 3.3 is not available ({last_error()}).\n"
                f"Install or update the graphics driver{packages}."
            )
        glfw.make_context_current(self.handle)
        moderngl.init_context(_Loader())
        self.gl = moderngl.get_context()
        self.size: tuple[int, int] = glfw.get_framebuffer_size(self.handle)
        self.visible = False
        self.close_requested = False
        self._target = self.gl.screen
        glfw.set_framebuffer_size_callback(self.handle, self._on_resize)
        glfw.set_window_close_callback(self.handle, self._on_close)

    def set_vsync(self, on: bool) -> None:
        glfw.make_context_current(self.handle)
        glfw.swap_interval(on)

    def is_showing(self) -> bool:
        """Whether it is mapped and not iconified. Asking takes a round trip or two."""
        mapped = glfw.get_window_attrib(self.handle, glfw.VISIBLE)
        return bool(mapped and not glfw.get_window_attrib(self.handle, glfw.ICONIFIED))

    def activate(self) -> moderngl.Framebuffer:
        # Switching contexts flushes, even to the same one.
        current = glfw.get_current_context()
        if not current or bytes(current) != bytes(self.handle):
            glfw.make_context_current(self.handle)
        if self._target.size != self.size:
            # moderngl measures a window's framebuffer only once.
            self._target._size = self.size  # type: ignore[attr-defined]
            self._target.viewport = (0, 0, *self.size)
        return self._target

    def present(self) -> None:
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        glfw.destroy_window(self.handle)

    def _on_resize(self, _: object, width: int, height: int) -> None:
        self.size = (width, height)
        self.visible &= min(self.size) > 0

    def _on_close(self, _: object) -> None:
        self.close_requested = True
