"""A JPEG that is whole but for its last two bytes, as some phones and cameras leave it."""

import io

from PIL import Image

START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_MOST_BYTES = 64 * 2**20


class MendingReader(io.BufferedReader):
    """Reads a JPEG, and adds the end marker if a decoder runs out of file for want of only that."""

    _ran_out = False

    def read(self, size: int | None = -1, /) -> bytes:
        if (data := super().read(size)) or not size or self._ran_out or self.tell() > _MOST_BYTES:
            return data
        self._ran_out = True
        self.seek(0)
        return _END if _has_whole_picture(super().read()) else b""


def _has_whole_picture(data: bytes) -> bool:
    # A decoder makes up what is missing from the bytes that follow, so then those matter.
    return _pixels(data + _END) == _pixels(data + b"\x55" * 64 + _END)


def _pixels(data: bytes) -> int:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if not image.info.get("progressive"):  # Whose last bytes are all fine detail.
            image.draft(None, (1, 1))
        return hash(image.tobytes())
