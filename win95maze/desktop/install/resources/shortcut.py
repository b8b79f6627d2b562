"""A Windows shortcut. The shell reads and writes it, because it also rewrites the bytes at will."""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from ctypes import byref, c_void_p
from pathlib import Path
from uuid import UUID

from win95maze.base.errors import MachineError
from win95maze.base.files import make_folder, replacing
from win95maze.desktop.install.resources.files import OwnFile, remove
from win95maze.desktop.install.resources.windows import NOT_WINDOWS

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
# The methods' numbers in the tables of IUnknown, IShellLinkW and IPersistFile.
_QUERY_INTERFACE, _RELEASE = 0, 2
_GET_PATH, _GET_ARGUMENTS, _GET_ICON = 3, 10, 16
_SET_PATH, _SET_ARGUMENTS, _SET_ICON = 20, 11, 17
_LOAD, _SAVE = 5, 6
_LONGEST_TEXT = 1024


class Shortcut(OwnFile, frozen=True, tag="shortcut"):
    """A `.lnk` file. Its value is three lines: the program, its arguments and the icon's file."""

    def read(self) -> str | None:
        if sys.platform != "win32" or not Path(self.path).exists():
            return None
        program, words, icon = (ctypes.create_unicode_buffer(_LONGEST_TEXT) for _ in range(3))
        # A damaged one reads as blank, and so is replaced.
        with contextlib.suppress(OSError), _shell_link() as (link, file):
            _call(file, _LOAD, self.path, 0)
            _call(link, _GET_PATH, program, _LONGEST_TEXT, None, 0)
            _call(link, _GET_ARGUMENTS, words, _LONGEST_TEXT)
            _call(link, _GET_ICON, icon, _LONGEST_TEXT, byref(ctypes.c_int()))
        return "\n".join((program.value, words.value, icon.value))

    def write(self, value: str | None) -> None:
        path = Path(self.path)
        if value is None or not value.strip():
            remove(path)
            return
        program, words, icon = value.split("\n")
        make_folder(path.parent)
        with replacing(path) as scratch, _shell_link() as (link, file):
            _call(link, _SET_PATH, program)
            _call(link, _SET_ARGUMENTS, words)
            _call(link, _SET_ICON, icon, 0)
            _call(file, _SAVE, str(scratch), 0)


@contextlib.contextmanager
def _shell_link() -> Iterator[tuple[c_void_p, c_void_p]]:
    """A new, blank shortcut, as its IShellLinkW and its IPersistFile."""
    if sys.platform != "win32":
        raise MachineError(NOT_WINDOWS)
    link, file = c_void_p(), c_void_p()
    with contextlib.ExitStack() as undo:
        # It fails if this thread has started COM in the other mode, which serves as well.
        if ctypes.windll.ole32.CoInitialize(None) >= 0:
            undo.callback(ctypes.windll.ole32.CoUninitialize)
        create = ctypes.oledll.ole32.CoCreateInstance
        create(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, byref(link))
        undo.callback(_call, link, _RELEASE)
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, byref(file))
        undo.callback(_call, file, _RELEASE)
        yield link, file


def _call(interface: c_void_p, method: int, *arguments: object) -> None:
    """Call a COM method. A failure raises OSError."""
    if sys.platform == "win32":
        table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(c_void_p))).contents
        # Each argument is a pointer or a small integer, and c_void_p takes both.
        signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[c_void_p] * (1 + len(arguments)))
        signature(table[method])(interface, *arguments)
