"""The worlds: a moment of a stroll in each."""

from functools import partial
from pathlib import Path

from win95maze.apps.export.frames import frames_of
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.load import combine

_SIZE = (640, 360)
_MOMENTS: dict[str, tuple[float, dict[str, object]]] = {
    "blossom": (32.0, {"theme": "garden-blossom", "hour": "18:55"}),
    "summer": (14.0, {"theme": "garden-summer", "hour": "11:00"}),
    "snow": (50.0, {"theme": "garden-snow", "hour": "22:00"}),
    "crane": (84.5, {"theme": "garden-autumn", "hour": "18:30"}),
    "dungeon": (3.0, {"theme": "dungeon", "seed": 1}),
    "museum": (16.0, {"theme": "museum"}),
}


def draw(folder: Path) -> None:
    doubled = 2 * _SIZE[0], 2 * _SIZE[1]
    for name, (time, options) in _MOMENTS.items():
        settings = combine({"preset": "garden", "seed": 4, "resolution": doubled, **options})
        [frame] = frames_of(partial(Screensaver, settings, None), settings, [time])
        frame.reduce(2).save(folder / f"world-{name}.jpg", quality=85, optimize=True)
