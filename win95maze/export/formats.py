"""The formats that `render` writes, by extension."""

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.export import gif, video, webp


class Format(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    write_still: Callable[[Image.Image, Path], None] | None = None
    write_clip: Callable[[Iterable[Image.Image], int, Path], None] | None = None
    """Takes the frames, the frames a second, and the file."""
    usual_fps: int = 30
    most_fps: int = 1000
    most_side: int = 16384


def _write_png(image: Image.Image, path: Path) -> None:
    image.save(path, "PNG")


def _write_jpeg(image: Image.Image, path: Path) -> None:
    # Colour at full resolution, or red bricks bleed into their mortar.
    image.save(path, "JPEG", quality=92, subsampling=0)


_JPEG = Format(name="JPEG", write_still=_write_jpeg)
_FORMATS = {
    ".png": Format(name="PNG", write_still=_write_png),
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    # A GIF counts in hundredths of a second, and browsers show a delay of one as ten.
    ".gif": Format(name="GIF", write_clip=gif.write_clip, usual_fps=25, most_fps=50),
    ".webp": Format(
        name="WebP",
        write_still=webp.write_still,
        write_clip=webp.write_clip,
        most_fps=90,  # Browsers slow down a frame of 10 ms or less.
        most_side=16383,
    ),
    ".mp4": Format(name="MP4", write_clip=video.write_mp4),
    ".webm": Format(name="WebM", write_clip=video.write_webm),
}
EXTENSIONS = ", ".join(_FORMATS)


def format_of(path: Path) -> Format:
    if format := _FORMATS.get(path.suffix.lower()):
        return format
    raise BadInputError(f"can't tell what to write from the name {path}: end it in {EXTENSIONS}")
