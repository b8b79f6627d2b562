"""Winged things, facing right. Each is seen from above, and in its last quarter from the side.

`sight_parts.glsl` folds the first view into wings, and stands the second between them.
"""

import numpy as np
from PIL.Image import Image

from art.canvas import Canvas
from art.paint import Field, ease, lit, ramp
from art.paths import Line, trace

_SIDE, _SPINE = 128, 48


def butterfly(*colours: str) -> Image:
    """The colours run from the body out to the wings' dark borders."""
    sheet = Canvas(_SIDE, _SIDE)
    out = abs(sheet.y - _SPINE)
    from_root = sheet.x - 68 + 1j * out
    veins = 1 - 0.5 * ease(0.8, 1, np.cos(17 * np.angle(from_root)))
    colour = lit(ramp(abs(from_root) / 36, *colours), veins)
    hind = "68,47 66,28~ 58,13~ 42,13~ 32,26~ 37,41~ 52,47"
    fore = "72,47 88,33~ 97,14~ 95,3~ 78,5~ 62,14~ 61,32~ 64,47"
    for outline in (hind, fore):
        wing = sheet.shape(_both_sides(outline))
        inside = sheet.soften(wing, 3.5)
        sheet.paint(colour, wing)
        border = wing * ease(0.88, 0.8, inside) * ease(14, 26, out)
        sheet.paint("#1c1210", border)
        spots = ease(0.07, 0.02, abs(inside - 0.7)) * ease(0, 0.6, np.cos(34 * np.angle(from_root)))
        sheet.paint("#fff8e8", border * spots * ease(30, 36, abs(from_root)))
    sheet.paint("#281c14", sheet.limb(trace("44,48 82,48; 44,112 82,112"), 1.2, 2.4, 3.2, 2.2)[0])
    sheet.paint("#281c14", sheet.hairs(_both_sides("82,48 92,44~ 101,38"), 0.8))
    return sheet.image()


def swallow() -> Image:
    sheet = Canvas(_SIDE, _SIDE)
    wings = _both_sides("84,48 86,35~ 77,20~ 48,2 63,22~ 68,36~ 66,48")
    tail = _both_sides("60,44 46,43~ 18,35 42,48 60,48")
    sheet.paint("#161c30", sheet.shape([*wings, *tail]))
    sheet.paint("#161c30", sheet.limb(trace("46,48 96,48; 36,112 96,112"), 1.5, 4, 6, 6, 3.5)[0])
    sheet.paint("#d8d0c4", sheet.limb(trace("54,114 84,115"), 1, 3.5, 3)[0])
    return sheet.image()


def goose() -> Image:
    sheet = Canvas(_SIDE, _SIDE)
    wings = sheet.shape(_both_sides("70,48 73,32~ 72,22~ 61,8~ 49,2 51,16~ 50,30~ 48,48"))
    sheet.paint(ramp(abs(sheet.y - _SPINE) / 46, "#5c544c", "#4c443c", "#24201c"), wings)
    spines = trace("28,48 104,48; 28,112 60,113~ 84,111~ 104,110")
    body, _ = sheet.limb(spines, 2, 5, 7.5, 7.5, 5, 2.4, 2.2, 3.2, 1)
    sheet.paint(ramp((sheet.x - 28) / 64, "#c8c4bc", "#70665c", "#8c8278", "#1c1a18"), body)
    return sheet.image()


def bat() -> Image:
    sheet = Canvas(_SIDE, _SIDE)
    wings = "74,48 74,37~ 84,25 77,11~ 62,2 62,11~ 52,16 56,24~ 47,30 51,38~ 44,44 38,48"
    membrane = ramp((84 - sheet.x) / 40, "#5c4038", "#a87860")
    sheet.paint(membrane, sheet.shape(_both_sides(wings)))
    bones = _both_sides("72,46 73,37 83,25 76,12~ 62,3; 83,25 53,16; 83,25 48,30")
    sheet.paint("#1c1412", sheet.stroke(bones, 0.9))
    sheet.paint("#543c2c", sheet.limb(trace("50,48 82,48; 50,112 82,112"), 3, 6.5, 7, 4.5)[0])
    ears = [*_both_sides("80,47 91,41 79,43"), *trace("76,109 80,100 83,109")]
    sheet.paint("#543c2c", sheet.shape(ears))
    return sheet.image()


def paper_plane() -> Image:
    sheet = Canvas(_SIDE, _SIDE)
    folds = ease(-1, 1, abs(sheet.y - _SPINE) - 0.17 * (124 - sheet.x))
    sheet.paint(_paper(0.88 + 0.12 * folds), sheet.shape(trace("124,48 6,8 10,48 6,88")))
    sheet.paint(_paper(0.78 - 0.01 * (sheet.y - 112)), sheet.shape(trace("124,112 10,112 16,127")))
    return sheet.image()


def _paper(brightness: Field) -> Field:
    return lit(np.array([1.0, 0.99, 0.95]), brightness)


def _both_sides(text: str) -> list[Line]:
    lines = trace(text)
    return [*lines, *(line.conj() + 2j * _SPINE for line in lines)]
