"""The audio device, through miniaudio. Any call here may hang."""

import os
import sys
from collections.abc import Generator

import miniaudio

from win95maze.sound.fm import RATE
from win95maze.sound.message import BACKEND_VARIABLE
from win95maze.sound.mixer import Mixer

_PERIOD_MILLISECONDS = 12
_PERIODS = 3
_PULSE_MILLISECONDS = 50
"""miniaudio asks PulseAudio to hold only one period, which runs dry whenever the CPU is busy."""
# Left to itself, miniaudio falls back on a null device, which we would mix for in vain.
_BACKENDS = {
    "win32": ("wasapi", "dsound", "winmm"),
    "darwin": ("coreaudio",),
    "linux": ("pulseaudio", "alsa"),  # PipeWire answers as either.
}
_BSD_BACKENDS = ("pulseaudio", "sndio", "audio4", "oss")


class Device:
    """The system's default output, fed by a Mixer. Making one raises if there is none."""

    def __init__(self, mixer: Mixer) -> None:
        self.blocks = 0
        """How many blocks it has asked for. If that stops growing, it has hung or gone."""
        self._mixer = mixer
        os.environ.setdefault("PULSE_LATENCY_MSEC", str(_PULSE_MILLISECONDS))
        chosen = os.environ.get(BACKEND_VARIABLE)
        names = (chosen,) if chosen else _BACKENDS.get(sys.platform, _BSD_BACKENDS)
        self._output = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=2,
            sample_rate=RATE,
            buffersize_msec=_PERIOD_MILLISECONDS,
            callback_periods=_PERIODS,
            backends=[miniaudio.Backend[name.upper()] for name in names],
            app_name="Win95 Maze",
        )

    @property
    def has_played(self) -> bool:
        """Whether it has done more than fill its buffer."""
        return self.blocks > 4 * _PERIODS

    def start(self) -> None:
        feed = self._feed()
        next(feed)
        self._output.start(feed)

    def stop(self) -> None:
        self._output.stop()

    def _feed(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self.blocks += 1
            count = yield self._mixer.mix(count).T.astype("float32").tobytes()
