"""Frame delays for formats that count in whole units of time."""

import itertools
from collections.abc import Iterator


def delays(fps: int, units_per_second: int) -> Iterator[int]:
    """Each frame ends as near its true time as can be, so rounding never adds up."""
    ends = ((2 * frame * units_per_second + fps) // (2 * fps) for frame in itertools.count())
    return (end - start for start, end in itertools.pairwise(ends))
