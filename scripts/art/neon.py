"""Glowing tubes on true black, which an OLED screen leaves unlit."""

import numpy as np
from PIL.Image import Image

from art.paint import Field, ease, from_edge, grid, lit, opaque, rgb

SIZE = 512


def wall() -> Image:
    x, y = grid(SIZE, SIZE)
    across, down = abs(x - SIZE / 2), abs(y - SIZE / 2)
    # Chamfered corners tell the panel from the frame in the distance, where both are hairlines.
    panel = abs(np.maximum(np.maximum(across, down) - 176, (across + down - 304) / np.sqrt(2)))
    return opaque(tube(from_edge(SIZE), "#00d8ff", 4.5) + tube(panel, "#ff1cc0", 3.2))


def floor() -> Image:
    lines = np.tile(tube(from_edge(SIZE // 4), "#7828ff", 2), (4, 4, 1))
    return opaque(np.maximum(0.85 * lines, _border()))


def ceiling() -> Image:
    x, y = grid(SIZE, SIZE)
    ring = np.abs(np.hypot(x - SIZE / 2, y - SIZE / 2) - 84)
    return opaque(tube(ring, "#ff8c14", 3) + _border())


def _border() -> Field:
    return tube(from_edge(SIZE), "#0078ff", 2.5)


def tube(distance: Field, colour: str, radius: float) -> Field:
    """The light of a glass tube, at each `distance` from its middle."""
    halo = 0.55 * np.exp(-distance / (3 * radius)) * ease(11 * radius, 3 * radius, distance)
    glass = ease(1.5 * radius, 0.7 * radius, distance)
    core = 0.7 * ease(0.85 * radius, 0, distance)
    return lit(rgb(colour), np.maximum(halo, glass)) + core[..., None]
