"""The museum's landscapes and seascapes in oils."""

import numpy as np

from art.indoors.easel import Easel
from art.noise import blur
from art.paint import Field, ease, emboss, lit, over, ramp
from art.paths import moved, trace

UPRIGHT = -np.pi / 2


def sunset() -> Field:
    """Boats on a calm sea."""
    page, horizon, sun = Easel(440, 290, 61), 184, 272 + 164j
    glow = np.exp(-page.oval(sun, 230, 120))
    sky = ("#283c70", "#6c5c90", "#d07870", "#f8a850", "#ffe090", "#fffce0")
    page.paint(ramp(0.85 * glow + page.y / 620 - 0.08, *sky), 1)
    cloud = page.noise.blobs(34, 7) + 0.45 * page.noise.blobs(10, 2.5) - 1.5 * glow + 0.2
    underside = 0.15 + 0.9 * glow - 0.8 * emboss(blur(cloud, 1.5))
    page.paint(ramp(underside, "#383058", "#a04c64", "#ff9858", "#ffe8a0"), ease(0, 0.7, cloud))
    page.paint("#fffef0", ease(1.2, 0.9, page.oval(sun, 12, 12)))
    headland = page.below(146, 152, 170, 186, 200, 200, 200, 200, rough=2)
    page.paint("#5c3c64", 0.85 * headland.clip(0, 1))
    depth = ease(horizon - 25, 310, page.y)
    sea = over(page.reflection(horizon, 5), "#143454", 0.2 + 0.6 * depth)
    page.paint(sea, page.y - horizon)
    page.brush(-0.18 * ease(horizon, 60, page.y), 30, 5, 0.022)
    path = np.exp(-(((page.x - sun.real) / (8 + 36 * depth)) ** 2)) * (page.y > horizon + 2)
    page.dab(page.scatter(190, path * (1.1 - depth)), "#ffe8a0 #ffc060 #f89850", 0, 13, 1.6)
    for place, size in ((132 + 226j, 1.0), (352 + 199j, 0.42), (204 + 191j, 0.24)):
        _boat(page, place, size)
    return page.finished()


def lake() -> Field:
    """Morning on snowy peaks, between dark firs."""
    page, shore = Easel(440, 310, 62), 212
    glow = np.exp(-page.oval(70 + 140j, 260, 150))
    page.paint(ramp(glow + page.y / 480, "#386ca0", "#88b0c4", "#f0dcb0", "#fff4d0"), 1)
    cloud = page.noise.blobs(30, 9) + 0.4 * page.noise.blobs(6, 3)
    light = 0.6 + emboss(blur(cloud, 2))
    page.paint(ramp(light, "#9c98b4", "#f8dcc0", "#fff8e4"), 0.85 * ease(0.5, 1.3, cloud))
    peaks = page.below(190, 170, 140, 104, 122, 78, 42, 92, 76, 124, 140, rough=4)
    gullies = abs(page.noise.blobs(9, 24)) + 0.35 * abs(page.noise.blobs(3, 7))
    slope = -7 * np.gradient(gullies, axis=1) + 0.7 * ease(290, 240, page.x + 0.3 * (90 - page.y))
    sunlit = ease(0, 0.5, slope)
    snow = ease(128, 112, page.y - 26 * (gullies - 0.8))
    rock = over(over("#54608c", "#c09488", sunlit), over("#94a4d0", "#ffecd4", sunlit), snow)
    page.paint(over(rock, "#d8d0c4", 0.9 * ease(100, 215, page.y)), peaks)
    for colour, levels in (
        ("#7c94a0", (150, 168, 196, 204, 186, 160, 140)),
        ("#3c6460", (176, 196, 210, 214, 210, 194, 168)),
    ):
        hill = page.below(*levels, rough=2.5)
        page.paint(over(colour, "#dcd4b0", 0.5 * glow + hill / 160), hill)
    water = over(page.reflection(shore, 2), "#184858", 0.15 + 0.5 * ease(shore, 310, page.y))
    page.paint(water, page.y - shore)
    bank = page.below(262, 276, 300, 314, 296, 268, 250, rough=4)
    page.paint(ramp(0.8 - bank / 36 + 0.15 * page.noise.blobs(7, 2), "#101c10", "#787830"), bank)
    page.brush(0.7 * np.sign(page.x - 264) * (peaks > 0) * (page.y < 170), 16, 4, 0.014)
    for foot, height in ((28 + 280j, 170), (62 + 284j, 112), (410 + 270j, 190), (372 + 280j, 120)):
        _fir(page, foot, height, "#0c2018 #183424 #24442c #102820 #586c30")
    return page.finished()


