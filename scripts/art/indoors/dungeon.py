"""The dungeon's walls. All are built on the same stones, so that any two of them join."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from art.canvas import Canvas
from art.castle import masonry
from art.castle_props import banner
from art.cells import Cells, courses
from art.indoors.dungeon_props import IRON
from art.indoors.palette import indexed
from art.noise import FineNoise, Noise, blur
from art.paint import Field, ease, emboss, grid, lit, over, ramp, rgb
from art.paths import Line, arc, mirrored, moved, trace
from art.shading import glossy, matte, normals

SIZE, MIDDLE = 512, 256
BRIGHTEST = 0.74
"""Only flames and the night sky are brighter, and the theme's `glow` makes those shine."""
STONE = ("#34363c", "#7c7c7a", "#c4c0b4")
DRESSED_STONE = ("#484440", "#948e82", "#ccc4b2")
BEDS = (0, 34, 66, 104, 136, 174, 210, 256)
# fmt: off
JOINTS = ((22, 84, 138, 204), (54, 108, 172, 240), (16, 80, 146, 196), (44, 118, 168, 232),
          (14, 72, 140, 206), (48, 104, 176, 238), (20, 96, 178))
# fmt: on
BONE = ("#1c120a", "#7c6848", "#d8c8a0")


def plain() -> Image:
    return _finished(_wall())


def chains() -> Image:
    """A damp wall, with moss and a pair of shackles."""
    page, noise = _wall(), Noise(33, SIZE)
    inside = ease(250, 130, abs(page.x - MIDDLE))
    page.light(1 - 0.4 * inside * ease(-0.4, 1.6, noise.blobs(7, 90)) * ease(0, 200, page.y))
    joints = blur(ease(0.3, 0.15, _stones().mean(2)), 5)
    tufts = noise.blobs(0.7)
    growth = 0.4 * noise.clouds(26, 0.8) + 0.1 * tufts + 1.5 * ease(200, 540, page.y) + 1.3 * joints
    cushion = ease(1.25, 1.8, growth * inside)
    light = 0.3 + 0.2 * cushion + 0.1 * tufts + 1.5 * emboss(blur(cushion, 1.5))
    page.paint(ramp(light, "#101a0c", "#3c5426", "#80964c"), 0.92 * cushion)
    for x, links in ((184, 8), (328, 6)):
        _lay_iron(page, [arc(x + 128j, 12)], 3.5)
        _lay_iron(page, trace(f"{x},112 {x},119"), 8)
        link = trace("0,-12~ 6,-7~ 6,7~ 0,12~ -6,7~ -6,-7~")
        places = x + 1j * (148 + 18 * np.arange(links))
        _lay_iron(page, [moved(link, place)[0] for place in places[1::2]], 2.4)
        _lay_iron(page, [place + np.array([-11j, 11j]) for place in places[::2]], 3)
        _lay_iron(page, [arc(places[-1] + 27j, 17)], 4.5)
    return _finished(page)


def door() -> Image:
    page, noise = _wall(), Noise(34, SIZE)
    inset = _arch(page, half=104, spring=214, sill=SIZE + 60, breadth=44)
    opening, x, y = inset.clip(0, 1), page.x, page.y
    plank, across = np.divmod(x - 151, 35)
    grain = 0.05 * noise.blobs(0.6, 22) + 0.05 * noise.blobs(3, 60) + 0.06 * np.sin(2.4 * plank)
    tone = (0.56 + grain - across / 400) * (0.25 + 0.75 * ease(17.5, 15, abs(across - 17.5)))
    tone -= 0.25 * ease(420, 520, y + 20 * noise.blobs(2, 30))
    page.paint(ramp(tone, "#0c0604", "#442812", "#7c5028", "#b08048"), opening)
    for level in (232, 426):
        strap = trace("0,-10 150,-7 160,-14 184,0 160,14 150,7 0,10")
        curls = trace("96,-6 116,-22~ 108,-36~ 96,-30~ 102,-23; 96,6 116,22~ 108,36~ 96,30~ 102,23")
        _lay_iron(page, moved(curls, 152 + 1j * level), 3)
        mask = page.shape(moved(strap, 152 + 1j * level))
        hammered = normals(page.cushion(mask, 2) + 0.25 * noise.blobs(2))
        page.lay(glossy(hammered, *IRON, gloss=0.3), mask, 3)
        _lay_studs(page, np.arange(172, 320, 29) + 1j * level, 4.5)
    _lay_studs(page, np.add.outer(np.arange(168.5, 350, 35), (286j, 372j, 482j)), 3.5)
    page.paint("#060508", page.box(230, 146, 282, 194, 3))
    _lay_iron(page, trace("230,146 282,146 282,194 230,194 230,146; 247,146 247,194"), 3)
    _lay_iron(page, trace("265,146 265,194"), 3)
    _lay_studs(page, 322 + 314j, 12)
    _lay_iron(page, [arc(322 + 334j, 19)], 3.5)
    _recess(page, inset, 26)
    step = page.box(140, 498, 372, 530, 4).clip(0, 1)
    page.lay(lit(_dressed_stone(), ease(530, 490, y)), step, 3)
    return _finished(page)


