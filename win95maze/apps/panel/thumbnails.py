"""The thumbnail process, which draws a small picture of each of the user's themes.

Loading a theme and compiling its shaders can take a second, for which the panel would stand still.
"""

from functools import partial

from PIL import Image

from win95maze.apps.export.frames import frames_of
from win95maze.apps.panel.scene_choices import THUMBNAIL_SIZE
from win95maze.base import child_process
from win95maze.base.errors import BadInputError
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

_SEED, _SECONDS = 4, 2.2  # A view down a corridor.


def main() -> None:
    for theme in next(child_process.requests()):
        settings = Settings(
            theme=theme, lighting="modern", seed=_SEED, rats=0, solids=0, resolution=THUMBNAIL_SIZE
        )
        try:
            [picture] = frames_of(partial(Screensaver, settings, None), settings, [_SECONDS])
        except BadInputError:  # The panel says what is wrong, if the theme is chosen.
            picture = Image.new("RGB", THUMBNAIL_SIZE)
        child_process.reply(picture)


if __name__ == "__main__":
    main()
