"""What the hosts need from a window system."""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from win95maze.display.gl_window import Surface
from win95maze.display.monitors import Area, Monitor

TITLE = "3D Maze"


class WindowSystem(Protocol):
    name: str

    def monitors(self) -> list[Monitor]:
        """The primary one first."""

    def asleep(self) -> bool:
        """Whether the displays are known to be blanked or powered down."""

    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is, from an origin that our windows don't move. None if unknown."""

    def held_keys(self) -> set[int]:
        """The scancodes that are down, where their repeats would reach a new window as presses."""

    def window(self, title: str, size: tuple[int, int], hints: Mapping[int, int]) -> Surface:
        """An ordinary window, still hidden."""

    def cover(self, monitor: Monitor) -> Surface:
        """Fill a monitor. glfw's own fullscreen would keep the display awake."""

    def enter_fullscreen(self, surface: Surface, monitor: Monitor) -> None: ...

    def leave_fullscreen(self, surface: Surface, area: Area) -> None: ...

    def close(self) -> None:
        """After glfw has ended."""


@runtime_checkable
class Embedding(Protocol):
    """A window system in which one program can draw inside another's window."""

    def root(self) -> int: ...

    def size_of(self, window: int) -> tuple[int, int] | None:
        """None when there is no such window."""

    def adopt(self, surface: Surface, parent: int) -> None:
        """Show `surface` inside `parent`, which keeps all the input."""

    def fit(self, surface: Surface, size: tuple[int, int]) -> None:
        """Resize an adopted surface."""
