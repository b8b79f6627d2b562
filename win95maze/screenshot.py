"""F12: save what a screen shows, in the current folder if that can be written to."""

import io
import itertools
import os
import time
from collections.abc import Callable
from pathlib import Path

import moderngl
import platformdirs

from win95maze.errors import MazeError
from win95maze.files import write_atomically
from win95maze.hosts.host import Screen
from win95maze.render.canvas import Canvas


def save_screenshot(screen: Screen, draw: Callable[[Screen, moderngl.Framebuffer], None]) -> Path:
    screen.activate()
    # Drawn again off screen: a window's own pixels are undefined where it is covered.
    canvas = Canvas(screen.gl, screen.size)
    draw(screen, canvas.framebuffer)
    canvas.read().save(png := io.BytesIO(), "PNG")
    canvas.release()

    failures = []
    # A launcher may have started us in a system folder.
    for folder in (Path(), platformdirs.user_pictures_path(), Path.home()):
        try:
            write_atomically(path := _unused_name(folder), png.getvalue())
        except MazeError as error:
            failures.append(error)
        except FileNotFoundError:  # The current folder has been deleted.
            continue
        else:
            return path
    raise failures[0]


def _unused_name(folder: Path) -> Path:
    stem = time.strftime("win95maze-%Y%m%d-%H%M%S")
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder.absolute() / f"{name}.png" for name in names)
    return next(path for path in paths if not os.path.lexists(path))
