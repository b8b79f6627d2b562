"""Pictures and clips: a writer for each format, which holds one frame at a time."""

import itertools
from collections.abc import Iterator


def delays(fps: int, units_per_second: int) -> Iterator[int]:
    """Each frame's delay, in whole units. It ends near its true time, so rounding never adds up."""
    ends = ((2 * frame * units_per_second + fps) // (2 * fps) for frame in itertools.count())
    return (end - start for start, end in itertools.pairwise(ends))
