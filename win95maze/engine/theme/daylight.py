"""The light under an open sky at a time of day: where the sun and moon are, and the colours."""

import bisect
import functools
import math

import msgspec

from win95maze.engine.sim.scene import Colour, Vector, ahead

SUNRISE, SUNSET = 6.25, 19.75
"""In hours. They are the same all year and everywhere, since we don't know where the user is."""
_NOON_HEIGHT, _MOON_HEIGHT = 56.0, 36.0
_LOWEST_LIGHT = 24.0
"""Degrees. Shadows are cast from no lower than this, or no light would reach into a maze."""


class Daylight(msgspec.Struct, frozen=True):
    sun: Vector
    moon: Vector
    """Unit vectors towards them. Either may be below the horizon."""
    towards_light: Vector
    """Towards whichever of the two casts the shadows."""
    direct: Colour
    """That one's light."""
    sky: Colour
    """The light in the shade."""
    bounce: Colour
    """The light that sunlit ground throws back."""
    haze: Colour
    """The colour of the horizon, and so of the distance."""
    zenith: Colour
    night: float
    """From 0 by day to 1, as the lanterns are lit and the stars come out."""


# The sun's height in degrees, and then the direct, sky, bounce, haze and zenith colours.
# ruff: noqa: E501
_PALETTE = (
    (-14, (0.20, 0.32, 0.60), (0.17, 0.26, 0.48), (0.15, 0.24, 0.46), (0.09, 0.14, 0.25), (0.01, 0.02, 0.08)),
    (-5, (0.00, 0.00, 0.00), (0.38, 0.39, 0.60), (0.42, 0.37, 0.52), (0.50, 0.36, 0.46), (0.07, 0.10, 0.30)),
    (3, (1.45, 0.66, 0.20), (0.54, 0.48, 0.62), (0.68, 0.50, 0.52), (0.92, 0.60, 0.44), (0.17, 0.22, 0.47)),
    (14, (1.30, 0.88, 0.38), (0.54, 0.57, 0.70), (0.76, 0.66, 0.56), (0.90, 0.80, 0.70), (0.20, 0.35, 0.68)),
    (35, (0.88, 0.78, 0.54), (0.54, 0.62, 0.76), (0.80, 0.78, 0.62), (0.76, 0.85, 0.93), (0.17, 0.38, 0.80)),
)  # fmt: skip


@functools.lru_cache(maxsize=4)
def daylight_at(minute: int, clouds: float) -> Daylight:
    """The light at this many minutes after midnight, with so much of the sky under cloud."""
    hour, day = minute / 60, SUNSET - SUNRISE
    since_sunrise = (hour - SUNRISE) % 24
    # Half a turn is the day, and the other half the night.
    angle = math.pi * min(since_sunrise / day, 1) + math.pi * max(since_sunrise - day, 0) / (
        24 - day
    )
    sun_bearing, sun_height = 90 + math.degrees(angle), _NOON_HEIGHT * math.sin(angle)
    moon_bearing, moon_height = sun_bearing + 180, 12 - (_MOON_HEIGHT - 12) * math.sin(angle)
    by_moon = sun_height < _PALETTE[1][0]
    bearing, height = (moon_bearing, moon_height) if by_moon else (sun_bearing, sun_height)
    direct, sky, bounce, haze, zenith = _colours_at(sun_height)
    overcast = min(max((clouds - 0.6) / 0.4, 0), 1)
    grey = _mixed((sum(sky) / 3,) * 3, direct, 0.25)
    return Daylight(
        _direction(sun_bearing, sun_height),
        _direction(moon_bearing, moon_height),
        _direction(bearing, math.hypot(max(height, 0), _LOWEST_LIGHT)),
        _mixed(direct, (0, 0, 0), 0.85 * overcast),
        _mixed(sky, (1.3 * grey[0], 1.3 * grey[1], 1.45 * grey[2]), overcast),
        bounce,
        haze,
        zenith,
        night=min(max((1 - sun_height) / 9, 0), 1),
    )


def _colours_at(sun_height: float) -> list[Colour]:
    index = min(max(bisect.bisect([row[0] for row in _PALETTE], sun_height), 1), len(_PALETTE) - 1)
    (low, *before), (high, *after) = _PALETTE[index - 1], _PALETTE[index]
    share = min(max((sun_height - low) / (high - low), 0), 1)
    return [_mixed(first, second, share) for first, second in zip(before, after, strict=True)]


def _mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def _direction(bearing: float, height: float) -> Vector:
    (east, south), level = ahead(bearing), math.cos(math.radians(height))
    return east * level, math.sin(math.radians(height)), south * level
