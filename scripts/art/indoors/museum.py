"""The museum's rooms: silk walls above panelling, chevron parquet and a coffered ceiling."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.indoors.palette import indexed
from art.noise import Noise, blur
from art.paint import Field, ease, emboss, from_edge, grid, lit, over, ramp, shrink
from art.paths import mirrored, moved, trace
from art.shading import GOLD

SIZE = 512
IVORY = ("#484038", "#a09480", "#e0d6c0", "#f0eadc")
OAK = ("#2c160a", "#6c4020", "#a87040", "#d4a468")
SKYLIGHT_HALF = 132

# Mouldings, as the brightness at each row from the top of the wall.
# fmt: off
CORNICE = ((0, 0.6), (4, 0.8), (6, 0.35), (8, 0.42), (20, 0.8), (22, 0.9), (23, 0.4), (25, 0.62),
           (36, 0.7), (37, 0.9), (40, 0.75), (42, 0.4), (44, 0.55), (49, 0.8), (54, 0.7))
DADO = ((424, 0.95), (427, 0.9), (431, 0.62), (433, 0.75), (435, 0.36), (441, 0.68), (488, 0.68),
        (489, 0.4), (491, 0.95), (494, 0.72), (496, 0.5), (498, 0.72), (509, 0.64), (512, 0.3))
COFFER = ((0, 0.7), (14, 0.7), (16, 0.52), (19, 0.84), (44, 0.82), (47, 0.95), (49, 0.5),
          (58, 0.66), (60, 0.85), (62, 0.45), (76, 0.58), (78, 0.8), (82, 0.4), (104, 0.68),
          (256, 0.8))
# fmt: on
PALMETTE = (
    "0,-44~ 5,-30~ 3,-12~ 0,0~ -3,-12~ -5,-30~; 3,0~ 9,-20~ 19,-30~ 18,-17~ 10,-6~;"
    "5,4~ 17,-8~ 28,-8~ 24,1~ 14,2~; 0,6~ 8,9~ 17,10~ 18,20~ 10,17~ 4,15~; 0,14~ 4,26~ 0,40~ -4,26~"
)


def wall() -> Image:
    noise = Noise(41, SIZE)
    x, y = grid(SIZE, SIZE)
    silk = 0.5 + 0.06 * _damask() + 0.012 * noise.blobs(0.5, 5) + 0.008 * noise.blobs(3, 0.5)
    silk *= 0.55 + 0.45 * ease(52, 76, y)
    colour = ramp(silk, "#081018", "#345c74", "#68a0b4")
    gaps = ease(3, 2, abs(x % 16 - 8)) * ease(6.5, 5.5, abs(y - 30))
    colour = over(colour, ramp(_profile(y, CORNICE) - 0.32 * gaps, *IVORY), y < 54)
    panel = np.minimum(54 - abs(x % 128 - 64), 17 - abs(y - 464))
    sunk = np.interp(panel, (0, 2.5, 4, 8), (0, -1.6, -1.6, -0.6))
    dado = _profile(y, DADO) + 0.3 * emboss(sunk) + 0.05 * sunk
    colour = over(colour, ramp(dado, *IVORY), y > 424)
    fillets = ease(3, 2, np.minimum(abs(y - 54), abs(y - 422)))
    gilt = ramp(0.55 - 0.1 * (y - np.where(y < 256, 54, 422)), *GOLD)
    return indexed(over(colour, 0.88 * gilt, fillets), 128)


def parquet() -> Image:
    samples, run, width = 2, SIZE // 4, SIZE // 16
    noise = Noise(42, SIZE * samples)
    x, y = grid(SIZE, SIZE, samples)
    along, across = x % run, (y + abs(x % (2 * run) - run)) % SIZE
    column, row = (x // run).astype(int), (across // width).astype(int)
    tone, shift = noise.random.uniform(-1, 1, (2, 4, 16))[:, column, row]
    # The grain is sheared with the boards, and each board has another part of it.
    grain = 0.04 * noise.blobs(36, 1.1) + 0.03 * noise.blobs(70, 5) + 0.015 * noise.blobs(5, 0.7)
    rows = ((across + 200 * shift) * samples).astype(int) % len(grain)
    figure = grain[rows, (x * samples).astype(int)]
    joint = np.minimum(run / 2 - abs(along - run / 2), width / 2 - abs(across % width - width / 2))
    light = (0.58 + 0.1 * tone + 0.04 * (-1) ** column + figure) * (0.5 + 0.5 * ease(0, 1.5, joint))
    return indexed(shrink(ramp(light, *OAK), samples), 48)


def coffer() -> Image:
    x, y = grid(SIZE, SIZE)
    place = x + 1j * y - (1 + 1j) * SIZE / 2
    radius, angle = abs(place), np.angle(place)
    height = np.zeros(radius.shape)
    for reach, petals in ((84, 8), (56, 6), (30, 4)):
        inset = reach * (0.78 + 0.22 * abs(np.cos(petals * angle))) - radius
        petal = 0.85 - 0.4 * ease(2, 26, inset) + 0.14 * abs(np.cos(petals * angle))
        height += (petal - height) * ease(-0.7, 0.7, inset)
    rose = ease(0.1, 0.4, height)
    plaster = lit(_plaster(), 1 - 0.55 * blur(rose, 7))
    boss = np.maximum(height * 0.75, 0.85 * np.sqrt((1 - (radius / 13) ** 2).clip(0)))
    return indexed(over(plaster, 0.88 * ramp(boss, *GOLD), rose), 128)


def skylight() -> Image:
    """A coffer with frosted glass in it, which is all that is bright enough to glow."""
    x, y = abs(np.array(grid(SIZE, SIZE)) - SIZE / 2)
    inset = SKYLIGHT_HALF - np.maximum(x, y)
    plaster = over(_plaster(), IVORY[3], 0.8 * ease(-46, 0, inset))
    glass = ramp(np.hypot(x, y) / 190, "#fffdf4", "#eef6ff", "#c8e0ff")
    bars = np.minimum.reduce([abs(x - 36), abs(y - 36), abs(inset - 22), abs(inset)])
    colour = over(plaster, glass, inset > 0)
    return indexed(over(colour, "#9c9484", ease(3.2, 2.2, bars) * (inset > -4)), 128)


def _plaster() -> Field:
    x, y = grid(SIZE, SIZE)
    inset = from_edge(SIZE)
    along = np.where(abs(x - SIZE / 2) > abs(y - SIZE / 2), y, x)
    eggs = ease(7, 3, np.hypot(along % 16 - 8, inset - 69))
    colour = ramp(_profile(inset, COFFER) + 0.26 * eggs, *IVORY)
    return over(colour, 0.88 * ramp(0.7 - abs(inset - 46) / 12, *GOLD), ease(3, 2, abs(inset - 46)))


def _damask() -> Field:
    page = Canvas(128, 128)
    motif = mirrored(trace(PALMETTE), 0)
    places = (64 + 64j, 0, 128, 128j, 128 + 128j)
    leaves = page.shape([leaf for place in places for leaf in moved(motif, place)])
    ogee = abs(abs(page.x - 64) - 32 + 26 * np.cos(page.y * np.pi / 64))
    return np.tile(np.maximum(leaves, 0.7 * ease(2.2, 1, ogee)), (4, 4))


def _profile(place: Field, moulding: tuple[tuple[float, float], ...]) -> Field:
    return np.asarray(np.interp(place, *np.transpose(moulding)))
