"""A Wayland window's refresh rate. Only the compositor knows which monitor the window is on."""

from win95maze.desktop.display.library import glfw
from win95maze.desktop.display.systems.libwayland import NEW, Proxy
from win95maze.desktop.display.systems.system import hertz_of


class RateFinder:
    """Asks the compositor, through its `wp_presentation`, how a surface's next frame was shown."""

    def __init__(self, presentation: Proxy | None, surface: Proxy) -> None:
        self.output = 0
        """The address of the monitor's `wl_output`, if known."""
        self._presentation = presentation
        self._surface = surface
        self._feedback: Proxy | None = None
        self._exact = 0.0

    def read(self) -> float:
        """The hertz by the last answer, or 0 if unknown. It also asks again, for the next time."""
        if self._presentation:
            self.close()
            self._feedback = self._presentation.create(
                "wp_presentation_feedback", "feedback", self._surface.address, NEW
            )
            self._feedback.listen(sync_output=self._on_output, presented=self._on_presented)
        if self._exact:
            return self._exact
        ours = (m for m in glfw.get_monitors() if glfw.get_wayland_monitor(m) == self.output)
        return hertz_of(next(ours, None) or glfw.get_primary_monitor())

    def close(self) -> None:
        if self._feedback:
            self._feedback.destroy()

    def _on_output(self, output: int) -> None:
        self.output = output

    def _on_presented(self, _high: int, _low: int, _fraction: int, refresh: int, *_: int) -> None:
        """`refresh` is in nanoseconds, and 0 for a monitor with no fixed rate."""
        self._exact = 1e9 / refresh if refresh else 0.0
