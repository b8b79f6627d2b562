"""The watcher's loop: start the maze when the user goes idle, and see that the lock comes."""

import argparse
import contextlib
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn

from win95maze.base import log
from win95maze.base.errors import MachineError, MazeError
from win95maze.desktop.display import inhibitor
from win95maze.desktop.display.server import saver_is_showing
from win95maze.desktop.idle import timers
from win95maze.desktop.idle.idle_source import IdleSource, SessionEndedError
from win95maze.desktop.idle.overdue import OverdueActions
from win95maze.settings.kinds import decimal

_GRACE, _SHOWING_POLL, _INHIBITED_POLL = 3, 1, 15
"""All in seconds."""
DEFAULT_TIMEOUT = 300
LONGEST_TIMEOUT = 12 * 3600  # XScreenSaver and Xfce take no more.
SAVER = (sys.executable, "-P", "-m", "win95maze", "--fullscreen")
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600}


def watch(source: IdleSource, timeout: int, saver: Sequence[str]) -> NoReturn:
    source.serve_inhibit_requests()
    while True:
        source.wait_until_idle(timeout)
        if must_wait(source):
            while must_wait(source):
                source.sleep(min(timeout, _INHIBITED_POLL))
            source.sleep(timeout)  # Count from the video's end, and not from the last key.
            continue
        show(source, timeout, saver)
        while source.stays_idle(timeout):  # Start once only: a maze that failed would fail again.
            pass


def must_wait(source: IdleSource) -> bool:
    """Whether the maze would cover a video, a window of ours, a lock screen or a menu."""
    if saver_is_showing():  # The user has started it, and the desktop may take it for a video.
        return False
    return inhibitor.is_inhibited() or source.inhibited() or source.locked()


def show(source: IdleSource, waited: int, saver: Sequence[str]) -> None:
    """Show the maze to a user who left `waited` seconds ago, and run overdue timers.

    While the maze runs, only its end counts as input. The input that the desktop reports may come
    from a program that imitates it to keep a fullscreen window awake.
    """
    left_at = source.now() - waited

    def seconds_away() -> float:
        return min(source.now() - left_at, source.seconds_since_real_input())

    try:
        on_battery, known = source.is_on_battery(), timers.of_this_session()
    except (MazeError, OSError) as error:  # No maze is better than one that may stop the lock.
        log.record(MachineError(str(error)))
        return
    running = (timer for timer in known if timer.on_battery in (None, on_battery))
    with contextlib.closing(OverdueActions(running, source.locked)) as overdue:
        source.close_overview()
        with _started(saver) as status:
            while status() is None and not source.should_end_maze():
                overdue.act(seconds_away())
                source.sleep(_SHOWING_POLL)
            may_be_back = not (status() or source.locked())
        if not may_be_back:
            source.forget_input()
        _run_timers_after_maze(
            source, overdue, seconds_away, longest_wait=max(waited, _SHOWING_POLL)
        )


def _run_timers_after_maze(
    source: IdleSource,
    overdue: OverdueActions,
    seconds_away: Callable[[], float],
    longest_wait: int,
) -> None:
    """After the maze ends, run overdue timers, such as the screen-off, until the user is back."""
    while not overdue.is_done:
        until_due = max(overdue.next_due - seconds_away(), 0)
        if not source.stays_idle(min(until_due, longest_wait)):
            return
        if overdue.next_due <= seconds_away():
            if source.inhibited() and not source.locked():  # With no maze, that is a real video.
                return
            overdue.act(seconds_away())


@contextlib.contextmanager
def _started(saver: Sequence[str]) -> Iterator[Callable[[], int | None]]:
    """Run the maze, unless one is showing. Yields a function: its exit status, or None so far."""
    if saver_is_showing():
        yield lambda: None if saver_is_showing() else 0
        return
    process = subprocess.Popen(saver, stdin=subprocess.DEVNULL)
    try:
        yield process.poll
    finally:
        if status := process.poll():
            log.record(MachineError(f"the screensaver ended by itself with status {status}"))
        process.terminate()
        try:
            process.wait(_GRACE)
        except subprocess.TimeoutExpired:  # A hung driver must not keep the desktop covered.
            process.kill()
            process.wait()


@contextlib.contextmanager
def until_the_session_ends() -> Iterator[None]:
    """End quietly at logout, and unwind at a signal, so that the maze ends too."""
    if sys.platform == "win32":
        raise MachineError("Windows starts screensavers itself; run win95maze install")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit())
    with contextlib.suppress(SessionEndedError):
        yield


def add_timeout(parser: argparse.ArgumentParser, unset: str) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        metavar="TIME",
        help=f"idle time before the maze starts: seconds, or as 5m or 1h (default: {unset})",
    )


def _seconds(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?)([smh]?)", text.strip().lower())
    seconds = round(decimal(found[1]) * _SECONDS_IN[found[2]]) if found else 0
    if not 1 <= seconds <= LONGEST_TIMEOUT:
        raise argparse.ArgumentTypeError(
            f"must be from 1 to {LONGEST_TIMEOUT} seconds, or a time such as 5m, not {text!r:.60}"
        )
    return seconds
