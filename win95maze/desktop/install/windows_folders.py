"""Windows' folders, as programs other than this Python see them."""

import ctypes
import os
import sys
from pathlib import Path

_CSIDL_PROGRAMS, _CSIDL_FLAG_DONT_VERIFY = 2, 0x4000
_MAX_PATH = 260


def start_menu() -> Path:
    """The folder of this user's own Start menu entries."""
    if sys.platform == "win32":
        folder = ctypes.create_unicode_buffer(_MAX_PATH)
        which = _CSIDL_PROGRAMS | _CSIDL_FLAG_DONT_VERIFY
        if ctypes.windll.shell32.SHGetFolderPathW(None, which, None, 0, folder) == 0:
            return Path(folder.value)
    return Path.home() / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"


def store_package() -> str | None:
    """The name of the Microsoft Store package that this Python is, if it is one."""
    if sys.platform == "win32":
        name, length = ctypes.create_unicode_buffer(_MAX_PATH), ctypes.c_uint32(_MAX_PATH)
        if ctypes.windll.kernel32.GetCurrentPackageFamilyName(ctypes.byref(length), name) == 0:
            return name.value
    return None


def seen_by_windows(path: Path) -> Path:
    """Where to put a file so that Windows finds it by the same name as we do.

    What the Store's Python creates in %LOCALAPPDATA% really goes to a folder of its package.
    `os.path.realpath` would say so only once the file exists, which is after it has been planned.
    """
    package, variable = store_package(), os.environ.get("LOCALAPPDATA")
    if not (package and variable):
        return path
    local = Path(variable)
    if not path.is_relative_to(local) or path.is_relative_to(local / "Packages"):
        return path
    return local / "Packages" / package / "LocalCache/Local" / path.relative_to(local)
