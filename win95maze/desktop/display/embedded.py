"""Drawing inside a window that belongs to an X11 screensaver host or to Windows' preview."""

import contextlib
from collections.abc import Mapping, Sequence

from win95maze.base.errors import BadInputError, MachineError
from win95maze.desktop.display.desktop import Desktop
from win95maze.desktop.display.display import Screen
from win95maze.desktop.display.input import InputEvent
from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.monitors import Area
from win95maze.desktop.display.repaints import Repaints
from win95maze.desktop.display.systems.system import TITLE, Embedding

_SMALLEST = 2
"""A side under this counts as nothing: X11 keeps a side of 1 for an empty window."""


class Embedded:
    """A Display that follows the size of `parent`, or of the root window, and ends with it."""

    def __init__(self, parent: int | None) -> None:
        with contextlib.ExitStack() as undo:
            self._desktop = undo.enter_context(contextlib.closing(Desktop()))
            system = self._desktop.system
            if not isinstance(system, Embedding):
                raise MachineError(
                    "only X11 and Windows can draw in another program's window. Use --fullscreen."
                )
            self._system = system
            self._parent = parent or system.root()
            if not (size := system.size_of(self._parent)):
                raise BadInputError(
                    f"there is no window {self._parent:#x} on this display. Check its id."
                )
            self._size = size
            start = (max(size[0], 1), max(size[1], 1))
            self._window = system.window(TITLE, start, {glfw.DECORATED: False})
            undo.callback(self._window.close)
            system.adopt(self._window, self._parent)
            self._undo = undo.pop_all()
        self.screens = (self._window,)
        self.finished = self.still = False
        self._repaints = Repaints(self._window)

    def poll(self) -> Sequence[InputEvent]:
        if self._desktop.poll():
            self._follow_parent()
        return ()

    def repaint(self, screen: Screen) -> None:
        self._repaints.ask()

    def layout(self) -> Mapping[Screen, Area]:
        return {}

    def close(self) -> None:
        self._undo.close()

    def _follow_parent(self) -> None:
        # We have to ask: a host that is killed sends no signal.
        size = self._system.size_of(self._parent)
        if size is None or self._window.close_requested:
            self.finished = True
        elif min(size) < _SMALLEST:
            self._window.visible = False
        else:
            if size != self._size:
                self._size = size
                self._system.fit(self._window, size)
            self._desktop.check_windows(self.screens)
            if self.still and self._window.visible:
                self._window.visible = self._repaints.are_due()
