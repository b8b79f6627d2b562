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
    (132, 196), (141, 152), (170, 108), (220, 82), (275, 84), (325, 104), (362, 117), (398, 114),
    (432, 123), (463, 144), (488, 164), (498, 178), (490, 190), (474, 195), (462, 201), (432, 203),
    (398, 204), (366, 212), (320, 219), (265, 223), (210, 224), (160, 218),
)
HAUNCH = ((160, 180), (182, 138), (226, 132), (258, 166), (254, 204), (226, 226), (196, 238),
          (176, 232), (170, 210))
SHOULDER = ((322, 160), (346, 140), (370, 162), (368, 198), (372, 224), (360, 230), (338, 206))
HEAD = ((376, 150), (400, 120), (440, 132), (494, 178), (455, 198), (402, 194))
TAIL = ((150, 197, 14), (112, 217, 10), (64, 230, 8), (22, 210, 6.5), (13, 165, 5.3),
        (40, 124, 4.2), (66, 90, 3), (66, 54, 1.6))
# fmt: on


def rat() -> Image.Image:
    page = Image.new("RGBA", (WIDTH * SAMPLES, HEIGHT * SAMPLES))
    _paste(page, *_ear(421, 104, size=0.8, light=0.6))
    _paste(page, *_paw((262, 218, 6), (256, 243, 5), (280, 247, 4.5), light=0.68))
    _paste(page, *_paw((334, 208, 7), (322, 232, 4.6), (328, 246, 4.4), light=0.68))
    _paste(page, *_tail())
    _paste(page, *_paw((190, 226, 8), (184, 246, 6), (218, 249, 5.2), light=1))
    _paste(page, *_paw((361, 216, 7), (374, 239, 5), (388, 249, 4.8), light=1))
    _fur(page, RandomState(5))
    _paste(page, *_ear(391, 113, size=1, light=1))
    _face(page)
    picture = np.asarray(page) / 255
    return cut_out(picture[..., :3], picture[..., 3], SAMPLES)


def _paste(page: Image.Image, colour: Field, mask: Field) -> None:
    page.alpha_composite(opaque(np.dstack([np.broadcast_to(colour, (*mask.shape, 3)), mask])))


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


def _ear(x: float, y: float, size: float, light: float) -> tuple[Field, Field]:
    outline = np.array([(13, 26), (-6, 21), (-19, 3), (-17, -17), (-1, -24), (15, -11), (20, 9)])
    mask = STENCIL.shape(*(outline * size + (x, y)))
    bowl = STENCIL.soften(STENCIL.shape(*(outline * size * 0.74 + (x + 1, y + 2))), 1.6)
    hole = STENCIL.soften(STENCIL.shape(*(outline * size * 0.36 + (x + 7, y + 12))), 4)
    height = STENCIL.inflate(mask, 2) - 3.5 * bowl
    colour = ramp(0.3 + 0.5 * STENCIL.shine(height), *SKIN)
    colour = over(over(colour, "#6c4c38", 0.55 * (1 - bowl)), "#301410", 0.95 * hole)
    _, rows = grid(WIDTH, HEIGHT, SAMPLES)
    return colour * light, mask * ease(y + 28 * size, y + 17 * size, rows)


def _coat() -> tuple[Field, Field]:
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    body, haunch, shoulder, head = (STENCIL.shape(*part) for part in (BODY, HAUNCH, SHOULDER, HEAD))
    limbs = np.maximum(haunch, shoulder)
    height = STENCIL.inflate(body, 24) + 9 * STENCIL.soften(head, 8)
    height += 14 * STENCIL.soften(limbs, 6) * ease(110, 200, y)
    tufts = Noise(6, WIDTH * SAMPLES, HEIGHT * SAMPLES).blobs(16, 5)
    tone = 0.2 + 0.5 * STENCIL.shine(height) + 0.03 * tufts - 0.1 * ease(150, 80, y)
    colour = ramp(tone, "#20140c", "#523822", "#86603a", "#c09c6c")
    belly = ease(176, 218, y + 16 * ease(370, 440, x)) * (1 - STENCIL.soften(limbs, 4))
    colour = over(colour, lit(np.array([0.76, 0.68, 0.56]), 0.55 + tone), 0.7 * belly)
    colour = over(colour, "#b88c78", 0.7 * ease(32, 6, abs(x + 1j * y - NOSE)))
    return colour, np.maximum(body, limbs)


def _fur(page: Image.Image, random: RandomState) -> None:
    colour, mask = _coat()
    _paste(page, 0.8 * colour, mask)
    pen = ImageDraw.Draw(page)
    roots = random.permutation(np.argwhere(mask))[:26000]
    # From the tail forwards, so that each hair lies over the roots of those behind it.
    for row, column in roots[roots[:, 1].argsort(kind="stable")]:
        root = complex(column, row) / SAMPLES
        away = root - NOSE
        # Hair sweeps back from the nose, over the arch of the back and down the rump.
        lie = np.angle(away) - 0.3 * ease(470, 380, root.real) * ease(90, 170, root.imag)
        lie -= 0.95 * ease(300, 130, root.real) * ease(230, 130, root.imag) + random.normal(0, 0.13)
        length = random.uniform(0.5, 1.2) * (2 + 11 * ease(0, 190, abs(away)))
        length *= 1 - 0.6 * ease(205, 232, root.imag)
        tip = (root + length * np.exp(1j * lie)) * SAMPLES
        shade = (255 * colour[row, column] * random.lognormal(0, 0.22)).clip(0, 255)
        pen.line((column, row, tip.real, tip.imag), tuple(shade.astype(int)), 2)


def _face(page: Image.Image) -> None:
    x, y = grid(WIDTH, HEIGHT, SAMPLES)
    eye = (x + 1j * y - (444 + 152j)) * np.exp(-0.4j)
    reach = np.hypot(eye.real / 9, eye.imag / 7.4)
    ball = over("#080404", "#40302c", ease(5, 0, abs(eye - (2 + 5j))))
    _paste(page, np.array([0.13, 0.08, 0.05]), 0.7 * ease(1.6, 0.9, reach))
    _paste(page, over(ball, "white", ease(2.6, 1.2, abs(eye + 2.5 + 2.2j))), ease(1.05, 0.9, reach))
    mouth = STENCIL.stroke((491, 187, 0.7), (478, 192, 1), (462, 191, 0.4))
    _paste(page, np.array([0.2, 0.1, 0.08]), 0.8 * mouth)
    nose = STENCIL.shape((491, 170), (499, 171), (503, 178), (498, 185), (492, 181))
    nostril = ease(2.6, 1, abs(x + 1j * y - NOSE - 1))
    _paste(page, over(_skin(nose, 3) * (1.08, 0.95, 1), "#401818", nostril), nose)
    for n, tip in enumerate(
        (-26 - 62j, 4 - 56j, -58 + 20j, -48 + 42j, -22 + 54j, 8 + 48j, 24 + 30j)
    ):
        root = 480 + 178j + tip / 12
        bend = root + tip * (0.5 + 0.1j * np.sign(tip.imag) * -1)
        ends = zip((root, bend, root + tip), (0.7, 0.7, 0.55), strict=True)
        whisker = STENCIL.stroke(*((place.real, place.imag, radius) for place, radius in ends))
        _paste(page, np.array([0.85, 0.8, 0.72]) - 0.15 * (n % 2), whisker)
