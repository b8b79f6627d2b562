"""F12: save what a screen shows, in the current folder."""

import itertools
import time
from collections.abc import Callable
from pathlib import Path

import moderngl

from win95maze.files import replacing
from win95maze.hosts.host import Screen
from win95maze.render.canvas import Canvas


def save_screenshot(screen: Screen, draw: Callable[[Screen, moderngl.Framebuffer], None]) -> Path:
    screen.activate()
    # Drawn again off screen: a window's own pixels are undefined where it is covered.
    canvas = Canvas(screen.gl, screen.size)
    draw(screen, canvas.framebuffer)
    image = canvas.read()
    canvas.release()

    stem = time.strftime("win95maze-%Y%m%d-%H%M%S")
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    path = next(path for name in names if not (path := Path(f"{name}.png")).exists())
    with replacing(path) as scratch:
        image.save(scratch)
    return path.absolute()
