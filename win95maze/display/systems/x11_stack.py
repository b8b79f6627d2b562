"""What lies over and under the wallpaper's windows on X11.

Under them should lie the desktop: the window in which a file manager draws a picture and icons. A
widget, such as Conky, also keeps beneath all ordinary windows, but it must stay in sight.
"""

from collections.abc import Iterator, Mapping

from win95maze.display.monitors import Area
from win95maze.display.systems.ewmh import WindowManager


class Stack:
    """The windows that are showing at one moment. `ours` has our window on each monitor."""

    def __init__(self, manager: WindowManager, ours: Mapping[Area, int]) -> None:
        self._manager, self._monitors = manager, list(ours)
        self._frames = {window: manager.frame_of(window) for window in ours.values()}
        self._top_levels = manager.children_of(manager.root)
        self.stacking = manager.stacking()
        self._clients = [
            window for window in manager.showing_clients() if window not in self._frames
        ]
        self._of_desktop_type = set(filter(manager.is_desktop, self._clients))
        self._desktops = set(filter(self._is_a_background, self._of_desktop_type))
        has_manager = bool(manager.clients())
        self.unmanaged = {
            window: mapped
            for window in self._top_levels
            if window not in self._frames.values()
            and (mapped := manager.mapped(window))
            and (mapped.bypasses_manager or not has_manager)
        }
        """The root's children that the manager doesn't list. Some are its own frames."""

    def ordinary_windows(self) -> list[int]:
        """Not docks and widgets, which are often large and all but transparent."""
        manager = self._manager
        return [
            window
            for window in self._clients
            if window not in self._of_desktop_type
            and not manager.is_dock(window)
            and not manager.has_states(window, b"BELOW", b"SKIP_TASKBAR")
        ]

    def opaque_areas_over(self, ours: int) -> list[Area]:
        """Where unmanaged windows are sure to hide ours."""
        over = _split(self._top_levels, self._frames[ours])[1]
        return [
            mapped.area
            for window in over
            if (mapped := self.unmanaged.get(window))
            and not (mapped.has_alpha or self._manager.is_shaped(window))
        ]

    def desktop_over(self, ours: int) -> int | None:
        """The highest desktop that has got above our window."""
        over = _split(self.stacking, ours)[1]
        return next((window for window in reversed(over) if window in self._desktops), None)

    def widgets_under(self, ours: int) -> list[int]:
        manager = self._manager
        managed = [window for window in _split(self.stacking, ours)[0] if window in self._clients]
        under = _split(self._top_levels, self._frames[ours])[0]
        unmanaged = [window for window in under if window in self.unmanaged]
        inside = [child for desktop in self._desktops for child in manager.children_of(desktop)]
        widgets = filter(self._is_a_widget, (*managed, *unmanaged, *inside))
        return [widget for widget in widgets if not self._is_under_a_desktop(widget)]

    def widgets_inside(self, ours: int) -> list[int]:
        """Those that have made themselves children of our window, or of its frame."""
        manager = self._manager
        if (size := manager.size_of(ours)) != manager.size_of(manager.root):
            return []

        def search(parent: int) -> Iterator[int]:
            for child in manager.children_of(parent):
                if child != ours and manager.class_of(child):
                    if (mapped := manager.mapped(child)) and mapped.bypasses_manager:
                        yield child
                elif manager.size_of(child) == size:
                    yield from search(child)

        return list(search(self._frames[ours]))

    def _is_a_widget(self, window: int) -> bool:
        is_a_programs = self._manager.class_of(window) and self._manager.mapped(window)
        return bool(is_a_programs) and not self._is_a_background(window)

    def _is_under_a_desktop(self, window: int) -> bool:
        manager = self._manager
        area, over = manager.area_of(window), _split(self._top_levels, manager.frame_of(window))[1]
        higher = (desktop for desktop in self._desktops if manager.frame_of(desktop) in over)
        return any(manager.area_of(desktop).overlap(area) for desktop in higher)

    def _is_a_background(self, window: int) -> bool:
        """Whether it fills most of a monitor. Some of Conky's themes do too."""
        area = self._manager.area_of(window)
        is_big = any(2 * each.overlap(area) > each.width * each.height for each in self._monitors)
        return is_big and self._manager.class_of(window) != b"conky"


def _split(stacking: list[int], window: int) -> tuple[list[int], list[int]]:
    """The windows under this one, and those over it."""
    if window not in stacking:
        return [], []
    place = stacking.index(window)
    return stacking[:place], stacking[place + 1 :]
