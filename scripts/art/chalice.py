"""The stone theme's exit: a jewelled golden cup, turned as if on a lathe and seen from above."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import Field, ease, lit, ramp
from art.paths import trace
from art.shading import GOLD, glossy, metal, normals

MIDDLE, TILT = 192, 0.2
# Radius and level, from the foot up to the lip.
PROFILE = (
    "104,446 106,441~ 102,435 94,433 92,427 60,412~ 32,390~ 19,358 27,353~ 19,347 15,338~ 16,326"
    " 33,316~ 38,304~ 33,292~ 16,283 15,272~ 20,262 31,258~ 26,251 66,234~ 100,198~ 115,152~"
    " 119,112~ 127,84 130,80~ 128,76"
)
RUBY = ("#200004", "#900414", "#f02838")
EMERALD = ("#001808", "#047838", "#30e080")
SAPPHIRE = ("#000428", "#1030b0", "#4080ff")


def chalice() -> Image:
    page = Canvas(384, 512)
    mask, level, sine, flare = _turned(page)
    turn = np.arcsin(sine)
    bulge = np.sqrt(1 - sine**2)
    # On the nearly level foot, the steps between discs would show.
    flare = page.soften(flare.clip(-2, 1.1), 0.8)
    facing = np.dstack([sine, TILT * bulge - flare, bulge])
    facing /= np.linalg.norm(facing, axis=2, keepdims=True)
    chasing = _chasing(level, turn)
    hammered = 0.06 * Noise(4, 384, 512).blobs(2.5)
    facing[..., :2] += normals(chasing + hammered)[..., :2]
    tarnish = 1 - 0.45 * (page.soften(chasing, 2.5) - chasing).clip(0, 1)
    page.paint("#ffc850", 0.8 * page.soften(mask, 15) * ease(0, 30, page.box(0, 0, 384, 512) - 1))
    page.paint(lit(metal(facing, *GOLD), tarnish), mask)
    _mouth(page)
    for angle, kind in ((0, RUBY), (-0.62, EMERALD), (0.62, EMERALD), (-1.15, RUBY), (1.15, RUBY)):
        _jewel(page, angle, 117, 133, 13 if angle else 16, kind)
    for angle in (-0.95, 0, 0.95):
        _jewel(page, angle, 37, 303, 7, SAPPHIRE)
    for centre, size in ((118 + 98j, 46), (150 + 440j, 24), (292 + 176j, 18)):
        away = (page.place - centre) / size
        star = np.sqrt(abs(away.real)) + np.sqrt(abs(away.imag))
        page.paint("#fffce8", 1.3 * ease(1, 0.25, star) + 0.5 * ease(0.5, 0, abs(away)))
    return page.image()


def _turned(page: Canvas) -> tuple[Field, Field, Field, Field]:
    """The mask, and for each pixel: its level, its sine round the axis, and the wall's flare."""
    (profile,) = trace(PROFILE)
    levels = np.arange(446, 76, -0.25)
    radii = np.interp(-levels, -profile.imag, profile.real)
    mask, level = np.zeros((2, page.height, page.width))
    across = page.x[0] - MIDDLE
    # A stack of discs, each of which hides most of the one below.
    for height, radius in zip(levels, radii, strict=True):
        rows = slice(int(height - TILT * radius - 2), int(height + TILT * radius + 3))
        down = (page.y[rows] - height) / TILT
        reach = np.hypot(across, down) + 1e-9
        inside = (radius - reach) * reach / np.hypot(across, down / TILT + 1e-9)
        cover = (inside + 0.5).clip(0, 1)
        level[rows] += (height - level[rows]) * np.where(mask[rows] > 0, cover, cover > 0)
        mask[rows] = np.maximum(mask[rows], cover)
    radius = np.interp(-level, -levels, radii)
    flare = np.interp(-level, -levels, -4 * np.gradient(radii))
    return mask, level, ((page.x - MIDDLE) / radius).clip(-1, 1), flare


def _chasing(level: Field, turn: Field) -> Field:
    """The height of the ornament: petals under the bowl and on the foot, and rows of beads."""
    petal = 2 * (turn * 3.2 % 1) - 1
    bowl = (1 - petal**2 - ((186 - level).clip(0) / 16) ** 2).clip(0) * ease(250, 225, level)
    foot = (1 - petal**2 - ((level - 408).clip(0) / 14) ** 2).clip(0) * ease(362, 400, level)
    height = 5 * np.sqrt(bowl) + 4 * np.sqrt(foot)
    for row in (107, 159):
        bead = 1 - (2 * (turn * 14 % 1) - 1) ** 2 - ((level - row) / 4) ** 2
        height += 2.5 * np.sqrt(bead.clip(0)) - ease(1.6, 0, abs(abs(level - row) - 6))
    vine = abs(abs(level - 133) - 12 * abs(np.sin(turn * 20.3)))
    return np.asarray(height + 0.9 * ease(2.4, 0, vine))


def _mouth(page: Canvas) -> None:
    across = (page.x - MIDDLE) / 127
    inside = np.hypot(across, (page.y - 76) / (127 * TILT))
    tone = np.interp(across, (-1, -0.6, 0, 0.4, 0.6, 1), (0.4, 0.12, 0.4, 0.85, 0.6, 0.3))
    page.paint(ramp(tone * (0.45 + 0.55 * ease(100, 54, page.y)), *GOLD), ease(1, 0.97, inside))
    turns = np.linspace(0, 2 * np.pi, 90)
    lip, height = page.limb([MIDDLE + 76j + 127 * (np.cos(turns) + 1j * TILT * np.sin(turns))], 3.2)
    page.paint(1.15 * metal(normals(height), *GOLD), lip)


def _jewel(
    page: Canvas, turn: float, radius: float, level: float, size: float, colours: tuple[str, ...]
) -> None:
    away = page.place - MIDDLE - radius * np.sin(turn) - 1j * (level + TILT * radius * np.cos(turn))
    reach = np.hypot(away.real / (0.85 * np.cos(turn)), away.imag)
    setting = np.sqrt((9 - (reach - size - 1) ** 2).clip(0))
    page.lay(metal(normals(setting), *GOLD), ease(size + 4.5, size + 3, reach), 2)
    dome = np.sqrt((size**2 - reach**2).clip(0))
    page.paint(glossy(normals(dome), *colours, gloss=1.2), ease(size, size - 1.4, reach))
