"""The standard streams, made safe to use however the program was started."""

import io
import os
import sys
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _ErrorIgnoringFile(io.FileIO):
    """A file whose failed writes count as done, so that a lost warning stops nothing."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def open_standard_streams() -> None:
    """Put the null device where a stream is closed, and keep standard error from failing."""
    # Or the next file to be opened would take a stream's number, and receive what is printed.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    if sys.stderr is sys.__stderr__ and sys.stderr and sys.platform != "win32":
        raw = _ErrorIgnoringFile(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(raw), sys.stderr.encoding, "backslashreplace", line_buffering=True
        )
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: PTH123, SIM115


def flush_or_drop_output() -> None:
    """Discard output that can't be written, or Python's last flush would make our status 120."""
    try:
        sys.stdout.flush()
    except OSError:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())
        os.close(nowhere)


def take_standard_input() -> BinaryIO:
    """The standard input as a stream of its own, for a thread to read. The null device replaces it.

    On Windows, loading a library such as numpy hangs while another thread reads the standard input
    itself. And Python needs the lock of `sys.stdin` in order to end without an abort.
    """
    stream = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return stream
