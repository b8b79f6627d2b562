"""A still or a clip that is to be written: which moments it shows, and how to draw them."""

import contextlib
from collections.abc import Callable, Generator, Iterable, Sequence
from pathlib import Path

import msgspec
from PIL import Image

from win95maze.apps.export.encoding import Encoding
from win95maze.apps.export.formats import Format

FrameSource = Callable[[tuple[int, int], Iterable[float]], Generator[Image.Image]]
"""Gives the frames of a size at some times, starting afresh with each call."""

_SAMPLED_FRAMES = 12
_RUNS, _RUN_FRAMES = 3, 12


class Job(msgspec.Struct, frozen=True):
    source: FrameSource
    format: Format
    at: float
    """The time of the first frame, in seconds."""
    seconds: float | None = None
    """A clip's length. None for a still."""
    period: float | None = None
    """A loop's exact length. The frames divide it evenly, so it may play a shade fast or slow."""

    def write(self, encoding: Encoding, path: Path) -> int:
        """Write it all, and return the file's size."""
        return self._write(encoding, range(self._count(encoding)), path, progress=True)

    def estimate(self, encoding: Encoding, path: Path) -> float:
        """Roughly the size that `write` would give, from a sample that is written to `path`."""
        count = self._count(encoding)
        # Video stores the change between frames, so its sample needs frames that are neighbours.
        runs, run = (_RUNS, _RUN_FRAMES) if self.format.is_video else (_SAMPLED_FRAMES, 1)
        numbers: Sequence[int] = range(count)
        if count > runs * run:
            starts = ((2 * part + 1) * count // (2 * runs) - run // 2 for part in range(runs))
            numbers = [start + step for start in starts for step in range(run)]
        return self._write(encoding, numbers, path, progress=False) * count / len(numbers)

    def _count(self, encoding: Encoding) -> int:
        return max(1, round((self.seconds or 0) * encoding.fps))

    def _write(self, encoding: Encoding, numbers: Sequence[int], path: Path, progress: bool) -> int:
        step = self.period / self._count(encoding) if self.period else 1 / encoding.fps
        times = (self.at + number * step for number in numbers)
        with contextlib.closing(self.source(encoding.resolution, times)) as frames:
            if self.seconds is None:
                assert self.format.write_still
                self.format.write_still(next(frames), path, encoding.quality)
            else:
                assert self.format.write_clip
                shown = _with_progress(frames, len(numbers)) if progress else frames
                with contextlib.closing(shown):
                    self.format.write_clip(shown, encoding.fps, path, encoding.quality)
        return path.stat().st_size


def _with_progress(frames: Iterable[Image.Image], count: int) -> Generator[Image.Image]:
    from tqdm import tqdm

    # With `disable=None` there is a bar only on a terminal.
    yield from tqdm(frames, total=count, unit="frame", disable=None)
