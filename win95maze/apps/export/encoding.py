"""The quality, resolution and frame rate of an export, and the order in which to lower them."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from win95maze.apps.export.formats import Format
from win95maze.settings.schema import spell

_QUALITY_STEP, _FPS_STEP, _SIDE_STEP = 2, 0.9, 0.96
_SAME_SECONDS, _SAME_SHARE = 0.01, 0.001


class Encoding(msgspec.Struct, frozen=True):
    """The three settings that decide a file's size."""

    quality: int
    resolution: tuple[int, int]
    fps: int = 1


def cheaper_encodings(wanted: Encoding, format: Format, seconds: float | None) -> list[Encoding]:
    """`wanted`, and then ever cheaper encodings. `seconds` is a clip's length, or None."""
    encodings = [wanted]
    # The least quality, rate and shorter side that look fair, then poor, then only just usable.
    for quality, fps, side in ((30, format.fair_fps, 180), (20, 10, 120), (10, 5, 72)):
        while not format.lossless and (last := encodings[-1]).quality > quality:
            encodings.append(replace(last, quality=max(quality, last.quality - _QUALITY_STEP)))
        if seconds:
            encodings += [
                replace(encodings[-1], fps=rate) for rate in _rates(encodings[-1].fps, fps, seconds)
            ]
        sizes = _sizes(wanted.resolution, min(encodings[-1].resolution), side)
        encodings += [replace(encodings[-1], resolution=size) for size in sizes]
    return encodings


def what_was_lowered(wanted: Encoding, used: Encoding) -> str:
    """What is lower in `used` than was wanted, in words."""
    changes = (
        ("quality", wanted.quality, used.quality),
        ("frame rate", wanted.fps, used.fps),
        ("resolution", wanted.resolution, used.resolution),
    )
    return ", ".join(
        f"{name} from {spell(old)} to {spell(new)}" for name, old, new in changes if old != new
    )


def _rates(fps: int, least: int, seconds: float) -> Iterator[int]:
    """Ever lower frame rates, at which whole frames still fill the clip's length."""
    slack = max(_SAME_SECONDS, _SAME_SHARE * seconds)
    for rate in range(fps - 1, least - 1, -1):
        whole = abs(max(1, round(seconds * rate)) / rate - seconds) <= slack
        if whole and (rate <= fps * _FPS_STEP or rate == least):
            yield (fps := rate)


def _sizes(shape: tuple[int, int], side: int, least: int) -> Iterator[tuple[int, int]]:
    """Sizes of this shape whose shorter side falls from `side`. They are even, as video needs."""
    while side > least:
        side = max(least, int(side * _SIDE_STEP) // 2 * 2)
        width, height = (2 * round(each * side / min(shape) / 2) for each in shape)
        yield width, height
