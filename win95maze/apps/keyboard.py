"""Key events, gathered into Controls for the next tick."""

from collections.abc import Iterable, Mapping

from win95maze.display.events import Event, Key
from win95maze.sim.controls import Action, Controls

BINDINGS: Mapping[str, Action] = {
    "up": Action.UP,
    "w": Action.UP,
    "down": Action.DOWN,
    "s": Action.DOWN,
    "left": Action.LEFT,
    "a": Action.LEFT,
    "right": Action.RIGHT,
    "d": Action.RIGHT,
    "tab": Action.SWAP_PILOT,
}


class Keyboard:
    """A press is latched until a tick takes it, so that no tap is too quick."""

    def __init__(self, bindings: Mapping[str, Action] = BINDINGS) -> None:
        self._bindings = bindings
        self._down: set[str] = set()
        self._tapped: list[Action] = []

    def hear(self, events: Iterable[Event]) -> None:
        for event in events:
            if not isinstance(event, Key) or event.repeat or event.name not in self._bindings:
                continue
            if event.down:
                self._down.add(event.name)
                self._tapped.append(self._bindings[event.name])
            else:
                self._down.discard(event.name)

    def take(self) -> Controls:
        tapped, self._tapped = tuple(self._tapped), []
        return Controls(frozenset(self._bindings[name] for name in self._down), tapped)
