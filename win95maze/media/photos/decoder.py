"""The decoder process, which makes a framed image of each file that `loader` names.

Each reply is a stage and a result. The stages "reading" and "decoding" show that it is at work. The
last is the outcome: "good", "unusable" or "missing". Only "good" may have a result.
"""

from pathlib import Path

from PIL import ExifTags, Image

from win95maze.base import child_process
from win95maze.base.date_locale import use_date_locale
from win95maze.base.errors import BadInputError
from win95maze.engine.theme.photo_source import Photo, Size
from win95maze.media.images import decoded, tags_of
from win95maze.media.photos.captions import caption_of
from win95maze.media.photos.framing import framed, layout_of
from win95maze.media.photos.photo_files import PHOTO, read_through
from win95maze.media.photos.photo_reading import examine, open_photo
from win95maze.media.photos.plates import plate_of

_SMALLEST_LEVEL = 8
_PLATE_WIDTH = 0.92


def framed_photo(path: Path, box: Size, captions: bool) -> tuple[Image.Image, float]:
    """A file's photo, framed to fit in the box, as premultiplied RGBA; and its aspect ratio."""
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


def _with_mip_levels(image: Image.Image, shape: float) -> tuple[Photo, float]:
    levels = [(image.size, image.tobytes())]
    while max(image.size) >= 2 * _SMALLEST_LEVEL:
        size = max(1, image.width // 2), max(1, image.height // 2)
        # A channel at a time, since Pillow would premultiply RGBA again.
        bands = [image.getchannel(name).resize(size, Image.Resampling.HAMMING) for name in "RGBA"]
        image = Image.merge("RGBA", bands)
        levels.append((size, image.tobytes()))
    return Photo(tuple(levels)), shape


def _outcome(path: Path, box: Size | None, captions: bool) -> tuple[str, object]:
    try:
        read_through(path, lambda: child_process.reply(("reading", None)))
        child_process.reply(("decoding", None))
        if box:
            return "good", _with_mip_levels(*framed_photo(path, box, captions))
        return "good" if examine(path) == PHOTO else "unusable", None
    except (BadInputError, PermissionError):
        return "unusable", None
    except OSError:
        return "missing", None


def main() -> None:
    use_date_locale()
    requests = child_process.requests()
    (captions,) = next(requests)
    for path, box in requests:
        child_process.reply(("reading", None))
        child_process.reply(_outcome(Path(path), box, captions))


if __name__ == "__main__":
    main()
