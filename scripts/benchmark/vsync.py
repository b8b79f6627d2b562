"""The real program, with swaps that wait for a simulated monitor, as no virtual screen's do.

    python -m benchmark.vsync SECONDS [ARGUMENT ...]

The monitor is 60 Hz, and one frame may be queued for it. After so many seconds, a line is printed
for each frame: the number of the refresh that showed it, and the seconds for which its swap waited.
"""

import math
import sys
import time
from unittest import mock

from win95maze import cli
from win95maze.desktop.display.gl_window import GlWindow

HERTZ = 60


class Monitor:
    def __init__(self, seconds: float) -> None:
        self.frames: list[tuple[int, float]] = []
        self._refreshes = seconds * HERTZ

    def swap(self) -> None:
        began = time.perf_counter()
        queued = self.frames[-1][0] if self.frames else 0
        if wait := max(queued / HERTZ - began, 0):
            time.sleep(wait)
        shown = max(math.floor(began * HERTZ), queued) + 1
        self.frames.append((shown, wait))
        if shown - self.frames[0][0] > self._refreshes:
            sys.exit()


def main(words: list[str]) -> None:
    monitor = Monitor(float(words[0]))
    try:
        with mock.patch.object(GlWindow, "present", monitor.swap):
            sys.exit(cli.main(words[1:]))
    finally:
        for frame in monitor.frames:
            print(*frame)


if __name__ == "__main__":
    main(sys.argv[1:])
