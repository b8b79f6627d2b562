"""An ordinary resizable window."""

import contextlib
from collections.abc import Sequence
from typing import Self

from win95maze.display.desktop import Desktop
from win95maze.display.events import Event
from win95maze.display.input import Input
from win95maze.display.library import glfw
from win95maze.display.monitors import Area


class Window:
    """A Host with one Screen. With `scaled`, `size` grows with the monitor's content scale."""

    def __init__(
        self, title: str, size: tuple[int, int], *, vsync: bool = True, scaled: bool = False
    ) -> None:
        with contextlib.ExitStack() as undo:
            self._desktop = undo.enter_context(contextlib.closing(Desktop(interactive=True)))
            # The games' views from above need the deeper buffer.
            hints = {glfw.SCALE_TO_MONITOR: scaled, glfw.DEPTH_BITS: 24}
            self.screen = self._desktop.system.window(title, size, hints)
            undo.callback(self.screen.close)
            self._undo = undo.pop_all()
        self.screens = (self.screen,)
        self._handle = self.screen.handle
        self._input = Input(self.screen)
        self._windowed: Area | None = None
        """Where to go back to, while fullscreen."""
        self.scale: float = glfw.get_window_content_scale(self._handle)[0]
        glfw.set_window_content_scale_callback(self._handle, self._on_scale)
        self.screen.set_vsync(vsync)
        self._desktop.watch(self.screen)
        self._shown = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def finished(self) -> bool:
        return self.screen.close_requested

    def poll(self) -> Sequence[Event]:
        if not self._shown:  # Not before, so that a program that can't start flashes no window.
            self._shown = True
            glfw.show_window(self._handle)
        if self._desktop.poll():
            self._desktop.check_visibility(self.screens)
        return self._input.take()

    def toggle_fullscreen(self) -> None:
        system = self._desktop.system
        if self._windowed:
            system.leave_fullscreen(self.screen, self._windowed)
            self._windowed = None
        elif monitors := system.monitors():
            area = Area(*glfw.get_window_pos(self._handle), *glfw.get_window_size(self._handle))
            system.enter_fullscreen(self.screen, max(monitors, key=lambda m: m.area.overlap(area)))
            self._windowed = area

    def capture_pointer(self, captured: bool) -> None:
        """A captured pointer is hidden, and its positions run on past the window's edges."""
        mode = glfw.CURSOR_DISABLED if captured else glfw.CURSOR_NORMAL
        glfw.set_input_mode(self._handle, glfw.CURSOR, mode)

    def close(self) -> None:
        self._undo.close()

    def _on_scale(self, _: object, across: float, _down: float) -> None:
        self.scale = across
