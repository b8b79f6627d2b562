"""Signals as exceptions, so that the program unwinds and tidies up."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Mapping
from types import FrameType

_RETRY_SECONDS = 0.01
_TIDYING_SECONDS = 5.0
"""How long after a signal others are ignored, except Ctrl+C. A logout sends several at once."""


class Interrupts:
    """Turns the given signals into SystemExit, until it is closed.

    C code may swallow the exception or turn it into another, so `check` and `close` raise it again.
    """

    def __init__(self, statuses: Mapping[int, int]) -> None:
        """`statuses` gives the exit status for each signal to handle."""
        self._statuses = statuses
        self._ending: SystemExit | None = None
        self._signal = signal.SIGINT.value
        self._tidying_until = 0.0
        self._retry: threading.Timer | None = None
        self._old_hook, sys.unraisablehook = sys.unraisablehook, self._on_unraisable
        self._old_handlers = {number: signal.signal(number, self._on_signal) for number in statuses}

    def check(self) -> None:
        """Raise SystemExit if one of the signals has come."""
        if self._ending:
            if self._retry:
                self._retry.cancel()
            raise self._ending

    def close(self) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        sys.unraisablehook = self._old_hook
        self.check()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if number != signal.SIGINT and time.monotonic() < self._tidying_until:
            return
        self._signal, self._ending = number, SystemExit(self._statuses[number])
        if not _called_by_moderngl(frame):
            self._tidying_until = time.monotonic() + _TIDYING_SECONDS
            raise self._ending
        self._signal_again()

    def _on_unraisable(self, failure: "sys.UnraisableHookArgs") -> None:
        if self._ending and failure.exc_value is self._ending:  # It was raised in a finaliser.
            self._signal_again()
        else:
            self._old_hook(failure)

    def _signal_again(self) -> None:
        """Repeat the signal in a moment, when the exception may have a way out."""
        self._tidying_until = 0.0
        self._retry = threading.Timer(_RETRY_SECONDS, _thread.interrupt_main, [self._signal])
        self._retry.start()


def exit_on_ctrl_c() -> Interrupts:
    """Interrupts for Ctrl+C, unless it is being ignored, as it is in a background job."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    return Interrupts({signal.SIGINT: 128 + signal.SIGINT} if heeded else {})


def _called_by_moderngl(frame: FrameType | None) -> bool:
    """Whether this frame is a callback from moderngl's C code, which crashes if that raises."""
    stack = traceback.walk_stack(frame) if frame else ()
    modules = [each.f_globals.get("__name__") for each, _ in stack]
    return "moderngl" in modules and modules[0] != "moderngl"
