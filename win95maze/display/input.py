"""A window's keyboard and mouse, as our events."""

from typing import Literal

from win95maze.display.events import Button, Event, Key, Pointer, Typed, Wheel
from win95maze.display.gl_window import Surface
from win95maze.display.library import glfw

_KEYS = {
    code: name.removeprefix("KEY_").lower()
    for name, code in vars(glfw).items()
    if name.startswith("KEY_") and name not in ("KEY_LAST", "KEY_UNKNOWN")
}
_BUTTONS: dict[int, Literal["left", "right", "middle"]] = {
    glfw.MOUSE_BUTTON_LEFT: "left",
    glfw.MOUSE_BUTTON_RIGHT: "right",
    glfw.MOUSE_BUTTON_MIDDLE: "middle",
}


class Input:
    """When the window loses the focus, glfw releases every key and button that is held."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._events: list[Event] = []
        self._window_size = glfw.get_window_size(surface.handle)
        glfw.set_key_callback(surface.handle, self._on_key)
        glfw.set_char_callback(surface.handle, self._on_character)
        glfw.set_cursor_pos_callback(surface.handle, self._on_pointer)
        glfw.set_mouse_button_callback(surface.handle, self._on_button)
        glfw.set_scroll_callback(surface.handle, self._on_wheel)
        glfw.set_window_size_callback(surface.handle, self._on_resize)

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _on_key(self, _: object, key: int, _scancode: int, action: int, _modifiers: int) -> None:
        if key in _KEYS:
            self._events.append(Key(_KEYS[key], action != glfw.RELEASE, action == glfw.REPEAT))

    def _on_character(self, _: object, code: int) -> None:
        self._events.append(Typed(chr(code)))

    def _on_pointer(self, _: object, x: float, y: float) -> None:
        # On Wayland and macOS, a window's units are not pixels.
        scale = self._surface.size[0] / max(self._window_size[0], 1)
        self._events.append(Pointer(x * scale, y * scale))

    def _on_button(self, _: object, button: int, action: int, _modifiers: int) -> None:
        if button in _BUTTONS:
            self._events.append(Button(_BUTTONS[button], action == glfw.PRESS))

    def _on_wheel(self, _: object, _across: float, along: float) -> None:
        if along:
            self._events.append(Wheel(along))

    def _on_resize(self, _: object, width: int, height: int) -> None:
        self._window_size = (width, height)
