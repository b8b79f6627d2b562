"""Synthesis as on an FM sound card: one sine wave bends the phase of another."""

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
"""Samples a second."""

Wave = NDArray[np.float64]
"""One channel, where full scale is 1."""


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def pitch(note: float) -> float:
    """A MIDI note's frequency. Middle C is 60."""
    return float(440 * 2 ** ((note - 69) / 12))


def envelope(seconds: float, attack: float, decay: float) -> Wave:
    """A rise, then a fall by a factor of e each `decay` seconds. Both ends are 0, or it clicks."""
    t = times(seconds)
    edges = np.minimum(t / attack, 1) * np.minimum((t[-1] - t) / (seconds / 4), 1)
    shape: Wave = np.sin(edges * np.pi / 2) ** 2 * np.exp(-t / decay)
    return shape


def tone(
    hertz: float,
    seconds: float,
    *,
    decay: float,
    attack: float = 0.004,
    ratio: float = 1.0,
    depth: float = 1.0,
    glide: float = 1.0,
    vibrato: tuple[float, float] = (0.0, 0.0),
) -> Wave:
    """A note of two operators, which grows duller as it fades.

    The modulator runs at `ratio` times the pitch, and bends the phase by up to `depth` radians.
    The pitch ends at `glide` times `hertz`. `vibrato` is a rate, and a share of the pitch.
    """
    t, loudness = times(seconds), envelope(seconds, attack, decay)
    wobble = 1 + vibrato[1] * np.sin(2 * np.pi * vibrato[0] * t)
    phase = 2 * np.pi * np.cumsum(hertz * glide ** (t / seconds) * wobble) / RATE
    wave: Wave = loudness * np.sin(phase + depth * loudness * np.sin(ratio * phase))
    return wave


def noise(seconds: float, hertz: float, random: np.random.Generator) -> Wave:
    """A band of noise, about an octave either side of a frequency."""
    white = random.standard_normal(round(seconds * RATE))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), 1) / hertz)
    return scaled(np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2)), len(white)), 1)


def muffled(loop: Wave, hertz: float) -> Wave:
    """A loop through a low-pass filter. It still loops with no click."""
    kept = 1 / np.hypot(1, np.fft.rfftfreq(len(loop), 1 / RATE) / hertz)
    return np.fft.irfft(np.fft.rfft(loop) * kept, len(loop))


def arranged(*parts: tuple[float, Wave], seconds: float = 0.0) -> Wave:
    """Waves added together, each from its own starting time, and lasting at least `seconds`."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(round(seconds * RATE), *(at + len(wave) for at, wave in placed)))
    for at, wave in placed:
        whole[at : at + len(wave)] += wave
    return whole


def scaled(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))
