"""The formats that `render` writes, by extension."""

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
from PIL import Image

from win95maze.apps.export import gif, video, webp
from win95maze.base.errors import BadInputError
from win95maze.settings.schema import DEFAULT_RESOLUTION


class Format(msgspec.Struct, frozen=True, kw_only=True):
    """A file format: how to write it, its defaults and its limits."""

    name: str
    write_still: Callable[[Image.Image, Path, int], None] | None = None
    """Takes the picture, the file and the quality, from 1 to 100."""
    write_clip: Callable[[Iterable[Image.Image], int, Path, int], None] | None = None
    """Takes the frames, the frames a second, the file and the quality."""
    lossless: bool = False
    is_video: bool = False
    """Whether it stores the change between frames, and not each one whole."""
    still_quality: int = 92
    clip_quality: int = 60
    clip_resolution: tuple[int, int] = DEFAULT_RESOLUTION
    usual_fps: int = 30
    """With the two above, it keeps a clip of ten seconds small enough to post."""
    fair_fps: int = 20
    """To save bytes, the resolution is lowered before the rate goes below this."""
    most_fps: int = 1000
    most_side: int = 16384


def _write_png(image: Image.Image, path: Path, quality: int) -> None:
    image.save(path, "PNG")


def _write_jpeg(image: Image.Image, path: Path, quality: int) -> None:
    # Colour at full resolution, or red bricks bleed into their mortar.
    image.save(path, "JPEG", quality=quality, subsampling=0)


_JPEG = Format(name="JPEG", write_still=_write_jpeg)
_FORMATS = {
    ".png": Format(name="PNG", write_still=_write_png, lossless=True),
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".gif": Format(
        name="GIF",
        write_clip=gif.write_clip,
        clip_quality=50,
        clip_resolution=(426, 240),
        usual_fps=20,
        fair_fps=12,
        most_fps=50,  # It counts in hundredths of a second, and browsers show one as ten.
    ),
    ".webp": Format(
        name="WebP",
        write_still=webp.write_still,
        write_clip=webp.write_clip,
        clip_resolution=(640, 360),
        usual_fps=20,
        fair_fps=12,
        most_fps=90,  # Browsers slow down a frame of 10 ms or less.
        most_side=16383,
    ),
    ".mp4": Format(name="MP4", write_clip=video.write_mp4, is_video=True),
    ".webm": Format(name="WebM", write_clip=video.write_webm, is_video=True),
}
EXTENSIONS = ", ".join(_FORMATS)


def format_of(path: Path) -> Format:
    if format := _FORMATS.get(path.suffix.lower()):
        return format
    raise BadInputError(f"can't tell what to write from the name {path}: end it in {EXTENSIONS}")
