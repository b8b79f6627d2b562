"""What the keys mean on Wayland. glfw names keys only by position, so we read the keymap too."""

import ctypes
import mmap
import os
from ctypes import POINTER, byref, c_uint32, c_void_p

from win95maze.desktop.display.systems.libwayland import NEW, Proxy

_HAS_KEYBOARD = 2
_XKB_TEXT = 1
_KEYCODE_OFFSET = 8
_SCANCODES = range(0x300)  # Linux's KEY_CNT.


class Keymap:
    def __init__(self, seat: Proxy | None) -> None:
        self._seat = seat
        self._keyboard: Proxy | None = None
        self._text = b""
        """A keymap that has not been compiled yet."""
        self._keysyms: dict[int, int] = {}
        if seat:
            seat.listen(capabilities=self._on_capabilities)

    @property
    def has_keyboard(self) -> bool:
        return self._keyboard is not None

    def keysym_of(self, scancode: int) -> int:
        """What a key gives with no modifier, or 0. Compiling the keymap is slow, so it waits."""
        if self._text:
            self._keysyms, self._text = _keysyms_in(self._text), b""
        return self._keysyms.get(scancode, 0)

    def _on_capabilities(self, capabilities: int) -> None:
        if self._keyboard and not capabilities & _HAS_KEYBOARD:
            self._keyboard.destroy()
            self._keyboard = None
        if self._seat and not self._keyboard and capabilities & _HAS_KEYBOARD:
            self._keyboard = self._seat.create("wl_keyboard", "get_keyboard", NEW)
            self._keyboard.listen(keymap=self._on_keymap)

    def _on_keymap(self, format: int, file: int, size: int) -> None:
        if format == _XKB_TEXT:
            with mmap.mmap(file, size, access=mmap.ACCESS_COPY) as text:
                self._text = text[:]
        os.close(file)


def _keysyms_in(text: bytes) -> dict[int, int]:
    """Compile a keymap, and give each scancode's keysym in its first layout and level."""
    xkb = ctypes.CDLL("libxkbcommon.so.0")  # glfw doesn't start without it.
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_string.restype = c_void_p
    context = c_void_p(xkb.xkb_context_new(0))
    keymap = c_void_p(xkb.xkb_keymap_new_from_string(context, text, _XKB_TEXT, 0))
    look_up, found = xkb.xkb_keymap_key_get_syms_by_level, POINTER(c_uint32)()
    keysyms = {
        scancode: int(found[0])
        for scancode in _SCANCODES
        if keymap and look_up(keymap, scancode + _KEYCODE_OFFSET, 0, 0, byref(found))
    }
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    return keysyms
