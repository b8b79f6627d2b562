"""When each screen's next frame is due.

A timer sets the rate, because a swap may not wait for the refresh at all. But a timer alone drifts
against the monitor, and drops or repeats a frame now and then. So it runs a little fast until the
swaps begin to wait, and is then steered to keep them waiting just so long.
"""

import math

from win95maze.display.display import Screen, is_software

_USUAL_FPS, _SOFTWARE_FPS = 60, 30
_STEERING = 1 / 60
"""The share of a period by which the timer may run fast or slow: more than a rate is off by."""
_PATIENCE = 400
"""Frames of steering one way, enough to fill a driver's queue. After that, it is to no avail."""
_PATIENCE_REGAINED = 4
"""For a frame that shows steering to work. It is small, because any slow frame looks like one."""
_SHARED_WAIT = (0.0015, 0.003)
"""The seconds that a frame should take, its wait included, when it holds up other screens."""
_SHARED_STALL = 0.004
_MOST_STALLS, _STALL_SECONDS = 20, 3.0


def refreshes_a_frame(refresh_rate: float) -> int:
    """The most that leave about 60 frames a second. 119.88 Hz counts as 120."""
    return max(int(refresh_rate + 1) // _USUAL_FPS, 1)


class Pace:
    """One screen's timer. `fps` is a cap: 0 for none, and None to step with the monitor."""

    def __init__(self, screen: Screen, fps: int | None, *, alone: bool, primary: bool) -> None:
        if fps is None:
            screen.activate()
            fps = _SOFTWARE_FPS if is_software(screen.gl.info["GL_RENDERER"]) else None
        self.screen = screen
        self.due = -math.inf
        self._fps = fps
        self._alone = alone
        self._least_interval = int(primary)
        self._shortest = self._longest = self._stall = 0.0
        self._stretch = 1.0
        self._tune()

    def advance(self, moment: float, began: float, ended: float) -> None:
        """Set `due`, after the frame for `moment` was drawn and presented between two times."""
        step = self.screen.period
        if self._steered:
            # Time spent behind another screen counts towards too long, but is no wait of ours.
            if ended - moment > self._longest:
                stretch = 1 + _STEERING
            elif ended - (moment if self._alone else began) < self._shortest:
                stretch = 1 - _STEERING
            else:
                stretch = 1.0
            if stretch == 1 or stretch != self._stretch:
                self._stretch = stretch
                if self._patience < _PATIENCE:
                    self._patience += _PATIENCE_REGAINED
            if stretch != 1 and self._patience:
                self._patience -= 1
                step *= stretch
        self.due = moment + step
        if ended - began > self._stall:
            self._note_stall(ended)
        if self.screen.refresh_rate != self._refresh_rate:
            self._tune()

    def _tune(self) -> None:
        self._refresh_rate = rate = self.screen.refresh_rate
        if rate and self._fps in (None, round(rate)):
            interval = 1 if self._fps else refreshes_a_frame(rate)
            period, in_step = interval / rate, True
        else:
            fps = _USUAL_FPS if self._fps is None else self._fps
            # Waiting for the refresh would hold a higher cap down to the monitor's rate.
            interval = int(0 < fps <= (rate or _USUAL_FPS))
            period, in_step = 1 / fps if fps else 0.0, False
        self.screen.period = period
        self._interval = interval
        self._steered = self.screen.set_swap_interval(interval) and in_step
        self._stretch, self._patience = 1.0, _PATIENCE
        # A screen alone waits in its swap until the next frame is due, and so needs no sleep.
        self._shortest, self._longest = (period, 1.25 * period) if self._alone else _SHARED_WAIT
        self._stall = 1.25 * period if self._alone else _SHARED_STALL
        self._stalls, self._stalls_since = 0, -math.inf

    def _note_stall(self, now: float) -> None:
        """Ask less of a driver whose swaps keep on taking too long.

        It may count the refreshes of another monitor than ours. Or it may hold every swap until
        that frame shows, and then one thread can wait for only one screen.
        """
        if now - self._stalls_since > _STALL_SECONDS:
            self._stalls, self._stalls_since = 0, now
        self._stalls += 1
        if self._stalls == _MOST_STALLS and self._interval > self._least_interval:
            self._interval = int(self._interval > 1)
            self._stalls = 0
            self.screen.set_swap_interval(self._interval)
            self._steered = False
