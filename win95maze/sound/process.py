"""The sound process, which plays the Messages that a Speaker sends it.

It ends with its parent, whatever the device is doing. It stops sending ALIVE if the device hangs.
"""

import contextlib
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from win95maze.base import child_process
from win95maze.sound.message import HEARTBEAT_SECONDS, Message, Status

if TYPE_CHECKING:
    from win95maze.sound.device import Device
    from win95maze.sound.mixer import Mixer

_IDLE_SECONDS = 30.0
"""After this long with no message the device is stopped: even silence keeps a computer awake."""
_FADE_SECONDS = 0.06


class Inbox:
    """Reads the messages from the start, so that none piles up to be played late."""

    def __init__(self) -> None:
        self.mixer: Mixer | None = None
        """Set once the device is playing."""
        self.received_at = time.monotonic()
        self.received = threading.Event()

    def read(self, messages: Iterator[Message]) -> NoReturn:
        for message in messages:
            self.received_at = time.monotonic()
            self.received.set()
            if self.mixer:
                self.mixer.receive(message)
        if self.mixer:
            self.mixer.receive(Message(silence=True))
            time.sleep(_FADE_SECONDS)
        os._exit(0)


def main() -> NoReturn:
    requests = child_process.requests()
    volume, lock = next(requests)
    inbox, status = Inbox(), Status.NO_DEVICE
    threading.Thread(target=inbox.read, args=[requests]).start()
    try:
        with _holding(lock):
            # Slow to import, and so not before the inbox is being read.
            from miniaudio import MiniaudioError

            from win95maze.sound import effects
            from win95maze.sound.device import Device
            from win95maze.sound.mixer import Mixer

            mixer = Mixer(effects.event_sounds(), effects.loops(), volume)
            child_process.reply(Status.ALIVE)
            device = Device(mixer)
            device.start()
            inbox.mixer = mixer
            with contextlib.suppress(MiniaudioError):  # It was unplugged while stopped.
                _watch(device, inbox)
            if device.has_played:
                status = Status.DEVICE_LOST
    finally:
        child_process.reply(status)
        os._exit(0)  # An orderly end would wait for the device.


def _holding(lock: Path | None) -> contextlib.AbstractContextManager[object]:
    """Wait until no other process holds the lock file, and take it."""
    if not lock:
        return contextlib.nullcontext()
    from filelock import FileLock, Timeout

    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        while True:
            child_process.reply(Status.ALIVE)
            with contextlib.suppress(Timeout):
                return FileLock(lock).acquire(HEARTBEAT_SECONDS, poll_interval=1)
    except OSError:  # With a read-only home, sound from every monitor is better than none.
        return contextlib.nullcontext()


def _watch(device: "Device", inbox: Inbox) -> None:
    """Stop the device while there is nothing to play. Return if it no longer asks for sound."""
    while True:
        blocks = device.blocks
        child_process.reply(Status.ALIVE)
        time.sleep(HEARTBEAT_SECONDS)
        if device.blocks == blocks:
            return
        inbox.received.clear()
        if time.monotonic() - inbox.received_at > _IDLE_SECONDS:
            device.stop()
            while not inbox.received.wait(HEARTBEAT_SECONDS):
                child_process.reply(Status.ALIVE)
            device.start()


if __name__ == "__main__":
    main()
