"""Picture frames. Each function takes a painting, and returns it framed and ready to hang."""

import numpy as np
from PIL.Image import Image

from art.indoors.palette import with_shadow
from art.noise import Noise
from art.paint import Field, ease, grid, lit, over, ramp
from art.shading import matte, normals

MARGIN = 12
OLD_GOLD = ("#1c1004", "#5c3c10", "#a87c28", "#e0b858", "#fff0b8")


def gilt(painting: Field) -> Image:
    """A deep cove between a row of beads and a rope of leaves, with a flower at each corner."""
    width = 36
    depth, along, corner = _places(painting, width)
    height = np.interp(
        depth, (0, 2, 6, 11, 13, 17, 23, 26, 31, 33, 36), (3, 8, 10, 9, 6, 3, 1.5, 3, 3, 2, 0)
    )
    height += 1.3 * abs(np.sin((along + 1.2 * abs(depth - 7)) / 3.2)) * ease(6, 4, abs(depth - 7))
    height += np.sqrt((7 - (depth - 28.5) ** 2 - (along % 6 - 3) ** 2).clip(0))
    flower = ease(18, 15, abs(corner) + 2 * np.cos(8 * np.angle(corner)))
    petals = 9 + 1.6 * np.cos(abs(corner) / 2) - 0.8 * np.cos(8 * np.angle(corner))
    height += (petals - height) * flower
    facing, wear = normals(height), Noise(51, *depth.shape[::-1]).blobs(2)
    shine = 0.42 + 0.02 * height - 0.38 * facing[..., 1] - 0.2 * facing[..., 0] + 0.025 * wear
    return _joined(painting, ramp(shine, *OLD_GOLD), width)


def oak(painting: Field) -> Image:
    """Plain wood, with a slip of linen inside it."""
    width = 28
    depth, along, _ = _places(painting, width)
    grain = Noise(52, 512, 32).blobs(30, 0.6)[depth.astype(int) % 32, along.astype(int)]
    height = np.interp(depth, (0, 2, 6, 16, 19, 25, 28), (2, 5, 6, 5, 2, 2, 0))
    wood = lit(matte(normals(height), "#201004", "#70441c", "#c08c50"), 1 + 0.08 * grain)
    linen = matte(normals(height), "#504838", "#c8bca0", "#f4ecd8")
    return _joined(painting, over(wood, linen, depth > 19), width)


def black(painting: Field) -> Image:
    """Narrow and lacquered, round a white mount."""
    width = 30
    depth, _, _ = _places(painting, width)
    facing = normals(np.interp(depth, (0, 2, 8, 10, 28, 30), (3, 5, 5, 2, 2, 0)))
    lacquer = matte(facing, "#000000", "#08080a", "#18181c", "#68686c")
    mount = lit(matte(facing, "#908878", "#e0d8c8", "#f4f0e4"), 0.7 + 0.3 * ease(9, 16, depth))
    return _joined(painting, over(lacquer, mount, depth > 10), width)


def _places(painting: Field, width: int) -> tuple[Field, Field, Field]:
    """How far each pixel is from the outer edge, along its side, and from a corner's middle."""
    rows, columns = np.add(painting.shape[:2], 2 * width)
    x, y = grid(columns, rows)
    across, down = np.minimum(x, columns - x), np.minimum(y, rows - y)
    return np.minimum(across, down), np.maximum(across, down), across + 1j * down - (16 + 16j)


def _joined(painting: Field, frame: Field, width: int) -> Image:
    rows, columns = painting.shape[:2]
    x, y = grid(columns, rows)
    clear = ease(-4, 9, y) * ease(-4, 4, np.minimum(x, columns - x))
    frame[width:-width, width:-width] = lit(painting, 0.55 + 0.45 * clear)
    # A little dim, so that the palest strokes still show under a spotlight.
    return with_shadow(0.92 * frame, MARGIN)
