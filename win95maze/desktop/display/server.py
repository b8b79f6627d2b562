"""Which display server this process would use, found without connecting to it."""

import errno
import os
import sys
import zlib
from pathlib import Path

from win95maze.base.errors import MachineError


def wayland_socket() -> Path | None:
    """The compositor's socket, if there is one."""
    name = os.environ.get("WAYLAND_DISPLAY")
    path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), name or "")
    # The variable outlives its compositor in a tmux session or a user's service manager.
    return path if name and os.access(path, os.F_OK) else None


def claim_display() -> bool:
    """Become the display's one fullscreen saver until this process ends. False if it has one."""
    if sys.platform != "linux":
        return True
    import socket

    claim = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    try:  # An abstract name needs no folder to write in, and goes however the process ends.
        claim.bind(_claim_name())
    except OSError as error:
        claim.close()
        return error.errno != errno.EADDRINUSE
    claim.detach()
    return True


def saver_is_showing() -> bool:
    """Whether a fullscreen saver has claimed this display."""
    if sys.platform != "linux":
        return False
    import socket

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as probe:
        return probe.connect_ex(_claim_name()) == 0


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


def _claim_name() -> str:
    if sys.platform != "linux":
        raise NotImplementedError
    x11 = os.environ.get("DISPLAY", "").rpartition(":")
    display = os.fsencode(wayland_socket() or f"{x11[0]}:{x11[2].partition('.')[0]}")
    return f"\0win95maze-{os.getuid()}-{zlib.crc32(display):08x}"
