"""The thumbnail process, which draws a small picture of each theme that it is given.

Loading a theme and compiling its shaders can take a second, for which the panel would stand still.
"""

import contextlib

from PIL import Image

from win95maze.apps.stage import Stage
from win95maze.base import child_process
from win95maze.desktop.display.headless import Headless
from win95maze.engine.sim.mode import Playback
from win95maze.engine.theme.theme import Theme
from win95maze.media.look import load_look
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

_PIXELS = (240, 124)
_SCENE, _SECONDS = Settings(seed=4, rats=0, solids=0), 2.2  # A view down a corridor.


def main() -> None:
    drawn: list[tuple[Theme, Image.Image]] = []
    with Headless(_PIXELS) as screen:
        for name in next(child_process.requests()):
            look = load_look(Settings(theme=name, seed=_SCENE.seed), export=True)
            if parts := [picture for theme, picture in drawn if theme in look.themes]:
                child_process.reply(_strips_of(parts))
                continue
            walk = Playback(Screensaver(_SCENE))
            walk.seek(_SECONDS)
            with contextlib.closing(Stage(screen.gl, look, walk)) as stage:
                stage.draw(screen.activate(), _PIXELS)
            drawn.append((look.theme_of(0), screen.read()))
            child_process.reply(drawn[-1][1])


def _strips_of(pictures: list[Image.Image]) -> Image.Image:
    """A strip of each, side by side, for a theme that lists the others."""
    whole, (width, height) = Image.new("RGB", _PIXELS), _PIXELS
    for number, picture in enumerate(pictures):
        left = width * number // len(pictures)
        whole.paste(picture.crop((left, 0, width, height)), (left, 0))
    return whole


if __name__ == "__main__":
    main()
