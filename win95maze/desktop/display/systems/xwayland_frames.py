"""Whether the compositor is showing one of XWayland's windows.

X11 knows nothing of Wayland's own windows. But the compositor stops asking a covered window for
frames, and XWayland then counts that window's refreshes at one a second. So we time the next one.
"""

import ctypes
import select
import threading
import time
from ctypes import c_uint32, c_uint64, c_void_p

_COMPLETE_NOTIFY = 2
_GENERIC_EVENT, _COUNT_OFFSET = bytes([35]), 36
_TIMEOUT = 3
_UNSEEN_AFTER = 0.7
"""Seconds: less than XWayland's one, and more than a busy compositor takes over a frame."""
_PAUSE = 0.3
"""Seconds between measurements, while the window is showing."""


class FrameProbe:
    """Times a window's refreshes on its own thread, so that a slow main loop doesn't count."""

    def __init__(self, window: int) -> None:
        self._xcb, self._present = ctypes.CDLL("libxcb.so.1"), ctypes.CDLL("libxcb-present.so.0")
        self._xcb.xcb_connect.restype = self._xcb.xcb_poll_for_event.restype = c_void_p
        self._free = ctypes.CDLL(None).free
        self._window = c_uint32(window)
        self._unseen = False
        self._closed = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def is_unseen(self) -> bool:
        return self._unseen

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        connection = c_void_p(self._xcb.xcb_connect(None, None))
        listener = c_uint32(self._xcb.xcb_generate_id(connection))
        self._present.xcb_present_select_input(connection, listener, self._window, _COMPLETE_NOTIFY)
        while not self._xcb.xcb_connection_has_error(connection):
            self._unseen = self._time_a_refresh(connection) > _UNSEEN_AFTER
            if self._closed.wait(0 if self._unseen else _PAUSE):
                break
        self._unseen = False
        self._xcb.xcb_disconnect(connection)

    def _time_a_refresh(self, connection: c_void_p) -> float:
        count = self._wait_for_refresh(connection, 0)
        asked = time.monotonic()
        self._wait_for_refresh(connection, count + 2)  # XWayland answers one refresh early.
        return time.monotonic() - asked

    def _wait_for_refresh(self, connection: c_void_p, number: int) -> int:
        """Return the window's count of refreshes, or 0 if there is no answer."""
        when = map(c_uint64, (number, 0, 0))
        self._present.xcb_present_notify_msc(connection, self._window, 0, *when)
        self._xcb.xcb_flush(connection)
        select.select([self._xcb.xcb_get_file_descriptor(connection)], [], [], _TIMEOUT)
        count = 0
        while event := self._xcb.xcb_poll_for_event(connection):
            if ctypes.string_at(event, 1) == _GENERIC_EVENT:
                count = c_uint64.from_address(event + _COUNT_OFFSET).value
            self._free(c_void_p(event))
        return count
