"""F12: save what a screen shows, in the current folder if that can be written to."""

import io
from collections.abc import Callable
from pathlib import Path

import moderngl
import platformdirs

from win95maze.base.errors import MazeError
from win95maze.base.files import unused_path, write_atomically
from win95maze.desktop.display.display import Screen
from win95maze.engine.render.offscreen import RenderTarget


def save_screenshot(screen: Screen, draw: Callable[[Screen, moderngl.Framebuffer], None]) -> Path:
    screen.activate()
    # Drawn again off screen: a window's own pixels are undefined where it is covered.
    offscreen = RenderTarget(screen.gl, screen.size)
    draw(screen, offscreen.framebuffer)
    offscreen.read().save(png := io.BytesIO(), "PNG")
    offscreen.release()

    failures = []
    # A launcher may have started us in a system folder.
    for folder in (Path(), platformdirs.user_pictures_path(), Path.home()):
        try:
            path = unused_path(folder.absolute(), "win95maze", ".png")
            write_atomically(path, png.getvalue())
        except MazeError as error:
            failures.append(error)
        except FileNotFoundError:  # The current folder has been deleted.
            continue
        else:
            return path
    raise failures[0]
