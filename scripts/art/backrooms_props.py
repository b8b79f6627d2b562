"""The few things in the backrooms: an exit sign, a note, and a door that leads nowhere."""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.noise import Noise
from art.paint import ease, lit, over, ramp
from art.paths import Line, mirrored, moved, trace
from art.shading import GOLD, LAMP, STEEL, matte, metal, normals
from art.strokes import word

PLASTIC = ("#38362c", "#98947c", "#dcd8c0", "#f0ecd8")


def exit_sign() -> Image:
    page, noise = Canvas(512, 320), Noise(41, 512, 320)
    case = page.box(36, 36, 476, 284, 18)
    page.paint("#40ff80", 0.7 * page.soften(case.clip(0, 1), 12) * ease(-32, -12, case))
    height = 7 * np.sqrt(ease(0, 12, case)) - 5 * ease(17, 23, case)
    grime = 1 - 0.12 * ease(0, 2, noise.clouds(14, 0.8)) - 0.15 * ease(200, 290, page.y)
    page.paint(lit(matte(normals(height), *PLASTIC), grime), case)
    face = case - 22
    # One of its two bulbs is failing.
    bulbs = ease(260, 0, abs(page.place - (170 + 150j)))
    bulbs += 0.6 * ease(200, 0, abs(page.place - (370 + 160j)))
    glass = 0.2 + 0.55 * bulbs + 0.015 * noise.blobs(1) - 0.2 * ease(14, 0, face)
    page.paint(ramp(glass, "#02200c", "#067830", "#18c858"), face)
    letters = trace(
        "0,0 68,0 68,21 23,21 23,53 60,53 60,74 23,74 23,109 68,109 68,130 0,130;"
        "82,0 108,0 172,130 146,130; 146,0 172,0 108,130 82,130; 190,0 213,0 213,130 190,130;"
        "230,0 314,0 314,21 284,21 284,130 260,130 260,21 230,21"
    )
    arrows = mirrored(trace("92,238 116,223 116,233 170,233 170,243 116,243 116,253"), 256)
    legend = page.soften(page.shape(moved(letters, 99 + 80j) + arrows), 0.7)
    page.paint("#60ff98", 0.7 * page.soften(legend, 8))
    page.paint(ramp(bulbs, "#a8f0b8", "#ffffff"), legend)
    crack = trace("454,70 432,92 436,108 418,130 421,150; 432,92 414,88; 436,108 452,122")
    page.paint("#02200c", 0.7 * page.hairs(crack, 1))
    page.paint("#ffffff", 0.1 * ease(3, -3, page.x + 1.6 * page.y - 330) * face.clip(0, 1))
    _screws(page, [47 + 160j, 465 + 160j, 256 + 47j, 256 + 273j], 5)
    return page.image()


def note() -> Image:
    page, noise = Canvas(416, 480), Noise(42, 416, 480)
    tilt = np.exp(-0.06j)
    flat = (page.place - (208 + 250j)) / tilt
    x, y = flat.real, flat.imag
    holes = ease(6, 7.4, np.hypot(x + 146, (y + 60) % 130 - 65))
    torn = 200 - y + 2.2 * noise.clouds(8, 0.7)
    dog_ear = (325 - x - y) / 1.41
    inset = np.minimum.reduce([168 - abs(x), y + 200, torn, dog_ear])
    sheet = inset.clip(0, 1) * holes
    paper = ramp(0.75 + 0.07 * noise.clouds(24) - 0.3 * ease(20, 0, inset), "#b8a878", "#f0ecdc")
    paper = over(paper, "#6890b8", 0.5 * ease(1.2, 0.2, abs(y % 26 - 13)) * (y > -150))
    paper = over(paper, "#d06060", 0.6 * ease(1.3, 0.3, abs(x + 124)))
    ring = abs(abs(flat - (92 - 128j)) - 50 + 0.7 * noise.blobs(4))
    page.paint(over(paper, "#8c5c24", ease(4, 1, ring) * (0.22 + 0.12 * noise.blobs(14))), sheet)
    heading = word("START", 10 - 72j, 62, lean=0.1) + word("HERE", 8 + 20j, 58, gap=3, lean=0.1)
    underline = trace("-96,74 10,68~ 124,72; -70,84 20,79~ 104,82")
    _scrawl(page, moved(heading + underline, 208 + 250j, tilt), 4.6, "#14141c", noise)
    advice = word("KEEP WALKING", 10 + 130j, 25, lean=0.2)
    _scrawl(page, moved(advice, 208 + 250j, tilt), 1.9, "#a01410", noise)
    creases = 2.2 * abs(noise.blobs(26)) + 0.7 * abs(noise.blobs(11))
    creases += 0.12 * abs(x - 4) - 0.1 * abs(y + 14)
    page.light(0.42 + 0.82 * (normals(creases) @ LAMP))
    flap = ease(0, 1, np.minimum.reduce([x - 125, y - 157, dog_ear]))
    page.light(1 - 0.5 * page.soften(flap, 4))
    page.paint(ramp(dog_ear / 30, "#b0a888", "#f4f0e0"), flap)
    for centre, turn in ((62 + 66j, -0.6j), (334 + 50j, 0.45j)):
        strip = (page.place - centre) / np.exp(turn)
        tape = np.minimum(17 - abs(strip.imag), 46 - abs(strip.real) + 1.6 * noise.blobs(1.4))
        wrinkles = normals(0.7 * abs(noise.blobs(3, 9)) + 0.05 * noise.blobs(0.7))
        page.lay(matte(wrinkles, "#282a2c", "#808488", "#c8ccd0"), tape.clip(0, 1), 2)
    return page.image()


