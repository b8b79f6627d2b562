"""What the stone theme's masons left behind: a scroll and a banner."""

from itertools import pairwise

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import Field, ease, lit, ramp
from art.paths import Line, arc, mirrored, moved, trace
from art.shading import GOLD, STEEL, glossy, matte, metal, normals

PARCHMENT = ("#3c2410", "#94703c", "#d8bc84", "#f4e4b8")
THREAD = ("#4c300c", "#b08428", "#e8c860")
# Black letter, as the paths of a broad pen.
INITIAL = (
    "62,-80 50,-70~ 34,-78~ 20,-80 4,-64~ 6,-48~ 26,-44~ 50,-42~ 58,-26~ 52,-8~ 38,2 22,-6~ 8,-6~"
    " -4,4; 18,-64 30,-60~ 50,-58; 10,-28 24,-26~ 40,-24"
)
SMALL_LETTERS = (
    "84,-70 84,-8 92,0 102,-8; 75,-52 100,-52;"
    "116,-44 126,-54 140,-46 140,-8 148,0; 138,-34 116,-22 116,-8 124,0 138,-10;"
    "158,-54 166,-46 166,-8 174,0 180,-6; 168,-42 180,-54 188,-46;"
    "206,-70 206,-8 214,0 224,-8; 197,-52 222,-52"
)


def scroll() -> Image:
    page, noise = Canvas(512, 352), Noise(21, 512, 352)
    x, y = page.x, page.y - 7 * np.sin((page.x - 256) / 62)
    nicks = 1.2 * noise.clouds(8, 0.7) + 6 * ease(1.2, 2.4, noise.blobs(2, 14))
    inset = np.minimum(y - 52, 272 - y) - nicks
    age = 0.045 * noise.clouds(20, 0.75) - 0.3 * ease(30, -4, inset) - 0.25 * ease(4, 0, inset)
    curl = 0.08 * np.cos((x - 210) / 62) - 0.3 * ease(150, 205, abs(x - 256))
    sheet = ramp(0.8 + age + curl, *PARCHMENT)
    page.paint(sheet, inset.clip(0, 1) * (abs(x - 256) < 205))
    ruled = np.minimum(abs(abs(y - 162) - 86), abs(abs(y - 162) - 81) + 0.5)
    page.paint("#8c2814", 0.7 * ease(1.5, 0.4, ruled) * (abs(x - 256) < 190))
    worn = 0.93 + 0.06 * noise.blobs(1)
    page.paint("#981408", worn * _penned(page, moved(trace(INITIAL), 98 + 206j, 1.36), 10.5))
    page.paint("#1c0e06", worn * _penned(page, moved(trace(SMALL_LETTERS), 98 + 206j, 1.4), 9.5))
    hairlines = trace("40,-88 30,-40~ 20,12; 48,-86 38,-40~ 28,10")
    page.paint("#981408", worn * page.stroke(moved(hairlines, 98 + 206j, 1.3), 0.7))
    for middle, top in ((52, 48), (460, 42)):
        ends = [np.array([0, 36j]) + middle + 1j * level for level in (top - 26, top + 224)]
        knobs, height = page.limb(ends, 9, 12, 6, 5, 6, 12, 9)
        page.paint(glossy(normals(height), "#100602", "#4c2810", "#8c5828", gloss=0.4), knobs)
        across = ((x - middle) / 25).clip(-1, 1)
        roll = page.box(middle - 25, top, middle + 25, top + 234, 5) - 0.3 * nicks
        tone = 0.25 + 0.55 * np.sqrt(1 - across**2) - 0.2 * across + 0.04 * noise.clouds(8)
        page.lay(ramp(tone - 0.25 * ease(8, 0, roll), *PARCHMENT), roll.clip(0, 1), 6)
    _seal(page, 256 + 272j, noise)
    return page.image()


def banner() -> Image:
    page, noise = Canvas(512, 512), Noise(22, 512)
    x, y = page.x, page.y
    folds = np.sin(x / 13 + 1.6 * np.sin(x / 37) + (x - 256) * y / 26000) * (0.5 + y / 420)
    cloth = _embroidery(noise)
    # The design rides over the folds.
    rows = (y - 0.5 - 1.6 * folds).clip(0, 510)
    above, columns, part = rows.astype(int), x.astype(int), (rows % 1)[..., None]
    cloth = cloth[above, columns] * (1 - part) + cloth[above + 1, columns] * part
    page.paint("#000000", page.shadow(cloth[..., 3], 9, 0.75))
    weave = 0.045 * np.cos(np.pi * x * 2 / 3) * np.cos(np.pi * y * 2 / 3)
    light = 0.92 - 0.75 * normals(3.4 * folds)[..., 0] + 0.06 * folds + weave - y / 3500
    page.paint(lit(cloth[..., :3], light), cloth[..., 3])
    points = mirrored(trace("92,44 76,35 50,44 76,53"), 256)
    rod, height = page.limb(trace("90,44 422,44"), 5)
    iron = np.maximum(rod, page.shape(points))
    page.paint("#000000", page.shadow(iron, 6))
    page.paint(0.55 * metal(normals(height + page.cushion(page.shape(points), 3)), *STEEL), iron)
    for middle in np.linspace(140, 372, 5):
        loop = page.box(middle - 13, 36, middle + 13, 66, 3)
        colour = matte(normals(page.cushion(loop.clip(0, 1), 4)), "#200404", "#600c10", "#98202c")
        page.lay(colour, loop.clip(0, 1), 2)
    studs, height = page.balls(np.append(np.linspace(140, 372, 5) + 59j, (98 + 44j, 414 + 44j)), 5)
    page.lay(metal(normals(height), *GOLD), studs, 2)
    return page.image()


