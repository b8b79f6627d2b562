"""What this desktop offers, for `doctor`."""

import contextlib
from typing import NamedTuple

from win95maze.display.desktop import Desktop
from win95maze.display.monitors import Monitor


class Survey(NamedTuple):
    system: str
    """`X11`, `Wayland`, `Windows` or `macOS`."""
    gl_version: str
    gl_renderer: str
    monitors: list[Monitor]


def survey() -> Survey:
    """It shows no window. With no display or no OpenGL 3.3, its MachineError has the remedy."""
    with (
        contextlib.closing(Desktop()) as desktop,
        contextlib.closing(desktop.system.window("", (16, 16), {})) as surface,
    ):
        info, system = surface.gl.info, desktop.system
        return Survey(system.name, info["GL_VERSION"], info["GL_RENDERER"], system.monitors())
