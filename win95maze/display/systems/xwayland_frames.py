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
_UNSEEN_AFTER = 0.7
"""Seconds: less than XWayland's one, and more than a busy compositor takes over a frame."""
_PAUSE = 0.3
"""Seconds between questions, while the window is seen."""


class FrameProbe:
    """Asks on a thread and a connection of its own, so as to time the answer and not the loop."""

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
        the_next = c_uint64(0), c_uint64(1), c_uint64(0)  # The target, divisor and remainder.
        self._present.xcb_present_notify_msc(connection, self._window, 0, *the_next)
        self._xcb.xcb_flush(connection)
        asked = time.monotonic()
        select.select([self._xcb.xcb_get_file_descriptor(connection)], [], [], 2)
        while event := self._xcb.xcb_poll_for_event(connection):
            self._free(c_void_p(event))
        return time.monotonic() - asked
