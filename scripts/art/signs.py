"""What marks the two ends of the maze: the Start button and the smiley."""

import numpy as np
from PIL import Image, ImageDraw

from art.noise import blur
from art.paint import Field, cut_out, grid, over, ramp
from art.raytrace import dot, unit

# The button is pixel art, as it would have been on a 640×480 desktop.
BUTTON = (64, 24)
ZOOM = 6
FACE = """
......###.............................................
....##yyy##...........................................
..##yyyyyyy##......#####..............................
##yyyyyyyyyyy##...##...##..##....................##...
#r##yyyyyyy##b#...##.......##....................##...
#rrr##yyy##bbb#...##......#####..#####...##.###.#####.
#rrrrr###bbbbb#....###.....##...##...##..######..##...
#rrrrrr#bbbbbb#.....####...##........##..###.....##...
#rrrrrr#bbbbbb#.......###..##....######..##......##...
#rrrrrr#bbbbbb#........##..##...##...##..##......##...
#rrrrrr#bbbbbb#........##..##...##...##..##......##...
#rrrrrr#bbbbbb#...##...##..##...##..###..##......##...
##rrrrr#bbbbb##....#####....###..###.##..##.......###.
..##rrr#bbb##.........................................
....##r#b##...........................................
......###.............................................
"""
INKS = {".": "#c0c0c0", "#": "#000000", "r": "#e81810", "y": "#ffe000", "b": "#1048e8"}

# The smiley is a ball of radius 1 seen head on, with y down and z towards the eye.
SMILEY_SIZE, SAMPLES = 512, 2
LAMP = unit((-0.42, -0.5, 0.78))


def start() -> Image.Image:
    button = Image.new("RGBA", BUTTON, INKS["."])
    pen = ImageDraw.Draw(button)
    for inset, light, dark in ((0, "#ffffff", "#000000"), (1, "#dfdfdf", "#808080")):
        right, bottom = BUTTON[0] - 1 - inset, BUTTON[1] - 1 - inset
        pen.line((inset, bottom, inset, inset, right, inset), light)
        pen.line((inset, bottom, right, bottom, right, inset), dark)
    for y, row in enumerate(FACE.split()):
        for x, ink in enumerate(row):
            pen.point((5 + x, 4 + y), INKS[ink])
    return button.resize((BUTTON[0] * ZOOM, BUTTON[1] * ZOOM), Image.Resampling.NEAREST)


def smiley() -> Image.Image:
    radius = SMILEY_SIZE / 2 - 3
    x, y = ((axis - SMILEY_SIZE / 2) / radius for axis in grid(SMILEY_SIZE, SMILEY_SIZE, SAMPLES))
    ball, on_ball = _rounded(x, y, 1)
    eyes, on_eyes = _rounded(x - 0.33 * np.sign(x), y + 0.3, 0.135)
    # The mouth is a tube: a ball swept along an arc.
    along = np.arctan2(x, y + 0.02).clip(-1.13, 1.13)
    mouth, on_mouth = _rounded(x - 0.6 * np.sin(along), y + 0.02 - 0.6 * np.cos(along), 0.1)
    features, on_features = np.where(on_eyes[..., None] > 0, eyes, mouth), on_eyes + on_mouth

    unit_length = radius * SAMPLES
    fall = tuple(round(-0.06 * unit_length * LAMP[axis]) for axis in (1, 0))
    shadow = blur(np.roll(on_features, fall, (0, 1)), 0.018 * unit_length)
    yellow = _plastic(ball, 1 - 0.5 * shadow, 0.75, "#8c8400", "#c4c000", "#f0ec00", "#ffff20")
    blue = _plastic(features, 1, 0.9, "#000048", "#000898", "#0820e0", "#2850ff")
    return cut_out(over(yellow, blue, on_features), on_ball, SAMPLES)


def _rounded(x: Field, y: Field, radius: float) -> tuple[Field, Field]:
    """The normals of a ball about the origin, and a mask of where it is."""
    square = radius**2 - x**2 - y**2
    return unit(np.dstack([x, y, np.sqrt(square.clip(0))])), (square > 0).astype(float)


def _plastic(normal: Field, light: Field | float, gloss: float, *shades: str) -> Field:
    """Phong shading: `shades` run from dark to fully lit, under a white highlight."""
    diffuse = light * (0.12 + 0.92 * dot(normal, LAMP))
    highlight = dot(normal, unit(np.add(LAMP, (0, 0, 1)))).clip(0) ** 70
    return over(ramp(diffuse, *shades), "white", gloss * light * highlight)
