"""Which display server this process would use, found without connecting to it."""

import errno
import os
import sys
import zlib
from pathlib import Path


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


def _claim_name() -> str:
    if sys.platform != "linux":
        raise NotImplementedError
    x11 = os.environ.get("DISPLAY", "").rpartition(":")
    display = os.fsencode(wayland_socket() or f"{x11[0]}:{x11[2].partition('.')[0]}")
    return f"\0win95maze-{os.getuid()}-{zlib.crc32(display):08x}"
