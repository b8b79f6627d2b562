"""Processes that do slow work for the gallery, and the pipes to them.

Threads would not do: decoders and long sorts hold the interpreter's lock, a huge photo's memory
would stay ours, and a read from a dead network drive can't be interrupted.
"""

import contextlib
import os
import queue
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec

from win95maze.base.folders import PACKAGE
from win95maze.base.streams import take_standard_input

_LENGTH = struct.Struct("<I")
"""What comes before each message."""
_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "262144", "OPENBLAS_NUM_THREADS": "1"}
"""With a fixed threshold, glibc gives each freed image back to the system."""


class Worker:
    """One of our modules, run as a process that answers requests."""

    def __init__(self, module: str, urgent: bool = False) -> None:
        """It runs at low priority, so that the frames come first, unless it is `urgent`."""
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        self._process = subprocess.Popen(
            [sys.executable, "-m", module],
            cwd=PACKAGE.parent,
            env=os.environ | _MEMORY,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=flags | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32" and not urgent:
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + 5)
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, name=module, daemon=True)
        self._listener.start()

    def send(self, request: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # It has ended, as `receive` will say.
            data = msgspec.msgpack.encode(request)
            self._process.stdin.write(_LENGTH.pack(len(data)) + data)
            self._process.stdin.flush()

    def receive_bytes(self, seconds: float | None = None) -> bytes:
        """The next reply. Raises TimeoutError, or EOFError if the process has ended."""
        try:
            data = self._replies.get(timeout=seconds)
        except queue.Empty:
            raise TimeoutError from None
        if data is None:
            self._replies.put(None)
            raise EOFError
        return data

    def receive(self, seconds: float | None = None) -> Any:
        return msgspec.msgpack.decode(self.receive_bytes(seconds))

    def close(self, gently: bool = False) -> None:
        """End the process: at once, or `gently`, after the requests that it has been sent."""
        assert self._process.stdin
        if not gently:
            self._process.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._listener.join(0.5)  # A process stuck on a dead network drive can't be killed.
        self._process.kill()
        self._replies.put(None)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for data in _messages(stream):
                self._replies.put(data)
        self._replies.put(None)
        self._process.wait()


def requests() -> Iterator[Any]:
    """In a worker, each request. The process ends with its parent, whatever it is then doing."""
    waiting: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

    def listen(stream: IO[bytes]) -> None:
        for data in _messages(stream):
            waiting.put(data)
        waiting.put(None)
        time.sleep(1)
        os._exit(0)

    threading.Thread(target=listen, args=[take_standard_input()], daemon=True).start()
    while (data := waiting.get()) is not None:
        yield msgspec.msgpack.decode(data)
    os._exit(0)


def reply(value: object) -> None:
    data = msgspec.msgpack.encode(value)
    reply_bytes(len(data), [data])


def reply_bytes(length: int, parts: Iterable[bytes]) -> None:
    sys.stdout.buffer.write(_LENGTH.pack(length))
    sys.stdout.buffer.writelines(parts)
    sys.stdout.buffer.flush()


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    while len(header := stream.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(header)
        if len(data := stream.read(length)) == length:
            yield data
