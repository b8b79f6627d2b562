"""Our use of Dear ImGui, which turns shapes and text into triangles, and edits text fields."""

import contextlib
import time
from collections.abc import Iterator
from typing import Protocol

import moderngl
from slimgui import imgui

from win95maze.desktop.display.input import Button, Key, Pointer, Typed
from win95maze.ui.canvas import Canvas
from win95maze.ui.painter import Painter
from win95maze.ui.typeface import LINE_HEIGHT, Typeface

_MODIFIERS = {
    "shift": imgui.Key.MOD_SHIFT,
    "control": imgui.Key.MOD_CTRL,
    "alt": imgui.Key.MOD_ALT,
    "super": imgui.Key.MOD_SUPER,
}
_EDITING_KEYS = {
    "left": imgui.Key.KEY_LEFT_ARROW,
    "right": imgui.Key.KEY_RIGHT_ARROW,
    **{
        name: imgui.Key[f"KEY_{name.upper()}"]
        for name in ("home", "end", "insert", "delete", "backspace", *"acvxyz")
    },
}
_COPY_KEYS = ("control+c", "control+x", "super+c", "super+x")
_PASTE_KEYS = ("control+v", "super+v", "shift+insert")
_BARE_WINDOW = (
    imgui.WindowFlags.NO_DECORATION
    | imgui.WindowFlags.NO_BACKGROUND
    | imgui.WindowFlags.NO_MOVE
    | imgui.WindowFlags.NO_NAV
    | imgui.WindowFlags.NO_SCROLL_WITH_MOUSE
)


class Clipboard(Protocol):
    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...


def is_modifier(key: Key) -> bool:
    return key.name.partition("_")[2] in _MODIFIERS


class Backend:
    def __init__(self, gl: moderngl.Context, clipboard: Clipboard | None) -> None:
        self._clipboard = clipboard
        self._size, self._scale = (1, 1), 1.0
        self._held: set[str] = set()
        self._last_frame = time.monotonic()
        self.painter = Painter(gl)
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._io = imgui.get_io()
        self._io.ini_filename = self._io.log_filename = None
        self._io.config_input_trickle_event_queue = False
        self._io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        self._typeface = Typeface(self._io.fonts)

    def begin(self, size: tuple[int, int], scale: float) -> None:
        imgui.set_current_context(self._context)
        self._size, self._scale = size, scale

    @contextlib.contextmanager
    def frame(self) -> Iterator[tuple[Canvas, Canvas]]:
        """Run one ImGui frame, and yield the canvas to draw on and another in front of it."""
        now = time.monotonic()
        self._io.delta_time, self._last_frame = max(now - self._last_frame, 1e-6), now
        self._io.display_size = self._size
        self._typeface.add_fonts()
        imgui.new_frame()  # type: ignore[no-untyped-call]
        imgui.push_font(None, round(LINE_HEIGHT * self._scale))
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(self._size)
        imgui.begin("screen", flags=_BARE_WINDOW)
        imgui.push_clip_rect((0, 0), self._size, False)
        layers = imgui.get_window_draw_list(), imgui.get_foreground_draw_list()
        try:
            back, front = (Canvas(layer, self._scale, self._typeface) for layer in layers)
            yield back, front
        finally:
            imgui.pop_clip_rect()
            imgui.end()
            imgui.pop_font()
            imgui.render()

    def send(self, event: Pointer | Button | Typed | Key) -> None:
        """Pass an event on to ImGui. A button must be the left one, and a key a modifier."""
        match event:
            case Pointer(x, y):
                self._io.add_mouse_pos_event(x, y)
            case Button(down=down):
                self._io.add_mouse_button_event(0, down)
            case Typed(character):
                self._io.add_input_characters_utf8(character)
            case Key(name, down):
                self._held = self._held | {name} if down else self._held - {name}
                for modifier, code in _MODIFIERS.items():
                    self._io.add_key_event(code, modifier in self._modifiers())

    def chord_of(self, key: Key) -> str:
        """A key's name with the modifiers that are held, such as `control+shift+tab`."""
        return "+".join([*self._modifiers(), "enter" if key.name == "kp_enter" else key.label])

    @property
    def holds_only_alt(self) -> bool:
        """The right one doesn't count: many keyboards type letters with it."""
        return self._held == {"left_alt"}

    @contextlib.contextmanager
    def tapping(self, key: Key, editing: bool) -> Iterator[None]:
        """Hold a key down for ImGui while the block runs. Its own repeat fires in slow frames."""
        chord, code = self.chord_of(key), _EDITING_KEYS.get(key.label)
        if self._clipboard and chord in _PASTE_KEYS:
            imgui.set_clipboard_text(self._clipboard.paste())
        if code:
            self._io.add_key_event(code, True)
        yield
        if code:
            self._io.add_key_event(code, False)
        if self._clipboard and editing and chord in _COPY_KEYS:
            self._clipboard.copy(imgui.get_clipboard_text())

    @property
    def double_click(self) -> bool:
        return imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT)

    def draw(self, target: moderngl.Framebuffer) -> None:
        imgui.set_current_context(self._context)
        self.painter.paint(imgui.get_draw_data(), target, self._size)

    def release(self) -> None:
        self.painter.release()
        imgui.destroy_context(self._context)

    def _modifiers(self) -> list[str]:
        return sorted({name.partition("_")[2] for name in self._held})
