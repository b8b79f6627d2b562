"""A bold, upright serif typeface, with only the letters that the logos need.

The baseline is y = 0 and y is up. Capitals are 700 high and small letters 480; thick strokes are
about 150 wide and thin ones 40. `art.outlines` explains the notation.
"""

from typing import NamedTuple


class Glyph(NamedTuple):
    width: float
    parts: tuple[str, ...] = ()
    """Outlines, which may overlap."""


def _serif(y: float, left: float, right: float, reach: tuple[int, int], slant: float = 0) -> str:
    """A slab at one end of a stroke, joined to it by a curved bracket on each side.

    `reach` is how far it juts out to the left and right. `slant` is how far the stroke moves to
    the right for each unit of distance from the slab.
    """
    inward = 1 if y == 0 else -1

    def at(x: float, depth: float) -> str:
        return f"{x + slant * depth} {y + inward * depth}"

    west, east = left - reach[0], right + reach[1]
    return (
        f"M {west} {y} L {west} {y + inward * 30}"
        f"C {at(left - reach[0] / 4, 33)} {at(left, 48)} {at(left, 125)} L {at(right, 125)}"
        f"C {at(right, 48)} {at(right + reach[1] / 4, 33)} {east} {y + inward * 30} L {east} {y}"
    )


def _stem(left: float, right: float, top: float) -> str:
    return f"M {left} 0 L {left} {top} {right} {top} {right} 0"


def _arched(top: float) -> Glyph:
    """An n, or an h if the stem is tall."""
    flagged_stem = (
        f"M 82 0 L 226 0 226 {top} 196 {top} 12 {top - 36} 12 {top - 66}"
        f"C 64 {top - 66} 82 {top - 82} 82 {top - 150}"
    )
    arch = (
        "M 220 394 C 268 460 320 494 385 494 X 520 345 L 520 0 376 0 376 330 Y 315 420"
        "C 280 420 248 394 220 348"
    )
    feet = _serif(0, 82, 226, (66, 52)), _serif(0, 376, 520, (52, 66))
    return Glyph(596, (flagged_stem, arch, *feet))


_CAPITAL_STEM = _stem(104, 262, 700), _serif(700, 104, 262, (90, 0))
# The drop that ends the lower curve of both 3 and 5.
_TAIL = "C 100 -14 30 25 30 88 Y 98 155"

# fmt: off
GLYPHS = {
    " ": Glyph(170),
    "3": Glyph(530, (
        "M 48 535 C 95 640 165 712 275 712 X 448 565 C 448 490 405 445 340 412"
        f"C 432 385 492 320 492 228 C 492 80 365 -14 205 -14 {_TAIL} C 185 155 180 42 256 42"
        "X 344 165 C 344 280 270 332 160 350 L 160 378 C 250 405 298 445 298 525 Y 200 625"
        "C 145 625 112 590 76 520",
    )),
    "5": Glyph(510, (
        "M 150 700 L 480 700 438 565 156 565 128 480 C 350 470 474 388 474 235"
        f"C 474 85 355 -14 200 -14 {_TAIL} C 185 155 185 42 266 42 X 366 150"
        "C 366 270 240 330 46 335",
    )),
    "9": Glyph(525, (
        "M 255 712 C 400 712 494 590 494 415 C 494 180 330 5 45 -14 L 42 18"
        "C 200 52 295 150 328 290 C 295 270 260 262 220 262 X 28 478 Y 255 712"
        "M 254 674 X 338 430 C 338 390 337 360 334 337 C 318 318 296 310 272 310 X 180 505"
        "Y 254 674",
    )),
    "D": Glyph(755, (
        *_CAPITAL_STEM, _serif(0, 104, 262, (90, 0)),
        "M 180 700 L 345 700 X 725 355 Y 335 0 L 180 0"
        "M 262 618 Y 315 660 X 552 345 Y 325 40 X 262 92",
    )),
    "M": Glyph(945, (
        _stem(104, 154, 700), _stem(680, 838, 700),
        "M 104 700 L 285 700 483 238 676 700 732 700 440 -6 410 -6",
        _serif(700, 104, 154, (90, 0)), _serif(700, 680, 838, (0, 90)),
        _serif(0, 104, 154, (90, 90)), _serif(0, 680, 838, (90, 90)),
    )),
    "P": Glyph(640, (
        *_CAPITAL_STEM, _serif(0, 104, 262, (90, 100)),
        "M 180 700 L 345 700 X 622 508 Y 320 302 L 180 302"
        "M 262 622 Y 305 660 X 456 504 Y 290 342 L 262 342",
    )),
    "a": Glyph(528, (
        "M 42 355 C 42 440 140 494 255 494 C 370 494 445 445 445 335 L 445 100"
        "C 445 55 475 52 503 82 L 522 58 C 485 10 450 -14 400 -14 C 345 -14 312 15 304 66"
        "C 250 10 205 -14 150 -14 X 28 95 C 28 195 130 242 302 295 L 302 370 Y 232 456"
        "C 195 456 174 442 174 420 C 174 398 186 385 186 355 Y 115 292 X 42 355"
        "M 302 254 C 215 225 172 185 172 128 Y 230 62 C 258 62 280 76 302 102",
    )),
    "e": Glyph(474, (
        "M 448 258 C 446 405 370 494 250 494 X 28 236 Y 240 -14 C 335 -14 395 35 450 125"
        "L 421 144 C 380 88 345 68 298 68 C 215 68 176 140 174 258"
        "M 174 298 C 174 410 197 456 246 456 C 295 456 312 410 314 298",
    )),
    "h": _arched(712),
    "n": _arched(494),
    "o": Glyph(524, (
        "M 262 494 X 496 240 Y 262 -14 X 28 240 Y 262 494"
        "M 262 456 X 346 240 Y 262 24 X 178 240 Y 262 456",
    )),
    "t": Glyph(362, (
        "M 18 436 L 18 464 C 100 510 165 580 198 660 L 228 660 228 480 335 480 335 436 228 436"
        "L 228 135 Y 272 68 C 296 68 313 85 331 117 L 358 102 C 322 25 275 -14 205 -14 X 84 115"
        "L 84 436",
    )),
    "y": Glyph(535, (
        "M 48 480 L 202 480 327 165 439 480 487 480 277 -85 C 245 -170 205 -218 130 -218"
        "X 25 -132 Y 88 -68 C 160 -68 138 -160 178 -156 C 205 -153 226 -85 250 -15",
        _serif(480, 48, 202, (42, 70), slant=0.4), _serif(480, 439, 487, (80, 46), slant=-0.365),
    )),
    "z": Glyph(468, (
        "M 42 480 L 440 480 440 452 188 38 250 38 C 355 38 390 70 414 178 L 445 178 430 0 20 0"
        "L 20 28 272 442 215 442 C 112 442 87 415 68 322 L 37 322",
    )),
}
# fmt: on
