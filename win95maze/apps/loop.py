"""The main loop: poll, update, draw, present, sleep."""

import time
from collections.abc import Sequence
from typing import Protocol

import moderngl

from win95maze.apps.pacing import FrameTimer
from win95maze.desktop.display.display import Display, Screen
from win95maze.desktop.display.input import InputEvent

_LONGEST_FRAME = 0.25
_SUSPEND_SECONDS = 2.0
_LONGEST_SLEEP = 0.1


class App(Protocol):
    """What the loop runs: it is told of input and of time, and draws."""

    @property
    def finished(self) -> bool: ...

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None: ...

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None: ...


def run(display: Display, app: App, fps: int | None, nap: float = _LONGEST_SLEEP) -> None:
    """Run an app until it or the display ends.

    `fps` is a cap: 0 for none, None for the usual. `nap` is the longest sleep between polls.
    """
    clock, sleep = time.perf_counter, time.sleep
    screens: Sequence[Screen] = ()
    timers: list[FrameTimer] = []
    due = last = clock()
    period = 0.0
    while True:
        events = display.poll()
        if display.finished:
            return
        if display.screens is not screens:
            screens = display.screens
            alone = len(screens) == 1
            timers = [
                FrameTimer(each, fps, alone=alone, primary=each is screens[0]) for each in screens
            ]
        # A frame shows the moment when it was due, so that steps are even however we wake.
        moment = clock()
        if moment > due:
            moment -= period / 2  # After a late frame, don't hurry to catch up.
            if moment < due:
                moment = due
        elapsed, last = moment - last, moment
        if elapsed > _LONGEST_FRAME:  # A resume from suspend counts as one ordinary step.
            elapsed = min(period if elapsed > _SUSPEND_SECONDS else elapsed, _LONGEST_FRAME)
        app.update(events, elapsed)
        if app.finished:
            return
        due = moment + nap  # Short naps, so that a slow cap doesn't make input slow too.
        for timer in timers:
            screen = timer.screen
            if screen.visible:
                if timer.due <= moment:
                    began = clock()
                    app.draw(screen, screen.activate())
                    if timer.swap_delay:  # Sleep here, or the driver would spin in the swap.
                        screen.flush()
                        if (spare := moment + timer.swap_delay - clock()) > 0:
                            sleep(spare)
                            began = clock()
                    screen.present()
                    timer.advance(moment, began, clock())
                if timer.due < due:
                    due = timer.due
                period = screen.period
        if (spare := due - clock()) > 0:
            sleep(spare)
