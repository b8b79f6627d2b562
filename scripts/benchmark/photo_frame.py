"""Measures `win95maze frame` from outside, on a large library."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import ExifTags, Image
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from benchmark.server import Size, running, x_server

_PHOTOS, _KINDS, _A_FOLDER = 100_000, 50, 200
_PIXELS = 4000, 3000
_KEYS_SHOWN, _SETTLING, _STANDING, _WALKING = 6, 12, 20, 30
_PRESSES = ("Right", "Right", "Right", "Left", "Left", "Left")


class FrameReading(NamedTuple):
    first_photo_s: float
    """Until it fills the screen, which includes the walk to it."""
    key_s: float
    """The longest from a key to its photo."""
    standing_percent: float
    usual_mb: float
    most_mb: float


def make_library(folder: Path) -> None:
    """Hard links to 12-megapixel JPEGs. Each kind has its own red, and a full blue."""
    grain = Image.effect_noise(_PIXELS, 8)
    for kind in range(_KINDS):
        exif = Image.Exif()
        taken = time.localtime(time.time() - (4 * 365.25 + kind) * 86400)  # One is of this day.
        exif[ExifTags.Base.DateTimeOriginal] = time.strftime("%Y:%m:%d 12:00:00", taken)
        red, blue = (Image.new("L", _PIXELS, level) for level in (5 * kind, 255))
        Image.merge("RGB", (red, grain, blue)).save(folder / f"{kind}.jpg", quality=90, exif=exif)
    for number in range(_KINDS, _PHOTOS):
        (album := folder / f"Holiday {number // _A_FOLDER}").mkdir(exist_ok=True)
        os.link(folder / f"{number % _KINDS}.jpg", album / f"IMG_{number}.jpg")


def measure_frame(words: Sequence[str], size: Size) -> FrameReading:
    command = [sys.executable, "-m", "win95maze", "frame", "--photo-seconds", "45", *words]
    with (
        x_server(size) as server,
        contextlib.closing(Display(server.name)) as display,
        running(command, env=server.environment) as frame,
    ):
        memory: list[float] = []

        def red() -> int | None:
            """That of the photo which fills the screen, if one does."""
            where = size[0] // 2, size[1] // 25, 1, 1, X.ZPixmap, 0xFFFFFF
            blue, _, level, _ = display.screen().root.get_image(*where).data
            return round(level / 5) if blue > 250 else None

        def caption() -> bytes:
            """A row of it. It tells apart two photos of one kind, which are in different albums."""
            where = 0, size[1] * 103 // 108, size[0], 1, X.ZPixmap, 0xFFFFFF
            return bytes(display.screen().root.get_image(*where).data)

        def wait(seconds: float, until: Callable[[], bool] = lambda: False) -> float:
            began = time.monotonic()
            while time.monotonic() < began + seconds and not until():
                with contextlib.suppress(psutil.NoSuchProcess):
                    memory.append(sum(p.memory_info().rss for p in _family(frame)) / 2**20)
                time.sleep(0.05)
            return time.monotonic() - began

        def press(name: str) -> float:
            code, old = display.keysym_to_keycode(XK.string_to_keysym(name)), (red(), caption())
            for kind in (X.KeyPress, X.KeyRelease):
                xtest.fake_input(display, kind, code)
            seconds = wait(10, lambda: red() is not None and (red(), caption()) != old)
            wait(1)
            return seconds

        first = wait(60, lambda: red() is not None)
        wait(_KEYS_SHOWN)
        slowest = max(map(press, _PRESSES))
        wait(_SETTLING)
        before = _cpu_seconds(frame)
        seconds = wait(_STANDING)
        percent = 100 * (_cpu_seconds(frame) - before) / seconds
        wait(_WALKING)
    return FrameReading(first, slowest, percent, sorted(memory)[len(memory) // 2], max(memory))


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children()]


def _cpu_seconds(process: psutil.Process) -> float:
    """With that of its children, even those that have ended."""
    return float(sum(sum(each.cpu_times()[:4]) for each in _family(process)))
