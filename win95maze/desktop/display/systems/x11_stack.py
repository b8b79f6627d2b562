"""What lies over and under the wallpaper's windows on X11.

Under them should lie the desktop: the window in which a file manager draws a picture and icons. A
widget, such as Conky, also keeps beneath all ordinary windows, but it must stay in sight.
"""

from collections.abc import Iterator, Mapping

from win95maze.desktop.display.coverage import is_covered
from win95maze.desktop.display.monitors import Area
from win95maze.desktop.display.systems.ewmh import Mapped, WindowManager


class Stack:
    """The windows at one moment. `ours` has our window on each monitor.

    Each fact costs a round trip to the server, so it is asked for only when it is needed.
    """

    def __init__(self, manager: WindowManager, ours: Mapping[Area, int]) -> None:
        self._manager, self._monitors = manager, list(ours)
        self._frames = {window: manager.frame_of(window) for window in ours.values()}
        self._top_levels = manager.children_of(manager.root)
        self._hidden_workspaces = manager.hidden_workspaces()
        self.stacking = manager.stacking()
        self._clients = [window for window in manager.clients() if window not in self._frames]
        self._of_desktop_type = set(filter(manager.is_desktop, self._clients))
        self._desktops = {
            window
            for window in self._of_desktop_type
            if self._is_showing(window) and self._is_a_background(window)
        }

    def is_covered(self, monitor: Area, ours: int) -> bool:
        manager, areas = self._manager, []
        room = manager.room_for_windows(monitor)
        for window in filter(self._is_ordinary, reversed(self._clients)):
            areas.append(area := manager.visible_area_of(window))
            # A maximised one counts even beside a wide panel that the manager doesn't tell of.
            if is_covered(room, areas) or (_fills(area, monitor) and manager.is_maximised(window)):
                return True
        for window, mapped in self._unmanaged(_split(self._top_levels, self._frames[ours])[1]):
            if not (mapped.has_alpha or manager.is_shaped(window)):
                areas.append(mapped.area)
        return is_covered(room, areas)

    def unmanaged_areas(self) -> list[Area]:
        """Where windows that bypass the manager are showing, as a locker's do."""
        found = self._unmanaged(self._top_levels)
        return [mapped.area for _, mapped in found if mapped.bypasses_manager]

    def desktop_over(self, ours: int) -> int | None:
        """The highest desktop that has got above our window."""
        over = _split(self.stacking, ours)[1]
        return next((window for window in reversed(over) if window in self._desktops), None)

    def widgets_under(self, ours: int) -> list[int]:
        manager = self._manager
        managed = filter(self._is_showing, _split(self.stacking, ours)[0])
        under = _split(self._top_levels, self._frames[ours])[0]
        unmanaged = [window for window, _ in self._unmanaged(under)]
        inside = [child for desktop in self._desktops for child in manager.children_of(desktop)]
        widgets = filter(self._is_a_widget, (*managed, *unmanaged, *inside))
        return [widget for widget in widgets if not self._is_under_a_desktop(widget)]

    def widgets_inside(self, ours: int) -> list[int]:
        """The widgets that have made themselves children of our window, or of its frame."""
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

    def _unmanaged(self, top_levels: list[int]) -> Iterator[tuple[int, Mapped]]:
        """The showing windows that no manager lists. Some are the manager's own frames."""
        has_manager = bool(self.stacking or self._clients)
        for window in top_levels:
            mapped = window not in self._frames.values() and self._manager.mapped(window)
            if mapped and (mapped.bypasses_manager or not has_manager):
                yield window, mapped

    def _is_showing(self, window: int) -> bool:
        return self._manager.is_showing(window, self._hidden_workspaces)

    def _is_ordinary(self, window: int) -> bool:
        """Whether it is showing, and is no dock or widget: those may be large and transparent."""
        return (
            window not in self._of_desktop_type
            and self._is_showing(window)
            and not self._manager.is_dock(window)
            and not self._manager.has_states(window, b"BELOW", b"SKIP_TASKBAR")
        )

    def _is_a_widget(self, window: int) -> bool:
        manager = self._manager
        if window in self._frames or not (manager.class_of(window) and manager.mapped(window)):
            return False
        return not self._is_a_background(window)

    def _is_under_a_desktop(self, window: int) -> bool:
        manager = self._manager
        area, over = manager.area_of(window), _split(self._top_levels, manager.frame_of(window))[1]
        higher = (desktop for desktop in self._desktops if manager.frame_of(desktop) in over)
        return any(manager.area_of(desktop).overlap(area) for desktop in higher)

    def _is_a_background(self, window: int) -> bool:
        """Whether it fills most of a monitor. Some of Conky's themes do too."""
        area = self._manager.area_of(window)
        is_big = any(_fills(area, monitor) for monitor in self._monitors)
        return is_big and self._manager.class_of(window) != b"conky"


def _fills(area: Area, monitor: Area) -> bool:
    """Whether it takes up most of a monitor."""
    return 2 * monitor.overlap(area) > monitor.width * monitor.height


def _split(stacking: list[int], window: int) -> tuple[list[int], list[int]]:
    """The windows under this one, and those over it."""
    if window not in stacking:
        return [], []
    place = stacking.index(window)
    return stacking[:place], stacking[place + 1 :]
