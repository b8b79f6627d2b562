"""What the displays need from a window system."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor, without_clones

TITLE = "3D Maze"
_MEDIA_KEYSYMS = frozenset(
    0x1008FF00 | low
    for low in (
        *range(0x02, 0x08),  # The brightness of the monitor and the keyboard.
        *range(0x11, 0x18),  # Volume, mute, play, stop, previous and next.
        *(0x31, 0x3E, 0x97, 0xB2),  # Pause, rewind, forward and the microphone's mute.
    )
)
"""The keys that are for the desktop and leave the maze on, as X11 and Wayland number them."""


class WindowSystem(Protocol):
    """X11, Wayland, Windows or macOS. The defaults here use glfw alone."""

    name: str

    def monitors(self) -> list[Monitor]:
        """Every monitor that is not a mirror of another, the primary one first."""
        found = [
            Monitor(
                (glfw.get_monitor_name(handle) or b"").decode(errors="replace"),
                Area(*glfw.get_monitor_pos(handle), *mode.size),
                address_of(handle),
            )
            for handle in glfw.get_monitors()
            if (mode := glfw.get_video_mode(handle))
        ]
        # Wayland's positions don't tell a mirror: sway puts every output at 0,0, and other
        # compositors give positions in scaled units beside sizes in pixels.
        return found if glfw.get_platform() == glfw.PLATFORM_WAYLAND else without_clones(found)

    def refresh_rate(self, window: GlWindow) -> float:
        """The hertz of the monitor that shows most of a window, or 0 if unknown."""
        area = area_of(window)
        monitor = max(self.monitors(), key=lambda each: each.area.overlap(area), default=None)
        return hertz_of(handle_of(monitor)) if monitor else 0.0

    def asleep(self) -> bool:
        """Whether the monitors are known to be blanked or powered down."""
        return False

    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is, from an origin that our windows don't move. None if unknown."""

    def held_keys(self) -> set[int]:
        """The scancodes that are down, where their repeats would reach a new window as presses."""
        return set()

    def trap_keys(self, on_press: Callable[[int], None]) -> None:
        """Keep keys from other windows, and report each press's scancode, whoever has the focus."""
        return

    def keysym_of(self, scancode: int) -> int:
        """What the user's layout makes of a key with no modifier, as XKB numbers it, or 0."""
        return 0

    def is_media_key(self, scancode: int) -> bool:
        """Whether a key is for volume, playback or brightness."""
        return self.keysym_of(scancode) in _MEDIA_KEYSYMS

    def has_keyboard(self, windows: Sequence[GlWindow]) -> bool | None:
        """Whether typing would reach us, and not a locker or a hidden window. None if unknown."""
        return None

    def keep_awake(self, window: GlWindow, wanted: bool) -> None:
        """Stop the system's own idle timers, or let them go on."""
        return

    def restart_idle_timers(self) -> None:
        """While awake, restart any timer that takes no notice of that."""
        return

    def poll(self) -> None:
        """Handle what glfw's own poll doesn't. It is called just before that."""
        return

    def window(self, title: str, size: tuple[int, int], hints: Mapping[int, int]) -> GlWindow:
        """Make an ordinary window, still hidden."""
        return GlWindow(title, size, hints)

    def fullscreen_window(self, monitor: Monitor) -> GlWindow:
        """Make a window that fills a monitor. glfw's own fullscreen would keep it awake."""

    def enter_fullscreen(self, window: GlWindow, monitor: Monitor) -> None:
        """Have an ordinary window fill a monitor, and not by glfw's fullscreen either."""

    def leave_fullscreen(self, window: GlWindow, area: Area) -> None:
        """Make it ordinary again, in the place that it had."""

    def close(self) -> None:
        """Let go of whatever is held, after glfw has ended."""
        return


@runtime_checkable
class Embedding(Protocol):
    """A window system in which one program can draw inside another's window."""

    def root(self) -> int: ...

    def size_of(self, window: int) -> tuple[int, int] | None:
        """None when there is no such window."""

    def adopt(self, window: GlWindow, parent: int) -> None:
        """Show `window` inside `parent`, which keeps all the input."""

    def fit(self, window: GlWindow, size: tuple[int, int]) -> None:
        """Resize an adopted window."""


def address_of(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def area_of(window: GlWindow) -> Area:
    return Area(*glfw.get_window_pos(window.handle), *glfw.get_window_size(window.handle))


def hertz_of(handle: Any) -> float:
    """The refresh rate of one of glfw's monitors, or 0 if unknown."""
    mode = glfw.get_video_mode(handle) if handle else None
    whole = mode.refresh_rate if mode else 0
    if whole <= 1:  # Windows says 1 for "the hardware's default".
        return 0.0
    # Windows rounds down: its 59 and 143 are 59.94 and 143.86, just under a usual rate.
    return (whole + 1) / 1.001 if any((whole + 1) % n == 0 for n in (12, 15, 50)) else float(whole)


def handle_of(monitor: Monitor) -> Any:
    return next((each for each in glfw.get_monitors() if address_of(each) == monitor.address), None)
