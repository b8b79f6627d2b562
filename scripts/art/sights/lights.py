"""Sights that are made of light."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import ease, ramp


def spark() -> Image:
    """A bright point in a faint halo."""
    sheet = Canvas(64, 64)
    reach = abs(sheet.place - (32 + 32j)) / 30
    sheet.paint("white", np.exp(-((reach / 0.2) ** 2)) + 0.3 * (1 - reach).clip(0) ** 2)
    return sheet.image()


def trail() -> Image:
    """A point of light that is moving to the right."""
    sheet = Canvas(64, 64)
    along = sheet.x / 58
    across = np.exp(-(((sheet.y - 32) / (6 + 7 * along)) ** 2))
    sheet.paint("white", along**2 * ease(64, 57, sheet.x) * across)
    return sheet.image()


def rainbow() -> Image:
    """A slice through the bow, with its outside at the top. The sky is paler inside it."""
    sheet = Canvas(64, 64)
    bands = "#ff3040", "#ff4830", "#ffa020", "#f4f040", "#50e070", "#40a8f0", "#7060f0", "#c080f0"
    colour = ramp((sheet.y - 4) / 38, *bands, "#e8e8ff")
    sheet.paint(
        colour, ease(1, 14, sheet.y) * (ease(44, 22, sheet.y) * 0.7 + 0.3 * ease(63, 34, sheet.y))
    )
    return sheet.image()


def aurora() -> Image:
    """Part of a curtain: rays of uneven height, above a bright green hem."""
    sheet, noise = Canvas(256, 256), Noise(3, 256)
    rays = 0.6 * noise.blobs(1.2, 200) + noise.blobs(5, 200)
    up = (1 - sheet.y / 256 - 0.03) * (1 - 0.08 * rays)
    colour = ramp(up, "#90ffb0", "#30f090", "#28c0a0", "#7060d0", "#c040b0", "#c040b0")
    glow = ease(0, 0.13, up) * (0.3 * ease(0.95, 0.4, up) + 0.7 * ease(0.5, 0.08, up))
    sheet.paint(colour, glow * (0.8 + 0.1 * rays) * ease(0, 30, sheet.y))
    return sheet.image()
