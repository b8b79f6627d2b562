"""A JPEG that is whole but for its last two bytes, as some phones and cameras leave it."""

import io
from typing import BinaryIO

from PIL import Image

START, _END = b"\xff\xd8\xff", b"\xff\xd9"


def lacks_end(file: BinaryIO) -> bool:
    file.seek(-len(_END), io.SEEK_END)
    return file.read() != _END


def with_end(data: bytes) -> bytes:
    """The file with an end marker, unless some of its picture is missing too."""
    # A decoder makes up what is missing from the bytes that follow, so then those matter.
    is_whole = _pixels(data + _END) == _pixels(data + b"\x55" * 64 + _END)
    return data + _END if is_whole else data


def _pixels(data: bytes) -> int:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if not image.info.get("progressive"):  # Whose last bytes are all fine detail.
            image.draft(None, (1, 1))
        return hash(image.tobytes())
