"""The Speaker: the program's end of the sound process. Nothing here makes a frame wait."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

import msgspec

from win95maze.base import log
from win95maze.base.backoff import Backoff
from win95maze.base.errors import MachineError
from win95maze.base.folders import PACKAGE
from win95maze.sound.message import BACKEND_VARIABLE, HEARTBEAT_SECONDS, Ending, Message

_RETRIES = 5
_RETRY_SECONDS = 2.0
"""A device that was there may be back soon, as when a sound server restarts."""
_MISSED_HEARTBEATS = 5
"""So many in a row mean a hang. They are counted and not timed, since we may be suspended too."""
_CLOSING_SECONDS = 0.15
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Speaker:
    def __init__(self, volume: float, lock: Path | None = None) -> None:
        """Of the Speakers that share a `lock` file, only one sounds at a time."""
        self._command = [sys.executable, "-m", "win95maze.sound.process", str(volume)]
        self._command += [str(lock.absolute())] if lock else []
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe: IO[bytes] | None = None
        self._guard = threading.Lock()
        """Held to use or to close the pipe."""
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep_running, daemon=True)
        if os.environ.get(BACKEND_VARIABLE) != "none":
            self._keeper.start()

    @property
    def has_given_up(self) -> bool:
        """Whether it has found that there is no device."""
        return not self._keeper.is_alive()

    def send(self, message: Message) -> None:
        """Pass a message on, or drop it if the process is not there or not reading."""
        with self._guard, contextlib.suppress(OSError):
            if self._pipe:
                self._pipe.write(msgspec.json.encode(message) + b"\n")

    def close(self) -> None:
        self._closed.set()
        self._hang_up()
        if self._keeper.is_alive():
            self._keeper.join(_CLOSING_SECONDS)  # Time for the sound to fade.
        if self._process:
            self._process.kill()

    def _keep_running(self) -> None:
        retries, backoff, pause = 0, Backoff(), 0.0
        while retries >= 0 and not self._closed.wait(pause):
            try:
                ending = self._run()
            except OSError as error:
                failure = f"could not start ({error.strerror})"
            else:
                if ending in (Ending.NO_DEVICE, Ending.DEVICE_LOST):
                    retries = _RETRIES if ending == Ending.DEVICE_LOST else retries - 1
                    pause = _RETRY_SECONDS
                    continue
                failure = "hung" if ending is None else "died"
            if not self._closed.is_set():
                failure = f"the sound process {failure}; another is started after a pause"
                log.record(MachineError(failure))
                pause = backoff.failed()

    def _run(self) -> int | None:
        """Run one process to its end, and return its exit status, or None if it hung."""
        process = self._process = subprocess.Popen(
            self._command,
            cwd=PACKAGE.parent,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA prints a page when it finds no card.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=_NO_CONSOLE,
        )
        # On Windows, Python 3.11 can't do this. There we rely on the process always reading.
        if process.stdin and (sys.platform != "win32" or sys.version_info >= (3, 12)):
            os.set_blocking(process.stdin.fileno(), False)
        self._pipe = process.stdin
        if self._closed.is_set():
            self._hang_up()
        assert process.stdout
        if hung := _hangs(process.stdout):
            process.kill()
        self._hang_up()
        return None if hung else process.wait()

    def _hang_up(self) -> None:
        with self._guard:
            if self._pipe:
                self._pipe.close()
            self._pipe = None


def _hangs(heartbeats: IO[bytes]) -> bool:
    """Wait until a process's output ends, or its heartbeats stop. Say whether it was the second."""
    is_open = queue.SimpleQueue[bool]()

    def listen() -> None:
        with heartbeats:
            while heartbeats.read(1):
                is_open.put(True)
        is_open.put(False)

    threading.Thread(target=listen, daemon=True).start()
    missed = 0
    while missed < _MISSED_HEARTBEATS:
        try:
            if not is_open.get(timeout=HEARTBEAT_SECONDS):
                return False
            missed = 0
        except queue.Empty:
            missed += 1
    return True
