"""WebP. An animation is a RIFF file of stills, so it can be written a frame at a time."""

import io
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from win95maze.apps.export import delays
from win95maze.base.errors import BadInputError

_HEADER_BYTES = 12
_MOST_BYTES = 2**32 - 2
_ANIMATED = _NO_BLENDING = 2


def write_still(image: Image.Image, path: Path, quality: int) -> None:
    image.save(path, "WEBP", quality=quality)


def write_clip(frames: Iterable[Image.Image], fps: int, path: Path, quality: int) -> None:
    with path.open("wb") as file:
        for frame, milliseconds in zip(frames, delays(fps, 1000), strict=False):
            size = _triples(frame.width - 1, frame.height - 1)
            if not file.tell():
                file.write(b"RIFF----WEBP")
                file.write(_chunk(b"VP8X", bytes([_ANIMATED, 0, 0, 0]) + size))
                file.write(_chunk(b"ANIM", bytes([0, 0, 0, 255, 0, 0])))  # On black, for ever.
            still = io.BytesIO()
            frame.save(still, "WEBP", quality=quality, method=2)
            placing = _triples(0, 0) + size + _triples(milliseconds) + bytes([_NO_BLENDING])
            file.write(_chunk(b"ANMF", placing + still.getvalue()[_HEADER_BYTES:]))
            if file.tell() > _MOST_BYTES:
                raise BadInputError("a WebP can't hold more than 4 GB: write an MP4 or a WebM")
        length = file.tell() - 8
        file.seek(4)
        file.write(length.to_bytes(4, "little"))


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + len(data).to_bytes(4, "little") + data + bytes(len(data) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
