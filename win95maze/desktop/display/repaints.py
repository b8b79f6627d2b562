"""When a window with a still picture has to be drawn again."""

import time

from win95maze.desktop.display.gl_window import GlWindow
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.suspend import ResumeWatch

_SECONDS = 0.3
"""How long a repaint lasts. A driver may take a few frames to follow a new size."""


class Repaints:
    """Notices that a window may have lost its picture: to another window, a resize or a suspend."""

    def __init__(self, window: GlWindow) -> None:
        self._window = window
        self._size = window.size
        self._asked = False
        self._suspend = ResumeWatch()
        self._until = 0.0
        self._earlier_callback = glfw.set_window_refresh_callback(window.handle, self._on_refresh)

    def ask(self) -> None:
        self._asked = True

    def are_due(self) -> bool:
        now = time.monotonic()
        if self._suspend.resumed() or self._asked or self._size != self._window.size:
            self._asked, self._size = False, self._window.size
            self._until = now + self._window.period + _SECONDS
        return now < self._until

    def _on_refresh(self, handle: object) -> None:
        self.ask()
        if self._earlier_callback:
            self._earlier_callback(handle)
