"""A brown rat at a trot, facing right: a shaded body under thousands of single hairs."""

import numpy as np
from numpy.random import RandomState
from PIL import Image, ImageDraw

from art.curves import Stencil
from art.noise import Noise
from art.paint import Field, cut_out, ease, grid, lit, opaque, over, ramp

WIDTH, HEIGHT, SAMPLES = 512, 256, 3
STENCIL = Stencil(WIDTH, HEIGHT, SAMPLES)
SKIN = ("#40241e", "#a06c60", "#d49c8c", "#f0c8b8")
NOSE = 497 + 178j

# fmt: off
BODY = (
    (132, 196), (141, 152), (170, 108), (220, 82), (275, 84), (325, 104), (362, 114), (398, 112),
    (434, 122), (466, 141), (490, 162), (498, 178), (492, 190), (478, 194), (466, 202), (432, 203),
    (398, 204), (366, 212), (320, 219), (265, 223), (210, 224), (160, 218),
)
HAUNCH = ((160, 180), (182, 138), (226, 132), (258, 166), (254, 204), (226, 226), (196, 238),
          (176, 232), (170, 210))
SHOULDER = ((322, 160), (346, 140), (370, 162), (368, 198), (372, 224), (360, 230), (338, 206))
HEAD = ((376, 150), (400, 120), (440, 132), (494, 178), (455, 198), (402, 194))
TAIL = ((150, 197, 14), (112, 217, 10), (64, 230, 8), (22, 210, 6.5), (13, 165, 5.3),
        (34, 128, 4.3), (58, 102, 3.5), (69, 74, 2.6), (62, 46, 1.4))
# fmt: on


def rat() -> Image.Image:
    page = Image.new("RGBA", (WIDTH * SAMPLES, HEIGHT * SAMPLES))
    far_ear = STENCIL.shape((404, 122), (402, 99), (414, 89), (426, 100), (428, 126))
    _paste(page, over(_skin(far_ear, 4), "#302018", 0.72 * STENCIL.soften(far_ear, 3)), far_ear)
    _paste(page, *_paw((262, 218, 6), (256, 243, 5), (280, 247, 4.5), light=0.68))
    _paste(page, *_paw((334, 208, 7), (322, 232, 4.6), (328, 246, 4.4), light=0.68))
    _paste(page, *_tail())
    _paste(page, *_paw((190, 226, 8), (184, 246, 6), (218, 249, 5.2), light=1))
    _paste(page, *_paw((361, 216, 7), (374, 239, 5), (388, 249, 4.8), light=1))
    coat, body = _coat()
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    _paste(page, 0.8 * coat, body)
    _fur(page, coat, body, hairs=26000)
    _paste(page, *_ear())
    ear_root = np.hypot((x - 407) / 9, (y - 137 + 0.9 * (x - 407)) / 6) < 1
    _fur(page, coat, ear_root.astype(float), hairs=90)
    _face(page)
    picture = np.asarray(page) / 255
    return cut_out(picture[..., :3], picture[..., 3], SAMPLES)


def _paste(page: Image.Image, colour: Field, mask: Field) -> None:
    rows, columns = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    covered = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    layer = np.dstack([np.broadcast_to(colour, (*mask.shape, 3))[covered], mask[covered]])
    page.alpha_composite(opaque(layer), (int(columns[0]), int(rows[0])))


def _skin(mask: Field, radius: float) -> Field:
    return ramp(0.22 + 0.62 * STENCIL.shine(STENCIL.inflate(mask, radius)), *SKIN)


def _tail() -> tuple[Field, Field]:
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    mask = STENCIL.stroke(*TAIL)
    # Its rings of scales fan out from the centre of the curl, and then run level.
    along = np.where(
        y > 172, 58 * np.arctan2(x - 68, y - 172).clip(max=0), y - 172 - 58 * np.pi / 2
    )
    along += (x - 68).clip(0) * (y > 172)
    rings = 0.9 - 0.14 * ease(0.3, 1, np.cos(1.5 * along))
    return over(lit(_skin(mask, 4), rings), "#4c3624", 0.8 * ease(80, 150, x)), mask


def _paw(*leg: tuple[float, float, float], light: float) -> tuple[Field, Field]:
    x, y, _ = leg[-1]
    mask = STENCIL.stroke(*leg)
    colour = _skin(mask, 3)
    for rise, reach in ((-5, 17), (-0.5, 21), (4, 16)):
        toe = STENCIL.stroke(
            (x, y + rise / 2, 2.8),
            (x + 0.6 * reach, y + rise - 1, 2.5),
            (x + reach, y + rise + 1.5, 1.5),
        )
        colour = over(colour, _skin(toe, 1.5), toe * (1 - STENCIL.soften(mask, 2)))
        mask = np.maximum(mask, toe)
    return colour * light, mask


