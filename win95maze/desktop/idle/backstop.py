"""Locking and turning off the screen on time, where the maze has put the desktop's timers off.

A desktop may take the maze for a film, as GNOME's Caffeine extension does, or for input. So we
count the user's absence ourselves, and a little after each timer is due we ask for what it does.
"""

from collections.abc import Callable, Iterable

from win95maze.desktop.idle.timers.timer import Timer

_HEAD_START = 3
"""The seconds that the desktop is given to keep a timer by itself."""


class Backstop:
    """The actions of the desktop's timers, for one absence of the user."""

    def __init__(self, timers: Iterable[Timer], is_locked: Callable[[], bool]) -> None:
        self._is_locked = is_locked
        due = (
            (timer.seconds + action.delay + _HEAD_START, action)
            for timer in timers
            for action in timer.actions
        )
        self._pending = sorted(due, key=lambda each: each[0])
        self._undoings: list[Callable[[], object]] = []

    @property
    def is_done(self) -> bool:
        """Whether it has nothing left to do, even when the user comes back."""
        return not (self._pending or self._undoings)

    @property
    def next_due(self) -> float:
        """The seconds of absence at which there is next something to ask for."""
        return self._pending[0][0] if self._pending else float("inf")

    def act(self, seconds_away: float) -> None:
        """Ask for all that is due."""
        while self.next_due <= seconds_away:
            action = self._pending.pop(0)[1]
            if not (action.locks and self._is_locked()):
                action.run()
                self._undoings += [action.undo] if action.undo else []

    def close(self) -> None:
        """Turn the screen on again. A daemon does that only if it was the one to turn it off."""
        while self._undoings:
            self._undoings.pop()()
