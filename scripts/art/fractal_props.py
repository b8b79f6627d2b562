"""The fractal theme's props. They are of gold, pearl and jade, to stand out from its rainbows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import ease, lit, over, ramp, rgb
from art.paths import Line, arc, trace
from art.shading import GOLD, glossy, matte, metal, normals
from art.strokes import word

INK = "#0a0418"
PEARL = ("#281848", "#8878b8", "#e8dcf0", "#ffffff")
BRASS = ("#401c04", "#b87410", "#fcd040", "#fff8c0")
JADE = ("#02200c", "#189038", "#90f060", "#f0ffc0")
GEMS = ("#2038e0", "#10b8e8", "#18d078", "#f8d020", "#ff6018", "#f01880", "#8828f0")

Circle = tuple[float, complex]
"""Its curvature, and its centre times its curvature: the form that Descartes' theorem takes."""


def snail() -> Image:
    """Its shell is a spiral of chambers, each with a smaller spiral on its side."""
    page = Canvas(512, 256)
    _shell(page, 222 + 122j)
    stalks = trace("392,150 398,112~ 390,78; 404,152 424,118~ 436,90")
    horns, rods = page.limb(stalks, 7, 3.6, 3)
    foot = page.shape(
        trace(
            "56,250 130,234~ 200,204~ 300,196~ 352,170~ 386,140~ 418,150~ 426,184~ 402,220~"
            " 410,246~ 380,255~ 240,254~ 110,255~ 56,250"
        )
    )
    scales = 0.3 * abs(Noise(51, 512, 256).blobs(3.5, 1.8))
    ripple = 4 * ease(-4, 4, page.y - 242 + 2 * np.cos(page.x / 7))
    page.paint(glossy(normals(rods), *BRASS), horns)
    page.lay(glossy(normals(page.cushion(foot, 11) + scales + ripple), *BRASS, gloss=0.4), foot)
    _beads(page, np.array([390 + 74j, 437 + 87j]), np.array([9, 9]), PEARL)
    page.paint(INK, page.balls((393 + 74j, 440 + 87j), 4.2)[0])
    page.paint(BRASS[0], page.stroke(trace("420,192 408,194~ 398,186"), 1.1))
    return _outlined(page)


def play_button() -> Image:
    """Sierpinski's triangle, pointing onward, over the word START."""
    page = Canvas(448, 512)
    triangles = np.array([[84 + 20j, 404 + 200j, 84 + 380j]])
    for _ in range(4):
        triangles = np.concatenate([(triangles + triangles[:, [n]]) / 2 for n in range(3)])
    page.paint(INK, page.shape(trace("84,20 404,200 84,380")))
    # Each is cut as a gem of three facets.
    hue = ramp((page.x - 84) / 320, "#ffd840", "#fff4b0", "#ffffff")
    for side, light in enumerate((1.15, 0.7, 0.95)):
        facets = np.column_stack([np.roll(triangles, -side, 1)[:, :2], triangles.mean(1)])
        page.paint(light * hue, page.shape(list(facets)))
    _wire(page, trace("78,10 416,200 78,390 78,10"), 3.5, GOLD)
    letters, height = page.limb(word("START", 224 + 456j, 72, gap=3.4), 9)
    page.paint(glossy(normals(height), *PEARL), letters)
    return _outlined(page)


def snowflake() -> Image:
    """Koch's snowflake, stepped like a medal, round the word EXIT."""
    page, centre = Canvas(512, 512), 256 + 256j
    navy = ("#04020c", "#140c40", "#302478")
    for size, colours in (
        (244, BRASS),
        (212, ("#30020c", "#b01038", "#ff5070")),
        (186, PEARL),
        (164, navy),
    ):
        plate = page.shape([centre + size * 1j * _koch(4)])
        height = page.cushion(plate, 1.6) + 0.8 * page.cushion(plate, 7)
        page.lay(glossy(normals(height), *colours, gloss=0.3), plate, 4)
    tips = centre + 122j * np.exp(1j * np.pi / 3 * np.arange(6))
    stars = page.shape([tip + 20j * _koch(3) for tip in tips])
    page.lay(glossy(normals(page.cushion(stars, 2.5)), *BRASS), stars, 2)
    letters, height = page.limb(word("EXIT", centre, 62, gap=3), 7)
    page.lay(glossy(normals(height), *BRASS), letters)
    return _outlined(page)


