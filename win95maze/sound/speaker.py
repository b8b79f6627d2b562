"""The Speaker: the program's end of the sound process. Nothing here makes a frame wait."""

import contextlib
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

import msgspec

from win95maze.base.folders import PACKAGE
from win95maze.sound.message import BACKEND_VARIABLE, Ending, Message

_RETRIES = 5
_RETRY_SECONDS = 2.0
"""A device that was there may be back soon, as when a sound server restarts."""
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
        retries = 0
        with contextlib.suppress(OSError):  # If no process can start, the game is silent.
            while True:
                retries = _RETRIES if self._run() == Ending.DEVICE_LOST else retries - 1
                if retries < 0 or self._closed.wait(_RETRY_SECONDS):
                    return

    def _run(self) -> int:
        process = self._process = subprocess.Popen(
            self._command,
            cwd=PACKAGE.parent,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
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
        status = process.wait()
        self._hang_up()
        return status

    def _hang_up(self) -> None:
        with self._guard:
            if self._pipe:
                self._pipe.close()
            self._pipe = None
