"""The photo frame: two portraits on one wall. They are views of our own garden."""

import tempfile
from functools import partial
from pathlib import Path

from PIL import ExifTags, Image

from win95maze.apps.export.frames import frames_of
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

_PHOTOS = {
    "An evening in the garden": ("2024:04:21 18:55:00", "garden-blossom", 32.0),
    "The first snow": ("2025:12:06 22:00:00", "garden-snow", 50.0),
}


def draw(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as album:
        for title, (taken, theme, time) in _PHOTOS.items():
            exif = Image.Exif()
            exif[ExifTags.Base.ImageDescription] = title
            exif[ExifTags.Base.DateTimeOriginal] = taken
            photo = _view(time, (900, 1200), preset="garden", theme=theme, hour=taken[-8:-3])
            photo.save(Path(album, f"{theme}.jpg"), exif=exif, quality=95)
        options = {"pictures": (Path(album),), "photo_seconds": 60.0}
        frame = _view(20.0, (1920, 1080), preset="gallery", **options)
    frame.reduce(2).save(folder / "frame.jpg", quality=85, optimize=True)


def _view(time: float, size: tuple[int, int], **options: object) -> Image.Image:
    settings = combine({"seed": 4, "resolution": size, **options})
    [frame] = frames_of(partial(Screensaver, settings, None), settings, [time])
    return frame
