"""Running one of our modules as a child process, and exchanging pickled values with it.

Photos and sound use this. Threads would not do: decoders and long sorts hold the interpreter's
lock, a huge photo's memory would stay ours, and a call to a dead drive or driver can't be ended.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO, Any

from win95maze.base import log
from win95maze.base.backoff import Backoff
from win95maze.base.errors import MachineError
from win95maze.base.folders import PACKAGE
from win95maze.base.streams import take_standard_input

_Queue = queue.SimpleQueue[Any]
_END = object()
"""What a queue holds after its last value."""
_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "262144", "OPENBLAS_NUM_THREADS": "1"}
"""With a fixed threshold, glibc gives each freed image back to the system."""
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
_WAITS = 5
"""A timeout is split into this many waits, so that a suspend and resume uses up only one."""


class ChildError(MachineError):
    """A child process died or could not start. It has been logged, and may be started again."""


class ChildHungError(ChildError):
    """A child process gave no reply in time, and has been killed."""


class ChildProcess:
    """The parent's side. One thread starts it and receives; any thread may send or close."""

    def __init__(self, module: str, name: str, *, low_priority: bool = False) -> None:
        """`name` is what messages call it, such as "the sound process"."""
        self.closed = threading.Event()
        self.backoff = Backoff(longest=60)
        self._module, self._name, self._low_priority = module, name, low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self._replies = _Queue()
        self._pipe: IO[bytes] | None = None
        self._pipe_lock = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, *arguments: object) -> None:
        """Start it, after a pause if it has just failed. The arguments are its first request."""
        if self.closed.wait(self.backoff.seconds_left):
            raise self._failure(ChildError, "was closed")
        try:
            process = subprocess.Popen(
                [sys.executable, "-m", self._module],
                cwd=PACKAGE.parent,
                env=os.environ | _MEMORY,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # ALSA prints a page when it finds no card.
                creationflags=_NO_CONSOLE | (_LOW_PRIORITY if self._low_priority else 0),
            )
        except OSError as error:
            raise self._failure(ChildError, f"could not start ({error.strerror})") from None
        if sys.platform != "win32" and self._low_priority:
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 5)
        self._process, self._replies = process, _Queue()
        threading.Thread(target=_read, args=[process.stdout, self._replies], daemon=True).start()
        assert process.stdin
        with contextlib.suppress(OSError):  # It has ended, as `receive` will say.
            os.write(process.stdin.fileno(), pickle.dumps(arguments))
        # On Windows, Python 3.11 can't do this. There we rely on the child always reading.
        if sys.platform != "win32" or sys.version_info >= (3, 12):
            os.set_blocking(process.stdin.fileno(), False)
        self._pipe = process.stdin
        if self.closed.is_set():  # Too soon for `close` to have seen it.
            self.stop()

    def send(self, request: object) -> None:
        """Send a short request without waiting. It is dropped if the process is not reading."""
        with self._pipe_lock, contextlib.suppress(OSError):
            if self._pipe:
                os.write(self._pipe.fileno(), pickle.dumps(request))

    def receive(self, seconds: float) -> Any:
        """The next reply. Raises ChildError if the process ends, or is silent for that long."""
        for _ in range(_WAITS):
            with contextlib.suppress(queue.Empty):
                if (value := self._replies.get(timeout=seconds / _WAITS)) is _END:
                    raise self._failure(ChildError, "died")
                return value
        raise self._failure(ChildHungError, "hung")

    def stop(self, seconds: float = 0) -> None:
        """Kill the process, after up to `seconds` for it to finish its requests and end."""
        process, self._process = self._process, None
        if process and not seconds:
            process.kill()  # First, in case a write to it is blocked and holds the lock.
        with self._pipe_lock:
            if self._pipe:
                self._pipe.close()
            self._pipe = None
        if process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            process.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.5)  # A process stuck on a dead network drive can't be killed.
            self._replies.put(_END)

    def close(self, seconds: float = 0) -> None:
        """Stop it for good."""
        self.closed.set()
        self.stop(seconds)

    def _failure(self, kind: type[ChildError], what: str) -> ChildError:
        self.stop()
        if not self.closed.is_set():
            log.record(MachineError(f"{self._name} {what}; another is started after a pause"))
            self.backoff.failed()
        return kind(f"{self._name} {what}")


def requests() -> Iterator[Any]:
    """In the child, each request. The child ends with its parent, whatever it is then doing."""
    waiting = _Queue()

    def listen(stream: IO[bytes]) -> None:
        _read(stream, waiting)
        time.sleep(1)
        os._exit(0)

    threading.Thread(target=listen, args=[take_standard_input()], daemon=True).start()
    return iter(waiting.get, _END)


def reply(value: object) -> None:
    """In the child, send a value to the parent."""
    pickle.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _read(stream: IO[bytes], values: _Queue) -> None:
    with contextlib.suppress(Exception), stream:  # A pickle that is cut short may raise anything.
        while True:
            values.put(pickle.load(stream))
    values.put(_END)
