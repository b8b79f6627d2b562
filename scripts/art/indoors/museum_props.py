"""What the museum has besides its pictures: a clockwork mouse, a plaque and a mask."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.indoors.frames import OLD_GOLD
from art.paint import Field, ease, ramp
from art.paths import arc, mirrored, moved, trace
from art.shading import GOLD, glossy, matte, metal, normals

ENAMEL = ("#48444c", "#b4b0ac", "#f4f0e4")
FELT = ("#58202c", "#c87080", "#f8b8b8")
RIBBON = ("#200408", "#881424", "#d84850")
# The thin strokes of the word START, and then the thick ones.
HAIRLINES = (
    "44,-50 43,-62 24,-70~ 6,-60~ 8,-46; 42,-26 44,-12~ 24,0~ 4,-8 2,-22;"
    "62,-54 64,-69 118,-69 120,-54; 77,0 105,0;"
    "126,0 146,0; 135,0 160,-70; 144,-24 174,-24; 172,0 198,0;"
    "208,-69 236,-69 255,-62~ 255,-42~ 224,-35; 208,0 234,0; 258,0 272,0;"
    "280,-54 282,-69 336,-69 338,-54; 295,0 323,0"
)
STEMS = (
    "8,-57 12,-44~ 37,-28~ 43,-14; 91,-66 91,-3; 161,-67 184,-3; 221,-66 221,-3;"
    "251,-63 256,-52~ 251,-42; 240,-33 260,-3; 309,-66 309,-3"
)


def mouse() -> Image:
    """A tin toy on wheels, facing right, with a brass key in its back."""
    page = Canvas(512, 256)
    tail, height = page.limb(trace("150,204 96,214~ 46,190~ 40,140~ 66,112~ 58,78~ 34,76"), 5, 2)
    page.paint(metal(normals(height), *GOLD), tail)
    bows = [arc(218 + 40j, 21), arc(268 + 34j, 21), *trace("243,38 250,110")]
    key, height = page.limb(bows, 6.5)
    page.paint(metal(normals(height), *GOLD), key)
    outline = "132,222 140,158~ 190,106~ 262,94~ 340,116~ 410,150~ 474,196 440,216~ 380,224 132,222"
    body = page.shape(trace(outline))
    seam = np.minimum(abs(abs(page.place - (470 + 196j)) - 136), abs(page.y - 209))
    facing = normals(page.cushion(body, 24) - 0.8 * ease(2.2, 0, seam))
    page.lay(glossy(facing, *ENAMEL, polish=30, gloss=0.35), body)
    rivets, height = page.balls(arc(470 + 196j, 146, 180, 208)[::16], 3)
    page.lay(metal(normals(height), *GOLD), rivets, 1)
    page.paint("#20140c", 35 - abs(page.place - (236 + 160j)))
    for centre, radius, teeth in ((226 + 154j, 19, 12), (252 + 173j, 12, 8)):
        _lay_wheel(page, centre, radius, teeth)
    rim, height = page.limb([arc(236 + 160j, 35)], 3.5)
    page.lay(metal(normals(height), *GOLD), rim, 2)
    reach = abs(page.place - (368 + 112j))
    ear = (34 - reach).clip(0, 1)
    page.lay(matte(normals(page.cushion(ear, 3) - 7 * ease(30, 6, reach)), *FELT), ear, 4)
    beads, height = page.balls((420 + 175j, 474 + 195j), (8, 10))
    page.lay(glossy(normals(height), "#000000", "#201820", polish=20), beads, 2)
    whiskers = trace("458,200 430,206~ 404,220; 458,198 426,196~ 398,202; 462,190 470,164~ 490,146")
    page.paint("#403830", page.stroke(whiskers, 0.7))
    for x in (186, 368):
        _lay_wheel(page, x + 227j, 26, 0)
    return page.image()


def plaque() -> Image:
    """Brass on mahogany, engraved with the word START."""
    page = Canvas(512, 224)
    board = page.box(8, 12, 504, 212, 18)
    facing = normals(np.interp(board, (0, 5, 9, 14), (0, 5, 5, 8)))
    page.paint(glossy(facing, "#140402", "#4c180c", "#88381c", gloss=0.3), board)
    corners = np.hypot(abs(page.x - 256) - 224, abs(page.y - 112) - 76) - 16
    plate = np.minimum(page.box(32, 36, 480, 188), corners)
    sheen = 0.7 + 0.12 * np.sin((page.x + page.y) / 55) - 0.4 * normals(plate.clip(0, 3))[..., 1]
    page.lay(ramp(sheen, *OLD_GOLD), plate.clip(0, 1), 3)
    thin, thick = (moved(trace(strokes), 86 + 147j) for strokes in (HAIRLINES, STEMS))
    cut = np.maximum(page.stroke(thin, 1.8), page.stroke(thick, 5))
    cut = np.maximum(cut, ease(1.6, 0.6, abs(plate - 10)))
    page.paint(OLD_GOLD[-1], np.roll(cut, (2, 1), (0, 1)))
    page.paint("#20140c", cut)
    screws, height = page.balls((60 + 112j, 452 + 112j), 6)
    page.lay(metal(normals(height), *GOLD), screws, 2)
    return page.image()


def mask() -> Image:
    """The gilt mask of comedy, with a wreath and ribbons."""
    page = Canvas(384, 384)

    def shape(half: str) -> Field:
        return page.shape(mirrored(trace(half), 192))

    ties = trace("98,150 52,168~ 56,220~ 30,262~ 44,318; 98,156 76,210~ 88,262~ 70,300~ 84,350")
    for tie in ties:
        ribbon = page.shape(mirrored([np.append(tie + 5 + 8j, tie[::-1] - 5 - 8j)], 192))
        page.lay(ramp(0.6 + 0.3 * np.sin(page.y / 14), *RIBBON), ribbon)
    face = shape("193,62 136,70~ 96,106~ 88,180~ 108,266~ 146,328~ 176,348~ 193,350")
    eyes = shape("114,172 126,152~ 150,148~ 170,174 144,167~ 114,172")
    mouth = shape("193,268 160,262~ 126,240 142,282~ 168,303~ 193,308")
    holes = np.maximum(eyes, mouth)
    brows, _ = page.limb(mirrored(trace("106,142 124,120~ 154,116~ 178,138"), 192), 2, 6, 4)
    nose, _ = page.limb(trace("192,150 192,226"), 6, 10, 17)
    cheeks, _ = page.balls((130 + 212j, 254 + 212j, 192 + 330j), (22, 22, 12))
    height = page.cushion(face, 30) + 7 * page.soften(brows, 3) + 20 * page.soften(nose, 6)
    height += 15 * page.soften(cheeks, 10) + 12 * page.soften(holes, 6) - 11 * page.soften(holes, 2)
    page.lay(glossy(normals(height), *OLD_GOLD[:4], polish=24, gloss=0.5), face)
    page.paint("#180c08", holes)
    leaves = [
        root + 38 * np.exp(1j * (np.angle(root - (192 + 210j)) + 1.57 + fan)) * np.linspace(0, 1, 5)
        for root in arc(192 + 210j, 150, 228, 256)[::16]
        for fan in (-0.7, 0.4)
    ]
    for pair in reversed([mirrored([leaf], 192) for leaf in leaves]):
        leaf, _ = page.limb(pair, 2, 9, 8, 1)
        page.lay(glossy(normals(page.cushion(leaf, 3)), *OLD_GOLD, gloss=0.3), leaf, 3)
    return page.image()


def _lay_wheel(page: Canvas, centre: complex, radius: float, teeth: int) -> None:
    spokes = [centre + radius * np.array([0, np.exp(1j * turn)]) for turn in np.arange(5) * 1.257]
    cogs = [
        centre + np.exp(2j * np.pi * n / teeth) * np.array([radius, radius + 3])
        for n in range(teeth)
    ]
    wheel, height = page.limb([arc(centre, radius), *spokes, *cogs], radius / 7.5)
    page.lay(metal(normals(height), *GOLD), wheel, 2)
