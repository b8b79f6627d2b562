"""Animals that sit still and watch the camera go by."""

import numpy as np
from numpy.random import RandomState
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import Field, ease, lit, over, ramp
from art.paths import mirrored, trace
from art.shading import LAMP, normals

_GINGER = "#5c2c10", "#b8641e", "#e49c48", "#f8cc88"
_FACE = 112
"""The x of the middle of the cat's face."""


def cat() -> Image:
    """A ginger tabby with a white bib, sitting with its tail round its feet."""
    sheet, noise = Canvas(256, 256), Noise(4, 256)
    x, y, wobble = sheet.x, sheet.y, noise.blobs(5)
    aside = abs(x - _FACE)
    body = "84,84 76,120~ 78,160~ 84,200~ 86,240 130,248~ 180,246 197,218~ 190,176~ 162,134~ 142,84"
    flanks = np.cos(0.33 * (y + 0.55 * x) + 0.9 * wobble)
    bib = ease(25, 15, abs(x - 108) + 0.2 * abs(y - 112) + 2 * wobble)
    _furry(sheet, sheet.shape(trace(body)), 20, flanks, bib, 1)
    haunch = sheet.shape(trace("138,214~ 150,184~ 178,182~ 197,214~ 186,246~ 146,246~"))
    rings = np.cos(0.42 * abs(sheet.place - (150 + 236j)) + 0.8 * wobble)
    _furry(sheet, haunch, 12, rings, 0 * x, 2, ease(176, 206, y - 0.4 * (x - 160)))
    for leg in ("92,160 97,205~ 98,236 94,243", "127,160 122,205~ 119,236 118,244"):
        mask, _ = sheet.limb(trace(leg), 15, 12, 9.5, 9, 10.5)
        socks = ease(218, 228, y + 2 * wobble)
        _furry(sheet, mask, 6, np.cos(0.45 * y + wobble), socks, 3, ease(156, 190, y))
    tail, _ = sheet.limb(trace("188,232 200,238~ 186,246~ 160,247~ 138,243"), 8, 8, 7.5, 6)
    _furry(sheet, tail, 5, np.cos(0.45 * x + 0.5 * wobble), 0 * x, 4)

    ears = sheet.shape(mirrored(trace("76,52 73,28~ 77,7 92,18~ 104,34"), _FACE))
    _furry(sheet, ears, 4, 0 * x, 0 * x, 5)
    hollows = sheet.soften(
        sheet.shape(mirrored(trace("80,44 78,28~ 80,15 89,24~ 96,36"), _FACE)), 1.2
    )
    sheet.paint(ramp((y - 14) / 30, "#d89888", "#8c5044"), hollows)
    head = sheet.shape(
        trace("112,28~ 138,35~ 151,58~ 150,78~ 132,95~ 112,101~ 92,95~ 74,78~ 73,58~ 86,35~")
    )
    brow = np.cos(0.75 * aside + 0.5 * wobble) * ease(56, 46, y)
    cheeks = np.cos(0.55 * (y - 0.3 * aside) + 0.5 * wobble) * ease(24, 32, aside) * ease(50, 58, y)
    muzzle = ease(1.2, 0.8, np.hypot(aside / (4 + 0.55 * (y - 62).clip(0, 26)), (y - 88) / 24))
    _furry(sheet, head, 12, brow + cheeks, muzzle, 6)
    _cats_face(sheet)
    return sheet.image()


def _furry(
    sheet: Canvas,
    mask: Field,
    roundness: float,
    stripes: Field,
    white: Field,
    seed: int,
    opacity: Field | float = 1.0,
) -> None:
    """Paint one part of the cat. Its hair runs downwards, and roughens its outline."""
    hair = Noise(seed, 256).blobs(0.55, 2.6)
    light = 0.5 + 0.58 * (normals(sheet.cushion(mask, roundness)) @ LAMP).clip(0) + 0.04 * hair
    coat = ramp(0.72 - 0.36 * ease(0, 0.9, stripes + 0.3 * hair), *_GINGER)
    colour = lit(over(coat, "#f8f0e4", ease(0.2, 0.8, white + 0.12 * hair)), light)
    outline = ease(0.25, 0.6, sheet.soften(mask, 1.3) + 0.07 * hair)
    sheet.lay(colour, outline * opacity)


