"""What haunts the stone theme's corridors: a ghost and a will-o'-the-wisp."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import Field, ease, ramp
from art.paths import Line, mirrored, moved, trace
from art.shading import LAMP, normals

SIZE = 512
SHROUD = ("#0c1c2c", "#38647c", "#94c4d0", "#f4ffff")


def ghost() -> Image:
    page, noise = Canvas(SIZE, SIZE), Noise(23, SIZE)
    x, y = page.x, page.y
    robe = trace(
        "262,34~ 300,52~ 318,100~ 326,142~ 362,166~ 410,160~ 430,176~ 420,240~ 398,330~ 364,300~"
        " 338,262~ 326,330~ 306,410~ 240,486~ 120,490~ 164,420~ 182,340~ 182,270~ 156,316~ 118,350~"
        " 94,260~ 84,200~ 104,182~ 152,178~ 192,146~ 204,98~ 222,52~"
    )
    cloth = page.shape(robe)
    # Folds fan out from above the head and trail to the left.
    fan = (x - 260 + 60 * ease(260, 560, y) - 5 * np.sin(y / 34)) / (y + 90)
    fan += 0.006 * noise.blobs(14, 40)
    folds = _streaks(fan, 46, 1) + 0.3 * _streaks(fan, 130, 2)
    arms = trace("226,168 168,200~ 104,200; 296,164 356,186~ 412,178")
    drape = ease(100, 250, y) * ease(0, 40, page.distance(arms, 40))
    from_face = np.hypot((x - 262) / 38, (y - 116) / 52)
    cowl = np.cos(9 * np.hypot((x - 262) / 62, (y - 96) / 74)) * ease(230, 150, y)
    height = page.cushion(cloth, 15) + 5.5 * folds * drape + 2.2 * cowl * ease(90, 50, abs(x - 260))
    facing = normals(height)
    tone = 0.2 + 0.62 * (facing @ LAMP) + 0.3 * (1 - facing[..., 2]) + 0.09 * folds * drape
    hem = 440 - 150 * ease(70, 130, abs(x - 256 + 60 * ease(330, 450, y)))
    rags = ease(45, -70, y - hem - 24 * folds - 9 * _streaks(fan, 420, 3))
    veil = page.soften(cloth, 1) * rags * (0.86 + 0.08 * folds * drape + 0.3 * (1 - facing[..., 2]))
    page.paint("#58c0d8", 0.5 * page.soften(veil, 13) * ease(1, 24, page.box(0, 0, SIZE, SIZE)))
    hand = trace(
        "0,0 20,-14 38,-14 48,-4; 0,0 24,-4 42,0 48,14; 0,2 22,6 36,14 38,28; 0,4 14,16 18,30;"
        "0,-2 10,-18 24,-26 36,-24"
    )
    hands = moved(hand, 420 + 174j) + moved([-each.conj() for each in hand], 94 + 196j)
    bones, rods = page.limb(hands, 4, 2.4, 3.6, 2, 2.8, 0.8)
    page.paint(ramp(0.35 + 0.65 * (normals(rods) @ LAMP), *SHROUD), 0.9 * bones)
    page.paint(ramp(tone, *SHROUD), veil)
    page.paint("#02080e", ease(1.06, 0.9, from_face))
    _skull(page, 262 + 118j, 1.0, SHROUD)
    return page.image()


def wisp() -> Image:
    page, noise = Canvas(384, SIZE), Noise(24, 384, SIZE)
    rise = ease(380, 60, page.y)
    x = page.x + rise * (14 * noise.blobs(16, 22) + 22 * np.sin(page.y / 44)) + noise.blobs(4, 12)
    across, down = (x - 192) / (104 - 34 * rise), page.y - 330
    reach = np.hypot(across, down / np.where(down > 0, 100, 250))
    tongues = 0.6 * _streaks(across, 5, 4) + 0.7 * _licks(noise, x)
    heat = 1.12 - reach + (0.04 + 0.17 * np.sqrt(rise)) * tongues
    aura = ease(185, 0, abs(page.place - (192 + 310j))) ** 1.5
    page.paint("#1090c0", 0.75 * aura)
    fire = ramp(heat, "#0838b0", "#08a0e0", "#50f0e0", "#d8fff0", "#ffffff")
    page.paint(fire, ease(0, 0.3, heat) * ease(10, 70, page.y))
    _skull(page, 192 + 326j, 1.65, ("#04245c", "#1080b8", "#90e8f0", "#ffffff"))
    page.paint(fire, ease(300, 262, page.y + 7 * tongues) * ease(0.3, 0.5, heat))
    places = noise.random.normal((192, 250), (62, 88), (36, 2)).clip(30, (354, 470)) @ (1, 1j)
    sparks = page.balls(places, noise.random.uniform(0.6, 2.4, 36))[0]
    page.paint("#40e0e0", 4 * page.soften(sparks, 4))
    page.paint("#f0ffff", sparks)
    return page.image()


def _streaks(across: Field, pitch: float, seed: int) -> Field:
    """Uneven waves of about -1 to 1, which follow the lines where `across` is the same."""
    shifts = np.random.RandomState(seed).uniform(0, 7, 3)
    waves = zip((0.53, 1, 1.71), shifts, strict=True)
    return np.asarray(np.sum([np.sin(pitch * n * across + shift) for n, shift in waves], 0) / 2)


def _licks(noise: Noise, x: Field) -> Field:
    """Upright streaks of flame, bent to follow `x`."""
    straight = noise.blobs(7, 26) + 0.4 * noise.blobs(2.5, 12)
    columns = np.arange(x.shape[1])
    return np.array([np.interp(bent, columns, row) for bent, row in zip(x, straight, strict=True)])


def _hollows() -> list[Line]:
    """A skull's eye sockets, nose and open mouth."""
    socket = mirrored(trace("5,-6~ 12,-13~ 22,-14~ 24,-4~ 18,3~ 9,2~"), 0)
    return socket + trace("0,2 5,14 0,12 -5,14; 0,24~ 9,25~ 8,37~ 0,42~ -8,37~ -9,25~")


def _skull(page: Canvas, centre: complex, size: float, colours: tuple[str, ...]) -> None:
    outline = trace(
        "0,-42~ 22,-34~ 29,-12~ 28,8~ 18,18~ 15,38~ 0,49~ -15,38~ -18,18~ -28,8~ -29,-12~ -22,-34~"
    )
    bone, holes = (page.shape(moved(lines, centre, size)) for lines in (outline, _hollows()))
    height = page.cushion(bone, 7) - 7 * page.soften(holes, 2.5)
    hood = 0.25 + 0.75 * ease(-42, -16, page.y - centre.imag)
    page.paint(ramp((0.2 + 0.75 * (normals(height) @ LAMP)) * hood, *colours), bone)
    page.paint("#02080e", holes)
    teeth = [np.array([21j, 27j]) + across for across in (-6.6, -2.2, 2.2, 6.6)]
    page.paint(colours[2], page.stroke(moved(teeth, centre, size), 1.5))
    eyes = page.balls(centre + size * np.array([-14 - 5j, 14 - 5j]), 2.2)[0]
    page.paint("#30ffd0", 3 * page.soften(eyes, 3))
    page.paint("#ffffff", eyes)
