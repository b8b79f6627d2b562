"""The colours of a user's model, in one form whatever its file's format."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

PLAIN = 0.75
"""The grey of a part that has no colour, in a model whose other parts have."""
NO_TEXTURE = -1


class Paint(NamedTuple):
    """How some triangles are coloured. Each array is indexed first by triangle."""

    colours: Floats
    """Each corner's sRGB, from 0 to 1. A texture is multiplied by it."""
    uv: Floats
    """Each corner's place in the texture: (0, 0) is top left, and (1, 1) bottom right."""
    texture: NDArray[np.intp]
    """The texture's number, or NO_TEXTURE."""

    @classmethod
    def untextured(cls, triangles: int, colours: Floats | float = PLAIN) -> Self:
        return cls(
            np.broadcast_to(np.asarray(colours, np.float32), (triangles, 3, 3)),
            np.broadcast_to(np.float32(0), (triangles, 3, 2)),
            np.broadcast_to(np.intp(NO_TEXTURE), triangles),
        )

    def of(self, triangles: NDArray[np.intp]) -> "Paint":
        return Paint(self.colours[triangles], self.uv[triangles], self.texture[triangles])

    def is_textured(self) -> bool:
        return bool((self.texture != NO_TEXTURE).any())

    def is_plain(self) -> bool:
        return not self.is_textured() and bool((self.colours == PLAIN).all())


def from_0_to_1(colours: NDArray[Any]) -> Floats:
    """Scale an OBJ's or a PLY's colours. Nothing says what white is, so take the scale they fit."""
    brightest = colours[np.isfinite(colours)].max(initial=0)
    scales = (1, 255) if colours.dtype.kind == "f" else (255,)
    white = next((scale for scale in scales if brightest <= scale * 1.5), 65535)
    scaled: Floats = (colours / white).clip(0, 1).astype(np.float32)
    return scaled


def to_srgb(linear: Floats) -> Floats:
    linear = np.nan_to_num(linear).clip(0, 1)
    return np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def to_linear(srgb: Floats) -> Floats:
    return np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
