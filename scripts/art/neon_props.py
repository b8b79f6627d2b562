"""The neon theme's props: signs of bent glass tube."""

import numpy as np
from PIL.Image import Image

from art import neon
from art.canvas import Canvas
from art.paint import Field, ease, from_edge, lit, opaque, over, ramp, rgb
from art.paths import Line, arc, mirrored, moved, trace
from art.strokes import word

PINK, BLUE, GREEN, YELLOW = "#ff1c9c", "#00c8ff", "#20ff50", "#ffd800"
ORANGE, VIOLET, RED = "#ff7810", "#9038ff", "#ff2028"


def rat() -> Image:
    body = trace(
        "378,112 335,102~ 280,80~ 220,78~ 168,106~ 140,156~ 142,198~ 168,216;"
        "418,116 452,134~ 482,170 462,188~ 420,196~ 384,200; 334,208 298,214~ 262,214;"
        "190,150 222,136~ 250,160~ 242,198~ 200,224 196,251 240,251;"
        "346,166 346,196~ 366,226~ 372,251 398,251; 308,224 296,251 318,251"
    )
    pink = trace(
        "128,196 96,214~ 56,214~ 30,186~ 34,146~ 64,112~ 78,78~ 62,44;"
        "388,130 372,108~ 378,84~ 400,78~ 414,98~ 410,126"
    )
    whiskers = trace("468,144 470,122~ 462,100; 470,198 462,216~ 446,228; 484,196 488,214~ 484,230")
    tubes = {BLUE: body, PINK: [*pink, arc(486 + 172j, 3)], YELLOW: [arc(440 + 148j, 2)]}
    page = Canvas(512, 256)
    # A black body, or the floor's lines would run through it.
    page.paint("#000000", page.shape([np.concatenate([body[0][::-1], *body[1:3]])]))
    _light(page, 4, tubes | {VIOLET: whiskers})
    return page.image()


def smiley() -> Image:
    centre = 192 + 192j
    eyes = mirrored(trace("140,108~ 152,120~ 153,150~ 140,166~ 127,150~ 128,120~"), 192)
    mouth = [arc(centre, 98, 18, 162), *mirrored(trace("86,226 99,221~ 109,211"), 192)]
    return _sign(384, 384, 6, {YELLOW: [arc(centre, 146, 94, 446)], BLUE: eyes, PINK: mouth})


def start() -> Image:
    corners = (78 + 198j, 78 + 78j, 434 + 78j, 434 + 198j)
    bends = [arc(corner, 38, 90 * n + 90, 90 * n + 180) for n, corner in enumerate(corners)]
    frame = [np.concatenate([[226 + 236j], *bends, [286 + 236j]])]
    arrows = trace("214,272 256,238 298,272; 214,306 256,272 298,306")
    letters = word("START", 252 + 136j, 86, gap=2.5, lean=0.12)
    return _sign(512, 352, 6, {PINK: frame, GREEN: letters, YELLOW: arrows})


def title() -> Image:
    cube = trace(
        "256,40 334,84 334,174 256,218 178,174 178,84 256,40; 190,91 256,128 322,91;256,128 256,204"
    )
    rules = trace("44,110 146,110; 76,136 146,136; 108,162 146,162")
    letters = word("3D MAZE", 254 + 294j, 74, lean=0.18)
    tubes = {BLUE: cube, ORANGE: mirrored(rules, 256), PINK: letters}
    return _sign(512, 416, 4.5, tubes | {VIOLET: trace("40,368 456,368")})


def flamingo() -> Image:
    bird = trace(
        "352,92 338,62~ 308,52~ 282,70~ 280,108~ 306,156~ 314,190~ 296,204~ 262,182~ 212,174~"
        " 164,198~ 132,244~ 106,290 152,274~ 200,288~ 262,286~ 316,256~ 342,204~ 332,150~ 308,108~"
        " 312,92~ 336,104; 272,220 228,206~ 186,222~ 158,252 214,260~ 256,248"
    )
    beak = trace("352,92 372,116~ 366,152 354,122~ 336,104")
    legs = trace("236,300 242,372 238,452; 206,300 160,366 262,384 270,404")
    water = trace(
        "206,444 176,452~ 196,464~ 240,468~ 286,464~ 302,452~ 272,444;"
        "150,440 112,456~ 140,476; 330,440 368,456~ 340,476"
    )
    reeds = trace("396,440 394,380~ 410,320; 412,444 426,396~ 458,366; 84,440 82,396~ 60,356")
    tubes = {PINK: bird, YELLOW: [*beak, arc(318 + 74j, 1)], ORANGE: legs, BLUE: water}
    return _sign(512, 512, 4, tubes | {GREEN: reeds})


def cocktail() -> Image:
    glass = trace("128,128 384,128 262,280 262,404 328,432 184,432 250,404 250,280 128,128")
    drink = trace("178,166 214,158~ 256,168~ 296,174~ 334,164")
    olive = [arc(248 + 214j, 18), *trace("236,198 160,72")]
    spokes = [arc(384 + 128j, 10, turn, turn)[:1] for turn in (225, 280, 335, 30, 85)]
    lemon = [np.append(spoke, 384 + 128j + 3.4 * (spoke - 384 - 128j)) for spoke in spokes]
    bubbles = [arc(254 + 92j, 9), arc(290 + 62j, 12), arc(240 + 48j, 6)]
    tubes = {BLUE: glass, PINK: drink + bubbles, GREEN: olive}
    return _sign(512, 480, 4, tubes | {YELLOW: [arc(384 + 128j, 50, 190, 478), *lemon]})