def niche() -> Image:
    """A skull between candles."""
    page, sill = _wall(), 338
    inset = _arch(page, half=88, spring=218, sill=sill, breadth=34)
    candles = ((192, 268), (210, 296), (306, 282), (323, 304))
    glow = sum(1 / (1 + (abs(page.place - complex(x, y - 12)) / 34) ** 2) for x, y in candles)
    back = np.tile(_stones()[::2, ::2], (2, 2, 1)) * rgb("#ffa858")
    page.paint(lit(back, 0.25 + 1.4 * np.asarray(glow)), inset)
    _recess(page, inset + 30 * ease(290, sill, page.y) * (inset > 0), 22)
    _skull(page, MIDDLE + 1j * (sill - 40))
    _sill(page, 128, sill)
    for x, y in candles:
        wax = page.box(x - 7, y, x + 7, sill + 1, 2).clip(0, 1)
        drips = page.limb(moved(trace("-7,0 -7,14; 1,0 1,24; 8,0 8,7"), complex(x, sill)), 3, 2)[0]
        light = 0.45 + 0.55 * ease(y + 36, y, page.y) - 0.25 * ((page.x - x) / 7).clip(-1, 1) ** 2
        page.lay(ramp(light, "#40240c", "#c89c60", "#ffe0a0"), np.maximum(wax, drips), 2)
    flames = page.limb([complex(x, y) + np.array([-6j, -24j]) for x, y in candles], 4, 4.4, 0.6)[0]
    halo = 3 * page.soften(np.roll(flames, 5, 0), 8)
    fire = ramp(0.2 + page.soften(flames, 1.5), "#ff8020", "#ffc050", "#fffce0")
    return _finished(page, fire, np.maximum(flames, halo).clip(0, 1))


def window() -> Image:
    """Bars, with the moonlit sky beyond them."""
    page, noise, sill = _wall(), Noise(35, SIZE), 268
    inset = _arch(page, half=70, spring=156, sill=sill, breadth=34)
    page.paint(lit(_dressed_stone() * rgb("#a0c0ff"), 0.5 + inset / 22), inset)
    _sill(page, 110, sill)
    spill = ease(90, 20, abs(page.x - MIDDLE) - (page.y - sill) / 5) * ease(470, sill, page.y)
    page.paint(_stones() * (1.1, 1.4, 2.0), 0.6 * spill * (page.y > sill + 28))
    moon = abs(page.place - (272 + 146j))
    haze = ease(120, 0, moon) * 0.6 + 0.1 * noise.blobs(22, 4) + ease(15, 13, moon)
    sky = ramp(haze, "#3c60d0", "#88b0e8", "#f4f8ff")
    bars = trace("224,94 224,266; 256,86 256,266; 288,94 288,266; 188,176 324,176; 188,228 324,228")
    clear = (inset - 16).clip(0, 1) * (1 - page.stroke(bars, 4.5))
    page.paint(sky, (inset - 16).clip(0, 1))
    _lay_iron(page, bars, 4.5)
    return _finished(page, sky, clear)


def hanging() -> Image:
    """The stone theme's banner."""
    page = _wall()
    cloth = np.asarray(banner().resize((448, 448))) / 255
    cloth = np.pad(cloth, ((14, 50), (32, 32), (0, 0)))
    page.paint(cloth[..., :3], cloth[..., 3])
    return _finished(page)