def _cats_face(sheet: Canvas) -> None:
    lids = mirrored(trace("86,59 94,55~ 101,59~ 104,67 95,68~ 88,65~ 86,59"), _FACE)
    eyes = sheet.shape(lids)
    sheet.paint(ramp((sheet.y - 55) / 13, "#3c4814", "#a4b83c", "#d8dc70"), eyes)
    pupils = np.hypot((abs(sheet.x - _FACE) - 16.5) / 3, (sheet.y - 61.5) / 5.8)
    sheet.paint("#0c0c08", ease(1.15, 0.85, pupils) * eyes)
    sheet.paint("#30180c", sheet.stroke(lids, 0.7))
    sheet.paint("white", sheet.balls([94 + 59j, 127 + 59j], 1.3)[0])
    sheet.paint("#d07c74", sheet.shape(trace("106,76 112,75~ 118,76 112,83")))
    mouth = mirrored(trace("112,82 112,86 107,89~ 102,88"), _FACE)
    sheet.paint("#704838", 0.8 * sheet.stroke(mouth, 0.5))
    whiskers = trace("100,82 80,79~ 58,82; 100,84 80,85~ 60,93; 101,86 84,91~ 68,102")
    sheet.paint("#fff8ec", 0.8 * sheet.hairs(mirrored(whiskers, _FACE), 0.6))


def owl() -> Image:
    """A barn owl, whose pale face shows at night."""
    sheet, noise = Canvas(256, 256), Noise(5, 256)
    x, y = sheet.x, sheet.y
    down, aside = noise.blobs(0.8, 4), abs(x - 128)
    half = trace("128,12 96,20~ 77,50~ 77,88~ 68,126~ 70,176~ 90,226~ 112,252 128,252")
    body = ease(0.3, 0.6, sheet.soften(sheet.shape(mirrored(half, 128)), 1.5) + 0.05 * down)
    light = 0.55 + 0.52 * (normals(sheet.cushion(body, 20)) @ LAMP).clip(0) + 0.03 * down
    buff = ramp(0.5 + 0.2 * noise.blobs(2.5, 6), "#6c6460", "#b48448", "#dcb070")
    breast = ease(42, 30, aside + 0.004 * (y - 150) ** 2 + 2 * down) * ease(90, 112, y)
    sheet.paint(lit(over(buff, "#f8f0e0", breast), light), body)
    random = RandomState(5)
    flecks = random.uniform(72, 184, 110) + 1j * random.uniform(118, 240, 110)
    sheet.paint("#483420", 0.6 * sheet.balls(flecks, 1.1)[0] * body)

    heart = trace("128,44 112,31~ 93,37~ 85,62~ 94,90~ 112,106~ 128,112")
    disc = sheet.shape(mirrored(heart, 128))
    from_eye = aside - 19 + 1j * (y - 66)
    plumes = 0.025 * np.cos(30 * np.angle(from_eye))
    sheet.lay(ramp(abs(from_eye) / 22 + plumes, "#70503c", "#c0a890", "#f4ece0", "#fffcf4"), disc)
    sheet.paint("#94642c", sheet.soften(sheet.stroke(mirrored(heart, 128), 1.6), 0.8))
    sheet.paint("#0c0808", ease(8.6, 7.2, abs(from_eye)))
    sheet.paint("white", sheet.balls([107 + 63j, 145 + 63j], 1.6)[0])
    sheet.paint("#d0a888", sheet.shape(trace("128,76 132,85~ 128,99 124,85~ 128,76")))
    return sheet.image()


def eyes() -> Image:
    """All that shows of something in a dark corner."""
    sheet = Canvas(128, 128)
    lids = sheet.shape(mirrored(trace("18,54 36,55~ 50,70 34,73~ 22,66~ 18,54"), 64))
    from_pupil = np.hypot((abs(sheet.x - 64) - 30) / 2.6, (sheet.y - 63) / 10)
    sheet.paint("#ff9820", 0.7 * sheet.soften(lids, 6))
    sheet.paint(ramp(from_pupil / 5, "#fff8a0", "#ffd030", "#f08010"), lids)
    sheet.paint("black", ease(1.2, 0.8, from_pupil) * lids)
    return sheet.image()
