"""Decoding and framing one photo after another. `gallery` runs this as a process of its own."""

import os
from pathlib import Path

from PIL import ExifTags, Image

from win95maze.base.errors import BadInputError
from win95maze.look import workers
from win95maze.look.frames import framed, layout_of
from win95maze.look.images import decoded, open_image, tags_of

_SMALLEST_LEVEL = 8
_STRIP = 64
_CHUNK, _MOST_CHUNKS = 2**18, 256
_QUICK_PIXELS = 2_000_000


def picture_of(path: Path, box: tuple[int, int], captions: bool) -> Image.Image:
    """A file's photo, framed to fit in the box, as premultiplied RGBA."""
    with open_image(path) as file:
        # Pillow has already turned a TIFF's size.
        sideways = tags_of(file).get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        size = (file.height, file.width) if sideways and file.format != "TIFF" else file.size
        photo = decoded(file, max(layout_of(size, box, captions).photo))
        if (photo.width - photo.height) * (size[0] - size[1]) < 0:  # Its EXIF followed its pixels.
            size = size[1], size[0]
        layout, plate = layout_of(size, box, captions), None
        return framed(photo, layout, plate)


def _check(path: Path) -> None:
    """Raise BadInputError for a file that is unreadable, as far as can be told quickly."""
    with open_image(path) as file:
        if file.format in ("JPEG", "MPO") or file.width * file.height < _QUICK_PIXELS:
            file.draft(None, (1, 1))
            file.load()


def _read_through(path: Path) -> None:
    """Bring a file into the system's cache, with signs of life to tell slow from hung."""
    if not path.is_file():
        raise FileNotFoundError
    with path.open("rb") as file:
        for _ in range(_MOST_CHUNKS):
            if not file.read(_CHUNK):
                break
            workers.reply("reading")


def _send_levels(picture: Image.Image) -> None:
    sizes = [picture.size]
    while max(sizes[-1]) >= 2 * _SMALLEST_LEVEL:
        sizes.append((max(1, sizes[-1][0] // 2), max(1, sizes[-1][1] // 2)))
    workers.reply("good")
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
    workers.reply("ready")
    for name, box, captions in workers.requests():
        path = Path(os.fsdecode(name))
        try:
            _read_through(path)
            workers.reply("decoding")
            if box:
                _send_levels(picture_of(path, box, captions))
            else:
                _check(path)
                workers.reply("good")
        except OSError:
            workers.reply("missing")
        except BadInputError:
            workers.reply("damaged")


if __name__ == "__main__":
    main()
