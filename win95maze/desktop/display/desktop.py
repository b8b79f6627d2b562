"""The connection to the window system that every display with a window holds."""

import contextlib
import signal
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from win95maze.base.errors import MachineError
from win95maze.base.signals import Interrupts
from win95maze.desktop.display.gl_window import GlWindow, last_error
from win95maze.desktop.display.inhibitor import FullscreenInhibitor
from win95maze.desktop.display.library import c_library, glfw, wants_wayland
from win95maze.desktop.display.monitors import Monitor
from win95maze.desktop.display.systems.system import WindowSystem

_CHECK_EVERY = 0.25
"""Seconds between the checks that need a round trip to the window system."""
_RATES_EVERY = 2.0
"""Seconds between asking for refresh rates. Nothing tells of a new mode, or of a host's move."""
_SAVER_POLL_EVERY = 0.05
"""Seconds between a screensaver's polls. Even an empty one is much of the cost of a frame."""


def start_glfw(*, decorations: bool) -> None:
    glfw.init_hint(glfw.COCOA_CHDIR_RESOURCES, False)
    # The wheel has a library for each of these, but a distribution's one has both.
    platform = glfw.PLATFORM_WAYLAND if wants_wayland() else glfw.PLATFORM_X11
    if glfw.platform_supported(platform):
        glfw.init_hint(glfw.PLATFORM, platform)
    if not decorations:  # libdecor may load all of GTK.
        glfw.init_hint(glfw.WAYLAND_LIBDECOR, glfw.WAYLAND_DISABLE_LIBDECOR)
    # glfw.init() raises when the current folder has gone or is someone else's.
    if not c_library.glfwInit():
        raise MachineError(
            f"there is no display to open ({last_error()}).\n"
            "Run it from a desktop, or save a picture with: win95maze render maze.png"
        )


def _window_system() -> WindowSystem:
    if sys.platform == "win32":
        from win95maze.desktop.display.systems.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from win95maze.desktop.display.systems.macos import MacOS

        return MacOS()
    if glfw.get_platform() == glfw.PLATFORM_WAYLAND:
        from win95maze.desktop.display.systems.wayland import Wayland

        return Wayland()
    from win95maze.desktop.display.systems.x11 import X11

    return X11()


class Desktop:
    """glfw and the window system. While one is open, SIGTERM ends the program with status 0."""

    def __init__(self, *, interactive: bool = False) -> None:
        start_glfw(decorations=interactive)
        self._poll_every = 0.0 if interactive else _SAVER_POLL_EVERY
        self.system = _window_system()
        self._inhibitor = FullscreenInhibitor() if interactive else None
        self.is_fullscreen = False
        self._size_checked, self._is_monitor_size = (0, 0), False
        self.next_poll = 0.0
        """Until this reading of `time.monotonic`, a poll does nothing."""
        self._next_check = self._next_rates = 0.0
        statuses: dict[int, int] = {signal.SIGTERM: 0, signal.SIGINT: 128 + signal.SIGINT}
        # A logout sends SIGHUP, and a game must get the time to save. `nohup` is respected.
        hangup = getattr(signal, "SIGHUP", None)
        if interactive and hangup and signal.getsignal(hangup) != signal.SIG_IGN:
            statuses[hangup] = 0
        self._interrupts = Interrupts(statuses)

    def poll(self) -> bool:
        """Run glfw's callbacks, and return whether it is time for the slow checks."""
        now = time.monotonic()
        if now < self.next_poll:
            return False
        self.next_poll = now + self._poll_every
        self.system.poll()
        c_library.glfwPollEvents()
        self._interrupts.check()
        if now < self._next_check:
            return False
        self._next_check = now + _CHECK_EVERY
        if self._inhibitor:
            self._inhibitor.set(self.is_fullscreen)
        return True

    def watch(self, window: GlWindow, on_focus: Callable[[bool], None] = lambda _: None) -> None:
        """Check as soon as `window` is shown, hidden or loses the focus, and follow its moves."""

        def focus_changed(_: object, gained: int) -> None:
            self._check_soon()
            on_focus(bool(gained))

        self._ask_rates_soon()
        glfw.set_window_pos_callback(window.handle, self._ask_rates_soon)
        glfw.set_window_iconify_callback(window.handle, self._check_soon)
        glfw.set_window_refresh_callback(window.handle, self._check_soon)
        glfw.set_window_focus_callback(window.handle, focus_changed)

    def check_windows(self, windows: Sequence[GlWindow]) -> None:
        """Bring each one's `visible` and `refresh_rate` up to date."""
        awake = not self.system.asleep()
        for window in windows:
            window.visible = window.is_showing() and awake and min(window.size) > 0
        if self._inhibitor:
            self.is_fullscreen = any(map(self._fills_monitor, windows))
        if awake and (now := time.monotonic()) >= self._next_rates:
            self._next_rates = now + _RATES_EVERY
            for window in windows:
                window.refresh_rate = self.system.refresh_rate(window)

    def close(self) -> None:
        if self._inhibitor:
            self._inhibitor.set(False)
        glfw.terminate()
        self.system.close()
        self._interrupts.close()

    def _fills_monitor(self, window: GlWindow) -> bool:
        """Whether a window is fullscreen, by F11 or by the window manager's own key."""
        if glfw.get_window_attrib(window.handle, glfw.ICONIFIED):
            return False
        if window.size != self._size_checked:  # Asking for the monitors takes a round trip.
            self._size_checked = window.size
            sizes = {window.size, glfw.get_window_size(window.handle)}  # In pixels, and in points.
            self._is_monitor_size = any(each.area.size in sizes for each in self.system.monitors())
        return self._is_monitor_size or window.is_fullscreen

    def _check_soon(self, *_: object) -> None:
        self._next_check = 0.0

    def _ask_rates_soon(self, *_: object) -> None:
        self._next_rates = 0.0


class DesktopInfo(NamedTuple):
    system: str
    gl_version: str
    gl_renderer: str
    monitors: list[Monitor]


def desktop_info() -> DesktopInfo:
    """This desktop's GL and monitors. Raises MachineError with no display or no GL 3.3."""
    with (
        contextlib.closing(Desktop()) as desktop,
        contextlib.closing(desktop.system.window("", (16, 16), {})) as window,
    ):
        info, system = window.gl.info, desktop.system
        return DesktopInfo(system.name, info["GL_VERSION"], info["GL_RENDERER"], system.monitors())
