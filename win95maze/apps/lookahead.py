"""Recording the screensaver's frames half a second ahead, since nothing can change its course.

Code that runs once a frame, after a sleep, finds the processor's caches cold, and takes about five
times as long as in a tight loop. With a GPU to do the drawing, that would be most of our CPU time.
"""

import time
from collections import deque

import moderngl
from msgspec.structs import replace

from win95maze.apps.stage import Stage
from win95maze.engine.render.shaders import Frame
from win95maze.engine.sim.scene import Scene

_SECONDS_AHEAD = 0.5
_LONGEST_STEP = 1.5
"""The most seconds to catch up by, so that the walk waits while its screen is asleep."""
_RECORDING_SHARE = 0.3
"""Recording stops after this much of a frame's period, so that it never makes the frame late."""
_TOO_LATE = 0.75
"""A frame whose time went by this much of a period ago is skipped."""


class Lookahead:
    """Draws a Stage from a queue of recorded frames. Its playback runs ahead of the screen."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.lateness = 0.0
        """Seconds by which the clock is past the next frame's time. The owner adds to it."""
        self._frames: deque[tuple[Scene, Frame]] = deque()
        self._size, self._period = (0, 0), 0.0

    def draw(self, target: moderngl.Framebuffer, size: tuple[int, int], period: float) -> None:
        """Draw the frame that is due, on a screen that takes one each `period` seconds."""
        frames, outdated = self._frames, size != self._size or period != self._period
        while frames and (outdated or self.lateness > _TOO_LATE * period):
            frames.popleft()
            self.lateness -= self._period
        resumed = self.stage.rebuild_if_resumed()
        if frames and (resumed or frames[0][0].dimming != self.stage.dimming):
            self._record_again(target)
        if not frames:
            # Without a GPU, frames may come unevenly, and each needs its true time.
            # And a playback with a listener would be heard before it was seen.
            ahead = self.stage.renderer.gpu and not self.stage.playback.listener
            self._size, self._period = size, period if ahead else 0.0
            self._record(target)
        self.lateness -= self._period
        for call in frames.popleft()[1]:
            call()

    def _record(self, target: moderngl.Framebuffer) -> None:
        playback, renderer, period = self.stage.playback, self.stage.renderer, self._period
        deadline = time.perf_counter() + _RECORDING_SHARE * period
        if renderer.is_loading:  # The walk waits in the dark, so that its walls are seen to rise.
            self.lateness = 0.0
        if self.lateness > _TOO_LATE * period:
            playback.advance(min(self.lateness, _LONGEST_STEP))
            self.lateness = 0.0
        self.lateness = max(self.lateness, -period)

        first = scene = self.stage.scene()
        renderer.begin(first, target, (0, 0, *self._size))
        is_busy = renderer.is_busy
        while scene.round == first.round:
            self._frames.append((scene, renderer.record(scene)))
            playback.advance(period)
            is_enough = is_busy or len(self._frames) * period >= _SECONDS_AHEAD
            if is_enough or time.perf_counter() >= deadline:
                break
            scene = self.stage.scene()

    def _record_again(self, target: moderngl.Framebuffer) -> None:
        """Bring the waiting frames up to date. To drop them would make the walk jump."""
        renderer = self.stage.renderer
        scenes = [replace(scene, dimming=self.stage.dimming) for scene, _ in self._frames]
        renderer.begin(scenes[0], target, (0, 0, *self._size))
        self._frames.clear()
        self._frames.extend((scene, renderer.record(scene)) for scene in scenes)
