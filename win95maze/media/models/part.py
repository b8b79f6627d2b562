"""The form in which every reader gives a model, and the limits that they share."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.theme.meshes import Texture

MOST_BYTES = 256 * 2**20
MOST_TRIANGLES = 2_000_000
GREY = 0.75
"""The colour of a part that has none. A model that is all this grey takes the theme's colour."""

Floats = NDArray[np.floating[Any]]


class Part(NamedTuple):
    """The triangles of one material. Arrays are indexed by triangle and corner, or broadcast."""

    positions: Floats
    colours: ArrayLike = GREY
    """sRGB, from 0 to 1."""
    uv: ArrayLike = 0
    texture: Texture | None = None


def check_triangles(path: Path, count: int) -> None:
    if count > MOST_TRIANGLES:
        raise BadInputError(
            f"{path} is over the limit of {MOST_TRIANGLES:,} triangles: decimate it"
        )


def unit_colours(colours: NDArray[Any]) -> Floats:
    """An OBJ's or a PLY's colours, from 0 to 1. Their white may be 1, 255 or 65535."""
    brightest = colours[np.isfinite(colours)].max(initial=0)
    scales = (1, 255) if colours.dtype.kind == "f" else (255,)
    white = next((scale for scale in scales if brightest <= scale * 1.5), 65535)
    return np.asarray(colours / white, np.float32)
