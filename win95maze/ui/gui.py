"""An immediate-mode interface: a function describes it, and widgets return what the user did.

    def describe() -> None:
        inside = window(gui, gui.area.centre(200, 80), "Hello")
        if button(gui, inside.centre(*BUTTON_SIZE), "OK", default=True) or gui.take("escape"):
            close()

    gui.update(events, screen.size, scale, describe)
    gui.draw(target)

`describe` runs again for each key and click, so none is lost or misplaced however slow the frames
are. Dear ImGui makes the triangles and edits text. The focus is ours, to follow Windows' rules.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import moderngl
from slimgui import imgui

from win95maze.hosts.events import Button, Event, Key, Pointer, Typed, Wheel
from win95maze.ui.canvas import Canvas
from win95maze.ui.font import LINE_HEIGHT, add_font
from win95maze.ui.painter import Painter
from win95maze.ui.rect import Rect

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
_FOCUS_KEYS = {"tab": 1, "down": 1, "right": 1, "shift+tab": -1, "up": -1, "left": -1}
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


class Gui:
    """Widgets are known by name, which is their label unless they have none."""

    canvas: Canvas
    """Where to draw, while `describe` runs."""
    overlay: Canvas
    """The same, in front of everything."""
    area: Rect
    """The whole screen."""

    def __init__(self, gl: moderngl.Context, clipboard: Clipboard | None = None) -> None:
        self.focus = ""
        """The widget that gets the keys. If there is none of that name, the first one does."""
        self.grab = ""
        """The widget on which the mouse button went down, until it is up again."""
        self.popup = ""
        """The widget whose list is open. It gets all the input."""
        self.pointed_row = -1
        """The row of that list that the pointer has lit."""
        self.pointer = (-1.0, -1.0)
        self.motion = (0.0, 0.0)
        """The pointer's last step."""
        self.event: Event | None = None
        """What happened for this run of `describe`, until a widget takes it."""
        self.places: dict[str, Rect] = {}
        """The widgets that can have the focus, in the order of the Tab key."""
        self.buttons: set[str] = set()
        self.scrolls: dict[str, int] = {}
        """The first row that shows in each list."""
        self.edited = ("", "", 0)
        """The text field that ImGui is editing: its name, its text and a serial number."""
        self.scale = 1.0
        self._size = (1, 1)
        self._blocked = False
        self._held: set[str] = set()
        self._key_taken = False
        """Space has pressed a button, so it must not also be typed into the next field."""
        self._settled = ("", 0)
        self._clipboard = clipboard
        self._clock = time.monotonic()
        self._painter = Painter(gl)
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._io = imgui.get_io()
        self._io.ini_filename = self._io.log_filename = None
        self._io.config_input_trickle_event_queue = False
        self._io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        add_font(self._io.fonts)

    def update(
        self,
        events: Sequence[Event],
        size: tuple[int, int],
        scale: float,
        describe: Callable[[], object],
    ) -> None:
        """`size` is in the screen's pixels, and `scale` of them make one of the layout's."""
        imgui.set_current_context(self._context)
        self._size, self.scale = size, scale
        self.area = Rect(0, 0, size[0] // scale, size[1] // scale)
        self._settle(describe)
        for event in events:
            self._deliver(event, describe)

    def draw(self, target: moderngl.Framebuffer) -> None:
        """Paint what the last `update` described over what is in `target`."""
        imgui.set_current_context(self._context)
        self._painter.paint(imgui.get_draw_data(), target, self._size)

    def release(self) -> None:
        self._painter.release()
        imgui.destroy_context(self._context)

    @property
    def listening(self) -> bool:
        return not (self._blocked or self.popup)

    @property
    def double_click(self) -> bool:
        return imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT)

    @contextlib.contextmanager
    def blocked(self, blocked: bool = True) -> Iterator[None]:
        """Widgets inside are drawn but get no input, as behind a message box."""
        before, self._blocked = self._blocked, blocked or self._blocked
        yield
        self._blocked = before

    def take(self, *keys: str) -> str:
        """Claim a key press, such as `escape` or `control+shift+tab`, and say which it was."""
        if self.listening and isinstance(self.event, Key) and self.event.name in keys:
            name, self.event = self.event.name, None
            return name
        return ""

    def focused(self, name: str, rect: Rect) -> bool:
        """Put a widget in the Tab order, and give it the focus if it is clicked."""
        if self._blocked:
            return False
        self.places[name] = rect
        if self.pressed(rect):
            self.focus = self.grab = name
        return self.focus == name

    def pressed(self, rect: Rect) -> bool:
        """Whether the mouse button has just gone down in `rect`."""
        return self.listening and self.event == Button("left", True) and rect.holds(*self.pointer)

    def held(self, name: str, rect: Rect) -> bool:
        """Whether the mouse button went down on this widget, and the pointer is still there."""
        if self.pressed(rect):
            self.grab = name
        return not self._blocked and self.grab == name and rect.holds(*self.pointer)

    def clicked(self, name: str, rect: Rect) -> bool:
        return self.held(name, rect) and self.event == Button("left", False)

    def _deliver(self, event: Event, describe: Callable[[], object]) -> None:
        match event:
            case Pointer(x, y):
                across, down = x // self.scale, y // self.scale
                self.motion = (across - self.pointer[0], down - self.pointer[1])
                self.pointer = (across, down)
                self._io.add_mouse_pos_event(x, y)
                if self.grab or self.popup:
                    self._describe(describe, event)
                return
            case Button("left"):
                self._io.add_mouse_button_event(0, event.down)
                self._describe(describe, event)
                self.grab = self.grab if event.down else ""
            case Wheel():
                self._describe(describe, event)
            case Typed(character) if not self._key_taken:
                self._io.add_input_characters_utf8(character)
                self._describe(describe, event)
            case Key(name) if name.partition("_")[2] in _MODIFIERS:
                self._held = self._held | {name} if event.down else self._held - {name}
                for modifier, code in _MODIFIERS.items():
                    self._io.add_key_event(code, modifier in self._modifiers())
                return
            case Key(down=True):
                self._press(event, describe)
            case _:
                self._key_taken = False
                return
        self._settle(describe)

    def _modifiers(self) -> list[str]:
        return sorted({name.partition("_")[2] for name in self._held})

    def _press(self, key: Key, describe: Callable[[], object]) -> None:
        """ImGui sees every press as a tap. Its own repeat would go off in a slow frame."""
        chord = "+".join([*self._modifiers(), "enter" if key.name == "kp_enter" else key.name])
        if key.repeat and chord in ("enter", "escape", "space"):
            return  # A key that was held as the dialog opened must not answer it.
        if self._clipboard and chord in _PASTE_KEYS:
            imgui.set_clipboard_text(self._clipboard.paste())
        code = _EDITING_KEYS.get(key.name)
        if code:
            self._io.add_key_event(code, True)
        self._describe(describe, Key(chord, True))
        if code:
            self._io.add_key_event(code, False)
        if self._clipboard and self.edited[0] and chord in _COPY_KEYS:
            self._clipboard.copy(imgui.get_clipboard_text())
        self._key_taken = chord == "space" and self.event is None

    def _settle(self, describe: Callable[[], object]) -> None:
        """Show what has changed. ImGui takes a few frames to start editing a field."""
        self._describe(describe, None)
        if self._settled != (self.focus, self.edited[2]):
            for _ in range(4):
                self._describe(describe, None)
            self._settled = (self.focus, self.edited[2])

    def _describe(self, describe: Callable[[], object], event: Event | None) -> None:
        now = time.monotonic()
        self._io.delta_time, self._clock = max(now - self._clock, 1e-6), now
        self._io.display_size = self._size
        imgui.new_frame()  # type: ignore[no-untyped-call]
        imgui.push_font(None, round(LINE_HEIGHT * self.scale))
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(self._size)
        imgui.begin("screen", flags=_BARE_WINDOW)
        imgui.push_clip_rect((0, 0), self._size, False)
        self.canvas = Canvas(imgui.get_window_draw_list(), self.scale)
        self.overlay = Canvas(imgui.get_foreground_draw_list(), self.scale)
        self.event, self.places, self._blocked = event, {}, False
        focus = self.focus
        try:
            describe()
        finally:
            imgui.pop_clip_rect()
            imgui.end()
            imgui.pop_font()
            imgui.render()
        if self.popup or self.edited[0] != self.focus:
            self.edited = ("", "", self.edited[2])
        if self.focus == focus:  # Otherwise, it may name a widget that is yet to appear.
            self._move_focus()

    def _move_focus(self) -> None:
        names = list(self.places)
        if self.popup != self.focus or self.popup not in names:
            self.popup = ""
        if self.focus not in names:
            self.focus = names[0] if names else ""
        elif key := self.take(*_FOCUS_KEYS):
            self.focus = names[(names.index(self.focus) + _FOCUS_KEYS[key]) % len(names)]
