"""Exactly which stretches of wall the eye can see.

Walls reach from floor to ceiling, so this is a flat problem. The view is cut into octants. In each,
a beam of slopes moves away from the eye one column of cells at a time, and each wall that it meets
blocks a range of those slopes, which makes a span. The spans tile the view with no overlap, so the
picture needs no depth buffer, and the work depends on the view and not on the size of the maze.
"""

import math
from collections.abc import Iterator

import msgspec

from win95maze.engine.maze.grid import EAST, NORTH, SOUTH, WEST, Direction, Maze
from win95maze.engine.sim.scene import WallFace

Span = tuple[float, float, float, float]
"""The two ends of a stretch of wall, each as (east, south) of the eye."""

Octant = tuple[Direction, Direction]
"""The way that a beam travels, and the way that it leans."""

# Clockwise from north.
_OCTANTS = (
    (NORTH, EAST), (EAST, NORTH), (EAST, SOUTH), (SOUTH, EAST),
    (SOUTH, WEST), (WEST, SOUTH), (WEST, NORTH), (NORTH, WEST),
)  # fmt: skip
_EIGHTH = math.tau / 8
SLIVER = 1e-5  # A slope far narrower than a pixel.
NUDGE = 1e-7  # Keeps an eye on a cell's edge from dividing by zero.


class VisibleWalls(msgspec.Struct):
    spans: list[Span] = []
    """What to draw. Walls in a straight line share a span."""
    faces: list[WallFace] = []
    """Each wall that shows, so that any picture hanging on it can be drawn."""


def visible_walls(maze: Maze, x: float, y: float, heading: float, spread: float) -> VisibleWalls:
    """The stretches of wall in sight within `spread` degrees either side of `heading`."""
    found = VisibleWalls()
    for octant, beam in beams_of(heading, spread):
        _sweep(maze, x, y, octant, beam, found)
    return found


def beams_of(heading: float, spread: float) -> Iterator[tuple[Octant, tuple[float, float]]]:
    """Each octant that a view reaches into, with the least and greatest slope that it covers."""
    left, right = (heading - spread) / 45, (heading + spread) / 45
    for octant in range(math.floor(left), math.ceil(right)):
        first = left - octant if left > octant else 0.0
        last = right - octant if right < octant + 1 else 1.0
        if octant % 2:
            first, last = 1 - last, 1 - first
        yield _OCTANTS[octant % 8], (math.tan(first * _EIGHTH), math.tan(last * _EIGHTH))


def _sweep(
    maze: Maze,
    x: float,
    y: float,
    octant: Octant,
    beam: tuple[float, float],
    found: VisibleWalls,
) -> None:
    """Add the walls that a beam meets in one octant. It runs between two slopes."""
    # `max` and `min` are spelt out: calling them took a fifth of the time.
    onward, aside = octant
    (ox, oy), (ax, ay) = onward.offset, aside.offset
    column_stride, row_stride = oy * maze.width + ox, ay * maze.width + ax
    front_bit, side_bit = +onward, +aside  # As plain numbers.
    cells, faces = maze.cells, found.faces
    column = int(y) * maze.width + int(x)
    east, south = x % 1 - 0.5, y % 1 - 0.5
    near, far = NUDGE * NUDGE, 0.5 - east * ox - south * oy + NUDGE
    first_edge = 0.5 - east * ax - south * ay + NUDGE

    # The walls across the beam, and those along it, as [least slope, greatest slope, distance].
    fronts: list[list[float]] = []
    sides: list[list[float]] = []
    latest_side: dict[int, list[float]] = {}

    beams = [beam]
    while beams:
        passing = []
        for low, high in beams:
            row = int(low * near - first_edge + 1)
            while high - low > SLIVER:
                index = column + row * row_stride
                walls, edge = cells[index], first_edge + row
                corner = edge / far
                if walls & front_bit and corner > low:
                    start = (edge - 1) / far
                    start, stop = start if start > low else low, corner if corner < high else high
                    if start - low > SLIVER:
                        passing.append((low, start))
                    if fronts and fronts[-1][2] == far and start - fronts[-1][1] < SLIVER:
                        fronts[-1][1] = stop
                    else:
                        fronts.append([start, stop, far])
                    faces.append(16 * index + front_bit)  # As `wall_face` does.
                    low = stop
                if corner >= high:
                    if high - low > SLIVER:
                        passing.append((low, high))
                    break
                if walls & side_bit and edge > low * near:
                    stop = edge / near
                    start, stop = corner if corner > low else low, stop if stop < high else high
                    if start - low > SLIVER:
                        passing.append((low, start))
                    if (side := latest_side.get(row)) and abs(side[0] - stop) < SLIVER:
                        side[0] = start
                    else:
                        latest_side[row] = [start, stop, edge]
                        sides.append(latest_side[row])
                    faces.append(16 * index + side_bit)
                    low = stop
                if walls or (rows_left := int((high - corner) * far)) < 3:
                    row += 1
                else:
                    row += _open_cells(cells, index, row_stride, rows_left)
        beams, near, far, column = passing, far, far + 1, column + column_stride

    found.spans += spans_of(fronts, sides, octant)


def spans_of(fronts: list[list[float]], sides: list[list[float]], octant: Octant) -> list[Span]:
    """The spans of the walls that a sweep has met, across its beam and along it."""
    (ox, oy), (ax, ay), spans = octant[0].offset, octant[1].offset, []
    for low, high, depth in fronts:
        if high - low > SLIVER:
            a, b = low * depth, high * depth
            spans.append(
                (depth * ox + a * ax, depth * oy + a * ay, depth * ox + b * ax, depth * oy + b * ay)
            )
    for low, high, edge in sides:
        if high - low > SLIVER:
            a, b = edge / low, edge / high
            spans.append(
                (a * ox + edge * ax, a * oy + edge * ay, b * ox + edge * ax, b * oy + edge * ay)
            )
    return spans


def _open_cells(cells: bytes, index: int, stride: int, most: int) -> int:
    """How many cells in a line have no walls: an open hall is crossed in strides."""
    stop = index + most * stride
    line = cells[index : stop if stop >= 0 else None : stride]
    return len(line) - len(line.lstrip(b"\0"))
