"""The thumbnails of the scenes on the control panel's first page."""

import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from pictures.screensaver import photogenic_moment
from win95maze.apps.export.frames import frames_of
from win95maze.apps.panel.scene_choices import BUILT_IN, THUMBNAIL_SIZE
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

_MOMENTS: dict[str, tuple[float, dict[str, object]]] = {
    "1995": (1.05, {"seed": 3}),
    "Garden": (32.0, {"theme": "garden-blossom", "hour": "11:00"}),
    "Dungeon": (3.0, {"seed": 1}),
}
_SURPRISES = ("Dungeon", "Neon", "Garden", "Backrooms")
_DRAWN_SIZE = 3 * THUMBNAIL_SIZE[0], 3 * THUMBNAIL_SIZE[1]


def draw(folder: Path) -> None:
    pictures, (plain, plain_time) = {}, photogenic_moment()
    plain_options = {name: getattr(plain, name) for name in ("seed", "size", "rats", "solids")}
    for scene in BUILT_IN:
        if scene.label not in ("Surprise me", "My photos"):
            time, options = _MOMENTS.get(scene.label, (plain_time, plain_options))
            pictures[scene.label] = _view(time, scene.options, {"preset": scene.preset} | options)
    pictures["Surprise me"] = _strips_of([pictures[label] for label in _SURPRISES])
    with tempfile.TemporaryDirectory() as album:
        sunset: dict[str, object] = {"preset": "garden", "theme": "garden-blossom", "hour": "18:55"}
        _view(32.0, sunset).save(Path(album, "garden.png"))
        tour = {"preset": "gallery", "pictures": (Path(album),), "rats": 0, "solids": 0}
        pictures["My photos"] = _view(2.0, tour)
    for scene in BUILT_IN:
        pictures[scene.label].reduce(3).save(
            folder / scene.thumbnail.name, quality=90, subsampling=0
        )


def _view(time: float, *options: dict[str, object]) -> Image.Image:
    settings = combine({"seed": 4, "resolution": _DRAWN_SIZE}, *options)
    [frame] = frames_of(partial(Screensaver, settings, None), settings, [time])
    return frame


def _strips_of(pictures: list[Image.Image]) -> Image.Image:
    """The middle of each, side by side."""
    whole, (width, height) = Image.new("RGB", _DRAWN_SIZE), _DRAWN_SIZE
    strip = width // len(pictures)
    for number, picture in enumerate(pictures):
        middle = (width - strip) // 2, 0, (width + strip) // 2, height
        whole.paste(picture.crop(middle), (number * strip, 0))
    return whole
