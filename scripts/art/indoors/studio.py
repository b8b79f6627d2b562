"""The museum's other pictures: still lifes, abstracts, and work in ink and on gold leaf."""

import numpy as np

from art.indoors.easel import Easel
from art.noise import blur
from art.paint import Field, ease, lit, over, ramp, rgb
from art.paths import mirrored, trace
from art.shading import glossy, matte, normals


def lemons() -> Field:
    """With a blue and white jug, on a cloth."""
    page = Easel(410, 320, 71)
    x, y = page.x, page.y
    page.paint(ramp(np.exp(-page.oval(300 + 120j, 220, 200)), "#080604", "#302818", "#786840"), 1)
    page.paint(ramp(ease(200, 290, y) - 0.75 * (y > 286), "#24140c", "#845028"), y - 218)
    folds = np.sin((x + 0.3 * y) / 9 + 2 * np.sin(x / 31)) * (0.05 + 0.17 * ease(276, 300, y))
    cloth = page.shape(trace("196,224 372,226 392,286 384,320 170,320 164,286"))
    page.paint(
        ramp(0.75 + folds - 0.25 * ease(280, 292, y), "#383840", "#a8a498", "#f4ecd8"), cloth
    )
    page.light(1 - 0.7 * ease(1.2, 0.4, page.oval(166 + 250j, 84, 15)))
    handle, height = page.limb(trace("112,92 74,88~ 58,128~ 80,180"), 7, 6)
    page.paint(glossy(normals(height), "#141828", "#707888", "#d8d8d0"), handle)
    radius = np.interp(y[:, 0], (62, 96, 122, 160, 190, 232, 254), (34, 24, 32, 60, 62, 42, 34))
    radius = blur(np.tile(radius[:, None], 2), 0, 6)[:, :1]
    turn = np.arcsin(((x - 134) / radius).clip(-1, 1))
    level = y - 7 * np.cos(turn)
    petal = (turn * 52 + 20) % 52 - 26 + 1j * (level - 172)
    flowers = ease(1, -1, abs(petal) - 15 - 7 * np.cos(6 * np.angle(petal))) * (abs(petal) > 4)
    bands = np.minimum(abs(abs(level - 172) - 36), abs(abs(level - 160) - 80) / 2) < 2.2
    glaze = glossy(normals(radius * np.cos(turn)), "#1c1c24", "#989890", "#f8f4e0", gloss=0.5)
    jug = (radius - abs(x - 134)).clip(0, 1) * (level > 62) * (level < 250)
    page.paint(over(glaze, glaze * rgb("#3058c0"), flowers + bands), jug)
    page.paint("#20202c", ease(1, 0.85, page.oval(134 + 64j, 31, 5)))
    page.dab(np.array([304 + 196j, 330 + 204j]), "#385828 #587830", -0.6, 50, 16)
    lemon, orange = ("#40280c", "#c89818", "#fff068"), ("#381004", "#c85810", "#ffa838")
    plum = "#100414", "#481c48", "#9868a0"
    for centre, size, tip, colours in (
        (284 + 218j, 32, 0, orange),
        (226 + 242j, 25, 33 - 8j, lemon),
        (324 + 254j, 25, 33 + 7j, lemon),
        (66 + 262j, 14, 0, plum),
        (94 + 270j, 13, 0, plum),
    ):
        page.light(
            1 - 0.7 * ease(1.2, 0.3, page.oval(centre + size * (0.6 + 0.85j), 1.5 * size, 9))
        )
        radii = (5, 0.66 * size, 0.93 * size, size, 0.93 * size, 0.66 * size, 5)
        axis = np.asarray(centre + tip * np.linspace(-1, 1, 24), complex)
        fruit, height = page.limb([axis], *radii) if tip else page.balls(centre, size)
        page.paint(glossy(normals(blur(height, 1)), *colours, polish=30, gloss=0.35), fruit)
    sketch = page.colours()
    page.brush(-0.9 * (y < 218), 16, 4, 0.02)
    page.paint(sketch, 0.55)
    return page.finished()


