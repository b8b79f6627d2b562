"""What drifts down through the air. All are shown at one size, so small things have margins."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import ease, lit, ramp
from art.paths import mirrored, trace


def snowflake() -> Image:
    """A clump of crystals, as snow looks from a step away."""
    sheet = Canvas(64, 64)
    offset = sheet.place - (32 + 32j)
    reach = abs(offset) * (1 + 0.04 * np.cos(6 * np.angle(offset))) + 1.2 * Noise(1, 64).blobs(2.5)
    sheet.paint("white", ease(18, 5, reach))
    return sheet.image()


def petal() -> Image:
    sheet = Canvas(64, 64)
    outline = trace("32,54 19,41~ 15,25~ 21,13~ 28,11 32,17 37,10 45,14~ 49,27~ 44,42~ 32,54")
    veins = 0.04 * np.cos(26 * np.angle(sheet.place - (32 + 60j)))
    tone = (56 - sheet.y) / 40 + veins - 0.2 * ease(30, 46, sheet.x)
    sheet.paint(ramp(tone, "#e8709c", "#ffbcd4", "#ffdce8", "#fff4f8"), sheet.shape(outline))
    return sheet.image()


def autumn_leaf() -> Image:
    """A maple's."""
    sheet = Canvas(128, 128)
    half = trace(
        "64,4 72,21 80,18 77,36~ 77,50 90,38 94,31 100,37 121,32 113,50 118,56 102,68~ 92,76 "
        "106,88 96,91 98,98 78,94~ 64,92"
    )
    blade = np.maximum(sheet.shape(mirrored(half, 64)), sheet.shape(trace("63,8 65,8 65,92 63,92")))
    tone = abs(sheet.place - (64 + 76j)) / 66 + 0.14 * Noise(2, 128).clouds(9)
    colour = ramp(tone, "#ffc838", "#f89420", "#e05416", "#a82c14")
    sheet.paint(lit(colour, 1 - 0.14 * ease(62, 66, sheet.x)), blade)
    ribs = trace("64,90 64,12; 64,88 90,58~ 114,37; 64,89 82,85~ 100,88; 64,52 75,26")
    sheet.paint("#8c3c10", 0.55 * sheet.stroke(mirrored(ribs, 64), 0.7) * blade)
    sheet.paint("#7c3814", sheet.stroke(trace("64,88 65,108~ 71,123"), 1.4))
    return sheet.image()


def dust() -> Image:
    sheet = Canvas(64, 64)
    sheet.paint("#fff4e0", 0.75 * ease(8, 1, abs(sheet.place - (32 + 32j))))
    return sheet.image()
