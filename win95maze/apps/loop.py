"""The main loop: poll, update, draw, present, sleep."""

import time
from collections.abc import Sequence
from typing import Protocol

import moderngl

from win95maze.display.display import Host, Screen
from win95maze.display.drivers import is_software
from win95maze.display.events import Event

_GPU_FPS, _SOFTWARE_FPS = 60, 30
_LONGEST_FRAME = 0.25
_STALL = 2.0
_LONGEST_SLEEP = 0.1


class Program(Protocol):
    @property
    def finished(self) -> bool: ...

    def update(self, events: Sequence[Event], elapsed: float) -> None: ...

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None: ...


def run(host: Host, program: Program, fps: int | None) -> None:
    """`fps` caps the frame rate: 0 for no cap, and None for one that suits the renderer."""
    if fps is None:
        fps = _default_fps(host)
    period = 1 / fps if fps else 0.0
    due = last = time.perf_counter()
    while True:
        events = host.poll()
        if host.finished:
            return
        now = time.perf_counter()
        screens = [screen for screen in host.screens if screen.visible and now >= due]
        elapsed, last = now - last, now
        program.update(events, _clamped(elapsed, period))
        if program.finished:
            return
        for screen in screens:
            program.draw(screen, screen.activate())
            screen.present()
        if now >= due:
            # Keep to the beat, but after a late frame don't hurry to catch up.
            due = max(due + period, now + period / 2) if screens else now + _LONGEST_SLEEP
        # In short naps, so that a slow cap doesn't make input slow too.
        if (spare := due - time.perf_counter()) > 0:
            time.sleep(min(spare, _LONGEST_SLEEP))


def _clamped(elapsed: float, period: float) -> float:
    """A resume from suspend is one ordinary step."""
    return min(period if elapsed > _STALL else elapsed, _LONGEST_FRAME)


def _default_fps(host: Host) -> int:
    for screen in host.screens:
        screen.activate()
        if is_software(screen.gl.info["GL_RENDERER"]):
            return _SOFTWARE_FPS
    return _GPU_FPS
