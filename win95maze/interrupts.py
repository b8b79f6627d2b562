"""Signals as exceptions, so that the program unwinds and tidies up."""

import signal
import sys
from collections.abc import Mapping


class Interrupts:
    """C code that a signal's exception passes through may swallow it, or turn it into another.

    So it is remembered, and `check` and `close` raise it again.
    """

    def __init__(self, statuses: Mapping[int, int]) -> None:
        """`statuses` gives the exit status for each signal to handle."""
        self._statuses = statuses
        self._ending: SystemExit | None = None
        self._old_hook, sys.unraisablehook = sys.unraisablehook, self._on_unraisable
        self._old_handlers = {number: signal.signal(number, self._on_signal) for number in statuses}

    def check(self) -> None:
        if self._ending:
            raise self._ending

    def close(self) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        sys.unraisablehook = self._old_hook
        self.check()

    def _on_signal(self, number: int, _frame: object) -> None:
        self._ending = SystemExit(self._statuses[number])
        self.check()

    def _on_unraisable(self, failure: "sys.UnraisableHookArgs") -> None:
        if failure.exc_value is not self._ending:
            self._old_hook(failure)
