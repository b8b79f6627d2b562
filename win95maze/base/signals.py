"""Signals as exceptions, so that the program unwinds and tidies up."""

import _thread
import contextlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from types import FrameType

_RETRY_SECONDS = 0.01
_TIDYING_SECONDS = 5.0
"""How long further signals are put off, but for Ctrl+C. A logout sends several at once."""


@contextlib.contextmanager
def ctrl_c_ends_it() -> Iterator[None]:
    """After Ctrl+C, end with KeyboardInterrupt, whatever became of the one that it raised.

    An import can turn that into another error, and a finaliser can only print it and go on.
    """
    pressed = False

    def on_signal(_number: int, _frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def on_unraisable(failure: "sys.UnraisableHookArgs") -> None:
        if failure.exc_type is KeyboardInterrupt:
            _retry(signal.SIGINT)
        else:
            old_hook(failure)

    with contextlib.ExitStack() as restore:
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, on_signal))
            old_hook, sys.unraisablehook = sys.unraisablehook, on_unraisable
            restore.callback(setattr, sys, "unraisablehook", old_hook)
        try:
            yield
        except Exception:
            if not pressed:
                raise
    if pressed:
        raise KeyboardInterrupt


def _retry(number: int) -> threading.Timer:
    """Send ourselves the signal again in a moment, when it may find a better place."""
    timer = threading.Timer(_RETRY_SECONDS, _thread.interrupt_main, [number])
    timer.start()
    return timer


class Interrupts:
    """While open, it turns the given signals into SystemExit.

    C code that the exception passes through may swallow it, so `check` and `close` raise it again.
    """

    def __init__(self, statuses: Mapping[int, int]) -> None:
        """`statuses` gives the exit status for each signal to handle."""
        self._statuses = statuses
        self._ending: SystemExit | None = None
        self._tidying_until = 0.0
        self._retry: threading.Timer | None = None
        self._old_hook, sys.unraisablehook = sys.unraisablehook, self._on_unraisable
        self._old_handlers = {number: signal.signal(number, self._on_signal) for number in statuses}

    def check(self) -> None:
        if self._ending:
            raise self._ending

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        sys.unraisablehook = self._old_hook
        self.check()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if number != signal.SIGINT and time.monotonic() < self._tidying_until:
            return
        self._ending = SystemExit(self._statuses[number])
        if not _called_by_moderngl(frame):
            self._tidying_until = time.monotonic() + _TIDYING_SECONDS
            raise self._ending
        self._retry = _retry(number)

    def _on_unraisable(self, failure: "sys.UnraisableHookArgs") -> None:
        if failure.exc_value is not self._ending:
            self._old_hook(failure)


def _called_by_moderngl(frame: FrameType | None) -> bool:
    """Whether this frame is a callback from moderngl's C code, which crashes if that raises."""
    stack = traceback.walk_stack(frame) if frame else ()
    modules = [each.f_globals.get("__name__") for each, _ in stack]
    return "moderngl" in modules and modules[0] != "moderngl"