def sunset() -> Image:
    """It takes the place of the wall's panel, so it has the wall's own border."""
    page, horizon = Canvas(512, 512), 318
    x, y = page.x, page.y
    sky = ramp((y - 60) / (horizon - 60), "#000000", "#0c0020", "#2c0448", "#7c0c60")
    page.paint(over(sky, "#04000c", y > horizon), 1)
    random = np.random.RandomState(3)
    stars = random.uniform((30, 30), (482, 230), (70, 2)) @ (1, 1j)
    page.paint("#c8dcff", page.balls(stars, random.uniform(0.3, 1.1, 70))[0])
    slats = ease(-0.7, 0.7, abs(y % 17 - 8.5) - (y - 176) / 26 + 2 * (y < 176))
    sun = page.balls(256 + 218j, 112)[0] * (y < horizon)
    page.paint(PINK, 0.55 * page.soften(sun, 20))
    page.paint(ramp((y - 106) / 212, "#fff470", "#ffb020", "#ff4860", "#ff10b0"), sun * slats)
    ridge = trace("24,318 24,262 58,226 84,256 116,208 150,268 172,256 222,318")
    facets = trace(
        "58,226 50,280 24,318; 50,280 84,256 92,318 50,280; 116,208 118,272 84,256;"
        "92,318 118,272 150,268 160,318 118,272; 172,256 160,318"
    )
    hills, facets = (
        [*lines, *(512 - each.real + 1j * (0.72 * each.imag + 89) for each in lines)]
        for lines in (ridge, facets)
    )
    page.paint("#060018", page.shape(hills))
    page.paint(PINK, 0.4 * ease(130, 0, abs(x - 256)) * ease(470, horizon, y) * (y > horizon))
    rungs = [np.array([0, 512]) + 1j * (horizon + 1.9 * n**2.1) for n in range(1, 10)]
    rails = [np.array([256 + 17 * n + 318j, 256 + 96 * n + 512j]) for n in range(-14, 15)]
    _light(page, 0.9, {VIOLET: facets, PINK: rungs + rails})
    _light(page, 1.5, {BLUE: [*(hill[1:] for hill in hills), *trace("0,318 512,318")]})
    _palm(page, 92 + 486j, 112 + 300j, 0.95)
    _palm(page, 440 + 486j, 410 + 338j, 0.75)
    inside = page.box(30, 30, 482, 482, 22)
    scene = lit(np.asarray(page.image())[..., :3] / 255, inside.clip(0, 1))
    frame = neon.tube(abs(inside), "#ff1cc0", 2.4) + neon.tube(from_edge(512), "#00d8ff", 4.5)
    return opaque(scene + frame)


def _palm(page: Canvas, foot: complex, crown: complex, size: float) -> None:
    trunk = np.linspace(foot, crown, 12) - 0.4 * (crown - foot).real * np.sin(np.linspace(0, 3, 12))
    leaves = trace(
        "0,0 30,-8~ 58,10~ 68,38 48,18~ 26,8~ 0,0; 0,0 22,-30~ 52,-34~ 76,-14 48,-18~ 24,-14~ 0,0;"
        "0,0 2,-32~ 18,-54~ 40,-60 22,-42~ 12,-22~ 0,0; 0,0 22,12~ 34,34~ 30,58 20,36~ 10,18~ 0,0"
    )
    fronds = moved(mirrored(leaves, 0), crown, size)
    page.paint("#000000", page.limb([trunk], 10, 7, 6)[0] + page.shape(fronds))
    _light(page, 1.2, {ORANGE: [trunk - 4, trunk + 4], GREEN: fronds})


def _sign(width: int, height: int, radius: float, tubes: dict[str, list[Line]]) -> Image:
    page = Canvas(width, height)
    _light(page, radius, tubes)
    return page.image()


def _light(page: Canvas, radius: float, tubes: dict[str, list[Line]]) -> None:
    """Paint tubes of each colour: all the haloes first, so that none veils a neighbour."""
    distances = {colour: page.distance(lines, 2 * radius + 1) for colour, lines in tubes.items()}
    glass = {colour: ease(radius + 0.8, radius - 0.6, away) for colour, away in distances.items()}
    for colour, mask in glass.items():
        page.paint(colour, _halo(page, mask, radius))
    for colour, mask in glass.items():
        core = 0.88 * ease(0.95 * radius, 0.1 * radius, distances[colour])
        page.paint(over(rgb(colour), "#ffffff", core), mask)


def _halo(page: Canvas, glass: Field, radius: float) -> Field:
    margin = np.minimum(np.minimum(page.x, page.width - page.x), page.y)
    if not glass[-8:].any():
        margin = np.minimum(margin, page.height - page.y)
    glow = 0.7 * page.soften(glass, 1.3 * radius) + 0.8 * page.soften(glass, 3.5 * radius)
    return glow * ease(1, 24, margin)