@cache
def _stones() -> Field:
    noise = FineNoise(32, SIZE // 2, 2)
    x, y = grid(SIZE // 2, SIZE // 2, 2)
    wavy = y + 0.9 * noise.blobs(10) * np.sin(2 * np.pi * y / SIZE)
    blocks = courses(x + 0.9 * noise.blobs(8), wavy, BEDS, JOINTS, rounding=7)
    colour = masonry(Cells(blocks.number, blocks.inset + 0.5), noise, STONE, roughness=1)
    bulge = 1 + 2.2 * emboss(blur(ease(0, 9, blocks.inset), 3))
    soot_and_damp = 1 - 0.3 * ease(50, 0, y) - 0.25 * ease(190, 256, y)
    return lit(colour, 0.92 * bulge * soot_and_damp)


@cache
def _dressed_stone() -> Field:
    """One block that fills the image."""
    whole = Cells(np.zeros((SIZE, SIZE), np.int64), np.full((SIZE, SIZE), 20.0))
    return masonry(whole, FineNoise(36, SIZE // 2, 2), DRESSED_STONE, roughness=0.7)


def _wall() -> Canvas:
    page = Canvas(SIZE, SIZE)
    page.paint(_stones(), 1)
    return page


def _arch(page: Canvas, half: float, spring: float, sill: float, breadth: float) -> Field:
    """Build a round arch on two jambs, and return how far each pixel is inside its opening."""
    across, rise = abs(page.x - MIDDLE), spring - page.y
    out = np.hypot(across, rise.clip(0)) - half
    # Stones are counted from the keystone, round the arch and down the jambs.
    turn = np.arctan2(across, rise.clip(0)) / (np.pi / 2)
    number, along = np.divmod(0.5 + 4.5 * turn + (-rise).clip(0) / 50, 1)
    long = np.where(rise > 0, number == 0, number % 2)
    joint = (0.5 - abs(along - 0.5)) * np.where(rise > 0, (half + out) * np.pi / 9, 50)
    inset = np.minimum.reduce([out + 1, breadth + 13 * long - out, joint, sill - page.y])
    inset += 0.6 * Noise(37, SIZE).blobs(2.5)
    height = 4 * np.sqrt(ease(0, 7, inset))
    tone = 1 + 0.1 * np.sin(2.3 * number + np.sign(page.x - MIDDLE) * (number > 0))
    light = (tone + 0.4 * emboss(height)) * (0.2 + 0.8 * ease(0, 3, inset))
    page.lay(lit(_dressed_stone(), light), ease(-3, -1.5, inset), 5)
    return np.asarray(np.minimum(-out, sill - page.y))


def _recess(page: Canvas, inset: Field, depth: float) -> None:
    """Shade the sides of an opening."""
    page.light(1 - 0.8 * inset.clip(0, 1) * ease(depth, 0, inset))


def _sill(page: Canvas, half: float, top: float) -> None:
    slab = page.box(MIDDLE - half, top, MIDDLE + half, top + 24, 4).clip(0, 1)
    page.lay(lit(_dressed_stone(), 0.9 + 0.4 * emboss(page.cushion(slab, 3))), slab, 10)


def _skull(page: Canvas, centre: complex) -> None:
    def shape(half: str) -> Field:
        return page.shape(moved(mirrored(trace(half), 0), centre))

    head = shape("-1,-40 22,-34~ 32,-12~ 29,6~ 30,17~ 19,24 17,40 -1,41")
    hollows = shape("5,0~ 11,-7~ 23,-5~ 24,7~ 13,11~; -1,9 5,21 -1,23")
    height = page.cushion(head, 11) - 7 * page.soften(hollows, 3)
    page.lay(1.15 * matte(normals(height), *BONE), head, 6)
    page.paint("#0c0604", hollows)
    teeth = [np.array([x + 27j, x + 39j]) for x in range(-12, 13, 5)]
    marks = teeth + trace("-16,32 0,34~ 16,32; 6,-39 9,-30 5,-25 10,-18")
    page.paint("#24160c", 0.8 * page.stroke(moved(marks, centre), 0.6))


def _lay_iron(page: Canvas, lines: list[Line], radius: float) -> None:
    mask, height = page.limb(lines, radius)
    page.lay(glossy(normals(height), *IRON, polish=14, gloss=0.3), mask, 4)


def _lay_studs(page: Canvas, places: ArrayLike, radius: float) -> None:
    mask, height = page.balls(places, radius)
    page.lay(glossy(normals(height), *IRON, polish=14, gloss=0.4), mask, 2)


def _finished(page: Canvas, light: Field | str = "black", mask: ArrayLike = 0) -> Image:
    """The wall as an image, in which only the `light` within the `mask` can glow."""
    colour = (np.asarray(page.image())[..., :3] / 255).clip(max=BRIGHTEST)
    return indexed(over(colour, light, mask), 192)