def fern() -> Image:
    """Barnsley's fern: four maps, each of which shrinks the whole onto one of its parts."""
    page, random = Canvas(384, 512), np.random.RandomState(7)
    maps = np.array(
        [
            (0, 0, 0, 0.16, 0),
            (0.85, 0.04, -0.04, 0.85, 1.6),
            (0.2, -0.26, 0.23, 0.22, 1.6),
            (-0.15, 0.28, 0.26, 0.24, 0.44),
        ]
    )
    x, y = np.zeros((2, 20000))
    hits = np.zeros(512 * 384)
    for step in range(90):
        a, b, c, d, rise = maps[random.choice(4, len(x), p=(0.02, 0.78, 0.1, 0.1))].T
        x, y = a * x + b * y, c * x + d * y + rise
        if step >= 30:
            pixels = (498 - 48 * y).astype(int) * 384 + (176 + 66 * x).astype(int)
            hits += np.bincount(pixels, minlength=hits.size)
    density = hits.reshape(512, 384)
    stem = page.limb(trace("176,498 176,421 180,356~ 188,300"), 2.6, 1.8, 0.6)[0]
    leaf = np.maximum(1 - np.exp(-density / 5), stem)
    tone = 0.42 + 0.11 * np.log1p(density) + 0.2 * ease(500, 0, page.y)
    page.paint(lit(ramp(tone, *JADE), 1 - 0.3 * normals(page.cushion(leaf, 2))[..., 1]), leaf)
    return _outlined(page)


def tree() -> Image:
    """A golden tree in blossom, each of whose boughs is a smaller tree."""
    page = Canvas(512, 448)
    starts, boughs, radius = np.array([262 + 404j]), np.array([-105j]), 13.0
    mask, height = np.zeros((2, 448, 512))
    for _ in range(10):
        lines = list(np.column_stack([starts, starts + boughs]))
        cover, rods = page.limb(lines, radius, 0.72 * radius)
        mask, height = np.maximum(mask, cover), np.maximum(height, rods)
        starts, radius = np.tile(starts + boughs, 2), 0.72 * radius
        boughs = np.append(boughs * 0.76 * np.exp(-0.42j), boughs * 0.7 * np.exp(0.62j))
    roots = trace("262,380 252,410~ 214,428; 262,380 274,410~ 312,428; 262,390 258,414~ 246,434")
    cover, rods = page.limb(roots, 10, 8, 1.5)
    page.paint(glossy(normals(np.maximum(height, rods)), *BRASS), np.maximum(mask, cover))
    _beads(page, starts, np.array(2.8), ("#601040", "#f070a8", "#ffe0f0", "#ffffff"))
    return _outlined(page)


def dragon() -> Image:
    """Heighway's dragon: a strip folded in half ten times, and opened out to right angles."""
    page, line = Canvas(512, 384), np.array([0, 1], complex)
    for _ in range(10):
        line = np.append(line, line[-1] + 1j * (line[-2::-1] - line[-1]))
    line *= 304 / line[-1]
    line += (
        256 + 192j - complex(*((part.min() + part.max()) / 2 for part in (line.real, line.imag)))
    )
    # With its corners cut, the line is seen never to cross itself.
    line = np.column_stack([0.7 * line[:-1] + 0.3 * line[1:], 0.3 * line[:-1] + 0.7 * line[1:]])
    for n, run in enumerate(np.array_split(np.arange(line.size), 8)):
        mask, height = page.limb([line.ravel()[max(0, run[0] - 1) : run[-1] + 1]], 2.7)
        hue = ramp(np.array(n / 7), "#ffffff", "#ffe040", "#ff7820", "#ff60c0", "#80e8ff")
        page.paint(glossy(normals(height), "#404040", "#e0e0e0", "#ffffff") * hue, mask)
    return _outlined(page)


