"""HDR photos: telling them by their coding, and mapping their light to what a screen can show."""

import functools
import math
import re
from typing import NamedTuple

from PIL import Image, ImageFilter

_PQ, _HLG = 16, 18
_BT2020, _P3 = 9, 12
"""These four are the numbers that ITU-T H.273 gives them, which every format uses."""
_TO_SRGB = {
    _BT2020: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    _P3: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
_PAPER_WHITE, _HLG_PEAK = 203, 1000
"""In candelas a square metre, as ITU-R BT.2408 has them."""
_KNEE = 0.75
"""Light above this share of paper white is compressed into what is left of the screen's range."""
_TABLE_SIDE = 25
_HEADER_BYTES = 2**16
_IN_HEADER = {"PNG": rb"\0\0\0\x04cICP(.)(.)", "AVIF": rb"colrnclx\0(.)\0(.)"}
"""Pillow doesn't give us these."""
_IN_PROFILE = rb"cicp\0\0\0\0(.)(.)"


class Coding(NamedTuple):
    """What an image's numbers mean."""

    primaries: int
    transfer: int


def hdr_coding_of(file: Image.Image) -> Coding | None:
    """An image's coding, if that is PQ or HLG. The image must be open, and not yet loaded."""
    stated = [re.search(_IN_PROFILE, file.info.get("icc_profile") or b"", re.DOTALL)]
    if (pattern := _IN_HEADER.get(file.format or "")) and (stream := getattr(file, "fp", None)):
        place = stream.tell()
        stream.seek(0)
        stated.append(re.search(pattern, stream.read(_HEADER_BYTES), re.DOTALL))
        stream.seek(place)
    codings = [Coding(ord(found[1]), ord(found[2])) for found in stated if found]
    if nclx := file.info.get("nclx_profile"):
        codings.append(Coding(nclx["color_primaries"], nclx["transfer_characteristics"]))
    return next((coding for coding in codings if coding.transfer in (_PQ, _HLG)), None)


def tone_mapped(image: Image.Image, coding: Coding) -> Image.Image:
    """An HDR image in sRGB. Paper white is nearly white, and highlights roll off above it."""
    light_of = _pq_light if coding.transfer == _PQ else _hlg_light
    curve = [round(255 * _srgb_signal(_rolled_off(light_of(n / 255)))) for n in range(256)]
    image = image.convert("RGB").point(3 * curve)
    return image.filter(_to_srgb(coding.primaries)) if coding.primaries in _TO_SRGB else image


def _pq_light(signal: float) -> float:
    """As SMPTE ST 2084 defines it."""
    root = signal ** (32 / 2523)
    share = max(root - 107 / 128, 0) / (2413 / 128 - 299 / 16 * root)
    return float(10_000 * share ** (8192 / 1305))


def _hlg_light(signal: float) -> float:
    """As ITU-R BT.2100 defines it for a grey."""
    bright = (math.exp((signal - 0.559911) / 0.178833) + 0.284669) / 12
    return float(_HLG_PEAK * (signal**2 / 3 if signal <= 0.5 else bright) ** 1.2)


def _rolled_off(light: float) -> float:
    share = light / _PAPER_WHITE
    return share if share <= _KNEE else 1 - (1 - _KNEE) ** 2 / (share + 1 - 2 * _KNEE)


@functools.cache
def _to_srgb(primaries: int) -> ImageFilter.Color3DLUT:
    """A table from these primaries to sRGB's. Both sides have sRGB's curve."""

    def converted(*signal: float) -> tuple[float, ...]:
        red, green, blue = map(_srgb_light, signal)
        mixed = (a * red + b * green + c * blue for a, b, c in _TO_SRGB[primaries])
        return tuple(_srgb_signal(min(max(light, 0), 1)) for light in mixed)

    return ImageFilter.Color3DLUT.generate(_TABLE_SIDE, converted)


def _srgb_signal(light: float) -> float:
    return 12.92 * light if light < 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055


def _srgb_light(signal: float) -> float:
    return signal / 12.92 if signal < 0.04045 else ((signal + 0.055) / 1.055) ** 2.4
