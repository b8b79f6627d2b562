"""Whether windows, taken together, hide a monitor."""

from collections.abc import Iterable, Iterator

from win95maze.desktop.display.monitors import Area

_LEAST_MARGIN, _MARGINS_A_SIDE = 40, 20
"""The margin around a window that counts as hidden: a gap between tiles, a title bar or a panel.

It is 40 pixels, or a twentieth of the monitor's shorter side if that is more.
"""


def is_covered(room: Area, windows: Iterable[Area]) -> bool:
    """Whether the windows leave no more of `room` showing than the gaps around them."""
    margin = max(_LEAST_MARGIN, min(room.size) // _MARGINS_A_SIDE)
    showing = [room]
    for x, y, width, height in filter(room.overlap, windows):
        grown = Area(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
        showing = [part for area in showing for part in _outside(area, grown)]
    return not showing


def _outside(area: Area, other: Area) -> Iterator[Area]:
    """The parts of `area` that lie above, below, left and right of `other`."""
    if not (shared := area.intersection(other)):
        yield area
        return
    right, bottom = shared.x + shared.width, shared.y + shared.height
    parts = (
        Area(area.x, area.y, area.width, shared.y - area.y),
        Area(area.x, bottom, area.width, area.y + area.height - bottom),
        Area(area.x, shared.y, shared.x - area.x, shared.height),
        Area(right, shared.y, area.x + area.width - right, shared.height),
    )
    yield from (part for part in parts if min(part.size) > 0)
