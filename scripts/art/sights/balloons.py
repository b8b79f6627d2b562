"""Things that float."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.curves import spline
from art.paint import Field, ease, lit, ramp, rgb
from art.paths import mirrored, trace
from art.shading import glossy, normals

_GORES = 11
_SILKS = "#d8302c", "#f07424", "#fcc434", "#fcf0d8", "#2c88b8", "#24407c"


def hot_air_balloon() -> Image:
    sheet = Canvas(256, 256)
    profile = (4, 0), (9, 30), (28, 66), (62, 89), (96, 91), (134, 74), (172, 44), (206, 17)
    across, envelope = _turned(sheet, *profile)
    round_it = np.arcsin(across) / np.pi * _GORES
    gore, within = np.floor(round_it + 0.5), (round_it + 0.5) % 1 - 0.5
    # Panels are stepped from gore to gore, and seen from below they arch upwards.
    down = sheet.y + 13 * np.sqrt(1 - across**2) * ease(0, 70, sheet.y)
    panel = np.floor(down / 17) + abs(gore % 4 - 2)
    silk = np.array([rgb(each) for each in _SILKS])[(panel // 1.5).astype(int) % len(_SILKS)]
    light = 0.5 + 0.5 * np.sqrt(1 - across**2) - 0.22 * across - 0.3 * ease(80, 210, sheet.y)
    sheet.paint(lit(silk, light * (1.12 - 0.7 * within**2 - 0.14 * within)), envelope)
    sheet.paint(
        "#30241c", sheet.hairs(mirrored(trace("112,205 120,234; 122,206 125,234"), 128), 0.9)
    )
    sheet.paint("#ffd070", ease(1, 0.3, np.hypot((sheet.x - 128) / 4, (sheet.y - 213) / 9)))
    sheet.paint(ramp((sheet.x - 117) / 22, "#a87844", "#4c301c"), sheet.box(118, 233, 138, 250, 3))
    sheet.paint("#3c2414", sheet.box(117, 231, 139, 235, 2))
    return sheet.image()


def toy_balloon() -> Image:
    sheet = Canvas(128, 384)
    profile = (3, 0), (8, 23), (28, 48), (62, 59), (98, 51), (128, 27), (144, 4)
    across, skin = _turned(sheet, *profile)
    string = trace("64,148 61,190~ 69,240~ 58,295~ 68,340~ 62,380")
    sheet.paint("#e8e0d4", sheet.stroke(string, 0.8))
    sheet.paint("#98101c", sheet.shape(trace("64,140 71,153 57,153")))
    bulge = np.sqrt(1 - across**2) * np.interp(sheet.y, *spline(profile).T)
    reds = "#600814", "#c01424", "#f03438", "#ff7868"
    sheet.paint(glossy(normals(sheet.soften(bulge, 1.5)), *reds, polish=70), skin)
    return sheet.image()


def sky_lantern() -> Image:
    sheet = Canvas(64, 64)
    sheet.paint("#ff8c30", 0.3 * ease(31, 4, abs(sheet.place - (32 + 34j))) ** 2)
    paper = sheet.shape(trace("25,48 21,32~ 20,20~ 32,13~ 44,20~ 43,32~ 39,48 32,50~ 25,48"))
    from_flame = np.hypot((sheet.x - 32) / 22, (sheet.y - 45) / 34)
    sheet.paint(ramp(from_flame, "#fffce0", "#ffd068", "#f89030", "#c85020"), paper)
    return sheet.image()


def _turned(sheet: Canvas, *profile: tuple[float, float]) -> tuple[Field, Field]:
    """A round shape, from its radius at each y: how far across it each pixel is, and its mask."""
    heights, radii = spline(profile).T
    radius = np.interp(sheet.y, heights, radii, left=-1, right=-1)
    aside = sheet.x - sheet.width / 2
    return (aside / radius.clip(0.1)).clip(-1, 1), ease(-0.7, 0.7, radius - abs(aside))
