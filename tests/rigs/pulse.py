"""A PulseAudio server on a socket of its own, whose only sink is a null one, and its recording."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np

from tests.rigs.rig import Rig
from tests.rigs.waiting import wait_for
from tests.tools import require

RATE = 48_000
PAREC = (
    *("parec", "--device=maze.monitor", "--format=float32le", f"--rate={RATE}", "--channels=2"),
    "--latency-msec=5",
)
AUDIBLE = 0.002
_FRAME_BYTES = 8


class Pulse(Rig):
    def __init__(self, folder):
        super().__init__(folder)
        self._socket, self._tape = folder / "socket", folder / "tape"
        self.variables = {"PULSE_SERVER": f"unix:{self._socket}", "WIN95MAZE_AUDIO": "pulseaudio"}

    def serve(self):
        """Start the server, with none of the machine's configuration and so none of its cards."""
        own = dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), str(self.folder))
        self._socket.unlink(missing_ok=True)
        self.server = self.start(
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("--realtime=no", "--high-priority=no", "--disable-shm=yes"),
            f"--load=module-null-sink sink_name=maze rate={RATE} format=float32le norewinds=1",
            f"--load=module-native-protocol-unix socket={self._socket} auth-anonymous=1",
            env=own | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"},
        )
        wait_for(lambda: self.run("pactl", "info", check=False), "PulseAudio")

    def record(self):
        with self._tape.open("wb") as tape:
            self.start(*PAREC, stdout=tape)
        wait_for(lambda: self._tape.stat().st_size, "the recording")

    def streams(self):
        return len(self.run("pactl", "list", "short", "sink-inputs").splitlines())

    def listen(self, seconds):
        """What is played from now on for this long, as rows of left and right."""
        start, count = self._tape.stat().st_size // _FRAME_BYTES, int(seconds * RATE)
        wait_for(lambda: self._tape.stat().st_size >= (start + count) * _FRAME_BYTES, "samples")
        return np.fromfile(self._tape, "<f4", 2 * count, offset=start * _FRAME_BYTES).reshape(-1, 2)

    def wait_for_sound(self):
        wait_for(lambda: np.abs(self.listen(0.3)).max() > AUDIBLE, "a sound")

    def wait_for_silence(self):
        wait_for(lambda: not self.listen(1.2).any(), "silence")


@contextlib.contextmanager
def pulse():
    require("pulseaudio", "pactl", "parec")
    # Not under pytest's folders, whose names can be too long for a socket.
    with tempfile.TemporaryDirectory() as folder, Pulse(Path(folder)) as rig:
        rig.serve()
        yield rig
