"""The sound process: `python -m win95maze.sound.process VOLUME [LOCK]`.

It plays the Messages on its standard input, and ends when that does, whatever the device is doing.
With a LOCK file, it is silent for as long as another process holds that. Its standard output
carries a heartbeat, which stops if the device hangs.
"""

import contextlib
import os
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn

import msgspec

from win95maze.base.streams import take_standard_input
from win95maze.sound.message import HEARTBEAT_SECONDS, Ending, Message

if TYPE_CHECKING:
    from win95maze.sound.device import Device
    from win95maze.sound.mixer import Mixer

_IDLE_SECONDS = 30.0
"""Then the device is stopped, because a stream of silence can keep a computer awake."""
_FADE_SECONDS = 0.06


class Inbox:
    """Reads the messages from the start, so that none piles up to be played late."""

    def __init__(self) -> None:
        self.mixer: Mixer | None = None
        """Set once the device is playing."""
        self.heard_at = time.monotonic()
        self.heard = threading.Event()

    def read(self, pipe: BinaryIO) -> NoReturn:
        decoder = msgspec.json.Decoder(Message)
        try:
            for line in pipe:
                self.heard_at = time.monotonic()
                self.heard.set()
                if self.mixer:
                    with contextlib.suppress(msgspec.DecodeError):  # A full pipe may cut a line.
                        self.mixer.hear(decoder.decode(line))
            if self.mixer:
                self.mixer.hear(Message(hush=True))
                time.sleep(_FADE_SECONDS)
        finally:
            os._exit(Ending.DONE)


def main(volume: str, lock: str = "") -> NoReturn:
    inbox, ending = Inbox(), Ending.NO_DEVICE
    threading.Thread(target=inbox.read, args=[take_standard_input()]).start()
    try:
        with _turn(lock):
            # Slow to import, and so not before the inbox is being read.
            from miniaudio import MiniaudioError

            from win95maze.sound import effects
            from win95maze.sound.device import Device
            from win95maze.sound.mixer import Mixer

            mixer = Mixer(effects.event_sounds(), effects.loops(), float(volume))
            _heartbeat()
            device = Device(mixer)
            device.start()
            inbox.mixer = mixer
            with contextlib.suppress(MiniaudioError):  # It went while it was resting.
                _watch(device, inbox)
            if device.has_played:
                ending = Ending.DEVICE_LOST
    finally:
        os._exit(ending)  # An orderly end would wait for the device.


def _turn(lock: str) -> contextlib.AbstractContextManager[object]:
    if not lock:
        return contextlib.nullcontext()
    from filelock import FileLock, Timeout

    try:
        Path(lock).parent.mkdir(parents=True, exist_ok=True)
        while True:
            _heartbeat()
            with contextlib.suppress(Timeout):
                return FileLock(lock).acquire(HEARTBEAT_SECONDS, poll_interval=1)
    except OSError:  # With a read-only home, every monitor's sound is better than none.
        return contextlib.nullcontext()


def _watch(device: "Device", inbox: Inbox) -> None:
    """Rest the device while there is nothing to play. Return if it stops asking for sound."""
    while True:
        blocks = device.blocks
        _heartbeat()
        time.sleep(HEARTBEAT_SECONDS)
        if device.blocks == blocks:
            return
        inbox.heard.clear()
        if time.monotonic() - inbox.heard_at > _IDLE_SECONDS:
            device.stop()
            while not inbox.heard.wait(HEARTBEAT_SECONDS):
                _heartbeat()
            device.start()


def _heartbeat() -> None:
    os.write(1, b".")


if __name__ == "__main__":
    main(*sys.argv[1:])