def door() -> Image:
    page, noise = Canvas(512, 512), Noise(43, 512)
    x, y = page.x, page.y
    frame = page.box(152, 74, 360, 560)
    page.paint("#201804", 0.6 * page.soften(frame.clip(0, 1), 5))
    moulding = np.interp(frame, (0, 2, 5, 7, 12, 15), (0, 3, 3, 2, 2, -2))
    page.paint(matte(normals(moulding), "#18140c", "#5c543c", "#948a68"), frame)
    page.paint("#060402", frame - 15)
    leaf = page.box(169, 91, 343, 506)
    rings = np.sin(x / 1.9 + 4 * noise.blobs(16, 110))
    grain = 0.55 + 0.035 * rings + 0.04 * noise.blobs(0.5, 16) + 0.04 * noise.blobs(10, 70)
    grain -= 0.25 * ease(9, 0, leaf) + 0.2 * ease(46, 0, abs(page.place - (322 + 306j)))
    page.paint(ramp(grain, "#24140a", "#6c4420", "#a87840"), leaf)
    _window(page, noise)
    plate = page.box(175, 456, 337, 501, 2)
    scuffs = 0.05 * noise.blobs(20, 0.5) - 0.2 * ease(1.4, 2.6, noise.blobs(6, 1))
    sheen = 0.5 + 0.1 * np.sin((x + y / 2) / 30) + scuffs + 0.2 * ease(2.5, 0, plate) * (y < 470)
    page.lay(ramp(sheen, *STEEL) * (1, 0.96, 0.8), plate.clip(0, 1), 1)
    _screws(page, [181 + 462j, 331 + 462j, 181 + 495j, 331 + 495j], 2)
    page.lay("#1c1c1c", page.box(214, 268, 298, 290, 2).clip(0, 1), 2)
    page.paint("#d8d4c0", page.stroke(word("NO EXIT", 256 + 279j, 12), 0.8))
    rose = page.box(316, 298, 332, 346, 4).clip(0, 1)
    page.lay(0.8 * metal(normals(page.cushion(rose, 1.5)), *STEEL), rose, 2)
    page.paint("#080808", page.limb(trace("324,332 324,339"), 2.2, 0.8, 1.2)[0])
    lever, height = page.limb(trace("324,312 306,312~ 290,315"), 5.5, 3.2, 3.2, 3)
    page.lay(metal(normals(height), *STEEL), lever, 5)
    hinges, height = page.limb(trace("168,126 168,146; 168,286 168,306; 168,436 168,456"), 2.6)
    page.lay(0.7 * metal(normals(height), *GOLD), hinges, 2)
    warning = word("NOT", 74 + 196j, 32) + word("THIS", 76 + 242j, 32) + word("WAY", 76 + 288j, 32)
    arrow = trace("128,336 80,330~ 28,338; 52,318 26,338 54,354")
    _scrawl(page, moved(warning + arrow, -22 + 6j, np.exp(-0.08j)), 2.2, "#241810", noise)
    tally = trace("0,0 1,26; 9,-1 9,25; 18,1 17,27; 26,0 27,25; -6,21 33,4")
    days = [line for at in (384 + 212j, 436 + 215j, 386 + 252j) for line in moved(tally, at)]
    _scrawl(page, days + moved(tally[:3], 438 + 256j), 1.1, "#382814", noise)
    return page.image()


def _window(page: Canvas, noise: Noise) -> None:
    """Wired glass, with someone standing in the dark behind it."""
    bead = page.box(212, 122, 300, 252)
    page.lay(
        0.6 * metal(normals(np.interp(bead, (0, 2, 5), (0, 2, 0))), *STEEL), bead.clip(0, 1), 2
    )
    figure = page.shape(
        trace(
            "262,160~ 276,172~ 273,200~ 274,210~ 300,228~ 296,270~ 226,270~ 226,230~"
            " 250,210~ 247,174~"
        )
    )
    gloom = 0.25 + 0.5 * ease(270, 110, page.y) + 0.04 * noise.blobs(0.8)
    pane = ramp(gloom * (1 - 0.9 * page.soften(figure, 3.5)), "#020302", "#585c38")
    wire = np.minimum(*(abs((page.x + side * page.y) % 14 - 7) for side in (1, -1)))
    page.paint(over(pane, "#8c9078", 0.3 * ease(1.2, 0, wire)), bead - 5)
    page.paint("#d8dcb0", 0.8 * page.balls((255 + 181j, 268 + 181j), 1.1)[0])


def _screws(page: Canvas, places: list[complex], radius: float) -> None:
    heads, height = page.balls(places, radius)
    page.lay(0.8 * metal(normals(0.6 * height), *STEEL), heads, 1)
    slots = [place + 0.8 * radius * np.exp(1j * abs(place)) * np.array([-1, 1]) for place in places]
    page.paint("#181814", page.stroke(slots, radius / 8))


def _scrawl(page: Canvas, lines: list[Line], radius: float, ink: str, noise: Noise) -> None:
    """Write with a felt pen in an unsteady hand."""
    shaken = []
    for line in lines:
        nudge, turn = noise.random.normal(0, (0.3 * radius, 0.045))
        middle = line.mean()
        shaken.append(middle + (line - middle) * (1.04 + 1j * turn) + nudge * (0.6 + 1j))
    away = page.distance(shaken, 2 * radius + 2) + 0.1 * radius * noise.clouds(6, 0.6)
    page.paint(ink, ease(radius + 0.7, radius - 0.7, away) * (0.9 + 0.06 * noise.blobs(1, 3)))
