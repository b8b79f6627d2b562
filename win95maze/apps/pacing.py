"""When each screen's next frame is due.

A timer sets the rate, because a swap may not wait for the refresh at all. But a timer alone drifts
against the monitor, and drops or repeats a frame now and then. So it runs a little fast until the
swaps begin to wait, and is then steered to keep them waiting just so long.

That must be brief, since NVIDIA's driver spins while it waits. So a lone screen draws its frame,
sleeps, and swaps just before the refresh. However long the drawing takes, the swap is on time.
"""

import math

from win95maze.desktop.display.display import Screen, is_software

_USUAL_FPS, _SOFTWARE_FPS = 60, 30
_STEERING = 1 / 60
"""The share of a period by which the timer may run fast or slow: more than a rate is off by."""
_STEERING_FRAMES = 400
"""The most frames of steering one way. If that hasn't filled the driver's queue, nothing will."""
_FRAMES_REGAINED = 4
"""Given back when steering seems to work. It is few, because any slow frame looks like that."""
_LONE_WAIT = (0.045, 0.07)
"""The share of a period for which a lone screen's swap should wait: about 1 ms."""
_LONE_BEHIND, _LONE_STALL = 0.5, 0.75
"""Waits, in periods, which show that frames take longer than one, and a quarter longer."""
_SHARED_WAIT = (0.0015, 0.003)
"""The seconds that a frame should take, its wait included, when it holds up other screens."""
_SHARED_STALL = 0.004
_MOST_STALLS, _STALL_SECONDS = 20, 3.0


def refreshes_a_frame(refresh_rate: float) -> int:
    """The most that leave about 60 frames a second. 119.88 Hz counts as 120."""
    return max(int(refresh_rate + 1) // _USUAL_FPS, 1)


class FrameTimer:
    """One screen's timer. `fps` is a cap: 0 for none, and None to step with the monitor."""

    def __init__(self, screen: Screen, fps: int | None, *, alone: bool, primary: bool) -> None:
        screen.activate()
        self._software = is_software(screen.gl.info["GL_RENDERER"])
        self.screen = screen
        self.due = -math.inf
        self.swap_delay = 0.0
        """The seconds from a frame's moment to its swap."""
        self._fps = _SOFTWARE_FPS if fps is None and self._software else fps
        self._alone = alone
        self._least_interval = int(primary)
        self._shortest = self._longest = self._stall = 0.0
        self._stretch = 1.0
        self._tune()

    def advance(self, moment: float, began: float, ended: float) -> None:
        """Set when the next frame is due. The one for `moment` took from `began` to `ended`."""
        step = self.screen.period
        wait = ended - max(began, moment + self.swap_delay)
        if self._steered:
            if self._alone and wait > _LONE_BEHIND * step:
                # However long this lasts, the wait will need steering down afterwards.
                self._steering_left = _STEERING_FRAMES
            # Time spent behind another screen counts towards too long, but is no wait of ours.
            if (wait if self._alone else ended - moment) > self._longest:
                stretch = 1 + _STEERING
            elif wait < self._shortest:
                stretch = 1 - _STEERING
            else:
                stretch = 1.0
            if stretch == 1 or stretch != self._stretch:
                self._stretch = stretch
                if self._steering_left < _STEERING_FRAMES:
                    self._steering_left += _FRAMES_REGAINED
            if stretch != 1 and self._steering_left:
                self._steering_left -= 1
                step *= stretch
        self.due = moment + step
        if wait > self._stall:
            self._note_stall(ended)
        if self.screen.refresh_rate != self._refresh_rate:
            self._tune()

    def _tune(self) -> None:
        """Choose the period and the swap interval for the monitor's present refresh rate."""
        self._refresh_rate = self.screen.refresh_rate
        rate = self._refresh_rate or _USUAL_FPS
        if self._fps is None or self._fps == round(rate):
            interval = 1 if self._fps else refreshes_a_frame(rate)
            period, in_step = interval / rate, True
        else:
            # Waiting for the refresh would hold a higher cap down to the monitor's rate.
            interval = int(0 < self._fps <= rate)
            period, in_step = 1 / self._fps if self._fps else 0.0, False
        self.screen.period = period
        self._interval = interval
        # A software renderer's swap is slow work, which would be taken for a wait.
        self._steered = self.screen.set_swap_interval(interval) and in_step and not self._software
        self._stretch, self._steering_left = 1.0, _STEERING_FRAMES
        self.swap_delay = period if self._alone and self._steered else 0.0
        lone_wait = (period * share for share in _LONE_WAIT)
        self._shortest, self._longest = lone_wait if self._alone else _SHARED_WAIT
        self._stall = _LONE_STALL * period if self._alone else _SHARED_STALL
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
            self._steered, self.swap_delay = False, 0.0
