"""A wrought-iron lantern on a post. Its flame is at the centre of the image."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.garden.ground import SNOW
from art.noise import Noise
from art.paint import Field, ease, lit, ramp
from art.paths import Line, mirrored, moved, trace
from art.shading import glossy, matte, normals

WIDTH, HEIGHT = 192, 1200
"""The post reaches the ground if the theme's `lantern_height` is 0.5."""
FLAME = (WIDTH + 1j * HEIGHT) / 2
IRON = "#08080a", "#141818", "#2c3232", "#545c5a"
# Radius and level, downwards from the flame.
ROOF = (
    "0,-150 3,-138 7,-131~ 3,-124 4,-119 15,-113 19,-106 13,-104 14,-95 27,-80~ 50,-66~ 63,-62"
    " 63,-56 56,-53"
)
POST = (
    "35,50 39,53 39,58 28,62 10,72~ 6,88 6,122 13,127~ 6,133 6,144 10,150 7,158 8,390 14,396~ 9,403"
    " 11,420 16,450~ 15,470 21,477~ 17,484 18,572 26,580 28,590 28,600"
)


def lantern() -> Image:
    return _lantern().image()


def snowy_lantern() -> Image:
    page = _lantern()
    roof = (
        "-66,-62~ -54,-76~ -30,-92~ -14,-104~ 14,-104~ 32,-91~ 56,-75~ 66,-61~ 40,-63~ 18,-60~"
        " -8,-65~ -36,-60~"
    )
    drift = "-56,600 -34,584~ -8,577~ 26,580~ 58,600"
    mask = page.shape([*_drawn(roof), *_drawn(drift)])
    page.lay(matte(normals(page.cushion(mask, 5)), *SNOW, "#f4f6fa"), mask, 2)
    return page.image()


def _lantern() -> Canvas:
    page = Canvas(WIDTH, HEIGHT)
    wear = 1 + 0.07 * Noise(41, WIDTH, HEIGHT).blobs(1.5, 4)
    away = page.place - FLAME
    # Frosted glass, which the lantern's own light turns to gold at night.
    glass = ramp(ease(78, 5, abs(away)), "#a08c60", "#e0cc98", "#fff8dc")
    glass = lit(glass, 1 - 0.2 * (abs(away.real) > 24 - 0.09 * away.imag))
    page.paint(glass, 0.85 * page.shape(_drawn("-53,-54 53,-54 33,52 -33,52")))
    candle, height = page.limb(_drawn("0,20 0,52"), 7)
    page.paint(matte(normals(height), "#a08860", "#fff8e8"), 0.8 * candle)
    page.paint("#403020", 0.7 * page.stroke(_drawn("0,14 0,9~ 1,5"), 0.8))

    bars = "53,-54 33,52; 29,-54 19,52"
    tracery = "0,-52 14,-47~ 27,-32; 30,-34 40,-48~ 50,-38"
    scrolls = (
        "6,122 24,104~ 42,86~ 42,68~ 30,66~ 25,77~ 33,80;"
        "7,196 14,176~ 27,160~ 26,145~ 16,145~ 15,154~ 20,156; 60,-60 70,-64~ 71,-73~ 65,-73"
    )
    for lines, radius in ((tracery, 1.2), (bars, 2.6), (scrolls, 2.3)):
        mask, height = page.limb(mirrored(_drawn(lines), FLAME.real), radius)
        page.paint(lit(glossy(normals(height), *IRON, gloss=0.25), wear), mask)
    for profile in (ROOF, POST):
        mask, facing = _turned(page, profile)
        page.paint(lit(glossy(facing, *IRON, polish=14, gloss=0.22), wear), mask)
    return page


def _drawn(text: str) -> list[Line]:
    return moved(trace(text), FLAME)


def _turned(page: Canvas, profile: str) -> tuple[Field, Field]:
    """The mask and normals of a shape turned on a lathe."""
    (side,) = _drawn(profile)
    radius = np.interp(page.y, side.imag, side.real - FLAME.real)
    height = np.sqrt((radius**2 - (page.x - FLAME.real) ** 2).clip(0))
    return page.shape([np.append(side, WIDTH - side[::-1].conj())]), normals(height)
