"""The Speaker: it runs the sound process and sends it messages, and never makes a frame wait."""

import contextlib
import os
import threading
from pathlib import Path

from win95maze.base.child_process import ChildError, ChildProcess
from win95maze.sound.message import BACKEND_VARIABLE, HEARTBEAT_SECONDS, Message, Status

_RETRIES = 5
_RETRY_SECONDS = 2.0
"""A device that was lost is tried for again, since a sound server may only be restarting."""
_HUNG_SECONDS = 5 * HEARTBEAT_SECONDS
_FADE_SECONDS = 0.15


class Speaker:
    def __init__(self, volume: float, lock: Path | None = None) -> None:
        """Of the Speakers that share a `lock` file, only one plays at a time."""
        self._volume, self._lock = volume, lock and lock.absolute()
        self._process = ChildProcess("win95maze.sound.process", "the sound process")
        self._is_reading = False
        """Whether the process has started. Until then messages would fill a pipe on Windows."""
        self._thread = threading.Thread(target=self._keep_running, daemon=True)
        if os.environ.get(BACKEND_VARIABLE) != "none":
            self._thread.start()

    @property
    def has_given_up(self) -> bool:
        """Whether it has found that there is no device."""
        return not self._thread.is_alive()

    def send(self, message: Message) -> None:
        if self._is_reading:
            self._process.send(message)

    def close(self) -> None:
        self._process.close(_FADE_SECONDS)

    def _keep_running(self) -> None:
        retries, pause = 0, 0.0
        while retries >= 0 and not self._process.closed.wait(pause):
            with contextlib.suppress(ChildError):
                self._process.start(self._volume, self._lock)
                while (status := self._process.receive(_HUNG_SECONDS)) is Status.ALIVE:
                    self._is_reading = True
                self._process.stop()
                retries = _RETRIES if status is Status.DEVICE_LOST else retries - 1
                pause = _RETRY_SECONDS
            self._is_reading = False