def irises() -> Field:
    """In a green vase."""
    page, mouth = Easel(320, 420, 72), 160 + 270j
    page.paint(ramp(page.oval(150 + 150j, 260, 320), "#f8ecdc", "#e0b8a8", "#a87880"), 1)
    page.paint("#704838", page.y - 346)
    page.light(1 - 0.45 * ease(1.2, 0.6, page.oval(200 + 388j, 76, 13)))
    page.brush(np.pi / 2 * (page.noise.blobs(14) > 0) * (page.y < 346), 24, 7, 0.025)
    half = trace("161,268 128,268 132,286~ 106,330~ 112,370~ 132,394 161,396")
    vase = page.shape(mirrored(half, 160))
    facing = normals(page.cushion(vase, 22) + 0.25 * page.noise.blobs(7, 1.5))
    page.paint(glossy(facing, "#08282c", "#287868", "#90d0b0", polish=20, gloss=0.4), vase)
    outward = np.angle(page.place - mouth - 30j)
    reach, bearing = page.random.uniform((50, -2.6), (130, -0.55), (34, 2)).T
    leaves = mouth + reach * np.exp(1j * bearing)
    [heads] = trace(
        "160,56 100,84 222,80 56,146 134,128 192,140 264,138 96,190 160,198 232,202 52,240"
    )
    stems = [np.array([mouth, (mouth + head) / 2 - 14j, head]) for head in heads]
    page.paint("#386838", page.stroke(stems, 1.8))
    page.dab(leaves, "#286048 #488850 #78a860 #1c4840", outward, 104, 9)
    for head in heads:
        fan, lean = np.angle(page.place - head), np.exp(0.25j * (head.real - 160) / 100)
        falls = lean * np.exp(1j * np.array([0.35, 1.57, 2.8]))
        standards = lean * np.exp(-1j * np.array([1.05, 2.1, 1.57]))
        page.dab(head + 18 * falls, "#1c1860 #282478", fan, 31, 20)
        page.dab(head + 17 * falls, "#3840a8 #4838a0 #3050b8", fan, 24, 12)
        page.dab(head + 15 * standards, "#6870d0 #8888e0 #5058c0", fan, 28, 12)
        page.dab(head + 16 * standards, "#c0c0f4 #a0a8ec", fan, 16, 2.5)
        page.dab(head + 9 * falls, "#fff0b0 #f8c838", fan, 11, 3.5)
    return page.finished()


def mountains() -> Field:
    """In ink, rising out of mist."""
    page = Easel(270, 440, 73)
    paper = lit(rgb("#ece0c4"), 1 + 0.012 * page.noise.blobs(0.7) + 0.012 * page.noise.blobs(20))
    page.paint(paper, 1)
    page.paint("#d04828", 0.85 * ease(1.05, 0.95, page.oval(196 + 66j, 19, 19)))
    for strength, fade, levels in (
        (0.22, 70, (150, 120, 140, 96, 130, 150, 112, 88, 126, 150)),
        (0.55, 110, (190, 110, 62, 84, 150, 136, 200, 230, 190, 220)),
        (0.7, 85, (330, 320, 290, 300, 250, 226, 170, 150, 196, 186)),
        (0.95, 70, (300, 286, 312, 330, 384, 430, 470, 480, 480, 480)),
    ):
        under = page.below(*levels, rough=6)
        crags = ease(0.5, 0, abs(page.noise.blobs(5, 20) + 0.25 * page.noise.blobs(1.2, 2)))
        wash = ease(fade, 0, under + 12 * page.noise.blobs(22, 8))
        ink = wash * (0.6 + 0.3 * crags + 0.07 * page.noise.blobs(1, 4)) + 0.35 * ease(4, 0, under)
        above_mist = under.clip(0, 1) * ease(2 * fade, fade, under)
        page.paint(over(paper, "#141c24", strength * ink), above_mist)
        if strength > 0.5:
            page.dab(page.scatter(60, abs(under) < 2.5), "#30383c #485050", 1.57, 6, 2)
    pine = trace("62,318 72,292~ 96,276~ 104,250~ 128,240; 88,281 110,284~ 138,276")
    page.paint("#14181c", page.limb(pine, 3.5, 1)[0])
    for tuft in (128 + 236j, 98 + 246j, 138 + 272j, 72 + 270j, 112 + 224j):
        needles = page.scatter(70, page.oval(tuft, 19, 4) < 1)
        page.dab(needles, "#141c1c #283834", np.angle(page.place - tuft - 14j), 8, 0.9)
    boat = "176,388 196,391~ 220,386 212,395 184,395"
    angler = "200,390 203,378 207,390; 197,380 203,374 210,380"
    page.fill("#20242c", f"{boat}; {angler}")
    ripples_and_rod = trace("160,399 226,399; 186,404 240,404; 206,384 232,368")
    birds = trace("150,108 156,111 162,106; 168,98 173,101 178,97")
    page.paint("#30383c", 0.7 * page.hairs(ripples_and_rod + birds, 0.8))
    page.paint("#b83020", page.box(238, 410, 256, 428, 2))
    page.paint(paper, page.hairs(trace("242,414 252,414 252,424 242,424 242,419 247,419"), 1.2))
    return page.colours()


