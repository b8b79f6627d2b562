"""What a HEIC file needs beyond Pillow's plugin: its true orientation, and shrinking a huge one."""

import re

from PIL import Image

from win95maze.base.errors import BadInputError

SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap the width and the height."""
_HEADER_BYTES = 2**18
_OWN_TURN = rb"\0\0\0\x09(irot[\x01-\x03]|imir)"
_PEAK_BYTES_A_PIXEL = 5
_STRIP_ROWS = 64


def orientation_left(file: Image.Image) -> object:
    """The EXIF orientation that is still to be applied, once libheif has decoded a file.

    libheif applies the file's own boxes of turns. Most phones write those and the tag, but some
    write the tag alone. One that would lay an upright image on its side is left from an edit.
    """
    orientation = file.info.get("original_orientation") or 1
    if orientation == 1 or (orientation in SIDEWAYS and file.height > file.width):
        return 1
    stream = getattr(file, "fp")  # noqa: B009 (only an ImageFile has it)
    stream.seek(0)
    boxes = stream.read(_HEADER_BYTES).partition(b"mdat")[0]
    return 1 if re.search(_OWN_TURN, boxes) else orientation


def reduced(path: str, factor: int) -> Image.Image:
    """A file's image, with each side divided by a factor.

    libheif decodes all of it at once. This spares a second copy, which would be even larger.
    """
    import pillow_heif
    import psutil

    file = pillow_heif.open_heif(path)
    if _PEAK_BYTES_A_PIXEL * file.size[0] * file.size[1] > psutil.virtual_memory().available:
        raise BadInputError(f"there is too little free memory to decode {path}: scale it down")
    pixels, stride, (width, height) = file.data, file.stride, file.size
    result, rows = Image.new(file.mode, (width // factor, height // factor)), _STRIP_ROWS * factor
    for top in range(0, height, rows):
        size, part = (width, min(rows, height - top)), pixels[top * stride : (top + rows) * stride]
        strip = Image.frombytes(file.mode, size, part, "raw", file.mode, stride)
        result.paste(strip.reduce(factor), (0, top // factor))
    return result
