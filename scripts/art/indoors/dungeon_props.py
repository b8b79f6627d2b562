"""What the dungeon has besides its walls: a torch, a trophy of arms and a rat."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.indoors.easel import Easel
from art.noise import Noise
from art.paint import ease, over, ramp
from art.paths import mirrored, moved, trace
from art.shading import GOLD, STEEL, glossy, matte, metal, normals

IRON = ("#08080a", "#242226", "#5c5858")
SKIN = ("#2c1c1c", "#80605c", "#c09c94")
EYE = ("#200000", "#901008", "#f04020")


def torch() -> Image:
    """Its top is at the centre of the image, where the engine draws the flame."""
    page, noise = Canvas(128, 384), Noise(31, 128, 384)
    shaft, height = page.limb(trace("64,220 64,364"), 11, 9, 6)
    grain = normals(height + 0.4 * noise.blobs(0.8, 12))
    page.paint(matte(grain, "#0c0604", "#40240f", "#84542c"), shaft)
    head, _ = page.limb(trace("64,208 64,228"), 19, 16)
    heat = ease(240, 190, page.y) + 0.16 * noise.blobs(2.5, 1.5)
    page.paint(ramp(heat, "#100806", "#481004", "#e05010", "#ffd060"), head)
    basket = mirrored(trace("56,252 42,236~ 38,208~ 30,190; 61,252 55,228~ 53,194"), 64)
    curls = mirrored(trace("60,312 42,300~ 36,282~ 45,274~ 50,283~ 44,287"), 64)
    hoops = trace("39,212 64,216~ 89,212; 44,238 64,242~ 84,238")
    for lines, radius in ((basket + curls, 2.8), (hoops, 3), (trace("54,254 74,254"), 5)):
        iron, height = page.limb(lines, radius)
        page.lay(glossy(normals(height), *IRON, gloss=0.3), iron, 2)
    collar, height = page.limb(trace("55,314 73,314; 59,360 69,360; 64,364 64,375"), 4.5)
    page.lay(glossy(normals(height), *IRON, gloss=0.3), collar, 2)
    # It stands in the brightest of its own light, which would bleach it.
    page.light(1 - 0.55 * ease(200, 240, page.y))
    return page.image()


def arms() -> Image:
    """A shield on two crossed swords."""
    page, noise = Canvas(512, 512), Noise(38, 512)
    for turn in np.exp([0.72j, -0.72j]):
        blade = page.shape(moved(trace("-11,-140 11,-140 9,190 0,222 -9,190"), 256 + 236j, turn))
        ridge = -0.5 * abs(((page.place - (256 + 236j)) / turn).real)
        page.paint("#000000", page.shadow(blade, 8))
        page.paint(0.8 * metal(normals(ridge + 0.06 * noise.blobs(2)), *STEEL), blade)
        grip, height = page.limb(moved(trace("0,-144 0,-196"), 256 + 236j, turn), 7)
        page.lay(matte(normals(height), "#0c0604", "#40240f", "#84542c"), grip)
        guard = moved(trace("-42,-132 0,-143~ 42,-132; 0,-200 0,-206"), 256 + 236j, turn)
        hilt, height = page.limb(guard, 9, 5, 7, 5, 9)
        page.lay(metal(normals(height), *GOLD), hilt)
    outline = trace("166,146 256,132~ 346,146 344,236~ 316,312~ 256,366 196,312~ 168,236~ 166,146")
    shield = page.shape(outline)
    chevron = 18 - abs(page.y - 222 - 0.8 * abs(page.x - 256))
    coins, _ = page.balls((206 + 186j, 306 + 186j, 256 + 296j), 17)
    field = over("#2c50a0", "#e0b040", np.maximum(chevron, coins))
    field = over(field, "#484040", ease(1.7, 2.3, noise.clouds(5, 0.9)))
    page.paint("#000000", page.shadow(shield, 12))
    page.paint(field * matte(normals(page.cushion(shield, 26)), "#303030", "#ffffff"), shield)
    rim, height = page.limb(outline, 6)
    page.lay(0.7 * metal(normals(height), *STEEL), rim)
    return page.image()


def rat() -> Image:
    """A grey sewer rat, hunched and shaggy, facing right."""
    page = Easel(512, 256, 39)
    limbs = (
        ("160,206 110,232~ 56,236~ 20,208~ 26,166~ 50,146", (11, 7, 4.5, 1.5)),
        ("250,210 246,244 274,248; 344,204 330,236 346,249", (8, 4.5, 3)),
        ("200,214 184,248 226,251; 366,204 380,244 408,251", (9, 5.5, 3.5)),
    )
    for lines, radii in limbs:
        skin, height = page.limb(trace(lines), *radii)
        page.lay(matte(normals(height + 0.3 * np.sin(1.3 * page.x)), *SKIN), skin)
    back = "140,200~ 150,138~ 196,84~ 258,70~ 322,96~ 372,126~ 420,134~ 462,162~ 494,194~ 470,206~"
    belly = "420,208~ 380,216~ 350,214~ 290,222~ 230,226~ 190,234~"
    body = page.shape(trace(f"{back} {belly}"))
    muscles = page.soften(page.balls((212 + 184j, 352 + 180j), (44, 24))[0], 8)
    facing = normals(page.cushion(body, 26) + 16 * muscles)
    page.paint(matte(facing, "#141418", "#484a50", "#94969c"), body)
    lie = np.angle(page.place - (500 + 196j)) - 0.9 * ease(320, 130, page.x)
    coat, light = body * ease(236, 212, page.y), ease(0.15, 0.55, page.colours()[..., 0])
    for inks, share in (("#202024 #303034", 1 - light), ("#505054 #68686c #8c8c90", light)):
        roots = page.scatter(2600, coat * share**2 * ease(490, 420, page.x))
        page.dab(roots, inks, lie, 4 + 22 * ease(490, 300, roots.real), 1.2)
    reach = page.oval(394 + 128j, 17, 22)
    page.lay(matte(normals(-7 * ease(0.9, 0.2, reach)), *SKIN), ease(1.05, 0.95, reach))
    page.paint("#302020", 0.7 * ease(1, 0.3, page.oval(398 + 135j, 9, 13)))
    page.fill("#e8d8a0", "474,204 482,202 479,216 475,215")
    for centre, radius, colours in ((446 + 168j, 7, EYE), (492 + 192j, 6, SKIN)):
        ball, height = page.balls(centre, radius)
        page.lay(glossy(normals(height), *colours, polish=20), ball, 2)
    whiskers = trace(
        "0,0 -24,8~ -44,28; 0,2 -12,18~ -18,40; 0,-2 -30,-2~ -56,6; 2,-6 4,-28~ 16,-46"
    )
    page.paint("#b8b8b8", page.hairs(moved(whiskers, 480 + 194j), 0.75))
    return page.image()
