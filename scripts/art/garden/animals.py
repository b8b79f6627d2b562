"""The garden's animals, facing right: shaded bodies under thousands of single hairs."""

import numpy as np
from numpy.random import RandomState
from PIL import Image, ImageDraw

from art.canvas import Canvas
from art.garden.scatter import direction
from art.noise import Noise
from art.paint import Field, ease, lit, over, ramp, rgb
from art.paths import Line, moved, trace
from art.shading import LAMP, glossy, normals

WIDTH, HEIGHT, SAMPLES = 512, 256, 2


class Animal(Canvas):
    """Its fur lies away from its nose, and droops."""

    def __init__(self, seed: int, nose: complex) -> None:
        super().__init__(WIDTH, HEIGHT)
        noise = Noise(seed, WIDTH, HEIGHT)
        self.random: RandomState = noise.random
        self.nose, self._tufts = nose, noise.blobs(5, 2.5)
        droop = 0.9j * ease(60, 260, abs(self.place - nose))
        self.lie = direction(direction(self.place - nose) + droop)

    def part(self, outline: str) -> Field:
        return self.shape(trace(outline))

    def near(self, centre: complex, across: float, down: float) -> Field:
        """A soft oval patch."""
        away = self.place - centre
        return ease(1.25, 0.6, np.hypot(away.real / across, away.imag / down))

    def rounded(self, mask: Field, radius: float) -> Field:
        """The brightness of a body of this shape."""
        height = 2.6 * radius * self.soften(mask, radius) + self.cushion(mask, radius / 3)
        return np.asarray(0.46 + 0.68 * (normals(height) @ LAMP).clip(0) + 0.025 * self._tufts)

    def fur(self, colour: Field, mask: Field, length: float, lie: Line | None = None) -> None:
        """Paint a part, and cover it with hairs of its own colours."""
        self.paint(0.9 * colour, mask)
        rows, columns = self.random.permutation(np.argwhere(mask > 0.6))[::3].T
        roots = self.place[rows, columns]
        stray, growth, tint = self.random.standard_normal((3, len(roots)))
        reach = (self.lie if lie is None else lie)[rows, columns] * np.exp(0.2j * stray)
        reach *= length * (1 + 0.25 * growth) * (0.25 + 0.75 * ease(0, 110, abs(roots - self.nose)))
        reach *= 1 - 0.7 * ease(232, 250, roots.imag)
        self.strands(roots, reach, lit(colour[rows, columns], 1 + 0.13 * tint)[:, None], 1)

    def strands(self, roots: Line, reach: Line, colours: Field, width: int) -> None:
        """Straight hairs or spines. Each has a row of `colours`, which run from root to tip."""
        page = Image.new("RGBA", (WIDTH * SAMPLES, HEIGHT * SAMPLES))
        pen, bands = ImageDraw.Draw(page), colours.shape[1]
        joints = SAMPLES * (roots[:, None] + reach[:, None] * np.linspace(0, 1, bands + 1))
        inks = (255 * colours.clip(0, 1)).astype(int).tolist()
        for points, ink in zip(joints.view(float).tolist(), inks, strict=True):
            for n in range(bands):
                pen.line(points[2 * n : 2 * n + 4], tuple(ink[n]), max(1, width - n))
        layer = np.asarray(page.reduce(SAMPLES)) / 255
        self.paint(layer[..., :3], layer[..., 3])

    def bead(self, centre: complex, radius: float, colour: str = "#20120c") -> None:
        """An eye or a wet nose."""
        self.paint("#140c08", 0.8 * self.near(centre, 1.45 * radius, 1.15 * radius) * self.alpha)
        mask, height = self.balls(centre, radius)
        self.paint(glossy(normals(height), "#000000", "#080404", colour, gloss=0.9), mask)

    def whiskers(self, root: complex, colour: str) -> None:
        hairs = trace("0,0 -14,8~ -30,22; 0,0 -6,12~ -14,30; 0,-2 -18,0~ -38,6; 2,0 6,12~ 4,26")
        self.paint(colour, 0.7 * self.hairs(moved(hairs, root)))


