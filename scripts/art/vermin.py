"""What scuttles about in place of the rat: a spider and a cockroach. Both face right."""

from itertools import pairwise

import numpy as np
from numpy.random import RandomState
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import Field, ease, lit, over
from art.paths import Line, trace
from art.shading import glossy, matte, normals

WIDTH, HEIGHT = 512, 256
SOOT = ("#040304", "#181214", "#3c3030", "#6c5c58")
RUST = ("#200800", "#78280c", "#d0641c", "#f8b060")
AMBER = ("#100400", "#401406", "#7c3410", "#b86828")


def spider() -> Image:
    page, random = Canvas(WIDTH, HEIGHT), RandomState(1)
    for leg in trace(
        "280,170 226,84 198,76 128,150 104,246; 290,170 276,84 258,78 232,166 226,246;"
        "304,170 338,72 360,68 402,150 416,246; 316,170 392,66 420,62 478,132 496,206"
    ):
        _hairy_leg(page, leg, 7.5, 0.6, random)
    belly = page.shape(trace("256,168~ 232,124~ 180,104~ 126,120~ 104,164~ 128,202~ 196,210~"))
    facing = normals(page.cushion(belly, 22))
    bars = ease(0.3, 0.8, np.cos((page.x + 0.6 * abs(page.y - 128)) / 4.4)) * ease(172, 136, page.y)
    coat = over(matte(facing, *SOOT), matte(facing, *RUST), 0.7 * bars * ease(240, 215, page.x))
    _bristly(page, coat, belly, np.angle(page.place - (290 + 170j)), 5000, random)
    chest = page.shape(trace("250,172~ 272,146~ 318,134~ 352,146~ 360,174~ 334,196~ 278,196~"))
    grooves = 0.35 * np.cos(11 * np.angle(page.place - (298 + 140j)))
    shell = matte(normals(page.cushion(chest, 12) + grooves), *SOOT)
    _bristly(page, 1.2 * shell, chest, np.angle(page.place - (320 + 130j)), 900, random)
    for fang in trace("374,188 374,206~ 362,218; 364,190 362,206~ 350,216"):
        mask, height = page.limb([fang], 4.5, 3, 0.6)
        page.paint(glossy(normals(height), "#301008", "#a08060", "#f0e4cc"), mask)
    jaw, height = page.limb(trace("352,162 368,170~ 370,188"), 11, 12, 8)
    _bristly(page, matte(normals(height), *SOOT), jaw, np.full_like(jaw, 1.1), 200, random)
    eyes, height = page.balls((348 + 147j, 335 + 143j, 357 + 154j, 324 + 144j), (6.5, 5, 4, 3.2))
    page.lay(glossy(normals(height), "#400000", "#c80808", "#ff4020", polish=20), eyes, 2)
    for leg in trace(
        "272,186 196,124 168,122 84,184 36,255; 290,190 250,122 228,124 184,192 166,255;"
        "310,190 302,128 288,130 296,196 312,255; 330,188 392,116 418,116 452,186 470,255"
    ):
        _hairy_leg(page, leg, 9, 1, random)
    return page.image()


