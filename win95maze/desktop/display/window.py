"""An ordinary resizable window."""

import contextlib
import os
from collections.abc import Sequence
from typing import Literal, Self

from win95maze.base.identity import ICON_FILE
from win95maze.desktop.display.desktop import Desktop
from win95maze.desktop.display.input import (
    Button,
    Dropped,
    Focus,
    InputEvent,
    Key,
    Pointer,
    Typed,
    Wheel,
)
from win95maze.desktop.display.key_names import BY_POSITION, CHARACTER_KEYS, name_of
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area
from win95maze.desktop.display.repaints import Repaints
from win95maze.desktop.display.systems.system import WindowSystem, area_of

_LAST_LATIN = "\u024f"
_BUTTONS: dict[int, Literal["left", "right", "middle"]] = {
    glfw.MOUSE_BUTTON_LEFT: "left",
    glfw.MOUSE_BUTTON_RIGHT: "right",
    glfw.MOUSE_BUTTON_MIDDLE: "middle",
}


class Window:
    """A Display with one Screen. With `scaled`, `size` grows with the monitor's content scale.

    One that starts `fullscreen` hides the pointer whenever it is so.
    """

    def __init__(
        self, title: str, size: tuple[int, int], *, scaled: bool = False, fullscreen: bool = False
    ) -> None:
        with contextlib.ExitStack() as undo:
            self._desktop = undo.enter_context(contextlib.closing(Desktop(interactive=True)))
            # The games' views from above need the deeper buffer.
            hints = {glfw.SCALE_TO_MONITOR: scaled, glfw.DEPTH_BITS: 24}
            self.screen = self._desktop.system.window(title, size, hints)
            undo.callback(self.screen.close)
            self._undo = undo.pop_all()
        self.screens = (self.screen,)
        self._handle = self.screen.handle
        self._events: list[InputEvent] = []
        self._measured, self._units_wide = (0, 0), 0
        glfw.set_key_callback(self._handle, self._on_key)
        glfw.set_char_callback(self._handle, self._on_character)
        glfw.set_cursor_pos_callback(self._handle, self._on_pointer)
        glfw.set_mouse_button_callback(self._handle, self._on_button)
        glfw.set_scroll_callback(self._handle, self._on_wheel)
        # The library's own wrapper fails on a name that isn't UTF-8.
        self._drop_callback = glfw._GLFWdropfun(self._on_drop)
        glfw._glfw.glfwSetDropCallback(self._handle, self._drop_callback)
        self._windowed: Area | None = None
        """Where to go back to, while fullscreen."""
        self.scale: float = glfw.get_window_content_scale(self._handle)[0]
        glfw.set_window_content_scale_callback(self._handle, self._on_scale)
        self.letters: dict[str, str] = {}
        """`Key.letter` for each key that has one. It follows the layout at each key press."""
        if self._desktop.system.name != "Wayland":  # There glfw crashes until it has a keyboard.
            self._read_layout()
        self._desktop.watch(self.screen, self._on_focus)
        self._shown, self._starts_fullscreen = False, fullscreen
        self.still = False
        """While this is set, the screen is visible only after a key, or to be repainted."""
        self._repaints = Repaints(self.screen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def finished(self) -> bool:
        return self.screen.close_requested

    @property
    def system(self) -> WindowSystem:
        return self._desktop.system

    @property
    def is_fullscreen(self) -> bool:
        """Whether it fills a monitor, however that came about, and is not iconified."""
        return self._desktop.is_fullscreen

    def repaint(self) -> None:
        """Have the screen drawn soon, even if it is still."""
        self._repaints.ask()

    def poll(self) -> Sequence[InputEvent]:
        if not self._shown:  # Not before, so that a program that can't start flashes no window.
            self._shown = True
            self._show()
        check = self._desktop.poll()
        events, self._events = self._events, []
        if self.still:
            if any(isinstance(event, Key | Typed | Focus) for event in events):
                self._repaints.ask()
            check = self._repaints.are_due()
            self.screen.visible = False
        if check:
            self._desktop.check_windows(self.screens)
        return events

    def toggle_fullscreen(self) -> None:
        system = self._desktop.system
        if self._windowed:
            system.leave_fullscreen(self.screen, self._windowed)
            self._windowed = None
        elif monitors := system.monitors():
            area = area_of(self.screen)
            system.enter_fullscreen(self.screen, max(monitors, key=lambda m: m.area.overlap(area)))
            self._windowed = area
        if self._starts_fullscreen:
            mode = glfw.CURSOR_HIDDEN if self._windowed else glfw.CURSOR_NORMAL
            glfw.set_input_mode(self._handle, glfw.CURSOR, mode)

    def capture_pointer(self, captured: bool) -> None:
        """Capture or free the pointer. Captured, it hides and can move past the window's edges."""
        mode = glfw.CURSOR_DISABLED if captured else glfw.CURSOR_NORMAL
        glfw.set_input_mode(self._handle, glfw.CURSOR, mode)

    def keep_on_monitor(self) -> None:
        """Shrink a window that is bigger than the monitor, or its buttons would be out of reach."""
        if monitor := glfw.get_primary_monitor():
            room = glfw.get_monitor_workarea(monitor)[2:]
            size = glfw.get_window_size(self._handle)
            if all(room) and (size[0] > room[0] or size[1] > room[1]):
                glfw.set_window_size(self._handle, *map(min, size, room))

    def close(self) -> None:
        self._undo.close()

    def _show(self) -> None:
        # Wayland and macOS take the icon from the menu entry, and allow no early frame.
        if self._desktop.system.name in ("X11", "Windows"):
            from PIL import Image

            with Image.open(ICON_FILE) as icon:
                sizes = [icon.reduce(factor) for factor in (4, 8, 16)]
            glfw.set_window_icon(self._handle, len(sizes), sizes)
            self.screen.activate().clear()  # Or Windows would show it white until the first frame.
            self.screen.present()
        glfw.show_window(self._handle)
        if self._starts_fullscreen:
            self.toggle_fullscreen()

    def _on_drop(self, _: object, count: int, paths: Sequence[bytes]) -> None:
        self._events.append(Dropped(tuple(map(os.fsdecode, paths[:count]))))

    def _on_scale(self, _: object, across: float, _down: float) -> None:
        self.scale = across

    def _on_key(self, _: object, key: int, scancode: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            self._read_layout()
        if name := name_of(key, self._desktop.system.keysym_of(scancode)):
            down, repeat = action != glfw.RELEASE, action == glfw.REPEAT
            self._events.append(Key(name, down, repeat, self.letters.get(name, "")))

    def _on_focus(self, gained: bool) -> None:
        if gained:
            self._read_layout()
        self._events.append(Focus(gained))

    def _read_layout(self) -> None:
        # Keyboards for other alphabets have the US letters printed on them too.
        found = {BY_POSITION[code]: glfw.get_key_name(code, 0) or "" for code in CHARACTER_KEYS}
        self.letters = {
            name: letter.lower()
            for name, letter in found.items()
            if " " < letter <= _LAST_LATIN and letter.lower() != name
        }

    def _on_character(self, _: object, code: int) -> None:
        self._events.append(Typed(chr(code)))

    def _on_pointer(self, _: object, x: float, y: float) -> None:
        # On Wayland and macOS, a window's units are not pixels.
        if self._measured != self.screen.size:  # Asking may take a round trip.
            self._measured = self.screen.size
            self._units_wide = glfw.get_window_size(self._handle)[0]
        scale = self.screen.size[0] / max(self._units_wide, 1)
        self._events.append(Pointer(x * scale, y * scale))

    def _on_button(self, _: object, button: int, action: int, _modifiers: int) -> None:
        if button in _BUTTONS:
            self._events.append(Button(_BUTTONS[button], action == glfw.PRESS))

    def _on_wheel(self, _: object, _across: float, along: float) -> None:
        if along:
            self._events.append(Wheel(along))


class SystemClipboard:
    def copy(self, text: str) -> None:
        glfw.set_clipboard_string(None, text)

    def paste(self) -> str:
        return (glfw.get_clipboard_string(None) or b"").decode(errors="replace").strip()
