"""Catching every key on X11, and keeping it from other windows, without grabbing the keyboard.

A grab of the whole keyboard would keep a screen locker out. A grab of each single key takes effect
only while that key is down, and leaves the desktop the keys that it has claimed. XInput's raw
events tell of those too, and never of the repeats of a key that is held.
"""

import ctypes
from collections.abc import Container, Iterator
from ctypes import (
    POINTER,
    Structure,
    byref,
    c_char_p,
    c_int,
    c_long,
    c_ubyte,
    c_uint,
    c_ulong,
    c_void_p,
)

_GENERIC_EVENT, _RAW_KEY_PRESS, _ALL_MASTER_DEVICES, _ASYNCHRONOUS = 35, 13, 1, 1
_KEYCODES = range(8, 256)
_CORE_KEYBOARD = 0x100
_HEADER = (
    ("type", c_int),
    ("serial", c_ulong),
    ("sent", c_int),
    ("display", c_void_p),
    ("extension", c_int),
    ("kind", c_int),
)


class _RawEvent(Structure):
    _fields_ = (*_HEADER, ("time", c_ulong), ("devices", c_int * 2), ("keycode", c_int))


class _Event(Structure):
    _fields_ = (*_HEADER, ("cookie", c_uint), ("raw", POINTER(_RawEvent)), ("rest", c_long * 24))


class _KeyboardState(Structure):
    _fields_ = (("before", c_ubyte * 9), ("locked_modifiers", c_ubyte), ("rest", c_ubyte * 14))


class _EventMask(Structure):
    _fields_ = (("device", c_int), ("length", c_int), ("bits", c_char_p))


class KeyTrap:
    """Grabs the keys on its own connection, since glfw drops events that aren't for its windows."""

    def __init__(self, root: int, spared: Container[int]) -> None:
        """The `spared` keycodes still go to the window that has the focus."""
        self._x11, xinput = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._x11.XOpenDisplay.restype = c_void_p
        self._display = c_void_p(self._x11.XOpenDisplay(None))
        if not self._display:
            raise OSError("the X server takes no more clients")
        if xinput.XIQueryVersion(self._display, byref(c_int(2)), byref(c_int(1))):
            self.close()
            raise OSError("the X server has no XInput 2")
        mask = _EventMask(_ALL_MASTER_DEVICES, 4, (1 << _RAW_KEY_PRESS).to_bytes(4, "little"))
        xinput.XISelectEvents(self._display, c_ulong(root), byref(mask), 1)
        grab = (c_ulong(root), False, _ASYNCHRONOUS, _ASYNCHRONOUS)
        # A grab is for one state of the modifiers. To change that takes a key, which is trapped.
        state = _KeyboardState()
        self._x11.XkbGetState(self._display, _CORE_KEYBOARD, byref(state))
        for keycode in _KEYCODES:
            if keycode not in spared:
                self._x11.XGrabKey(self._display, keycode, state.locked_modifiers, *grab)
        self._x11.XSync(self._display, False)

    def presses(self) -> Iterator[int]:
        """The keycode of each key that has gone down since the last call."""
        while self._x11.XPending(self._display):
            event = _Event()
            self._x11.XNextEvent(self._display, byref(event))
            if event.type == _GENERIC_EVENT and self._x11.XGetEventData(
                self._display, byref(event)
            ):
                keycode = event.raw.contents.keycode
                self._x11.XFreeEventData(self._display, byref(event))
                yield keycode

    def close(self) -> None:
        self._x11.XCloseDisplay(self._display)
