"""What marks the two ends of the maze: the Start button and the smiley."""

import numpy as np
from PIL import Image, ImageDraw

from art.curves import Stencil
from art.paint import cut_out, ease, grid, over, ramp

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


def start() -> Image.Image:
    button = Image.new("RGBA", BUTTON, INKS["."])
    pen = ImageDraw.Draw(button)
    for inset, light, dark in ((0, "#ffffff", "#000000"), (1, "#dfdfdf", "#808080")):
        right, bottom = BUTTON[0] - 1 - inset, BUTTON[1] - 1 - inset
        pen.line((inset, bottom, inset, inset, right, inset), light)
        pen.line((inset, bottom, right, bottom, right, inset), dark)
    for y, row in enumerate(FACE.split()):
        for x, dot in enumerate(row):
            pen.point((5 + x, 4 + y), INKS[dot])
    return button.resize((BUTTON[0] * ZOOM, BUTTON[1] * ZOOM), Image.Resampling.NEAREST)


def smiley() -> Image.Image:
    size, samples = 256, 3
    stencil = Stencil(size, size, samples)
    x, y = grid(size, size, samples)
    radius = np.hypot(x - 128, y - 128)
    face = ramp(np.hypot(x - 100, y - 88) / 180, "#ffff70", "#fff410", "#ffe400", "#e8b400")
    face = over(face, "#b88400", 0.8 * ease(119, 125, radius))
    arc = np.linspace(-1, 1, 15)
    smile = np.stack([128 + 80 * np.sin(1.2 * arc), 120 + 82 * np.cos(1.2 * arc), 8 - 3.5 * arc**2])
    mouth = stencil.stroke(*smile.T) + stencil.stroke((44, 149, 3), (54, 146, 4.5), (63, 140, 3))
    eyes = np.hypot((abs(x - 128) - 39) / 14, (y - 94) / 23) < 1
    features = np.minimum(mouth + mouth[:, ::-1] + eyes, 1)
    blue = ramp(stencil.shine(stencil.inflate(features, 3)), "#000890", "#0018d0", "#1c48ff")
    return cut_out(over(face, blue, features), (radius < 126).astype(float), samples)