def cockroach() -> Image:
    page, noise = Canvas(WIDTH, HEIGHT), Noise(2, WIDTH, HEIGHT)
    x, y = page.x, page.y
    for leg in trace(
        "250,214 196,196 150,238 122,249; 280,214 256,204 244,240 224,250;"
        "312,212 342,212 362,240 386,249"
    ):
        _spiny_leg(page, leg, 0.55)
    _shell(page, *page.limb(trace("122,204 104,198~ 88,186; 122,208 102,210~ 84,206"), 3, 3, 0.7))
    belly = page.shape(trace("116,204~ 170,186~ 300,180~ 326,204~ 280,222~ 180,226~"))
    _shell(page, belly, page.cushion(belly, 9) + 1.6 * ((x + 0.3 * y) / 17 % 1), 0.85)
    feelers = trace("352,192 386,140~ 432,104~ 484,98; 356,196 408,166~ 462,166~ 502,196")
    mask, height = page.limb(feelers, 2.2, 1.4, 1, 0.5)
    _shell(page, mask, height + 0.25 * np.cos(1.4 * x), 0.9)
    _shell(page, *page.limb(trace("352,218 364,226 362,236; 346,220 350,232"), 2, 1.4))
    head = page.shape(trace("332,186~ 350,182~ 360,198~ 354,222~ 340,216~"))
    _shell(page, head, page.cushion(head, 5), 0.8)
    eye, height = page.limb(trace("349,191 348,200"), 4.6, 3.6)
    page.paint(glossy(normals(height), "#000000", "#181010", polish=20), eye)
    for outline, sheen in (
        ("296,166 240,156~ 170,162~ 112,180~ 104,190 200,190 296,186", 0.8),
        ("298,168 250,164~ 180,172~ 118,188~ 100,198~ 130,206~ 210,208~ 272,204~ 300,190", 1.05),
    ):
        wing = page.shape(trace(outline))
        veins = np.cos(95 * np.angle(330 + 180j - page.place) + 0.4 * noise.blobs(12))
        _shell(page, wing, page.cushion(wing, 9) + 0.13 * veins + 0.04 * noise.blobs(1), sheen)
    shield = page.shape(trace("284,172~ 300,162~ 330,168~ 350,184~ 334,198~ 302,204~ 286,194~"))
    facing = normals(page.cushion(shield, 7))
    rim = ease(0.93, 0.75, page.soften(shield, 5)) * ease(170, 185, y)
    tan = glossy(facing, "#402008", "#a87028", "#e0b060")
    page.lay(over(glossy(facing, *AMBER[:3]), tan, rim), shield)
    for leg in trace(
        "246,216 186,206 124,240 78,255; 278,214 238,222 214,246 184,255;"
        "312,208 296,228 322,246 346,255"
    ):
        _spiny_leg(page, leg, 1.2)
    return page.image()


def _hairy_leg(
    page: Canvas, joints: Line, radius: float, light: float, random: RandomState
) -> None:
    parts = [np.array(ends) for ends in pairwise(joints)]
    mask, height, lie = np.zeros((3, HEIGHT, WIDTH))
    girths = ((0.8, 1.1, 0.9), (0.95, 1.1, 0.9), (0.8, 0.85, 0.6), (0.55, 0.52, 0.25))
    for part, girth in zip(parts, girths, strict=True):
        cover, rod = page.limb([part], *np.multiply(radius, girth))
        mask, height = np.maximum(mask, cover), np.maximum(height, rod)
        lie[cover > 0] = np.angle(part[1] - part[0])
    knee = ease(15, 9, page.distance(parts[1:2], 15)) + ease(13, 6, abs(page.place - joints[3]))
    facing = normals(height)
    colour = light * over(matte(facing, *SOOT), matte(facing, *RUST), knee)
    _bristly(page, colour, mask, lie, 900, random)


def _bristly(
    page: Canvas, colour: Field, mask: Field, lie: Field, hairs: int, random: RandomState
) -> None:
    """Paint a part under dark and pale hairs, which point the way of the angle `lie`."""
    page.lay(colour, mask, 4)
    weight = np.maximum(page.soften(mask, 3), 1e-4)
    nearby = np.dstack([page.soften(mask * colour[..., n], 3) / weight for n in range(3)])
    for tint, share in ((0.45, 2), (1.7, 3)):
        rows, columns = random.permutation(np.argwhere(mask > 0.5))[: hairs // share].T
        roots, angles = columns + 1j * rows, lie[rows, columns] + random.normal(0, 0.4, len(rows))
        tips = roots + random.uniform(4, 11, len(rows)) * np.exp(1j * angles)
        page.paint(tint * nearby, 0.8 * page.hairs(list(np.column_stack([roots, tips]))))


def _shell(page: Canvas, mask: Field, height: Field, light: float = 1) -> None:
    page.lay(lit(glossy(normals(height), *AMBER, polish=40, gloss=0.45), light), mask)


def _spiny_leg(page: Canvas, joints: Line, light: float) -> None:
    _, knee, ankle, _ = joints
    way = (ankle - knee) / abs(ankle - knee)
    spines = [
        np.array([root, root + 12 * way * np.exp(side * 0.8j)])
        for root, side in zip(np.linspace(knee, ankle, 10)[1:], [1, -1] * 5, strict=False)
    ]
    page.paint("#2c1004", page.limb(spines, 1.2, 0.2)[0])
    for n, radii in ((2, (2.2, 1.4, 2, 1.2, 1.6, 0.8)), (1, (2.6, 3.2, 2.4)), (0, (5, 6.5, 3.4))):
        _shell(page, *page.limb([joints[n : n + 2]], *radii), light)
