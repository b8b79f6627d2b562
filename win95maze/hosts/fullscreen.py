"""The screensaver on every monitor, until someone is back."""

import time
from collections.abc import Sequence

from win95maze.hosts.desktop import Desktop
from win95maze.hosts.events import Event
from win95maze.hosts.library import glfw
from win95maze.hosts.monitors import Monitor
from win95maze.hosts.surface import Surface
from win95maze.hosts.systems.portable import address_of
from win95maze.hosts.waking import Waking

_SETTLING = 0.5
"""Seconds for which a new or resized cover may still shift under the pointer."""


class Fullscreen:
    """A Host with a Screen for each monitor.

    It takes no grab on the keyboard or the pointer, which would keep a screen locker out.
    """

    def __init__(self, *, vsync: bool = True) -> None:
        self._desktop = Desktop()
        self._system = self._desktop.system
        self._vsync = vsync
        self._covers: dict[Monitor, Surface] = {}
        self._unplugged: set[int] = set()
        self._can_ask_pointer = self._system.pointer() is not None
        self._pointer_moved = False
        self._settled_at = 0.0
        self._waking = Waking()
        self._waking.held_from_start = self._system.held_keys()
        self.screens: list[Surface] = []
        glfw.set_monitor_callback(self._on_monitor)

    @property
    def finished(self) -> bool:
        return self._waking.woken or any(screen.close_requested for screen in self.screens)

    def poll(self) -> Sequence[Event]:
        """The first poll covers the monitors, so that none is black while the maze loads."""
        check = self._desktop.poll()
        # A change of monitors moves the pointer too, so it comes first.
        if (check or self._pointer_moved) and not self.finished:
            self._follow_monitors()
            if position := self._system.pointer():
                self._waking.pointer(position)
            self._pointer_moved = False
        if check and not self.finished:
            self._desktop.check_visibility(self.screens)
            if self._waking.held_from_start:
                self._waking.still_held(self._system.held_keys())
        return ()

    def close(self) -> None:
        for cover in self._covers.values():
            cover.close()
        self._desktop.close()

    def _follow_monitors(self) -> None:
        monitors = self._system.monitors()
        if monitors == list(self._covers) and not self._unplugged:
            return
        # The new covers go up before the old ones come down.
        old = list(self._covers.values())
        kept = {key: old for key, old in self._covers.items() if key.address not in self._unplugged}
        self._covers = {monitor: kept.get(monitor) or self._cover(monitor) for monitor in monitors}
        self._unplugged.clear()
        self.screens = list(self._covers.values())
        for cover in old:
            if cover not in self.screens:
                cover.close()
        # If each waited for its own refresh, three monitors would get a third of the frames.
        for cover in self.screens:
            cover.set_vsync(self._vsync and cover is self.screens[0])
        self._waking.pointer_rests(self._system.pointer())
        self._let_settle()

    def _cover(self, monitor: Monitor) -> Surface:
        cover, waking = self._system.cover(monitor), self._waking

        def on_key(_: object, _key: int, scancode: int, action: int, _modifiers: int) -> None:
            waking.key(scancode, action != glfw.RELEASE)

        def on_button(_: object, _button: int, action: int, _modifiers: int) -> None:
            if action == glfw.PRESS:
                waking.wake()

        def on_pointer(_: object, x: float, y: float) -> None:
            # The event's own position also changes when the window moves, as it does at the start.
            if self._can_ask_pointer:
                self._pointer_moved = True
            elif time.monotonic() < self._settled_at:
                waking.pointer_rests((monitor.area.x + x, monitor.area.y + y))
            else:
                waking.pointer((monitor.area.x + x, monitor.area.y + y))

        glfw.set_input_mode(cover.handle, glfw.CURSOR, glfw.CURSOR_HIDDEN)
        glfw.set_key_callback(cover.handle, on_key)
        glfw.set_mouse_button_callback(cover.handle, on_button)
        glfw.set_scroll_callback(cover.handle, lambda *_: waking.wake())
        glfw.set_cursor_pos_callback(cover.handle, on_pointer)
        glfw.set_window_size_callback(cover.handle, self._let_settle)
        self._desktop.watch(cover)
        return cover

    def _let_settle(self, *_: object) -> None:
        self._settled_at = time.monotonic() + _SETTLING

    def _on_monitor(self, monitor: object, change: int) -> None:
        """One that comes straight back looks the same, but its cover has been moved off it."""
        if change == glfw.DISCONNECTED:
            self._unplugged.add(address_of(monitor))
