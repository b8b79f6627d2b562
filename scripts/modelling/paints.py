"""Stone, metal and other finishes, as colours at a part's vertices."""

import numpy as np
from art.paint import Field, ease, lit, over, ramp

from modelling.part import Paint, Part, unit


def mottle(points: Field, frequency: float, seed: int = 0) -> Field:
    """Smooth noise in space, mostly from 0 to 1, with about `frequency` patches to a unit."""
    random = np.random.default_rng(seed)
    waves = unit(random.normal(size=(12, 3))) * random.uniform(2, 7, (12, 1)) * frequency
    return np.asarray(0.5 + 0.1 * np.sin(points @ waves.T + random.uniform(0, 7, 12)).sum(1))


def mottled(*colours: str, frequency: float = 8) -> Paint:
    return lambda part: ramp(mottle(part.points, frequency), *colours)


def graded(*colours: str) -> Paint:
    """A gradient from a part's foot to its top."""

    def paint(part: Part) -> Field:
        heights = part.points[:, 1]
        return ramp((heights - heights.min()) / np.ptp(heights), *colours)

    return paint


def weathered(*colours: str, moss: str = "#5c6b34") -> Paint:
    """Stone that rain has streaked, with moss near the ground."""

    def paint(part: Part) -> Field:
        stone = ramp(mottle(part.points, 5), *colours)
        streaks = ease(0.5, 0.95, mottle(part.points * (1, 0.12, 1), 14, seed=1))
        stone = lit(stone, 1 - 0.3 * streaks * (1 - np.abs(part.normals[:, 1])))
        damp = 0.22 * ease(0.16, 0, part.points[:, 1])
        return over(stone, moss, 0.6 * ease(0.65, 1.2, mottle(part.points, 6, seed=2) + damp))

    return paint


def polished(*colours: str) -> Paint:
    """Metal, from its darkest colour to its brightest. Its reflections are painted on."""

    def paint(part: Part) -> Field:
        surroundings = mottle(part.normals, 1, seed=3)
        return ramp(0.25 * part.normals[:, 1] + 1.5 * surroundings - 0.2, *colours)

    return paint


def verdigris(part: Part) -> Field:
    """Bronze that has turned green where the rain falls."""
    streaks = mottle(part.points * (1, 0.35, 1), 13)
    exposure = 0.26 * part.normals[:, 1] + 0.8 * streaks + 0.12
    return ramp(exposure, "#6c5430", "#5c6c50", "#6c9c88", "#acd4c0")


def snowy(part: Part) -> Field:
    """The part's own colours, under snow wherever that can lie."""
    return over(part.colours, "#f4f8ff", ease(0.2, 0.6, part.normals[:, 1]))


LIMESTONE = weathered("#bcaa88", "#dcccaa", "#ece0c4")
DARK_STONE = weathered("#686460", "#8c867c", "#a8a094", moss="#46582c")
MARBLE = mottled("#cfcac2", "#f0ebe0", "#faf6ee")
GOLD = polished("#7a4c10", "#c8922a", "#f2c850", "#fff2b0")
BRONZE = polished("#54301c", "#9c642c", "#d8a058", "#ffe8b8")
STEEL = polished("#30343c", "#747c88", "#b4bcc8", "#f4f8ff")
DARK_MARBLE = mottled("#2c302e", "#484e4c", "#707470")
IRON = mottled("#2c2a2c", "#48423e", "#64462e")
WOOD = mottled("#644024", "#8c6034", "#ac8048")
