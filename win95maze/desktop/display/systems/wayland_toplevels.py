"""Other programs' windows, as wlroots compositors list them for taskbars."""

import ctypes

from win95maze.desktop.display.systems.libwayland import Compositor, Proxy

_MAXIMISED, _MINIMISED, _ACTIVATED, _FULLSCREEN = range(4)


class _Array(ctypes.Structure):
    _fields_ = (
        ("bytes", ctypes.c_size_t),
        ("room", ctypes.c_size_t),
        ("numbers", ctypes.POINTER(ctypes.c_uint32)),
    )


class _Toplevel:
    def __init__(self, address: int) -> None:
        self.outputs: set[int] = set()
        self.covers = False
        self.closed = False
        self.proxy = Proxy(address, "zwlr_foreign_toplevel_handle_v1")
        self.proxy.listen(
            output_enter=self.outputs.add,
            output_leave=self.outputs.discard,
            state=self._on_state,
            closed=self._on_closed,
        )

    def _on_state(self, address: int) -> None:
        array = _Array.from_address(address)
        states = array.numbers[: array.bytes // 4] if array.bytes else []
        is_big = _MAXIMISED in states or _FULLSCREEN in states
        # Nothing says which workspace a window is on, but the active one is on the present one.
        self.covers = is_big and _ACTIVATED in states and _MINIMISED not in states

    def _on_closed(self) -> None:
        self.closed = True


class Toplevels:
    """The open windows. Where the compositor publishes no such list, it stays empty."""

    def __init__(self, compositor: Compositor) -> None:
        self._windows: list[_Toplevel] = []
        self._manager = compositor.bind("zwlr_foreign_toplevel_manager_v1", version=2)
        if self._manager:
            self._manager.listen(toplevel=lambda address: self._windows.append(_Toplevel(address)))

    def covered_outputs(self) -> set[int]:
        """The address of each `wl_output` that a maximised or fullscreen window covers."""
        for window in [window for window in self._windows if window.closed]:
            self._windows.remove(window)
            window.proxy.destroy()
        return {output for window in self._windows if window.covers for output in window.outputs}
