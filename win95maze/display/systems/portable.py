"""glfw's own monitors and fullscreen, for the systems on which they serve."""

import ctypes
from typing import Any

from win95maze.display.gl_window import Surface
from win95maze.display.library import glfw
from win95maze.display.monitors import Area, Monitor


def address_of(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def handle_of(monitor: Monitor) -> Any:
    return next((each for each in glfw.get_monitors() if address_of(each) == monitor.address), None)


def monitors() -> list[Monitor]:
    return [
        Monitor(
            (glfw.get_monitor_name(handle) or b"").decode(errors="replace"),
            Area(*glfw.get_monitor_pos(handle), *mode.size),
            address_of(handle),
        )
        for handle in glfw.get_monitors()
        if (mode := glfw.get_video_mode(handle))
    ]


def enter_fullscreen(surface: Surface, monitor: Monitor) -> None:
    # At the size that the monitor has already, its video mode stays.
    glfw.set_window_monitor(surface.handle, handle_of(monitor), *monitor.area, glfw.DONT_CARE)


def leave_fullscreen(surface: Surface, area: Area) -> None:
    glfw.set_window_monitor(surface.handle, None, *area, glfw.DONT_CARE)
