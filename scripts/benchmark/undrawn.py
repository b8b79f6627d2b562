"""Prints the CPU milliseconds of a screensaver frame when nothing is drawn.

It is the real loop in a real window, under Mesa's no-op driver. What is left is what a real GPU
would leave: our Python, moderngl, glfw, and the GL library's own checks.
"""

import contextlib
import os
import sys
import time
from collections.abc import Sequence

from win95maze.apps import loop
from win95maze.apps.saver import Saver
from win95maze.base.errors import refuse
from win95maze.display.fullscreen import Fullscreen
from win95maze.display.input import InputEvent
from win95maze.settings.schema import Settings

WARM_UP = 120


class Counted(Saver):
    frames = 0
    began = 0.0
    wanted = 0

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        # A sixtieth of a second a frame at any rate, so that each does a real frame's work.
        super().update(events, 1 / 60)
        self.frames += 1
        if self.frames == WARM_UP:
            self.began = time.process_time()
        self.finished = self.frames == WARM_UP + self.wanted


def main(frames: int, fps: int) -> None:
    os.environ["GALLIUM_NOOP"] = "1"
    with contextlib.closing(Fullscreen()) as display:
        saver = Counted(display, Settings(seed=1), refuse)
        saver.wanted = frames
        loop.run(display, saver, fps)
        print(1000 * (time.process_time() - saver.began) / frames)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
