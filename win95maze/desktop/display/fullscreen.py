"""The screensaver on every monitor, until there is input."""

import math
import time
from collections.abc import Mapping, Sequence

from win95maze.desktop.display.desktop import Desktop
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.input import InputEvent
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area, Monitor
from win95maze.desktop.display.repaints import Repaints
from win95maze.desktop.display.systems.system import address_of

_JITTER = 10
"""How far the pointer may stray, in the desktop's units."""
_FOCUS_SECONDS = 3
"""How long a new window may take to be given the keyboard."""


class WakeDetector:
    """Tells someone who is back at the desk from a held key or a trembling pointer."""

    def __init__(self, held_keys: set[int]) -> None:
        self.woken = False
        self.held_from_start = held_keys
        """Keys such as the Enter that started us. Their repeats look like presses."""
        self._origin: tuple[float, float] | None = None
        self._keyboard_due: float | None = None

    def wake(self) -> None:
        self.woken = True

    def key(self, scancode: int) -> None:
        """Note a key that is down, or repeating."""
        self.woken |= scancode not in self.held_from_start

    def keyboard(self, is_ours: bool | None, now: float) -> None:
        """Note who has the keyboard. Without it we end, or typing would go to a hidden window."""
        if is_ours is None:
            self._keyboard_due = None
        elif is_ours:
            self._keyboard_due = now
        elif self._keyboard_due is None:
            self._keyboard_due = now + _FOCUS_SECONDS
        elif now >= self._keyboard_due:
            self.wake()

    def set_pointer_origin(self, position: tuple[float, float] | None) -> None:
        """Measure movement from here on. With None, from the next position that is seen."""
        self._origin = position

    def pointer(self, position: tuple[float, float]) -> None:
        # Measured from the origin and not from the last position, so that slow movement adds up.
        if self._origin is None:
            self._origin = position
        elif math.dist(position, self._origin) > _JITTER:
            self.wake()


class Fullscreen:
    """A Display with a Screen for each monitor.

    It never grabs the whole keyboard or the pointer, which would keep a screen locker out.
    """

    def __init__(self) -> None:
        self._desktop = Desktop()
        self._system = self._desktop.system
        self._windows: dict[Monitor, GlWindow] = {}
        self._repaints: dict[Screen, Repaints] = {}
        self._unplugged: set[int] = set()
        self._pointer_moved = False
        self.screens: list[GlWindow] = []
        self.finished = self.still = False
        try:
            self._system.trap_keys(self._on_trapped_key)
            self._wake = WakeDetector(self._system.held_keys())
            glfw.set_monitor_callback(self._on_monitor)
            self._follow_monitors(self._system.monitors())
        except BaseException:
            self.close()
            raise

    def poll(self) -> Sequence[InputEvent]:
        if time.monotonic() >= self._desktop.next_poll:
            self._handle_events()
            self.finished = self._wake.woken
        return ()

    def repaint(self, screen: Screen) -> None:
        self._repaints[screen].ask()

    def layout(self) -> Mapping[Screen, Area]:
        return {each: each.monitor_area or monitor.area for monitor, each in self._windows.items()}

    def close(self) -> None:
        for window in self.screens:
            window.close()
        self._desktop.close()

    def _handle_events(self) -> None:
        # We may never hear a key's release. Ask first, so that its last repeats are in this poll.
        still_held = self._system.held_keys() if self._wake.held_from_start else set()
        check = self._desktop.poll()
        for window in self.screens:
            if window.close_requested:
                self._wake.wake()
        if self._wake.woken or not (check or self._pointer_moved):
            return
        self._pointer_moved = False
        self._wake.held_from_start &= still_held
        # In this order, because a change of monitors can move the pointer too.
        position, monitors = self._system.pointer(), self._system.monitors()
        if monitors != list(self._windows) or self._unplugged:
            self._follow_monitors(monitors)
        elif position:
            self._wake.pointer(position)
        self._wake.keyboard(self._system.has_keyboard(self.screens), time.monotonic())
        self._desktop.check_windows(self.screens)
        for window in self.screens if self.still else ():
            window.visible = window.visible and self._repaints[window].are_due()

    def _follow_monitors(self, monitors: list[Monitor]) -> None:
        kept = {m: old for m, old in self._windows.items() if m.address not in self._unplugged}
        self._unplugged.clear()
        self._wake.keyboard(None, time.monotonic())
        self._wake.set_pointer_origin(self._system.pointer())
        # The new windows open before the old ones close.
        self._windows = {each: kept.get(each) or self._open_window(each) for each in monitors}
        dropped = set(self.screens).difference(self._windows.values())
        self.screens = list(self._windows.values())
        for window in dropped:
            del self._repaints[window]
            window.close()
        if dropped and self.screens:  # Or the keyboard might pass to a window behind us.
            glfw.focus_window(self.screens[0].handle)

    def _open_window(self, monitor: Monitor) -> GlWindow:
        window = self._system.fullscreen_window(monitor)
        glfw.set_input_mode(window.handle, glfw.CURSOR, glfw.CURSOR_HIDDEN)
        glfw.set_key_callback(window.handle, self._on_key)
        glfw.set_mouse_button_callback(window.handle, self._on_button)
        glfw.set_scroll_callback(window.handle, lambda *_: self._wake.wake())
        glfw.set_cursor_pos_callback(window.handle, self._on_pointer)
        self._desktop.watch(window)
        self._repaints[window] = Repaints(window)
        return window

    def _on_key(self, _: object, _key: int, scancode: int, action: int, _modifiers: int) -> None:
        # A release tells nothing: glfw makes one up for each held key when the focus moves.
        if action != glfw.RELEASE and not self._system.is_media_key(scancode):
            self._wake.key(scancode)

    def _on_trapped_key(self, scancode: int) -> None:
        if not self._system.is_media_key(scancode):
            self._wake.wake()

    def _on_button(self, _: object, _button: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            self._wake.wake()

    def _on_pointer(self, *_: object) -> None:
        """Note that the pointer may have moved. The event's own position shifts with its window."""
        self._pointer_moved = True

    def _on_monitor(self, monitor: object, change: int) -> None:
        """Note an unplugged monitor. It may come straight back, but without its window."""
        if change == glfw.DISCONNECTED:
            self._unplugged.add(address_of(monitor))
