"""The night: the hours of each day in which the screensaver and the wallpaper are dimmed."""

from typing import Self

import msgspec

from win95maze.engine.sim.moves import smoothly
from win95maze.settings.kinds import hours_of
from win95maze.settings.schema import Settings

_FADE_HOURS = 10 / 60
_FADE_STEPS = 256


class Night(msgspec.Struct, frozen=True):
    start: float
    length: float
    """These two are in hours."""
    brightness: float

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        if not settings.night:
            return None
        start, end = map(hours_of, settings.night.split("-"))
        return cls(start, (end - start) % 24 or 24, settings.night_brightness)

    def dimming(self, hour: float) -> float:
        """The share of the brightness that is left at this hour. It fades just inside each end."""
        since = (hour - self.start) % 24
        inside = min(since, self.length - since) / min(_FADE_HOURS, self.length / 4)
        if inside >= 1 or self.length == 24:
            return self.brightness
        # In steps too small to see, since each change makes a screen record its frames again.
        faded = round(_FADE_STEPS * smoothly(max(inside, 0))) / _FADE_STEPS
        return 1 - faded + faded * self.brightness
