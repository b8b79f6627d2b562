"""An immediate-mode interface: a function describes it, and widgets return what the user did.

    def describe() -> None:
        inside = window(gui, gui.area.centre(200, 80), "Hello")
        if button(gui, inside.centre(*BUTTON_SIZE), "OK", default=True) or gui.take("escape"):
            close()

    gui.update(events, screen.size, scale, describe)
    gui.draw(target)

`describe` runs again for each key and click, so none is lost or misplaced however slow the frames
are. We track the focus ourselves, because Dear ImGui's doesn't follow Windows' rules.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence

import moderngl
from PIL import Image

from win95maze.desktop.display.input import Button, InputEvent, Key, Pointer, Typed, Wheel
from win95maze.ui.access_keys import Labelled, assign, index_in
from win95maze.ui.backend import Backend, Clipboard, is_modifier
from win95maze.ui.canvas import Canvas
from win95maze.ui.rect import Rect

_FOCUS_KEYS = {"tab": 1, "down": 1, "right": 1, "shift+tab": -1, "up": -1, "left": -1}


class Gui:
    """The state that lasts between frames. A widget is known by a name, usually its label."""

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
        """The row of that list that the pointer is over."""
        self.pointer = (-1.0, -1.0)
        self.motion = (0.0, 0.0)
        """The pointer's last step."""
        self.event: InputEvent | None = None
        """What happened for this run of `describe`, until a widget takes it."""
        self.places: dict[str, Rect] = {}
        """The widgets that can have the focus, in the order of the Tab key."""
        self.buttons: set[str] = set()
        """While one of these has the focus, Enter presses it and not the default button."""
        self.scrolls: dict[str, int] = {}
        """The first row that shows in each list."""
        self.edited = ("", "", 0)
        """The text field that ImGui is editing: its name, its text and a serial number."""
        self.scale = 1.0
        self.copied = ""
        """What `copy` last put on the clipboard."""
        self.access_keys: dict[str, Labelled] = {}
        """The control that each letter reaches, with Alt."""
        self._labelled: list[Labelled] = []
        self._blocked = False
        self._key_taken = False
        """Space has pressed a button, so it must not also be typed into the next field."""
        self._settled = ("", 0)
        self._images: dict[str, tuple[object, int]] = {}
        self._clipboard = clipboard
        self._backend = Backend(gl, clipboard)

    def update(
        self,
        events: Sequence[InputEvent],
        size: tuple[int, int],
        scale: float,
        describe: Callable[[], object],
    ) -> None:
        """Run `describe` for these events. `scale` is screen pixels for each layout pixel."""
        self._backend.begin(size, scale)
        self.scale = scale
        self.area = Rect(0, 0, size[0] // scale, size[1] // scale)
        self._settle(describe)
        for event in events:
            self._deliver(event, describe)

    def draw(self, target: moderngl.Framebuffer) -> None:
        """Paint what the last `update` described over what is in `target`."""
        self._backend.draw(target)

    def copy(self, text: str) -> None:
        self.copied = text
        if self._clipboard:
            self._clipboard.copy(text)

    def add_image(self, image: Image.Image) -> int:
        """Keep an image until `release`, and return its id for `Canvas.image`."""
        return self._backend.painter.add_image(image)

    def cached_image(
        self, name: str, draw: Callable[[], Image.Image], version: object = None
    ) -> int:
        """The id of a pixel-art image, which is drawn again when `version` changes."""
        painter, kept = self._backend.painter, self._images.get(name)
        if not kept or kept[0] != version:
            if kept:
                painter.drop_image(kept[1])
            kept = self._images[name] = version, painter.add_image(draw(), sharp=True)
        return kept[1]

    def release(self) -> None:
        self._backend.release()

    @property
    def listening(self) -> bool:
        """Whether the widgets now being described get input."""
        return not (self._blocked or self.popup)

    @property
    def double_click(self) -> bool:
        return self._backend.double_click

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

    def access_key(self, control: Labelled) -> int | None:
        """Give a control an access key, and return the index of the letter to underline."""
        if self._blocked:
            return None
        self._labelled.append(control)
        letters = (letter for letter, owner in self.access_keys.items() if owner == control)
        return next((index_in(control.label, letter) for letter in letters), None)

    @property
    def pointed(self) -> str:
        """The widget that the pointer is over, of those described so far."""
        return next((name for name, rect in self.places.items() if rect.holds(*self.pointer)), "")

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

    def _deliver(self, event: InputEvent, describe: Callable[[], object]) -> None:
        match event:
            case Pointer(x, y):
                across, down = x // self.scale, y // self.scale
                self.motion = (across - self.pointer[0], down - self.pointer[1])
                self.pointer = (across, down)
                self._backend.send(event)
                if self.grab or self.popup:
                    self._describe(describe, event)
                return
            case Button("left"):
                self._backend.send(event)
                self._describe(describe, event)
                self.grab = self.grab if event.down else ""
            case Wheel():
                self._describe(describe, event)
            case Typed() if not self._key_taken:
                self._backend.send(event)
                self._describe(describe, event)
            case Key() if is_modifier(event):
                self._backend.send(event)
                return
            case Key(down=True):
                self._press(event, describe)
            case _:
                self._key_taken = False
                return
        self._settle(describe)

    def _press(self, key: Key, describe: Callable[[], object]) -> None:
        chord = self._backend.chord_of(key)
        # On a Mac, Option with a letter types an accent.
        is_typing = self.popup or (sys.platform == "darwin" and self.edited[0])
        if self._backend.holds_only_alt and key.label in self.access_keys and not is_typing:
            control = self.access_keys[key.label]
            self.focus = control.name if control.name in self.places else self.focus
            if control.presses and not key.repeat:
                self._describe(describe, Key("space", True))
            return
        if key.repeat and (chord in ("enter", "escape", "space", "f2") or len(chord) == 1):
            return  # A key that was held as the dialog opened must not answer it.
        with self._backend.tapping(key, editing=bool(self.edited[0])):
            self._describe(describe, Key(chord, True))
        self._key_taken = chord == "space" and self.event is None

    def _settle(self, describe: Callable[[], object]) -> None:
        """Describe again, to show what has changed. ImGui takes a few frames to start editing."""
        self._describe(describe, None)
        if self._settled != (self.focus, self.edited[2]):
            for _ in range(4):
                self._describe(describe, None)
            self._settled = (self.focus, self.edited[2])

    def _describe(self, describe: Callable[[], object], event: InputEvent | None) -> None:
        self.event, self.places, self._blocked = event, {}, False
        focus, self._labelled = self.focus, []
        with self._backend.frame() as (self.canvas, self.overlay):
            describe()
        self.access_keys = assign(tuple(self._labelled))
        if self.popup or self.edited[0] != self.focus:
            self.edited = ("", "", self.edited[2])
        if self.focus == focus:  # A new focus may name a widget that is not yet drawn.
            self._move_focus()

    def _move_focus(self) -> None:
        names = list(self.places)
        if self.popup != self.focus or self.popup not in names:
            self.popup = ""
        if self.focus not in names:
            self.focus = names[0] if names else ""
        elif key := self.take(*_FOCUS_KEYS):
            self.focus = names[(names.index(self.focus) + _FOCUS_KEYS[key]) % len(names)]
