"""Where frames come from: a mode, played to each moment in turn and drawn with no display."""

from collections.abc import Generator, Iterable
from contextlib import closing

from PIL import Image

from win95maze.display.headless import Headless
from win95maze.look.look import load_look
from win95maze.render.renderer import Renderer
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings
from win95maze.sim.mode import Mode, Playback


def frames_of(mode: Mode, settings: Settings, times: Iterable[float]) -> Generator[Image.Image]:
    """One frame for each time, in seconds from the start. Times must not go back."""
    look = load_look(settings, patient=True)
    playback = Playback(mode)
    with closing(look), Headless(settings.resolution or DEFAULT_RESOLUTION) as screen:
        renderer = Renderer(screen.gl, look)
        try:
            for time in times:
                playback.seek(time)
                renderer.draw(playback.scene(), screen.activate(), screen.size)
                yield screen.read()
        finally:
            renderer.release()
