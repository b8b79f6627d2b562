"""What the loop needs from a host."""

from collections.abc import Sequence
from typing import Protocol

import moderngl

from win95maze.display.input import InputEvent


class Screen(Protocol):
    """One window with its own GL context and a depth buffer."""

    @property
    def gl(self) -> moderngl.Context: ...

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""

    @property
    def visible(self) -> bool:
        """False while nobody could see it: unmapped, iconified, of no size, or asleep."""

    def activate(self) -> moderngl.Framebuffer:
        """Make the context current, and return what to draw into."""

    def present(self) -> None: ...


class Display(Protocol):
    @property
    def screens(self) -> Sequence[Screen]:
        """The primary one first. A poll may add some, and drop others along with their contexts."""

    @property
    def finished(self) -> bool: ...

    def poll(self) -> Sequence[InputEvent]:
        """Take in what has happened, without waiting. Return the input that is the program's."""

    def close(self) -> None: ...


_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")


def is_software(gl_renderer: str) -> bool:
    return any(name in gl_renderer.lower() for name in _SOFTWARE)