def poppies() -> Field:
    page = Easel(440, 320, 63)
    page.paint(ramp(page.y / 150, "#5890d0", "#98c0e4", "#e8ecdc"), 1)
    cloud = page.noise.blobs(26, 11) + 0.35 * page.noise.blobs(6, 4)
    light = 0.6 + 2 * emboss(blur(cloud, 3))
    page.paint(ramp(light, "#a8b0d0", "#f0ece4", "#fffcf0"), ease(0.2, 0.8, cloud))
    page.paint("#809cbc", page.below(128, 116, 126, 138, 130, 136, rough=2))
    field = page.below(152, 148, 146, 150, 158)
    tone = field / 230 + 0.12 * page.noise.blobs(40, 5)
    page.paint(ramp(tone, "#d8cc70", "#a0b050", "#60904c", "#306048"), field)
    leaves = page.noise.blobs(2.5)
    trees = (48, 44, 11), (76, 56, 12), (102, 38, 9), (284, 15, 20), (392, 22, 28), (424, 15, 20)
    for x, height, half in trees:
        tone = 0.45 - (page.x - x) / half / 3 + 0.15 * leaves
        crown = page.oval(x + 1j * (156 - height), half, height) + 0.09 * leaves
        page.paint(ramp(tone, "#1c3c48", "#3c6c48", "#98b058"), crown < 1)
    page.fill("#f8ecd0", "306,156 306,138 352,138 352,157")
    page.fill("#c86038", "302,139 312,126 346,126 356,139")
    page.fill("#485870", "314,144 319,144 319,151 314,151; 334,144 340,144 340,156 334,156")
    page.brush(np.where(page.y > 190, -1.35, -0.25), 13, 4, 0.035)
    drifts = ease(-0.5, 1.2, page.noise.blobs(36, 10) + 1.2 - abs(page.x + 2 * page.y - 660) / 150)
    for top, bottom, count, size in ((160, 195, 420, 3), (195, 250, 380, 5.5), (250, 320, 150, 10)):
        band = (page.y > top) * (page.y < bottom)
        page.dab(page.scatter(130, band), "#90b058 #487850 #c0c870", -1.45, 2.4 * size, size / 5)
        page.dab(page.scatter(45, band), "#f8f4e0 #7088d8 #f0d860", 0, size * 0.6, size / 2)
        flowers = page.scatter(count, band * drifts)
        page.dab(flowers, "#e02818 #f04820 #c01818 #f86838", -0.3, 1.1 * size, 0.8 * size)
    page.dab(flowers[::2], "#301420", 0, 2.5, 2.2)
    return page.finished()