def _ear() -> tuple[Field, Field]:
    outline = np.array([(14, 21), (-3, 19), (-16, 5), (-18, -12), (-5, -21), (10, -13), (17, 4)])
    mask = STENCIL.shape(*np.add(outline, (388, 117)))
    bowl = STENCIL.soften(STENCIL.shape(*outline * (0.7, 0.8) + (387, 120)), 1.4)
    hollow = STENCIL.soften(STENCIL.shape(*outline * (0.36, 0.55) + (394, 127)), 4)
    fold = STENCIL.soften(STENCIL.stroke((380, 112, 0.5), (384, 125, 1.6), (393, 134, 1)), 1.4)
    height = STENCIL.inflate(mask, 2) - 4 * bowl + 3 * fold
    colour = ramp(0.2 + 0.52 * STENCIL.shine(height), *SKIN)
    colour = over(over(colour, "#54402f", 0.6 * (1 - bowl)), "#24100c", 1.1 * hollow)
    return colour, mask


def _coat() -> tuple[Field, Field]:
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    body, haunch, shoulder, head = (STENCIL.shape(*part) for part in (BODY, HAUNCH, SHOULDER, HEAD))
    limbs = np.maximum(haunch, shoulder)
    height = STENCIL.inflate(body, 28) + 12 * STENCIL.soften(head, 8)
    height += 16 * STENCIL.soften(limbs, 7) * ease(90, 190, y)
    tufts = Noise(6, WIDTH * SAMPLES, HEIGHT * SAMPLES).blobs(16, 5)
    tone = 0.2 + 0.56 * STENCIL.shine(height).clip(0.12) + 0.035 * tufts - 0.2 * ease(125, 80, y)
    colour = ramp(tone, "#18100c", "#423024", "#6e543c", "#ac9272")
    belly = ease(176, 218, y + 16 * ease(370, 440, x)) * (1 - STENCIL.soften(limbs, 4))
    belly *= ease(190, 240, x)
    colour = over(colour, lit(np.array([0.76, 0.68, 0.56]), 0.55 + tone), 0.7 * belly)
    colour = over(colour, "#b88c78", 0.7 * ease(32, 6, abs(x + 1j * y - NOSE)))
    return colour, np.maximum(body, limbs)


def _fur(page: Image.Image, colour: Field, mask: Field, hairs: int) -> None:
    random = RandomState(5)
    pen = ImageDraw.Draw(page)
    roots = random.permutation(np.argwhere(mask))[:hairs]
    # From the tail forwards, so that each hair lies over the roots of those behind it.
    rows, columns = roots[roots[:, 1].argsort(kind="stable")].T
    stray, growth, tint = np.transpose(
        [
            (random.normal(0, 0.13), random.uniform(0.5, 1.2), random.lognormal(0, 0.22))
            for _ in rows
        ]
    )
    x, y = columns / SAMPLES, rows / SAMPLES
    away = x + 1j * y - NOSE
    # Hair sweeps back from the nose, over the arch of the back and down the rump.
    lie = np.angle(away) - 0.3 * ease(470, 380, x) * ease(90, 170, y)
    lie -= 0.95 * ease(300, 130, x) * ease(230, 130, y) + stray
    length = growth * (2 + 11 * ease(0, 190, abs(away))) * (1 - 0.6 * ease(205, 232, y))
    tips = (x + 1j * y + length * np.exp(1j * lie)) * SAMPLES
    shades = lit(255 * colour[rows, columns], tint).clip(0, 255).astype(int)
    lines = np.column_stack([columns, rows, tips.real, tips.imag])
    for line, shade in zip(lines.tolist(), shades.tolist(), strict=True):
        pen.line(line, tuple(shade), 2)


def _face(page: Image.Image) -> None:
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    eye = (x + 1j * y - (446 + 151j)) * np.exp(-0.4j)
    reach = np.hypot(eye.real / 8.6, eye.imag / 6.4)
    ball = over("#080404", "#40302c", ease(5, 0, abs(eye - (2 + 5j))))
    _paste(page, np.array([0.13, 0.08, 0.05]), 0.7 * ease(1.6, 0.9, reach))
    _paste(page, over(ball, "white", ease(2.2, 0.9, abs(eye + 2.5 + 2.2j))), ease(1.05, 0.9, reach))
    mouth = STENCIL.stroke((491, 187, 0.7), (478, 192, 1), (462, 191, 0.4))
    _paste(page, np.array([0.2, 0.1, 0.08]), 0.8 * mouth)
    nose = STENCIL.shape((492, 168), (499, 171), (501, 178), (497, 185), (494, 178))
    nostril = 0.8 * ease(1.8, 0.6, np.hypot((x - 497) / 1.5, y - 177 - (x - 497) / 2))
    _paste(page, over(_skin(nose, 3) * 0.92, "#401818", nostril), nose)
    for n, tip in enumerate(
        (-38 - 56j, -14 - 52j, -64 + 8j, -58 + 28j, -42 + 42j, -18 + 46j, 8 + 36j)
    ):
        root = 484 + 177j + tip / 9
        bend = root + tip * (0.5 - 0.08j * np.sign(tip.imag))
        ends = zip((root, bend, root + tip), (0.4, 0.5, 0.5), strict=True)
        whisker = STENCIL.stroke(*((place.real, place.imag, radius) for place, radius in ends))
        _paste(page, np.array([0.74, 0.7, 0.64]) - 0.18 * (n % 2), whisker)