def rabbit() -> Image.Image:
    page = Animal(31, nose=398 + 146j)
    coat = ramp(ease(100, 240, page.y), "#80644a", "#a08260", "#b89c78")
    far_ear = page.part("336,104~ 318,66~ 312,24~ 322,10~ 340,34~ 350,76~ 350,104~")
    page.fur(lit(coat, 0.72 * page.rounded(far_ear, 5)), far_ear, 3)
    far_paw = page.part("316,200~ 340,204~ 346,234~ 368,243~ 364,252~ 330,250~")
    page.fur(lit(coat, 0.66 * page.rounded(far_paw, 5)), far_paw, 3)
    tail = page.near(124 + 208j, 23, 24)
    fluff = direction(page.place - (136 + 212j))
    page.fur(lit(rgb("#f4eee4"), page.rounded(tail, 9)), tail, 8, fluff)

    foot = page.part("176,240~ 200,228~ 246,237~ 274,243~ 272,254~ 220,255~ 182,253~")
    body = page.part(
        "134,204~ 146,152~ 190,116~ 244,112~ 296,128~ 336,134~ 350,176~ 334,212~ 322,234~ 340,244~"
        " 336,254~ 304,252~ 292,232~ 250,230~ 196,244~ 150,238~"
    )
    haunch = page.part("146,204~ 164,160~ 210,150~ 248,180~ 250,220~ 220,244~ 164,240~")
    light = page.rounded(body, 22) * (1 + 0.8 * (page.rounded(haunch, 9) - 0.92))
    colour = over(coat, "#e4d8c4", page.near(338 + 196j, 24, 36) + page.near(274 + 238j, 30, 14))
    colour = over(colour, "#a8703c", 0.7 * page.near(298 + 130j, 30, 20))
    page.fur(lit(coat, 0.9 * page.rounded(foot, 4)), foot, 4)
    page.fur(lit(colour, light * (1 - 0.3 * page.near(338 + 176j, 34, 16))), body, 9)

    head = page.part("304,132~ 318,102~ 348,94~ 378,110~ 398,138~ 396,158~ 372,172~ 330,168~")
    colour = over(coat * 1.12, "#e8dcc8", page.near(384 + 164j, 22, 11))
    colour = over(colour, "#e0d0b0", 0.9 * page.near(359 + 126j, 15, 13))
    page.fur(lit(colour, page.rounded(head, 13)), head, 7)
    ear = page.part("322,112~ 292,86~ 270,48~ 270,22~ 294,32~ 322,68~ 336,104~")
    hollow = page.soften(page.part("318,100~ 294,76~ 279,44~ 282,36~ 304,60~"), 2.5)
    colour = over(over(coat * 1.15, "#ac786c", hollow), "#38281c", page.near(272 + 20j, 16, 12))
    upward = np.full(ear.shape, -0.5 - 0.85j)
    page.fur(lit(colour, page.rounded(ear, 4) - 0.2 * hollow), ear, 4, upward)
    page.bead(360 + 126j, 7.5, "#4c2c14")
    page.paint("#54342c", 0.8 * page.stroke(trace("389,142 396,149 395,157~ 386,162"), 1))
    page.whiskers(387 + 154j, "#f0e8dc")
    return page.image()


def hedgehog() -> Image.Image:
    page = Animal(32, nose=392 + 214j)
    for x, light in ((214, 0.6), (330, 0.6), (176, 1), (296, 1)):
        paw, height = page.limb(moved(trace("0,222 -2,246 16,250"), x), 10, 6, 4.5)
        page.paint(light * glossy(normals(height), "#18100c", "#54403a", gloss=0.1), paw)
    body = page.part(
        "134,212~ 170,160~ 250,140~ 318,160~ 352,188~ 390,208~ 386,220~ 346,228~ 290,237~ 180,237~"
    )
    colour = ramp(ease(75, 5, abs(page.place - page.nose)), "#c0a47c", "#a88860", "#48342a")
    colour = over(colour, "#54402c", 0.8 * page.near(351 + 199j, 16, 11))
    page.fur(lit(colour, page.rounded(body, 12)), body, 11)

    back = page.part(
        "132,210~ 146,164~ 196,130~ 260,124~ 312,142~ 334,170~ 308,188~ 284,212~ 200,220~"
    )
    page.paint("#2c2018", back)
    rows, columns = page.random.permutation(np.argwhere(back > 0.5))[:2300].T
    # From the rump forwards, so that each spine lies over the roots of those behind it.
    rows, columns = (each[columns.argsort(kind="stable")] for each in (rows, columns))
    roots = page.place[rows, columns]
    stray, growth, tint = page.random.standard_normal((3, len(roots)))
    reach = direction(roots - (305 + 215j) - 25j) * np.exp(0.2j * stray) * (20 + 3 * growth)
    bands = np.array([rgb("#80684c"), rgb("#38281c"), rgb("#ecdcbc")])
    light = page.rounded(back, 24)[rows, columns] * (1 + 0.15 * tint)
    page.strands(roots, reach, bands * light[:, None, None], 4)

    ear = page.near(320 + 190j, 9, 11)
    page.lay(over("#a08468", "#44302a", page.near(322 + 192j, 5.5, 7.5)), ease(0.3, 0.6, ear), 2)
    page.bead(352 + 199j, 5.5)
    page.bead(391 + 213j, 6.5)
    page.whiskers(378 + 216j, "#30241c")
    return page.image()


