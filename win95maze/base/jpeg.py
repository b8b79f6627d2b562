"""Reading a JPEG that is whole but for its end marker, as some phones and cameras leave it.

Pillow's own LOAD_TRUNCATED_IMAGES would also accept half a photo, and fill in the rest with grey.
"""

from collections.abc import Iterator
from typing import IO

from PIL import Image

_START_OF_SCAN, _END_MARKER = b"\xff\xda", b"\xff\xd9"
_LOOKAHEAD = 8
_FINAL_PASS = bytes([63, 0x10])
"""How the header of a progressive scan ends if it adds only the last bit of the finest detail."""
_MOST_BYTES = 64 * 2**20


def allow_missing_end(image: Image.Image) -> None:
    """If an image that has just been opened is a JPEG, let it load without its end marker."""
    if image.format in ("JPEG", "MPO") and (file := getattr(image, "fp", None)):
        ending = _ending(file, "progressive" in image.info)
        image.load_read = lambda size: file.read(size) or next(ending, b"")  # type: ignore[attr-defined]


def _ending(file: IO[bytes], progressive: bool) -> Iterator[bytes]:
    """What to give a decoder that has run out of file."""
    if not progressive:
        yield bytes(_LOOKAHEAD)  # It reads ahead. If pixels are missing too, it runs out again.
        return
    # A progressive decoder waits for the marker, and would accept one at any point.
    file.seek(max(0, file.tell() - _MOST_BYTES))
    scan = file.read().rpartition(_START_OF_SCAN)[2]
    if scan[: int.from_bytes(scan[:2])].endswith(_FINAL_PASS):
        yield _END_MARKER