def _penned(page: Canvas, lines: list[Line], breadth: float) -> Field:
    nib = breadth * np.exp(-0.7j)
    swept = [
        np.array([start - nib, start + nib, end + nib, end - nib])
        for line in lines
        for start, end in pairwise(line)
    ]
    return np.asarray(np.maximum(page.shape(swept), page.stroke(lines, 1)))


def _seal(page: Canvas, centre: complex, noise: Noise) -> None:
    wax = ("#200202", "#780c0c", "#c42c20")
    tails = page.shape(moved(mirrored(trace("-18,0 2,8 -20,70 -27,56 -43,60"), 0), centre))
    page.lay(matte(normals(page.cushion(tails, 4)), "#040818", "#14285c", "#3458a0"), tails)
    reach = abs(page.place - centre)
    blob = (36 - reach + 1.6 * noise.blobs(6)).clip(0, 1)
    maze = trace("0,0 6,0 6,7 -7,7 -7,-7 14,-7 14,14 -14,14 -14,-14 14,-14")
    height = page.cushion(blob, 3) - 3 * ease(28, 24, reach)
    height += 1.8 * ease(3, 0, page.distance(moved(maze, centre), 3))
    page.lay(glossy(normals(height), *wax, polish=25, gloss=0.4), blob, 4)


def _embroidery(noise: Noise) -> Field:
    """The banner laid flat, as colour and alpha: a tower on a shield, with keys crossed below."""
    page = Canvas(512, 512)
    x, y = page.x, page.y
    across = abs(x - 256)
    inset = np.minimum(np.minimum(132 - across, y - 54), (468 - y - 0.55 * across) / 1.14)
    strands = noise.blobs(0.6, 14)
    fringe = (inset < 1) * (y > 380) * (across < 132) * ease(-18, -14, inset + 2 * strands)
    page.paint(ramp(0.5 + 0.25 * strands, *THREAD), fringe * ease(-1.4, -0.6, strands))
    lattice = np.minimum(*(abs((across + side * y / 1.4) % 32 - 16) for side in (1, -1)))
    damask = 0.14 * ease(2, 0.8, lattice) + 0.16 * ease(10, 11.5, lattice)
    page.paint(ramp(0.5 + damask + 0.06 * noise.clouds(20), "#300408", "#a82028"), inset)
    border = ease(24, 23, inset) * inset.clip(0, 1)
    page.paint("#141c38", border)
    along = np.where(np.isclose(inset, 132 - across), y, across * 1.1)
    braid = abs(abs(inset - 12) - 5.5 * abs(np.sin(along / 6.5)))
    edging = ease(2.2, 1.2, abs(abs(inset - 12) - 10.4))
    _stitch(page, np.maximum(edging, ease(1.7, 0.7, braid)) * inset.clip(0, 1), THREAD)
    shield = trace("178,146 256,138~ 334,146 334,226 314,284~ 256,328 198,284~ 178,226 178,146")
    _stitch(page, page.shape(shield), ("#081028", "#1c3470", "#305098"))
    _stitch(page, page.stroke(shield, 3.6), THREAD)
    _tower(page)
    crown = trace("256,128 216,130 206,96 226,112 232,90 246,110 256,84")
    pearls = page.balls((206 + 94j, 232 + 88j, 256 + 84j, 280 + 88j, 306 + 94j), 4)[0]
    _stitch(page, np.maximum(page.shape(mirrored(crown, 256)), pearls), THREAD)
    page.paint("#4c300c", page.stroke(trace("215,121 256,118~ 297,121"), 0.8))
    key = [arc(-42, 10), *trace("-32,0 46,0; 43,0 43,13; 34,0 34,13; 34,8 43,8; -25,-5 -25,5")]
    for lines, turn in ((key, -0.55j), ([-line.conj() for line in key], 0.55j)):
        _stitch(page, page.stroke(moved(lines, 256 + 364j, np.exp(turn)), 2.8), THREAD)
    return np.asarray(np.asarray(page.image()) / 255)


def _tower(page: Canvas) -> None:
    half = trace(
        "256,282 220,282 228,268 231,202 220,192 220,166 232,166 232,177 240,177 240,166 252,166"
        " 252,177 256,177"
    )
    walls = page.shape(mirrored(half, 256))
    _stitch(page, walls, ("#58544c", "#c0b8a4", "#f0e8d4"))
    joints = (page.y % 10 < 1) | ((page.x + 8 * (page.y // 10)) % 16 < 1)
    page.light(1 - walls * (0.4 * joints * (page.y > 188) + 0.3 * ease(250, 290, page.x)))
    gate = page.box(244, 246, 268, 310, 12).clip(0, 1) * (page.y < 282)
    page.paint("#100c14", gate + page.box(253, 208, 259, 230, 3).clip(0, 1))
    page.paint(THREAD[1], 0.8 * gate * ((page.x % 5 < 1) | (page.y % 6 < 1)))


def _stitch(page: Canvas, mask: Field, colours: tuple[str, ...]) -> None:
    satin = 1 + 0.08 * np.cos(1.5 * (page.x + page.y))
    page.lay(lit(matte(normals(page.cushion(mask, 1.3)), *colours), satin), mask, 2)
