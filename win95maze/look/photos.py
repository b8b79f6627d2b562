"""Choosing and framing one maze's photos. `gallery` runs this as a process of its own.

The folder is a deck, shuffled by the seed, and each maze is dealt the next few cards. Nothing is
remembered from one maze to the next, so any round can be dealt first.
"""

import contextlib
import itertools
import math
import os
import random
import struct
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from win95maze.base.errors import BadInputError
from win95maze.look.images import read_image

LONGEST = 1024
SIZE_HEADER = struct.Struct("<HH")
"""The width and height that come before each photo's RGB bytes on standard output."""

_MOST_FILES = 500_000
_MOST_TRIES = 5_000
_HURRIED_SECONDS = 2.0
_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".webp", ".avif", ".gif"),
    *(".tif", ".tiff", ".bmp", ".dib", ".jp2", ".j2k", ".psd", ".qoi", ".tga", ".pcx"),
    *(".pbm", ".pgm", ".ppm", ".pnm", ".rgb", ".rgba", ".sgi", ".bw"),
)

# Each band, from the outside in: its width in thousandths of the picture's longer side, its
# colour, and its slope at each edge. A positive slope faces outwards.
_BANDS = (
    (4, (38, 22, 12), 1.0, 1.0),
    (24, (92, 54, 28), 0.9, -0.9),
    (8, (58, 33, 17), -0.3, -0.6),
    (9, (206, 164, 78), 0.8, -0.9),
    (30, (238, 231, 213), 0.0, 0.0),
    (4, (226, 219, 200), -0.45, -0.45),
)
_LIGHT = (0.55, -0.3, -0.55, 0.3)
"""How the light, from above and a little left, meets the top, right, bottom and left sides."""
_SMALLEST = 512


def walk(folder: Path, chance: random.Random) -> Iterator[os.DirEntry[str]]:
    """Everything in and under a folder that isn't hidden. Links are followed, but not twice."""
    waiting, seen = [str(folder)], set()
    while waiting:
        here, inside = waiting.pop(), []
        if (real := os.path.realpath(here)) in seen:
            continue
        seen.add(real)
        with contextlib.suppress(OSError), os.scandir(here) as entries:
            for entry in entries:
                if entry.name.startswith((".", "@eaDir")):  # These hold thumbnails.
                    continue
                yield entry
                try:
                    if entry.is_dir():
                        inside.append(entry.path)
                except OSError:  # A link to itself.
                    continue
        # A walk that is cut short should not see the same few folders every time.
        waiting += chance.sample(sorted(inside), len(inside))


def is_photo(entry: os.DirEntry[str]) -> bool:
    return entry.name.lower().endswith(_SUFFIXES)


def shuffled_deck(folder: Path, seed: int, round: int, seconds: float) -> list[str]:
    """The paths of the photos that can be found in about so many seconds, shuffled by the seed."""
    deadline, deck = time.monotonic() + seconds, []
    for entry in walk(folder, random.Random(f"folders {seed} {round}")):
        if is_photo(entry):
            deck.append(entry.path)
        if deck and (len(deck) >= _MOST_FILES or time.monotonic() > deadline):
            break
    deck.sort()  # The file system's order is not repeatable.
    random.Random(f"photos {seed}").shuffle(deck)
    return deck


def deal(deck: Sequence[str], round: int, count: int) -> Iterator[Image.Image]:
    """Yield a round's `count` photos. One that can't be read is replaced from far down the deck."""
    if not deck:
        return
    first = round * count
    share = range(first, first + count)
    spares = range(first + len(deck) // 2, first + len(deck) // 2 + min(len(deck), _MOST_TRIES))
    for path in dict.fromkeys(deck[index % len(deck)] for index in itertools.chain(share, spares)):
        with contextlib.suppress(BadInputError):
            yield framed(read_image(Path(path), LONGEST), LONGEST)
            count -= 1
        if not count:
            return


def framed(photo: Image.Image, longest: int) -> Image.Image:
    """The whole photo, in its own proportions, in a frame with no side over `longest`."""
    outer = min(longest, max(_SMALLEST, *photo.size))
    rings = [
        (colour, start + (end - start) * (step + 0.5) / width)
        for thousandths, colour, start, end in _BANDS
        for width in [max(1, round(outer * thousandths / 1000))]
        for step in range(width)
    ]
    border = len(rings)
    scale = (outer - 2 * border) / max(photo.size)
    width, height = (max(1, round(side * scale)) for side in photo.size)
    picture = Image.new("RGB", (width + 2 * border, height + 2 * border))
    picture.paste(photo.resize((width, height), Image.Resampling.LANCZOS), (border, border))
    pen = ImageDraw.Draw(picture)
    for inset, (colour, slope) in enumerate(rings):
        right, bottom = picture.width - 1 - inset, picture.height - 1 - inset
        corners = [(inset, inset), (right, inset), (right, bottom), (inset, bottom)]
        for side, light in enumerate(_LIGHT):
            shade = tuple(min(255, round(part * (1 + slope * light))) for part in colour)
            pen.line([corners[side], corners[(side + 1) % 4]], shade)
    return picture


def main(folder: str, seed: str, round: str, count: str, pace: str) -> None:
    hurried = pace == "hurried"
    if hurried and sys.platform != "win32":
        os.nice(5)  # The frames come first.
    seconds = _HURRIED_SECONDS if hurried else math.inf
    deck = shuffled_deck(Path(folder), int(seed), int(round), seconds)
    for photo in deal(deck, int(round), int(count)):
        sys.stdout.buffer.write(SIZE_HEADER.pack(*photo.size) + photo.tobytes())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
