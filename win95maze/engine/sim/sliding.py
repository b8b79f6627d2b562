"""Free movement: a disc that slides along walls and round their ends."""

import math

from win95maze.engine.maze.grid import EAST, NORTH, SOUTH, WEST, Cell, Maze

Point = tuple[float, float]


def slide(maze: Maze, point: Point, step: Point, radius: float) -> Point:
    """Where a disc ends up after a step of any length. Its radius must be under half a cell."""
    if step == (0, 0):
        return point
    # Each hop is shorter than the gap that is kept, so the centre can never reach a wall.
    hops = math.ceil(2 * math.hypot(*step) / radius)
    x, y = _pushed_clear(maze, *point, radius)
    for _ in range(hops):
        x, y = _pushed_clear(maze, x + step[0] / hops, y + step[1] / hops, radius)
    return x, y


def cell_under(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def bearing(origin: Point, target: Point) -> float:
    """The heading from one point to another."""
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1])) % 360


def swing(heading: float, wanted: float) -> float:
    """The degrees from one heading to another by the shorter way, clockwise if positive."""
    return (wanted - heading + 180) % 360 - 180


def between(first: Point, second: Point, share: float) -> Point:
    rest = 1 - share
    return second[0] + (first[0] - second[0]) * rest, second[1] + (first[1] - second[1]) * rest


def _pushed_clear(maze: Maze, x: float, y: float, radius: float) -> Point:
    west, north = cell = cell_under((x, y))
    walls = maze.walls(cell)
    x = max(x, west + radius) if walls & WEST else x
    x = min(x, west + 1 - radius) if walls & EAST else x
    y = max(y, north + radius) if walls & NORTH else y
    y = min(y, north + 1 - radius) if walls & SOUTH else y

    corner = west + (x - west > 0.5), north + (y - north > 0.5)
    dx, dy = x - corner[0], y - corner[1]
    if math.hypot(dx, dy) >= radius or not _is_post(maze, corner):
        return x, y
    if math.hypot(dx, dy) < 1e-9:
        dx, dy = west + 0.5 - x, north + 0.5 - y
    push = radius / math.hypot(dx, dy)
    return corner[0] + dx * push, corner[1] + dy * push


def _is_post(maze: Maze, corner: Cell) -> bool:
    """Whether any wall touches this north-west corner of a cell."""
    opposite = corner[0] - 1, corner[1] - 1
    if not (maze.contains(corner) and maze.contains(opposite)):
        return True
    return bool(maze.walls(corner) & (NORTH | WEST) or maze.walls(opposite) & (SOUTH | EAST))