def blossom() -> Field:
    """A plum tree over a stream, on gold leaf."""
    page = Easel(440, 250, 74)
    squares = 0.1 * _patches(page, 46) - 0.05
    seams = np.minimum(page.x % 46, page.y % 46) < 1
    gold = 0.85 - 0.3 * page.oval(260 + 70j, 300, 220) + squares - 0.08 * seams
    page.paint(ramp(gold + 0.015 * page.noise.blobs(1), "#684410", "#c49434", "#f8e090"), 1)
    stream = page.y - 236 + 0.14 * page.x - 15 * np.sin(page.x / 48)
    ripples = ease(0.75, 1, np.sin(stream / 1.7 + 1.8 * page.noise.blobs(30, 12)))
    page.paint(over("#14285c", "#a8b8cc", 0.7 * ripples), stream)
    boughs = trace("20,260 50,190 40,150 96,116 150,122 214,76 290,84 350,50 420,58")
    twigs = trace(
        "44,152 30,90 56,36; 96,116 116,62 168,26; 150,122 204,146 268,134; 214,76 236,30 270,16;"
        "290,84 332,116 392,120; 350,50 364,18; 116,62 92,30"
    )
    lichen = ease(1.1, 1.7, page.noise.blobs(2.5))
    for lines, radii in ((twigs, (4.5, 2.5, 0.8)), (boughs, (19, 11, 7, 4, 1))):
        wood, height = page.limb(lines, *radii)
        bark = matte(normals(height + page.noise.blobs(2)), "#0c0808", "#281c14", "#54402c")
        page.paint(over(bark, "#689078", 0.7 * lichen), wood)
    near = page.stroke([*twigs, boughs[0][4:]], 13)
    page.paint("#b82838", page.balls(page.scatter(70, near), 2.2)[0])
    for ink in ("#e88890", "#fff4ec", "#fffaf4"):
        hearts = page.scatter(30, near)
        petals = hearts[:, None] + 4.2 * np.exp(1j * (hearts.real[:, None] + np.arange(5) * 1.257))
        page.lay(ink, page.balls(petals, 3.2)[0], 1)
        page.paint("#c86030", page.balls(hearts, 1.7)[0])
    return page.colours()


def colour_field() -> Field:
    """Soft blocks of apricot, rose and deep blue."""
    page = Easel(320, 420, 75)
    page.paint(ramp(0.5 + 0.15 * page.noise.blobs(14, 60), "#801828", "#b83028"), 1)
    for top, bottom, colours in (
        (20, 196, ("#e86820", "#f8a030", "#ffd060")),
        (210, 244, ("#d84858", "#f08880", "#f8c0a0")),
        (258, 400, ("#301440", "#182060", "#284898")),
    ):
        inset = page.box(20, top, 300, bottom, 10) + 1.6 * page.noise.clouds(8, 0.8)
        tone = 0.2 + 0.5 * ease(0, 70, inset) + 0.07 * page.noise.blobs(24, 12)
        page.paint(ramp(tone, *colours), ease(-5, 9, inset))
    page.brush(np.pi / 2 * (abs(page.x - 160) > 138), 46, 9, 0.01)
    return page.finished()


def discs() -> Field:
    """Rings of colour, which change where two lines cut them."""
    page = Easel(380, 380, 76)
    inks = "#d83828 #f08828 #f8d048 #f4e8cc #48a088 #2868b0 #1c2858 #e890a0 #181820 #f4e8cc #88b8d8"
    pots = np.array([rgb(ink) for ink in inks.split()])
    part = (page.x + 0.25 * page.y > 200) + 2 * (page.y - 0.25 * page.x > 110)
    page.paint(pots[np.array([6, 3, 10, 6])[part]], 1)
    for first, (centre, rings, width) in enumerate(
        ((300 + 300j, 5, 24), (162 + 150j, 6, 23), (66 + 322j, 3, 16), (330 + 56j, 3, 12))
    ):
        reach = abs(page.place - centre)
        ring = (reach // width).astype(int) + 3 * part + 2 * first
        page.paint(pots[ring % len(pots)], rings * width - reach)
    sketch = page.colours()
    page.brush(np.angle(page.place - (162 + 150j)) + np.pi / 2, 20, 5, 0.025)
    page.paint(sketch, 0.5)
    return page.finished()


def town() -> Field:
    """Houses and domes on a hill, as a patchwork under the moon."""
    page = Easel(420, 330, 77)
    patches = _patches(page, 42)
    page.paint(ramp(0.4 * patches + page.y / 400, "#142450", "#20587c", "#58a0a0"), 1)
    page.paint("#fce8a0", 27 - abs(page.place - (346 + 58j)))
    warm = ("#682848", "#c04438", "#e88040", "#f4c060", "#f8ecc8")
    for row in range(6):
        left = 130.0 - 42 * row
        while left < 230 + 42 * row:
            width, rise, tone, roof = page.random.uniform((26, 0, 0.25, 0), (46, 28, 1, 1))
            top, middle = 84 + 42 * row - rise, left + width / 2
            cap = width / 2 - abs(page.place - complex(middle, top))
            gable = width / 2 - abs(page.x - middle) - (top - page.y)
            ink = "#38908c" if roof < 0.3 else "#882c38" if roof < 0.7 else "#2c3468"
            page.paint(ink, (cap if roof < 0.3 else gable) * (page.y < top))
            shade = tone - 0.18 * (page.x > middle + width / 6) - (page.y - top) / 260
            page.paint(ramp(shade, *warm), page.box(left, top, left + width, top + 80))
            page.paint("#30204c", page.box(middle - 7, top + 9, middle + 1, top + 24, 3))
            left += width
    sketch = page.colours()
    page.brush(np.pi / 2 * (patches > 0.5), 14, 5, 0.035)
    page.paint(sketch, 0.4)
    return page.finished()


def _patches(page: Easel, side: int) -> Field:
    """Squares, each with its own value from 0 to 1."""
    values = page.random.uniform(0, 1, (page.height // side + 1, page.width // side + 1))
    return np.asarray(values[page.y.astype(int) // side, page.x.astype(int) // side])
