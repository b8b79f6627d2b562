"""The light under an open sky at a time of day: where the sun and moon are, and the colours."""

import bisect
import functools
import math
from typing import NamedTuple

import msgspec

from win95maze.engine.sim.scene import Colour, Vector, ahead

SUNRISE, SUNSET = 6.25, 19.75
"""In hours. They are the same all year and everywhere, since we don't know where the user is."""
_NOON_HEIGHT, _MOON_HEIGHT = 56.0, 30.0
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
    low_sky: Colour
    """The colour between the horizon and the zenith."""
    zenith: Colour
    glow: Colour
    """What the sun adds to the sky round it, or by night the moon."""
    cloud_light: Colour
    cloud_shade: Colour
    night: float
    """From 0 by day to 1, as the lanterns are lit and the stars come out."""


class _Palette(NamedTuple):
    """The colours of a `Daylight`."""

    direct: Colour
    sky: Colour
    bounce: Colour
    haze: Colour
    low_sky: Colour
    zenith: Colour
    glow: Colour
    cloud_light: Colour
    cloud_shade: Colour


_NIGHT = _Palette(
    direct=(0.2, 0.32, 0.6),
    sky=(0.17, 0.26, 0.48),
    bounce=(0.15, 0.24, 0.46),
    haze=(0.09, 0.14, 0.25),
    low_sky=(0.04, 0.08, 0.19),
    zenith=(0.01, 0.02, 0.08),
    glow=(0.13, 0.17, 0.24),
    cloud_light=(0.17, 0.22, 0.34),
    cloud_shade=(0.04, 0.06, 0.13),
)
_TWILIGHT = _Palette(
    direct=(0.0, 0.0, 0.0),
    sky=(0.28, 0.32, 0.55),
    bounce=(0.27, 0.3, 0.5),
    haze=(0.24, 0.22, 0.4),
    low_sky=(0.12, 0.14, 0.36),
    zenith=(0.03, 0.05, 0.19),
    glow=(0.0, 0.0, 0.0),
    cloud_light=(0.24, 0.22, 0.4),
    cloud_shade=(0.08, 0.09, 0.22),
)
_DUSK = _Palette(
    direct=(0.0, 0.0, 0.0),
    sky=(0.4, 0.39, 0.6),
    bounce=(0.45, 0.37, 0.52),
    haze=(0.62, 0.36, 0.42),
    low_sky=(0.36, 0.23, 0.48),
    zenith=(0.07, 0.1, 0.32),
    glow=(0.6, 0.2, 0.02),
    cloud_light=(0.78, 0.3, 0.38),
    cloud_shade=(0.2, 0.14, 0.32),
)
_SUNSET = _Palette(
    direct=(1.45, 0.62, 0.2),
    sky=(0.54, 0.47, 0.62),
    bounce=(0.68, 0.49, 0.52),
    haze=(0.94, 0.56, 0.38),
    low_sky=(0.66, 0.38, 0.52),
    zenith=(0.14, 0.19, 0.48),
    glow=(0.75, 0.42, 0.02),
    cloud_light=(1.05, 0.5, 0.36),
    cloud_shade=(0.36, 0.22, 0.4),
)
_EVENING = _Palette(
    direct=(1.42, 0.82, 0.3),
    sky=(0.54, 0.53, 0.66),
    bounce=(0.74, 0.6, 0.54),
    haze=(0.97, 0.72, 0.48),
    low_sky=(0.62, 0.53, 0.62),
    zenith=(0.17, 0.29, 0.6),
    glow=(0.66, 0.42, 0.08),
    cloud_light=(1.08, 0.76, 0.52),
    cloud_shade=(0.47, 0.37, 0.5),
)
_FIRST_LIGHT = _Palette(
    direct=(0.0, 0.0, 0.0),
    sky=(0.37, 0.41, 0.62),
    bounce=(0.4, 0.39, 0.56),
    haze=(0.54, 0.43, 0.55),
    low_sky=(0.26, 0.29, 0.54),
    zenith=(0.06, 0.12, 0.34),
    glow=(0.48, 0.22, 0.1),
    cloud_light=(0.68, 0.42, 0.54),
    cloud_shade=(0.18, 0.19, 0.38),
)
_SUNRISE = _Palette(
    direct=(1.25, 0.7, 0.45),
    sky=(0.53, 0.53, 0.7),
    bounce=(0.64, 0.54, 0.62),
    haze=(0.92, 0.69, 0.66),
    low_sky=(0.58, 0.54, 0.76),
    zenith=(0.18, 0.3, 0.6),
    glow=(0.55, 0.34, 0.1),
    cloud_light=(1.05, 0.68, 0.68),
    cloud_shade=(0.44, 0.39, 0.6),
)
_MORNING = _Palette(
    direct=(1.2, 0.88, 0.55),
    sky=(0.54, 0.59, 0.74),
    bounce=(0.72, 0.66, 0.64),
    haze=(0.93, 0.82, 0.76),
    low_sky=(0.56, 0.65, 0.84),
    zenith=(0.19, 0.37, 0.72),
    glow=(0.5, 0.36, 0.16),
    cloud_light=(1.05, 0.88, 0.8),
    cloud_shade=(0.55, 0.54, 0.7),
)
_DAY = _Palette(
    direct=(0.92, 0.8, 0.54),
    sky=(0.54, 0.62, 0.76),
    bounce=(0.8, 0.78, 0.62),
    haze=(0.76, 0.85, 0.93),
    low_sky=(0.42, 0.64, 0.92),
    zenith=(0.13, 0.34, 0.78),
    glow=(0.4, 0.34, 0.2),
    cloud_light=(1.0, 0.99, 0.97),
    cloud_shade=(0.54, 0.61, 0.75),
)
_SUN_HEIGHTS = (-15, -9, -4, 4, 14, 30)
"""In degrees, for each of the palettes of the sun's way up and down."""
_RISING = (_NIGHT, _TWILIGHT, _FIRST_LIGHT, _SUNRISE, _MORNING, _DAY)
_SETTING = (_NIGHT, _TWILIGHT, _DUSK, _SUNSET, _EVENING, _DAY)
MOONLIT_BELOW = math.sin(math.radians(_SUN_HEIGHTS[1]))
"""When the sun is lower than this, the light is the moon's. At that moment there is neither."""