def lighthouse() -> Field:
    """Under a night sky of swirling strokes."""
    page, horizon, lamp = Easel(430, 330, 64), 236, 338 + 134j
    stars = (84 + 62j, 27), (204 + 34j, 10), (286 + 62j, 12), (394 + 38j, 11), (36 + 168j, 9)
    stream = page.y + 15 * np.sin(page.x / 46)
    stream += 110 * np.exp(-(page.oval(190 + 132j, 62, 52) ** 2))
    for place, size in stars:
        stream += 5 * size * np.exp(-abs(page.place - place) / (1.3 * size))
    tone = 0.2 + page.y / 700 + 0.2 * np.sin(stream / 8.5) + 0.08 * np.sin(stream / 3)
    page.paint(ramp(tone, "#0c1448", "#1c3c90", "#3878b8", "#98c8d0", "#e8f0d0"), 1)
    for place, size in (*stars, (lamp, 17)):
        reach = abs(page.place - place) / size
        rings = reach / 2 + 0.08 * np.sin(9 * reach)
        page.paint(ramp(rings, "#fffce0", "#ffd840", "#d8dc98", "#68a8c0"), ease(2, 1.2, reach))
    page.paint(over(page.reflection(horizon, 4), "#081c50", 0.6), page.y - horizon)
    down, across = np.gradient(stream)
    waves = 0.3 * np.sin(page.x / 13 + page.y / 5)
    page.brush(np.where(page.y < horizon, np.arctan2(across, -down), waves), 19, 3.2, 0.075)
    path = np.exp(-(((page.x - 84) / 24) ** 2)) * (page.y > horizon + 3)
    page.dab(page.scatter(90, path), "#f8d850 #f0e8a0 #d8a030", waves, 14, 2.2)
    rock = page.below(400, 400, 380, 340, 290, 246, 226, 220, 232, rough=4)
    page.paint("#0c1424", rock)
    page.dab(page.scatter(330, rock > 4), "#102030 #1c3c44 #28305c #080c18 #385850", -0.6, 15, 3)
    tower = page.shape(trace("324,230 330,146 346,146 352,230"))
    bands = over("#f0e8c8", "#c03828", (page.y - 146) // 17 % 2)
    page.paint(lit(bands, 0.95 - (page.x - 326) / 42), tower)
    page.fill("#101428", "326,126 338,114 350,126; 325,143 351,143 351,148 325,148")
    page.fill("#1c1c38", "352,230 352,210 368,198 388,210 388,230")
    page.dab(np.array([363 + 217j, 377 + 217j]), "#ffd040", UPRIGHT, 7, 5)
    return page.finished()


def lilies() -> Field:
    page = Easel(380, 380, 65)
    sky = page.noise.blobs(26, 60) * 0.16 + 0.08 * page.noise.blobs(4, 26)
    sky += 0.25 + 0.55 * np.exp(-(page.oval(230 + 130j, 130, 260) ** 2))
    page.paint(ramp(sky, "#143c3c", "#286068", "#4878b0", "#9898d4", "#f0ccd0"), 1)
    page.brush(UPRIGHT * (page.noise.blobs(30, 14) > 0), 22, 4.5, 0.055)
    rafts = (90 + 44j, 16), (300 + 70j, 14), (110 + 156j, 15), (300 + 240j, 12), (96 + 320j, 10)
    for centre, count in rafts:
        size = 9 + centre.imag / 15
        pads = page.scatter(count, page.oval(centre, 60 + 1.6 * size, 1.25 * size) < 1)
        page.dab(pads + 0.25j * size, "#143040 #203c60", 0, 2 * size, 0.5 * size)
        page.dab(pads, "#58946c #78ac70 #488478 #9cbc78", 0, 1.9 * size, 0.55 * size)
        flecks = (pads + size * page.random.normal(0, 0.25, (3, count)) * (1 + 0.25j)).ravel()
        page.dab(flecks, "#a8c888 #68a890 #c8cc80 #7090b0", 0, 0.7 * size, 2.2)
        for flower in pads[: count // 4]:
            fan = np.angle(page.place - flower - 0.1j * size)
            for inks, reach in (("#e06890 #f090a8", 0.32), ("#fff0ec #ffd0d8", 0.2)):
                petals = flower + reach * size * np.exp(-1j * np.linspace(0, np.pi, 7))
                page.dab(petals, inks, fan, 0.42 * size, 0.17 * size)
        page.dab(pads[: count // 4], "#f8d040", 0, 0.22 * size, 0.13 * size)
    return page.finished()


def birches() -> Field:
    """A wood in autumn."""
    page = Easel(330, 420, 66)
    glow = np.exp(-page.oval(190 + 200j, 170, 190))
    page.paint(ramp(glow, "#183038", "#687858", "#e8c878", "#fff8d8"), 1)
    for x in page.random.uniform(0, 330, 34):
        page.paint("#586860", 0.35 * ease(2.6, 1, abs(page.x - x + (x % 7 - 3) * page.y / 90)))
    ground = page.below(268, 262, 266, 272, rough=2)
    shadows = np.sin(17 * np.angle(page.place - (190 + 215j)))
    tone = 0.3 + 1.0 * glow + 0.14 * shadows
    page.paint(ramp(tone, "#301818", "#983818", "#e08828", "#ffe088"), ground)
    page.brush(UPRIGHT * (ground < 0), 13, 4, 0.04)
    page.dab(page.scatter(600, ground > 20), "#c85018 #e89028 #803018 #f0b848", 0.2, 6, 2.6)
    bark = ease(0.9, 1.4, page.noise.blobs(4, 1.3) + 0.5 * page.noise.blobs(8))
    sway = page.noise.blobs(200, 40)
    trunks = (142, 286), (228, 292), (98, 310), (296, 318), (258, 366), (66, 350), (22, 404)
    for x, foot in trunks:
        half = (foot - 240) / 15 * (0.7 + page.y / 1100)
        across = (page.x - x - 2.5 * sway - (x % 5 - 2) * (foot - page.y) / 50) / half
        colour = ramp(0.55 + 0.45 * across * np.sign(190 - x), "#586078", "#c8c4bc", "#fff4d4")
        trunk = ((1 - abs(across)) * half).clip(0, 1) * ease(foot + 4, foot - 4, page.y)
        page.paint(over(colour, "#241c1c", 0.9 * bark + 0.7 * ease(foot - 30, foot, page.y)), trunk)
    boughs = ease(-0.2, 1.2, page.noise.blobs(20, 12) + 0.9 - page.y / 90)
    page.dab(page.scatter(1200, boughs), "#b86018 #d88820 #887828", 1, 7, 4)
    page.dab(page.scatter(1200, boughs), "#f8c030 #ffdc60 #f0a020", 2, 5.5, 3.2)
    return page.finished()


def winter() -> Field:
    """A cottage in the snow, at dusk."""
    page = Easel(440, 280, 67)
    dusk = page.y / 170 - page.x / 2400 + 0.035 * page.noise.blobs(50, 4)
    page.paint(ramp(dusk, "#20386c", "#507c9c", "#b0b4a8", "#f8c088", "#f88860"), 1)
    page.paint("#686890", page.below(150, 158, 142, 124, 134, 116, rough=3))
    for levels in ((166, 172, 176, 166, 152), (196, 186, 196, 204, 198), (226, 246, 262, 246, 232)):
        drift = page.below(*levels, rough=1.5)
        page.paint(ramp(drift / 50 + page.x / 1400, "#f0d4cc", "#a8b0d4", "#687cb4"), drift)
    page.paint("#ffd078", 0.8 * ease(1, 0, page.oval(262 + 218j, 70, 18)))
    smoke = abs(page.x - 290 + 0.008 * (140 - page.y) ** 2 + 3 * np.sin(page.y / 7))
    plume = ease(3 + abs(140 - page.y) / 6, 0, smoke) * ease(40, 130, page.y) * (page.y < 140)
    page.paint("#e8e0e8", 0.75 * plume)
    page.brush(-0.08, 24, 4.5, 0.018)
    page.paint("#fff8dc", page.balls(92 + 52j, 12)[0] - page.balls(87 + 49j, 12)[0])
    firs = (344, 200, 104), (380, 212, 140), (414, 204, 96), (60, 192, 50), (38, 196, 68)
    for x, y, height in firs:
        _fir(page, complex(x, y), height, "#102430 #1c3840 #14283c #182c34 #a8b8dc")
    page.fill("#682c28", "226,206 226,176 246,150 268,176 268,209")
    page.fill("#3c2028", "268,209 268,176 318,176 318,204; 285,138 294,138 294,156 285,156")
    page.fill("#d0d4ec", "244,146 298,150 325,180 267,181 246,154 225,180 220,177")
    windows = np.array([238 + 190j, 255 + 191j, 282 + 192j, 303 + 191j, 246 + 171j])
    page.paint("#ff9830", 1.1 * page.soften(page.balls(windows, 6)[0], 4))
    page.dab(windows, "#ffe070 #ffd050", UPRIGHT, 10, 7)
    posts = 200 - 26 * np.arange(7) + 1j * (212 + 6 * np.arange(7))
    page.dab(posts, "#302838", UPRIGHT, np.linspace(11, 24, 7), 2.6)
    page.paint("#302838", page.hairs([posts - 3j, posts + 2j], 0.8))
    return page.finished()


def _boat(page: Easel, place: complex, size: float) -> None:
    sails = trace("-2,-10 -2,-104 -30,-78 -46,-14; 3,-98 18,-50~ 50,-12 22,-14~ 3,-10")
    hull = trace("-46,-8 0,-5~ 48,-10 36,4 -38,4; -1,-110 1,-110 2,0 -2,0")
    reflection = page.shape(moved([line.conj() for line in sails + hull], place + 4j * size, size))
    page.paint("#201830", 0.55 * reflection * ease(-1, 0.4, page.noise.blobs(7, 0.7)))
    cloth = 0.5 + (page.x - place.real) / (100 * size) + 0.08 * page.noise.blobs(1.5, 10)
    page.paint(ramp(cloth, "#40203c", "#8c3c38", "#e88848"), page.shape(moved(sails, place, size)))
    page.paint("#1c1424", page.shape(moved(hull, place, size)))


def _fir(page: Easel, foot: complex, height: float, inks: str) -> None:
    down = (page.y - foot.imag) / height + 1
    spread = (0.19 * height * down * (0.7 + 0.3 * (9 * down % 1)) + 0.6) * (down > 0) * (down < 1)
    inside = abs(page.x - foot.real) < spread
    page.paint(inks.split()[0], inside)
    droop = 0.6 * np.sign(page.x - foot.real)
    page.dab(page.scatter(int(height**2 / 55), inside), inks, droop, 4 + height / 28, 1.8)
