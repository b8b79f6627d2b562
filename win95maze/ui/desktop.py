"""What a dialog needs from the desktop, besides a window."""

from win95maze.display.library import glfw
from win95maze.display.window import Window


class SystemClipboard:
    def copy(self, text: str) -> None:
        glfw.set_clipboard_string(None, text)

    def paste(self) -> str:
        return (glfw.get_clipboard_string(None) or b"").decode(errors="replace").strip()


def keep_on_monitor(window: Window) -> None:
    """Shrink a window that is bigger than the monitor, or its buttons would be out of reach."""
    if monitor := glfw.get_primary_monitor():
        room = glfw.get_monitor_workarea(monitor)[2:]
        size = glfw.get_window_size(window.screen.handle)
        if all(room) and (size[0] > room[0] or size[1] > room[1]):
            glfw.set_window_size(window.screen.handle, *map(min, size, room))
