"""Choosing the window system for the live wallpaper. This must happen before glfw is loaded."""

import os
import sys

from win95maze.base.errors import MachineError
from win95maze.desktop.display.server import wayland_socket


def refuse_wallpaper_off_linux() -> None:
    if system := {"win32": "Windows", "darwin": "macOS"}.get(sys.platform):
        from importlib.util import find_spec

        kind = "mp4" if find_spec("av") else "webp"  # The Windows installer has no video encoder.
        raise MachineError(
            f"the live wallpaper needs X11 or Wayland. For a wallpaper program on {system}, make a "
            f"video:\nwin95maze render maze.{kind} --loop --seconds 60 --preset calm"
        )


def choose_wallpaper_system() -> None:
    """Have glfw use Wayland if that has the layer shell, and otherwise X11 or XWayland."""
    refuse_wallpaper_off_linux()
    has_layers = False
    if wayland_socket():
        from win95maze.desktop.display.systems.libwayland import Compositor

        if compositor := Compositor.connect():
            has_layers = "zwlr_layer_shell_v1" in compositor.offered
            compositor.disconnect()
            if not (has_layers or os.environ.get("DISPLAY")):
                raise MachineError(
                    "the wallpaper needs the layer shell or XWayland, and this compositor offers "
                    "neither. Turn XWayland on, or see that DISPLAY is set."
                )
    os.environ["PYGLFW_LIBRARY_VARIANT"] = "wayland" if has_layers else "x11"
