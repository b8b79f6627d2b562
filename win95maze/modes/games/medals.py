"""Medals, which measure a score against its own maze's par."""

from typing import Literal

Measure = Literal["time", "moves", "points"]
"""What a score counts. Time is in ticks. More points are better, and less of the others."""
Medal = Literal["gold", "silver", "bronze"]
MEDALS: dict[Medal, float] = {"gold": 1.25, "silver": 1.75, "bronze": 3.0}
"""The worst `times_par` that earns each, best first."""


def times_par(measure: Measure, score: int, par: int) -> float:
    """A score's ratio to par. It is inverted for points, so that less is always better."""
    score, par = max(score, 1), max(par, 1)
    return par / score if measure == "points" else score / par


def medal_for(ratio: float) -> Medal | None:
    return next((medal for medal, most in MEDALS.items() if ratio <= most), None)


def score_for(measure: Measure, par: int, medal: Medal) -> int:
    """The worst score that earns a medal."""
    return -int(-par // MEDALS[medal]) if measure == "points" else int(par * MEDALS[medal])
