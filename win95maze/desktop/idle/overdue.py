"""Locking and turning off the screen on time, even if the desktop's timers are held up.

A desktop may take the maze for a video, as GNOME's Caffeine extension does, or for input. So we
time the user's absence ourselves, and just after each timer is due we ask for its action.
"""

from collections.abc import Callable, Iterable

from win95maze.desktop.idle.timers.timer import Timer

_GRACE_SECONDS = 3
"""The seconds that the desktop is given to act by itself first."""


class OverdueActions:
    """Runs the actions of the desktop's timers as they fall due, during one absence of the user."""

    def __init__(self, timers: Iterable[Timer], is_locked: Callable[[], bool]) -> None:
        self._is_locked = is_locked
        due = (
            (timer.seconds + action.delay + _GRACE_SECONDS, action)
            for timer in timers
            for action in timer.actions
        )
        self._pending = sorted(due, key=lambda each: each[0])
        self._undos: list[Callable[[], object]] = []

    @property
    def is_done(self) -> bool:
        """Whether it has nothing left to do, even when the user comes back."""
        return not (self._pending or self._undos)

    @property
    def next_due(self) -> float:
        """The seconds of absence at which the next action is due."""
        return self._pending[0][0] if self._pending else float("inf")

    def act(self, seconds_away: float) -> None:
        """Run every action that is due."""
        while self.next_due <= seconds_away:
            action = self._pending.pop(0)[1]
            if not (action.locks and self._is_locked()):
                action.run()
                self._undos += [action.undo] if action.undo else []

    def close(self) -> None:
        """Turn the screen on again. A daemon does that only if it was the one to turn it off."""
        while self._undos:
            self._undos.pop()()
