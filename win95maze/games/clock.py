"""A game's time, and the notice that it shows for a moment."""

import msgspec

from win95maze.sim.mode import TICKS_PER_SECOND
from win95maze.sim.scene import PHASE_SECONDS, Colour

_NOTICE_TICKS = 2 * TICKS_PER_SECOND


class Notice(msgspec.Struct, frozen=True):
    text: str
    colour: Colour


class Clock(msgspec.Struct):
    ticks: int = 0
    """Of play: it stands still while the player can't move."""
    age: int = 0
    """This never stops, so that things go on spinning behind the last screen."""
    notice: Notice | None = None
    notice_at: int = 0

    def tick(self, playing: bool) -> None:
        self.ticks += playing
        self.age += 1
        if self.age - self.notice_at >= _NOTICE_TICKS:
            self.notice = None

    def announce(self, text: str, colour: Colour) -> None:
        self.notice, self.notice_at = Notice(text, colour), self.age

    def phase(self, fraction: float) -> float:
        return (self.age + fraction) / (PHASE_SECONDS * TICKS_PER_SECOND) % 1


def time_text(ticks: int) -> str:
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"
