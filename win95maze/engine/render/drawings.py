"""How each of the rare sights is drawn: its image, and the shape that `sight.vert` gives it."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from win95maze.engine.theme.theme import Asset, Theme

_WING_PARTS = 5
_MOST_FALLING = 2000


class Shape(IntEnum):
    """As in `sight.glsl`. Those from SKEIN on are in the sky."""

    FALLING = 0
    FLIERS = 1
    FIREFLIES = 2
    PERCHED = 3
    EYES = 4
    SPRAY = 5
    SKEIN = 6
    BALLOONS = 7
    SKY_LANTERNS = 8
    SHOOTING_STAR = 9
    FIREWORKS = 10
    RAINBOW = 11
    AURORA = 12


class Drawing(NamedTuple):
    shape: Shape
    image: Asset
    rectangles: int = 1
    seconds: float = 60.0
    """How long an episode lasts, such as one flight across the sky."""
    uniforms: Mapping[str, object] = {}


class _Wings(NamedTuple):
    half_span: float
    beats: int
    """In one cycle of the scene's phase."""
    swing: float
    lag: float
    """How far the tips are behind the shoulders. Both are in radians."""


class _Flight(NamedTuple):
    """Each flier goes round and round the middle of one cell."""

    period: int
    """The fliers repeat after this many cells."""
    radius: float
    height: float
    laps: int
    """In one cycle of the scene's phase."""


SPRAY = Drawing(Shape.SPRAY, "spark", 400)


def weather_of(theme: Theme) -> Drawing | None:
    # Squared, since a few leaves and a blizzard are a hundred times apart.
    count = round(_MOST_FALLING * theme.falling_amount**2)
    return Drawing(Shape.FALLING, theme.falling, count) if theme.falling and count else None


def drawings_of(theme: Theme) -> dict[str, list[Drawing]]:
    """Those of each sight, except the sights that are sprites like any prop."""
    butterfly = _Wings(0.038, 44, 0.95, 0.0), _Flight(10, 0.27, 0.4, 1), 0.045
    indoor_bats = _Flight(9, 0.28, 0.62 * theme.wall_height, 4)
    bats = _Flight(12, 0.9, theme.wall_height + 0.45, 2) if theme.sky else indoor_bats
    glide = _Flight(10, 0.32, 0.7 * theme.wall_height, 2)
    return {
        "butterflies": [
            _fliers(image, 14, *butterfly) for image in ("butterfly-orange", "butterfly-blue")
        ],
        "swallows": [_fliers("swallow", 24, _Wings(0.15, 36, 0.7, 0.9), _Flight(20, 2.2, 2, 1), 0)],
        "bats": [_fliers("bat", 16, _Wings(0.1, 44, 0.8, 0.9), bats, 0.03)],
        "paper-planes": [_fliers("paper-plane", 12, _Wings(0.06, 0, 0.2, 0.0), glide, 0)],
        "fireflies": [Drawing(Shape.FIREFLIES, "spark", 420)],
        "owl": [Drawing(Shape.PERCHED, "owl")],
        "eyes": [Drawing(Shape.EYES, "eyes")],
        "geese": [
            Drawing(
                Shape.SKEIN, "goose", 15 * _WING_PARTS, 26, {"wings": _Wings(0.55, 18, 0.6, 0.8)}
            )
        ],
        "hot-air-balloons": [Drawing(Shape.BALLOONS, "hot-air-balloon", 3, 900)],
        "sky-lanterns": [Drawing(Shape.SKY_LANTERNS, "sky-lantern", 140, 100)],
        "shooting-stars": [Drawing(Shape.SHOOTING_STAR, "trail", 1, 2.8)],
        "fireworks": [Drawing(Shape.FIREWORKS, "trail", 6 * 150, 5)],
        "rainbow": [Drawing(Shape.RAINBOW, "rainbow", 64)],
        "aurora": [Drawing(Shape.AURORA, "aurora", 2 * 160, 90)],
    }


def _fliers(image: str, count: int, wings: _Wings, flight: _Flight, flutter: float) -> Drawing:
    uniforms = {"wings": wings, "flight": flight, "flutter": flutter}
    return Drawing(Shape.FLIERS, image, count * _WING_PARTS, uniforms=uniforms)
