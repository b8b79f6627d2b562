"""Light on a surface, from its height in pixels. The lamp is above, in front and to the left."""

import numpy as np

from art.paint import Field, ease, ramp

LAMP = np.array([-0.4, -0.62, 0.675])
HALFWAY = np.array([-0.218, -0.339, 0.915])
GOLD = ("#1c0c02", "#6c3c08", "#c08818", "#f4cc50", "#fffad0")
STEEL = ("#101012", "#44464a", "#8c9094", "#ccd0d2", "#ffffff")


def normals(height: Field) -> Field:
    """Unit vectors: x to the right, y down and z towards the eye."""
    down, across = np.gradient(height)
    length = np.sqrt(1 + across**2 + down**2)
    return np.dstack([-across / length, -down / length, 1 / length])


def matte(facing: Field, *colours: str) -> Field:
    """The colours run from deepest shade to full light."""
    return ramp(0.22 + 0.7 * (facing @ LAMP).clip(-0.1), *colours)


def glossy(facing: Field, *colours: str, polish: float = 50, gloss: float = 0.7) -> Field:
    """Matte, with the lamp's highlight and a little light thrown back from below."""
    highlight = gloss * (facing @ HALFWAY).clip(0) ** polish
    bounce = 1 + 0.9 * ease(0.6, 1, facing @ (0.45, 0.89, 0))
    return np.asarray(matte(facing, *colours) * bounce[..., None] + highlight[..., None])


def metal(facing: Field, *colours: str) -> Field:
    """A mirror of a dark room, with a bright window to the left and a dim one to the right."""
    across, down = facing[..., 0], facing[..., 1]
    windows = np.interp(
        across + 0.15 * down,
        (-1, -0.85, -0.6, -0.42, -0.3, -0.1, 0.2, 0.45, 0.62, 0.8, 1),
        (0.3, 0.42, 0.75, 1.0, 0.8, 0.56, 0.36, 0.16, 0.3, 0.66, 0.25),
    )
    return ramp(windows * (1 - 0.55 * ease(0.1, 0.9, down)) + 0.36 * ease(0, -0.8, down), *colours)
