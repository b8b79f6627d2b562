"""Windows' own message box, for an error that has no console to go to. It needs no GL."""

import ctypes
import sys

_MB_ICONERROR, _MB_SETFOREGROUND, _MB_TOPMOST = 0x10, 0x10000, 0x40000


def show_error(message: str) -> None:
    """Wait until the user has read it. Other systems always give a program a standard error."""
    if sys.platform == "win32":
        style = _MB_ICONERROR | _MB_SETFOREGROUND | _MB_TOPMOST
        ctypes.windll.user32.MessageBoxW(None, message, "Win95 Maze", style)
