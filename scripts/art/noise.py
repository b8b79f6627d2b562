"""Seeded noise. All of it wraps round, which is what makes the textures tile."""

import numpy as np

from art.paint import Field


def blur(field: Field, across: float, down: float | None = None) -> Field:
    """A Gaussian blur, with its radii in samples."""
    rows = np.fft.fftfreq(field.shape[0])[:, None] * (across if down is None else down)
    columns = np.fft.rfftfreq(field.shape[1]) * across
    response = np.exp(-2 * np.pi**2 * (rows**2 + columns**2))
    return np.fft.irfft2(np.fft.rfft2(field) * response, (field.shape[0], field.shape[1]))


class Noise:
    """A stream of fields, each with mean 0 and deviation 1."""

    def __init__(self, seed: int, width: int, height: int | None = None) -> None:
        # Unlike Generator's, this stream is frozen across numpy's releases.
        self.random = np.random.RandomState(seed)
        self._shape = (height or width, width)

    def blobs(self, across: float, down: float | None = None) -> Field:
        return _standard(blur(self.random.standard_normal(self._shape), across, down))

    def clouds(self, largest: float, roughness: float = 0.7) -> Field:
        """Blobs of every size from `largest` down, each octave weaker by `roughness`."""
        octaves = range(int(np.log2(largest)) + 2)
        return _standard(np.sum([self.blobs(largest / 2**n) * roughness**n for n in octaves], 0))


def _standard(field: Field) -> Field:
    return np.asarray((field - field.mean()) / field.std())