def fox() -> Image.Image:
    page = Animal(33, nose=492 + 100j)
    coat = ramp(ease(60, 170, page.y), "#a84c1c", "#d07428", "#d88c40")
    coat = over(coat, "#2c201c", ease(172, 212, page.y))
    down = np.full(page.place.shape, -0.3 + 0.95j)
    for leg in (
        "216,130 238,176 222,210 244,248 256,251",
        "346,130 336,186 314,226 318,248 328,251",
    ):
        mask, _ = page.limb(trace(leg), 22, 11, 6.5, 5.5, 5)
        page.fur(lit(coat, 0.68 * page.rounded(mask, 5)), mask, 3, down)
    far_ear = page.part("424,62 432,34~ 444,18 450,40~ 448,66")
    page.fur(lit(rgb("#3c2820"), page.rounded(far_ear, 4)), far_ear, 2)

    tail = page.part("190,98~ 140,104~ 84,120~ 44,146~ 26,170~ 66,178~ 122,164~ 164,132~ 192,120~")
    colour = over(
        ramp(ease(100, 180, page.y), "#c46828", "#844420"), "#f4f0e8", ease(78, 58, page.x)
    )
    page.fur(lit(colour, page.rounded(tail, 12)), tail, 14, np.full(tail.shape, -0.92 + 0.38j))

    body = page.part(
        "172,118~ 196,88~ 250,86~ 320,86~ 368,76~ 404,58~ 430,90~ 412,128~ 382,158~ 336,168~"
        " 280,160~ 236,152~ 190,152~"
    )
    hind, _ = page.limb(trace("206,120 202,168 168,202 162,246 174,251"), 32, 19, 8, 6, 5.5)
    fore, _ = page.limb(trace("354,124 364,182 388,224 396,248 408,251"), 24, 13, 7.5, 6, 5.5)
    legs = np.maximum(hind, fore)
    whole, lower = np.maximum(body, legs), ease(130, 175, page.y)
    light = page.rounded(whole, 15) * (1 + 0.45 * lower**0.5 * (page.rounded(legs, 6) - 0.92))
    bib = page.near(412 + 130j, 26, 40) + 0.7 * page.near(290 + 166j, 52, 13)
    colour = lit(over(coat, "#f4eee4", bib), light)
    page.fur(colour, legs, 4, down)
    page.fur(colour, body, 10)

    head = page.part("392,80~ 410,54~ 440,54~ 460,74~ 476,88~ 493,97~ 484,110~ 452,116~ 412,114~")
    cheek = ease(-3, 4, page.y - 92 - 0.14 * (page.x - 420).clip(0))
    page.fur(lit(over(coat * 1.12, "#f8f4ec", cheek), page.rounded(head, 9)), head, 9)
    ear = page.part("398,68 400,38~ 410,14 426,34~ 432,60")
    colour = over(
        over(coat, "#30201c", ease(50, 26, page.y)), "#dcc4a8", page.near(418 + 48j, 7, 15)
    )
    page.fur(lit(colour, page.rounded(ear, 4)), ear, 3, -down)
    page.paint("#30201c", 0.8 * page.stroke(trace("486,106 468,108~ 452,104; 443,76 462,85"), 0.8))
    page.bead(451 + 79j, 4, "#a06818")
    page.bead(492 + 99j, 5)
    return page.image()
