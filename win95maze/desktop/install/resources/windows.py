"""Windows keeps each screensaver setting twice: in the registry, and in the running session."""

import ctypes
import sys
from typing import Literal

import msgspec

from win95maze.base.errors import MachineError
from win95maze.desktop.config.stores import describe_setting

_DESKTOP_KEY = r"Control Panel\Desktop"
_GET_AND_SET = {"active": (16, 17), "timeout": (14, 15)}  # SPI_GETSCREENSAVEACTIVE and so on.
_SEND_CHANGE = 2
_LONGEST_PATH = 2**15
NOT_WINDOWS = "the windows host needs Windows; name another with --host"


class RegistryValue(msgspec.Struct, frozen=True, tag="registry"):
    """A string value in the current user's part of the registry."""

    name: str
    key: str = _DESKTOP_KEY

    def read(self) -> str | None:
        if sys.platform != "win32":
            return None
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, self.key) as key:
                value = str(winreg.QueryValueEx(key, self.name)[0])
        except FileNotFoundError:
            return None
        # The Screen Saver dialog writes a path back in its 8.3 form, which is no new choice.
        long = ctypes.create_unicode_buffer(_LONGEST_PATH)
        expanded = "~" in value and ctypes.windll.kernel32.GetLongPathNameW(value, long, len(long))
        return long.value if expanded else value

    def write(self, value: str | None) -> None:
        if sys.platform != "win32":
            raise MachineError(NOT_WINDOWS)
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, self.key) as key:
            if value is not None:
                winreg.SetValueEx(key, self.name, 0, winreg.REG_SZ, value)
            elif self.read() is not None:
                winreg.DeleteValue(key, self.name)

    def describe(self, old: str | None, new: str | None) -> str:
        return describe_setting(rf"HKCU\{self.key}\{self.name}", old, new)


class SystemParameter(msgspec.Struct, frozen=True, tag="system-parameter"):
    """A screensaver setting of the running session, which holds until the user signs out."""

    name: Literal["active", "timeout"]

    def read(self) -> str | None:
        if sys.platform != "win32":
            return None
        number = ctypes.c_uint()
        action = _GET_AND_SET[self.name][0]
        found = ctypes.windll.user32.SystemParametersInfoW(action, 0, ctypes.byref(number), 0)
        return str(number.value) if found else None

    def write(self, value: str | None) -> None:
        if sys.platform != "win32":
            raise MachineError(NOT_WINDOWS)
        action, call = _GET_AND_SET[self.name][1], ctypes.windll.user32.SystemParametersInfoW
        if value is not None and not call(action, int(value), None, _SEND_CHANGE):
            raise MachineError(f"Windows won't set the screensaver: {ctypes.FormatError()}")

    def describe(self, old: str | None, new: str | None) -> str:
        return describe_setting(f"this session's screensaver {self.name}", old, new)
