"""Animated GIF, written a frame at a time. Pillow's `save_all` would keep every frame."""

from collections.abc import Iterable
from pathlib import Path

from PIL import GifImagePlugin, Image

from win95maze.export import delays

_SAMPLE = (128, 72)


def write_clip(frames: Iterable[Image.Image], fps: int, path: Path) -> None:
    with path.open("wb") as file:
        for frame, hundredths in zip(frames, delays(fps, 100), strict=False):
            indexed = _indexed(frame)
            if not file.tell():
                file.writelines(GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})[0])
            parts = GifImagePlugin.getdata(
                indexed, duration=hundredths * 10, include_color_table=True
            )
            file.writelines(parts)
        file.write(b";")


def _indexed(frame: Image.Image) -> Image.Image:
    """A frame in 256 colours of its own, as themes and photos change. Dither would crawl."""
    sample = frame.resize(_SAMPLE, Image.Resampling.NEAREST)
    # Unlike median cut, this spares colours for small bright things such as the smiley.
    palette = sample.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=500)
    return frame.quantize(palette=palette, dither=Image.Dither.NONE)
