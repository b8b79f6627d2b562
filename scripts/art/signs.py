"""What marks the two ends of the maze: the Start button and the smiley."""

import numpy as np
from PIL import Image, ImageDraw

from art.curves import Stencil
from art.paint import cut_out, ease, grid, over, ramp

# The button is pixel art, as it would have been on a 640×480 desktop.
BUTTON = (64, 24)
ZOOM = 6
LABEL = """
.#####..............................
##...##..##.....................##..
##.......##.....................##..
##......#####..#####...##.###..#####
.###.....##...##...##..######...##..
..####...##........##..###......##..
....###..##....######..##.......##..
.....##..##...##...##..##.......##..
.....##..##...##...##..##.......##..
##...##..##...##..###..##.......##..
.#####....###..###.##..##........###
"""


def start() -> Image.Image:
    button = Image.new("RGBA", BUTTON, "#c0c0c0")
    pen = ImageDraw.Draw(button)
    for inset, light, dark in ((0, "#ffffff", "#000000"), (1, "#dfdfdf", "#808080")):
        right, bottom = BUTTON[0] - 1 - inset, BUTTON[1] - 1 - inset
        pen.line((inset, bottom, inset, inset, right, inset), light)
        pen.line((inset, bottom, right, bottom, right, inset), dark)
    for y, row in enumerate(LABEL.split()):
        pen.point([(23 + x, 6 + y) for x, dot in enumerate(row) if dot == "#"], "black")
    _emblem(pen, 12, 3)
    return button.resize((BUTTON[0] * ZOOM, BUTTON[1] * ZOOM), Image.Resampling.NEAREST)


def _emblem(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
    """A toy block, hanging from its top corner."""
    faces = {
        "#ffe000": ((0, 0), (7, 4), (0, 8), (-7, 4)),
        "#e81810": ((-7, 4), (0, 8), (0, 17), (-7, 13)),
        "#1048e8": ((7, 4), (0, 8), (0, 17), (7, 13)),
    }
    for colour, corners in faces.items():
        pen.polygon([(x + across, y + down) for across, down in corners], colour, "black")


def smiley() -> Image.Image:
    size, samples = 256, 3
    stencil = Stencil(size, size, samples)
    x, y = grid(size, size, samples)
    radius = np.hypot(x - 128, y - 128)
    face = ramp(np.hypot(x - 100, y - 88) / 180, "#ffff70", "#fff410", "#ffe400", "#e8b400")
    face = over(face, "#b88400", 0.8 * ease(119, 125, radius))
    features = np.maximum.reduce(
        [
            np.hypot((abs(x - 128) - 39) / 14, (y - 94) / 23) < 1,
            stencil.stroke(
                (54, 146, 4.5), (80, 186, 7), (128, 204, 8.5), (176, 186, 7), (202, 146, 4.5)
            ),
            stencil.stroke((43, 150, 3), (53, 143, 4.5), (65, 141, 3)),
            stencil.stroke((213, 150, 3), (203, 143, 4.5), (191, 141, 3)),
        ]
    )
    blue = ramp(stencil.shine(stencil.inflate(features, 3)), "#000890", "#0018d0", "#1c48ff")
    return cut_out(over(face, blue, features), 1.0 * (radius < 126), samples)
