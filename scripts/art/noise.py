"""Seeded noise. All of it wraps round, which is what makes the textures tile."""

import numpy as np

from art.paint import Field, ease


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


class FineNoise(Noise):
    """Noise for a square drawn with several `samples` to a pixel. Its sizes are in pixels."""

    def __init__(self, seed: int, size: int, samples: int) -> None:
        super().__init__(seed, size * samples)
        self.samples = samples

    def blobs(self, across: float, down: float | None = None) -> Field:
        return super().blobs(across * self.samples, (down or across) * self.samples)

    def clouds(self, largest: float, roughness: float = 0.7) -> Field:
        # The octaves' powers add, so one transform does for them all.
        side, largest = self._shape[0], largest * self.samples
        pitch = np.fft.fftfreq(side)[:, None] ** 2 + np.fft.rfftfreq(side) ** 2
        power = np.zeros(pitch.shape)
        for n in range(int(np.log2(largest)) + 2):
            power += (roughness / 2) ** (2 * n) * np.exp(
                -((np.pi * largest / 2**n) ** 2) * 4 * pitch
            )
        white = np.fft.rfft2(self.random.standard_normal(self._shape))
        return _standard(np.fft.irfft2(white * np.sqrt(power)))

    def veins(self, spacing: float, width: float) -> Field:
        """Wandering lines of an even `width`, from 0 to 1: the makings of cracks."""
        land = self.clouds(spacing, 0.45)
        slope = np.hypot(*(np.roll(land, -1, axis) - np.roll(land, 1, axis) for axis in (0, 1)))
        return ease(width * self.samples, 0, 2 * abs(land) / (slope + 1e-9))


def _standard(field: Field) -> Field:
    return np.asarray((field - field.mean()) / field.std())