def gasket() -> Image:
    """A round window of Apollonian circles, in which every gap holds a smaller jewel."""
    page, centre, size = Canvas(512, 512), 256 + 256j, 208
    reach = abs(page.place - centre)
    page.paint(INK, ease(254, 236, reach))
    page.paint(matte(normals(-reach / 9), "#000000", "#382008"), size + 20 - reach)
    circles = list(_apollonian(smallest=1.1 / size))
    centres = centre + size * np.array([place / bend for bend, place in circles])
    radii = size / np.array([bend for bend, _ in circles])
    # The three great circles each hold the whole window again.
    inner = [(centres - centre) * -0.95 * radii[n] / size + centres[n] for n in range(3)]
    _wire(page, [arc(centres[n], radii[n] - 2.4) for n in range(3)], 2.4, GOLD)
    centres = np.concatenate([centres[3:], *inner])
    radii = np.concatenate([radii[3:], *[0.95 * radii * radii[0] / size] * 3])
    kinds = np.rint(2.6 * np.log(radii) + 4).astype(int) % len(GEMS)
    for kind, colour in enumerate(GEMS):
        chosen = (kinds == kind) & (radii > 1)
        mask, height = page.balls(centres[chosen], radii[chosen])
        facing = normals(height)
        caustic = ease(0.3, 0.8, facing @ (0.45, 0.7, 0.2)) * ease(0.15, 0.6, facing[..., 2])
        glass = glossy(facing, "#000000", colour, polish=70, gloss=1)
        page.paint(over(glass, 0.25 + 1.1 * rgb(colour), 0.7 * caustic), mask)
    _wire(page, [arc(centre, size + 4), arc(centre, size + 25)], 4, GOLD)
    _beads(
        page, centre + (size + 14.5) * np.exp(2j * np.pi * np.arange(96) / 96), np.array(6), PEARL
    )
    return page.image()


def _shell(page: Canvas, centre: complex) -> None:
    arms = 104 * np.exp(0.8j) * (0.945 * np.exp(-0.42j)) ** np.arange(60)
    # Where chambers meet, the one that stands higher shows.
    mask, height = page.balls(centre + arms, 0.5 * abs(arms))
    hue = ramp(np.angle(page.place - centre) / (2 * np.pi) % 1, *GEMS, GEMS[0])
    creases = 1 - 0.3 * (page.soften(height, 3) - height).clip(0, 2)
    page.paint(INK, page.balls(centre, 40)[0])
    page.paint(lit(glossy(normals(height), *PEARL) * (0.42 + 0.75 * hue), creases), mask)
    curls = 0.17 * arms[:30, None] * np.exp(-0.8j) * (0.9 * np.exp(-0.6j)) ** np.arange(20)
    _beads(page, centre + arms[:30, None] + curls, 0.3 * abs(curls).ravel(), BRASS)


def _apollonian(smallest: float) -> Iterator[Circle]:
    """The circles that pack one of radius 1, starting with three equal ones."""
    bend = 1 + 2 / np.sqrt(3)
    a, b, c = ((bend, (bend - 1) * -1j * np.exp(2j * np.pi * n / 3)) for n in range(3))
    rim: Circle = (-1, 0j)
    yield from (a, b, c)
    gaps = [(a, b, c, rim), (rim, a, b, c), (rim, b, c, a), (rim, c, a, b)]
    while gaps:
        p, q, r, opposite = gaps.pop()
        new = (2 * (p[0] + q[0] + r[0]) - opposite[0], 2 * (p[1] + q[1] + r[1]) - opposite[1])
        if new[0] * smallest < 1:
            yield new
            gaps += [(p, q, new, r), (q, r, new, p), (r, p, new, q)]


def _koch(depth: int) -> Line:
    line = np.exp(2j * np.pi * np.arange(4) / 3)
    bump = np.array([0, 1 / 3, 0.5 - 0.5j / np.sqrt(3), 2 / 3])
    for _ in range(depth):
        line = np.append(line[:-1, None] + np.diff(line)[:, None] * bump, line[-1])
    return np.asarray(line)


def _beads(page: Canvas, centres: ArrayLike, radii: ArrayLike, colours: tuple[str, ...]) -> None:
    mask, height = page.balls(centres, radii)
    page.paint(glossy(normals(height), *colours), mask)


def _wire(page: Canvas, lines: list[Line], radius: float, colours: tuple[str, ...]) -> None:
    mask, height = page.limb(lines, radius)
    page.paint(metal(normals(height), *colours), mask)


def _outlined(page: Canvas) -> Image:
    """With a dark edge, or the busy walls would swallow it."""
    backing = Canvas(page.width, page.height)
    inside = ease(1, 6, backing.box(0, 0, page.width, 2 * page.height))
    backing.paint(INK, 0.9 * ease(0.01, 0.22, page.soften(page.alpha, 4)) * inside)
    backing.paint(np.asarray(page.image())[..., :3] / 255, page.alpha)
    return backing.image()
