"""Slow work on a thread, so that the loop goes on drawing and reading input meanwhile."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

import moderngl

from win95maze.apps import loop
from win95maze.desktop.display.display import Display, Screen
from win95maze.desktop.display.input import InputEvent

T = TypeVar("T")


def in_background(job: Callable[[], T]) -> Future[T]:
    """Run a job on a daemon thread. An executor would make Cancel wait for the job's end."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future


class _Black:
    """An App that shows nothing until a job is done."""

    def __init__(self, job: Future[T]) -> None:
        self._job = job

    @property
    def finished(self) -> bool:
        return self._job.done()

    def update(self, events: Sequence[InputEvent], elapsed: float) -> None:
        """Nothing moves."""

    def draw(self, screen: Screen, target: moderngl.Framebuffer) -> None:
        target.clear()


def behind_black(display: Display, job: Callable[[], T]) -> T | None:
    """Show black while a job runs, and return its result, or None if the display ends first."""
    future = in_background(job)
    loop.run(display, _Black(future), fps=20)
    return None if display.finished else future.result()
