"""Decoding and framing one photo after another. `gallery` runs this as a process of its own."""

import os
import stat
from pathlib import Path

from PIL import ExifTags, Image

from win95maze.base import child_process as workers
from win95maze.base.date_locale import use_date_locale
from win95maze.base.errors import BadInputError
from win95maze.media.images import decoded, tags_of
from win95maze.media.photos.captions import caption_of
from win95maze.media.photos.frames import framed, layout_of
from win95maze.media.photos.photo_files import PHOTO
from win95maze.media.photos.photo_reading import examine, open_photo, require_local
from win95maze.media.photos.plates import plate_of

_SMALLEST_LEVEL = 8
_STRIP = 64
_CHUNK, _MOST_CHUNKS = 2**18, 256
_PLATE_WIDTH = 0.92


def picture_of(path: Path, box: tuple[int, int], captions: bool) -> tuple[Image.Image, float]:
    """A file's photo, framed to fit in the box, as premultiplied RGBA; and its shape."""
    with open_photo(path) as file:
        if file.format == "PNG":
            file.load()  # Its tags may follow its pixels.
        sideways = tags_of(file).get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        # Pillow has already turned a TIFF's size.
        size = (file.height, file.width) if sideways and file.format != "TIFF" else file.size
        layout, plate = layout_of(size, box, captions), None
        if captions:
            widest = round(_PLATE_WIDTH * layout.whole[0])
            plate = plate_of(caption_of(file, path), widest, layout.plate_height)
        return framed(decoded(file, max(layout.photo)), layout, plate), layout.shape


def _read_through(path: Path) -> None:
    """Bring a file into the system's cache, with signs of life to tell slow from hung."""
    require_local(path)
    if not stat.S_ISREG(path.stat().st_mode):
        raise BadInputError(f"{path} is not an ordinary file")
    with path.open("rb") as file:
        for _ in range(_MOST_CHUNKS):
            if not file.read(_CHUNK):
                break
            workers.reply("reading")


def _send_levels(picture: Image.Image, shape: float) -> None:
    sizes = [picture.size]
    while max(sizes[-1]) >= 2 * _SMALLEST_LEVEL:
        sizes.append((max(1, sizes[-1][0] // 2), max(1, sizes[-1][1] // 2)))
    workers.reply("good")
    workers.reply(shape)
    workers.reply(sizes)
    for width, height in sizes:
        if picture.size != (width, height):
            picture = _halved(picture, (width, height))
        tops = range(0, height, _STRIP)
        strips = (picture.crop((0, top, width, min(top + _STRIP, height))) for top in tops)
        workers.reply_bytes(4 * width * height, (strip.tobytes() for strip in strips))


def _halved(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    # A channel at a time, since Pillow would premultiply RGBA again.
    channels = [picture.getchannel(name).resize(size, Image.Resampling.HAMMING) for name in "RGBA"]
    return Image.merge("RGBA", channels)


def main() -> None:
    use_date_locale()
    workers.reply("ready")
    for name, box, captions in workers.requests():
        path = Path(os.fsdecode(name))
        try:
            _read_through(path)
            workers.reply("decoding")
            if box:
                _send_levels(*picture_of(path, box, captions))
            else:
                workers.reply("good" if examine(path) == PHOTO else "unusable")
        except (BadInputError, PermissionError):
            workers.reply("unusable")
        except OSError:
            workers.reply("missing")


if __name__ == "__main__":
    main()