@functools.lru_cache(maxsize=4)
def daylight_at(minute: int, clouds: float) -> Daylight:
    """The light at this many minutes after midnight, with so much of the sky under cloud."""
    day, since_sunrise = SUNSET - SUNRISE, (minute / 60 - SUNRISE) % 24
    # Half a turn is the day, and the other half the night.
    angle = math.pi * (min(since_sunrise / day, 1) + max(since_sunrise - day, 0) / (24 - day))
    sun_bearing, sun_height = 90 + math.degrees(angle), _NOON_HEIGHT * math.sin(angle)
    moon_bearing, moon_height = sun_bearing + 180, 12 - (_MOON_HEIGHT - 12) * math.sin(angle)
    sun = _direction(sun_bearing, sun_height)
    by_moon = sun[1] < MOONLIT_BELOW
    bearing, height = (moon_bearing, moon_height) if by_moon else (sun_bearing, sun_height)
    clear = _palette_at(sun_height, _RISING if math.cos(angle) > 0 else _SETTING)
    return Daylight(
        sun,
        _direction(moon_bearing, moon_height),
        _direction(bearing, math.hypot(max(height, 0), _LOWEST_LIGHT)),
        *_blended(clear, _overcast(clear), (clouds - 0.6) / 0.4),
        night=min(max((1 - sun_height) / 9, 0), 1),
    )


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    share = min(max(share, 0), 1)
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def _palette_at(sun_height: float, palettes: tuple[_Palette, ...]) -> _Palette:
    index = min(max(bisect.bisect(_SUN_HEIGHTS, sun_height), 1), len(_SUN_HEIGHTS) - 1)
    low, high = _SUN_HEIGHTS[index - 1 : index + 1]
    return _blended(palettes[index - 1], palettes[index], (sun_height - low) / (high - low))


def _overcast(clear: _Palette) -> _Palette:
    """The same hour under unbroken cloud, which scatters the sun's light all over the sky."""
    red, green, blue = mixed(_greyed(clear.sky, 0.7), clear.direct, 0.25)
    scattered = 1.3 * red, 1.3 * green, 1.45 * blue
    haze = _greyed(clear.haze, 0.55)
    return _Palette(
        direct=mixed(clear.direct, (0, 0, 0), 0.85),
        sky=scattered,
        bounce=mixed(clear.bounce, scattered, 0.5),
        haze=haze,
        low_sky=mixed(clear.low_sky, haze, 0.6),
        zenith=mixed(clear.zenith, haze, 0.5),
        glow=mixed(clear.glow, (0, 0, 0), 0.5),
        cloud_light=mixed(clear.cloud_light, haze, 0.55),
        cloud_shade=mixed(_greyed(clear.cloud_shade, 0.4), haze, 0.3),
    )


def _greyed(colour: Colour, share: float) -> Colour:
    level = sum(colour) / 3
    return mixed(colour, (level, level, level), share)


def _blended(first: _Palette, second: _Palette, share: float) -> _Palette:
    return _Palette(*(mixed(a, b, share) for a, b in zip(first, second, strict=True)))


def _direction(bearing: float, height: float) -> Vector:
    (east, south), level = ahead(bearing), math.cos(math.radians(height))
    return east * level, math.sin(math.radians(height)), south * level
