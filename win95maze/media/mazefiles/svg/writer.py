"""Writing a maze as SVG, for printing. One unit is a cell."""

import numpy as np

from win95maze.engine.maze.blocks import Mask, is_made_of_blocks, solid_blocks, walls_of
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.media.mazefiles.found import Found

_PAGE_MM = (185, 245)
"""Fits within the margins of both A4 and Letter paper."""
_LARGEST_CELL_MM = 15
_MARGIN = 0.5


def write(found: Found, route: list[Cell]) -> bytes:
    maze = found.maze
    width, height = maze.width + 2 * _MARGIN, maze.height + 2 * _MARGIN
    page = _PAGE_MM if height >= width else _PAGE_MM[::-1]
    scale = min(page[0] / width, page[1] / height, _LARGEST_CELL_MM)
    corner = f'x="{-_MARGIN}" y="{-_MARGIN}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}mm" '
        f'height="{height * scale:.1f}mm" viewBox="{-_MARGIN} {-_MARGIN} {width:g} {height:g}">',
        f"<title>A {maze.width}×{maze.height} maze: from the dot to the target</title>",
        f'<rect {corner} width="{width:g}" height="{height:g}" fill="white"/>',
        _blocks(maze) if is_made_of_blocks(maze) else _thin_walls(maze),
        '<g transform="translate(.5 .5)">',
        *([_route(route)] if route else []),
        f'<circle id="start" cx="{maze.start[0]}" cy="{maze.start[1]}" r=".3" fill="#187a2f"/>',
        *map(_target, maze.goals),
        "</g></svg>\n",
    ]
    return "\n".join(parts).encode()


def _blocks(maze: Maze) -> str:
    # One filled path, so that no seam shows between rows.
    rows = _runs(solid_blocks(maze), "M{0} {1}h{2}v1h-{2}z")
    return f'<path id="walls" d="{rows}"/>'


def _thin_walls(maze: Maze) -> str:
    across, down = walls_of(maze)
    lines = _runs(across, "M{0} {1}h{2}") + _runs(down.T, "M{1} {0}v{2}")
    pen = 'fill="none" stroke="black" stroke-width=".12" stroke-linecap="square"'
    return f'<path id="walls" {pen} d="{lines}"/>'


def _runs(mask: Mask, template: str) -> str:
    """Fill in `template` with the column, the row and the length of each run along a row."""
    lines = []
    for y, row in enumerate(mask):
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2).tolist()
        lines.append("".join(template.format(x, y, end - x) for x, end in edges))
    return "\n".join(filter(None, lines))


def _route(route: list[Cell]) -> str:
    points = " ".join(f"{x},{y}" for x, y in route)
    pen = 'fill="none" stroke="#f08c00" stroke-width=".25" stroke-linejoin="round"'
    return f'<polyline id="route" {pen} points="{points}"/>'


def _target(goal: Cell) -> str:
    """A goal's mark: a ring, so that it differs from the start's dot in black and white too."""
    centre = f'cx="{goal[0]}" cy="{goal[1]}"'
    ring = f'<circle {centre} r=".28" fill="white" stroke="#c41e1e" stroke-width=".09"/>'
    return f'<g class="goal">{ring}<circle {centre} r=".11" fill="#c41e1e"/></g>'
