"""Animated GIF, written a frame at a time. Pillow's `save_all` would keep every frame."""

from collections.abc import Iterable
from pathlib import Path

from PIL import GifImagePlugin, Image

from win95maze.apps.export import delays

_SAMPLE = (128, 72)


def write_clip(frames: Iterable[Image.Image], fps: int, path: Path, quality: int) -> None:
    # Of all ways to shrink a GIF of moving textures, fewer colours costs the eye the least.
    colours = round(8 * 32 ** (quality / 100))
    with path.open("wb") as file:
        for frame, hundredths in zip(frames, delays(fps, 100), strict=False):
            indexed = _indexed(frame, colours)
            if not file.tell():
                file.writelines(GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})[0])
            parts = GifImagePlugin.getdata(
                indexed, duration=hundredths * 10, include_color_table=True
            )
            file.writelines(parts)
        file.write(b";")


def _indexed(frame: Image.Image, colours: int) -> Image.Image:
    """A frame in colours of its own, as themes and photos change. Dither would crawl."""
    sample = frame.resize(_SAMPLE, Image.Resampling.NEAREST)
    # Unlike median cut, this spares colours for small bright things such as the smiley.
    palette = sample.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=500)
    return frame.quantize(palette=palette, dither=Image.Dither.NONE)
