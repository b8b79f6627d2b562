"""The main loop: poll, update, draw, present, sleep."""

import time
from collections.abc import Sequence
from typing import Protocol

import moderngl

from win95maze.display.display import Display, Screen, is_software
from win95maze.display.input import InputEvent

_GPU_FPS, _SOFTWARE_FPS = 60, 30
_LONGEST_FRAME = 0.25
_SUSPEND_SECONDS = 2.0
_LONGEST_SLEEP = 0.1


class App(Protocol):
    """What the loop runs: it is told of input and of time, and draws."""

    @property
    def finished(self) -> bool: ...

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None: ...

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None: ...


def run(display: Display, app: App, fps: int | None) -> None:
    """Run an app until it or the display ends. `fps` is a cap: 0 for none, None for the usual."""
    if fps is None:
        fps = _default_fps(display)
    period = 1 / fps if fps else 0.0
    due = last = time.perf_counter()
    while True:
        events = display.poll()
        if display.finished:
            return
        now = time.perf_counter()
        screens = [screen for screen in display.screens if screen.visible and now >= due]
        elapsed, last = now - last, now
        app.update(events, _clamped(elapsed, period))
        if app.finished:
            return
        for screen in screens:
            app.draw(screen, screen.activate())
            screen.present()
        if now >= due:
            # Keep to the beat, but after a late frame don't hurry to catch up.
            due = max(due + period, now + period / 2) if screens else now + _LONGEST_SLEEP
        # In short naps, so that a slow cap doesn't make input slow too.
        if (spare := due - time.perf_counter()) > 0:
            time.sleep(min(spare, _LONGEST_SLEEP))


def _clamped(elapsed: float, period: float) -> float:
    """The time to simulate for a frame. A resume from suspend counts as one ordinary step."""
    return min(period if elapsed > _SUSPEND_SECONDS else elapsed, _LONGEST_FRAME)


def _default_fps(display: Display) -> int:
    for screen in display.screens:
        screen.activate()
        if is_software(screen.gl.info["GL_RENDERER"]):
            return _SOFTWARE_FPS
    return _GPU_FPS
