"""Controls: all the input for one tick. A person and an autopilot both play through them."""

from enum import Enum, auto

import msgspec


class Action(Enum):
    """What a key means, whichever key it is."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SIDE_LEFT = auto()
    SIDE_RIGHT = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    SWAP_PILOT = auto()
    AID = auto()
    """Turns a game's help, such as its map, on and off."""


ARROWS = (Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN)


class Controls(msgspec.Struct, frozen=True):
    held: frozenset[Action] = frozenset()
    tapped: tuple[Action, ...] = ()
    """The keys pressed since the last tick, even if already let go."""
    turn: float = 0.0
    """Degrees to swing the view clockwise."""
    tilt: float = 0.0
    """Degrees to look further down."""
    zoom: float = 0.0
    """Notches of the wheel, outwards."""

    def axis(self, less: Action, more: Action) -> int:
        """-1, 0 or 1 from a pair of opposite keys."""
        active = self.held.union(self.tapped)
        return (more in active) - (less in active)

    def presses(self, *keys: Action) -> bool:
        return not self.held.union(self.tapped).isdisjoint(keys)

    def flips(self, switch: Action) -> bool:
        """Whether the taps of a key that turns something on and off leave it changed."""
        return self.tapped.count(switch) % 2 == 1


NO_INPUT = Controls()
