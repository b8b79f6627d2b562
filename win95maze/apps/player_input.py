"""Gathering a window's keys and mouse into the Controls for the next tick."""

from collections.abc import Iterable, Mapping, Sequence

from win95maze.desktop.display.input import Button, InputEvent, Key, Pointer, Wheel
from win95maze.engine.sim.controls import Action, Controls

_MOVES: Mapping[str, Action] = {
    "up": Action.UP,
    "w": Action.UP,
    "down": Action.DOWN,
    "s": Action.DOWN,
    "left": Action.LEFT,
    "a": Action.LEFT,
    "right": Action.RIGHT,
    "d": Action.RIGHT,
}
"""By position, so that the letters keep their shape on any layout."""
_DEMO_BINDINGS = {**_MOVES, "tab": Action.SWAP_PILOT}
GAME_BINDINGS = {
    **_MOVES,
    "q": Action.SIDE_LEFT,
    "e": Action.SIDE_RIGHT,
    "z": Action.ZOOM_IN,
    "x": Action.ZOOM_OUT,
}
_AID_LETTER = "m"
_SIDE_STEPS = {"a": Action.SIDE_LEFT, "d": Action.SIDE_RIGHT}
_SHORTEST_PRESS = 6
"""In games with free movement a tap lasts this many ticks, so that it has a visible effect."""
_LOOK_DEGREES, _ORBIT_DEGREES, _ZOOM_NOTCHES = 0.15, 0.3, 0.03
"""For each pixel that the pointer moves."""


class Keyboard:
    """The keys as Controls. A press is kept until a tick takes it, so none is lost."""

    def __init__(self, bindings: Mapping[str, Action] = _DEMO_BINDINGS) -> None:
        self._bindings = bindings
        self._down: set[str] = set()
        self._tapped: list[Action] = []

    def handle(self, events: Iterable[InputEvent]) -> None:
        for event in events:
            if not isinstance(event, Key) or event.repeat or event.name not in self._bindings:
                continue
            if event.down:
                self._down.add(event.name)
                self._tapped.append(self._bindings[event.name])
            else:
                self._down.discard(event.name)

    def tap(self, action: Action) -> None:
        self._tapped.append(action)

    def take(self) -> Controls:
        tapped, self._tapped = tuple(self._tapped), []
        return Controls(frozenset(self._bindings[name] for name in self._down), tapped)


class PlayerInput:
    """The keys and the mouse as Controls, in the way that one game uses them."""

    def __init__(self, movement: str, mouse_look: bool) -> None:
        self.mouse_look = mouse_look and movement == "first person"
        """The mouse turns the camera, so the pointer must be captured."""
        self._movement = movement
        self._keyboard = Keyboard(GAME_BINDINGS | _SIDE_STEPS if self.mouse_look else GAME_BINDINGS)
        self._tap_ticks_left: dict[Action, int] = {}
        self._buttons: set[str] = set()
        self._pointer: Pointer | None = None
        self._turn = self._tilt = self._zoom = 0.0

    def handle(self, events: Sequence[InputEvent]) -> None:
        self._keyboard.handle(events)
        for event in events:
            match event:
                case Key(name, down=True, repeat=False) if event.label == _AID_LETTER:
                    if name not in GAME_BINDINGS:
                        self.tap_aid()
                case Button(name, down):
                    self._buttons = self._buttons | {name} if down else self._buttons - {name}
                case Wheel(notches):
                    self._zoom -= notches
                case Pointer(x, y):
                    if self._pointer:
                        self._move(x - self._pointer.x, y - self._pointer.y)
                    self._pointer = event

    def tap_aid(self) -> None:
        self._keyboard.tap(Action.AID)

    def discard(self) -> None:
        """Drop input that was meant for a menu. Keys that are still down stay down."""
        self.take()
        self._tap_ticks_left = {}
        if self.mouse_look:
            self._pointer = None  # It jumps when it is captured.

    def take(self) -> Controls:
        keys = self._keyboard.take()
        if self._movement != "steps":
            left = {key: ticks - 1 for key, ticks in self._tap_ticks_left.items() if ticks > 1}
            self._tap_ticks_left = left | dict.fromkeys(keys.tapped, _SHORTEST_PRESS)
        held = keys.held.union(self._tap_ticks_left)
        controls = Controls(held, keys.tapped, self._turn, self._tilt, self._zoom)
        self._turn = self._tilt = self._zoom = 0.0
        return controls

    def _move(self, across: float, down: float) -> None:
        if self.mouse_look:
            self._turn += _LOOK_DEGREES * across
        elif self._movement == "third person" and "left" in self._buttons:
            self._turn += _ORBIT_DEGREES * across
            self._tilt += _ORBIT_DEGREES * down
        elif "right" in self._buttons:
            self._zoom += _ZOOM_NOTCHES * down
