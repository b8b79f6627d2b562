"""A plain DDA ray caster. It shares no code with the renderer, so it can judge it."""

import math

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_NUDGES = ((0, 0), (0.1, 0.1), (0.1, -0.1), (-0.1, 0.1), (-0.1, -0.1))


def cast(maze, x, y, dx, dy):
    """The cell and side of the first wall on a ray, and how many ray lengths away it is."""
    column, row = int(x), int(y)
    next_x = (column + (dx > 0) - x) / dx if dx else math.inf
    next_y = (row + (dy > 0) - y) / dy if dy else math.inf
    while True:
        walls = maze.cells[row * maze.width + column]
        if next_x < next_y:
            side = EAST if dx > 0 else WEST
            if walls & side:
                return (column, row), side, next_x
            column, next_x = column + (1 if dx > 0 else -1), next_x + 1 / abs(dx)
        else:
            side = SOUTH if dy > 0 else NORTH
            if walls & side:
                return (column, row), side, next_y
            row, next_y = row + (1 if dy > 0 else -1), next_y + 1 / abs(dy)


def ray(pose, size, column, row):
    """Through the centre of a pixel: east, south and up, for a depth of one."""
    slope = 1.5 / min(size)
    right, up = (column + 0.5 - size[0] / 2) * slope, (size[1] / 2 - row - 0.5) * slope
    roll, heading = math.radians(pose.roll), math.radians(pose.heading)
    right, up = (
        right * math.cos(roll) + up * math.sin(roll),
        up * math.cos(roll) - right * math.sin(roll),
    )
    sin, cos = math.sin(heading), math.cos(heading)
    return sin + right * cos, right * sin - cos, up


def surface_at(maze, pose, size, column, row):
    """What a pixel shows, and if it is a wall, which and how deep into the view."""
    dx, dy, up = ray(pose, size, column, row)
    cell, side, depth = cast(maze, pose.x, pose.y, dx, dy)
    height = 0.5 + up * depth
    return "floor" if height < 0 else "ceiling" if height > 1 else "wall", cell, side, depth


def near(column, row):
    """A pixel's centre, and points a little way off it that a rasteriser may round to."""
    return [(column + dx, row + dy) for dx, dy in _NUDGES]
