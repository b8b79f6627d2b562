"""The garden's start and goal: a wooden sign twined with leaves, and a gilded sun."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.garden.scatter import Heap, direction
from art.garden.shapes import LEAF
from art.noise import Noise
from art.paint import Field, ease, emboss, lit, over, ramp, rgb
from art.paths import Line, mirrored, moved, trace
from art.shading import GOLD, glossy, normals

SIZE = 384
MIDDLE = SIZE / 2 * (1 + 1j)
OAK = "#3c2814", "#6c4c2c", "#98744c", "#bc9c70"
LETTERS = (
    "32,10 30,3 17,0~ 3,9~ 7,23~ 27,34~ 33,47~ 17,58~ 2,55 0,47;"
    "44,8 45,1 85,1 86,8; 65,1 65,57; 57,57 73,57;"
    "90,57 110,0 130,57; 98,38 122,38; 85,57 97,57; 123,57 136,57;"
    "150,1 150,57; 144,57 157,57; 144,1 166,1~ 178,14~ 167,28~ 150,30; 163,30 180,55 186,57;"
    "192,8 193,1 233,1 234,8; 213,1 213,57; 205,57 221,57"
)
VINES = "34,226 22,180~ 34,134~ 90,120~ 150,126~ 196,118; 346,216 330,254~ 280,264~ 226,260"


def start() -> Image:
    page, noise = Canvas(SIZE, SIZE), Noise(51, SIZE)
    board = page.shape(trace("26,134 326,130 366,192 326,254 26,250 38,192"))
    rings = np.sin(page.y / 2.2 + 2.6 * noise.blobs(46, 10))
    grain = 0.05 * rings + 0.06 * noise.blobs(16, 0.6) + 0.05 * noise.clouds(20)
    cut = page.limb(moved(trace(LETTERS), 66 + 160j, 1.1), 4.8)
    height = page.cushion(board, 3) + 2 * grain - 0.8 * cut[1]
    colour = over(ramp(0.42 + grain, *OAK), "#f4e8c4", cut[0] * (0.95 + grain))
    page.paint(lit(colour, 1 + 0.2 * emboss(height).clip(-3, 2)), board)
    vines = trace(VINES)
    stems, height = page.limb(vines, 2.6, 1.2)
    page.lay(glossy(normals(height), "#20180c", "#6c5830", gloss=0.1), stems)
    page.lay(*_leaves(vines, noise), 4)
    return page.image()


def sun() -> Image:
    page = Canvas(SIZE, SIZE)
    away = page.place - MIDDLE
    page.paint("#ffd870", 0.6 * ease(188, 70, abs(away)))
    wavy = "76,-17 104,-19~ 128,-4~ 148,-3~ 168,-9 150,9~ 124,13~ 102,9~ 76,17"
    for outline, first in ((wavy, 0.5), ("76,-17 182,0 76,17", 0)):
        turns = np.exp(2j * np.pi * (np.arange(12) + first) / 12)
        rays = [ray for turn in turns for ray in moved(trace(outline), MIDDLE, turn)]
        mask = page.shape(rays)
        page.lay(_gilded(0.75 * page.distance(rays, 18) * mask), mask, 2)
    face = 0.55 * np.sqrt((92**2 - abs(away) ** 2).clip(0))
    face += page.limb([MIDDLE + 82 * np.exp(2j * np.pi * np.linspace(0, 1, 60))], 4)[1]
    cheeks = page.balls([MIDDLE - 40 + 18j, MIDDLE + 40 + 18j, MIDDLE + 60j], [17, 17, 10])[1]
    nose = page.limb(moved(trace("0,-24 0,13"), MIDDLE), 4, 6, 11)[1]
    brows = _features(page, "6,-22 18,-37~ 38,-39~ 56,-26", 2.6)
    lines = _features(page, "17,-14 32,-6~ 49,-15; 0,44 16,41~ 30,31", 2.4)
    face += 0.4 * page.soften(cheeks, 6) + page.soften(nose, 2) + brows - lines
    page.lay(lit(_gilded(face), 1 - 0.2 * lines), ease(87, 85.5, abs(away)), 3)
    return page.image()


def _features(page: Canvas, right_half: str, radius: float) -> Field:
    """The height of lines that both halves of the face have."""
    lines = mirrored(moved(trace(right_half), MIDDLE), MIDDLE.real)
    return page.soften(page.limb(lines, radius, radius, radius / 2)[1], 1)


def _gilded(height: Field) -> Field:
    return glossy(normals(height), *GOLD[1:4], "#ffe488", polish=18, gloss=0.3)


def _leaves(vines: list[Line], noise: Noise) -> tuple[Field, Field]:
    """The colour and mask of leaves that grow on both sides of some stems."""
    heap = Heap(SIZE, SIZE)
    for vine in vines:
        side = (-1) ** np.arange(len(vine) - 1)
        turn, size, height, shade = noise.random.rand(4, len(side))
        reach = direction(np.diff(vine)) * np.exp(1j * side * (0.4 + turn)) * (15 + 13 * size)
        colours = ramp(shade, "#2c6028", "#549030", "#94b848")
        heap.add(LEAF, vine[1:], reach, 0.62, 10 * height, colours)
    colour, _, alpha = heap.picture(rgb("#2c5020"), shadow=0.6)
    return colour, alpha
