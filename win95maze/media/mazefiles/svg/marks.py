"""The ends that an SVG marks: by a name, by green and red, or by a route between them."""

from collections import Counter, defaultdict

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.grid import Cell, Maze
from win95maze.media.mazefiles.ends import FEW, MARKED, Clue, choose_ends, is_route
from win95maze.media.mazefiles.found import Found
from win95maze.media.mazefiles.svg.grid import Grid, Lines, diagonals
from win95maze.media.mazefiles.svg.shapes import Patch
from win95maze.media.mazefiles.svg.style import name_of

_REMEDY = "draw one green dot for the start and one red for the goal"
_MARGIN = 2
"""A mark up to this many cells outside the maze points at the nearest cell."""


def with_ends(
    maze: Maze,
    grid: Grid,
    marks: list[Patch],
    strokes: Lines,
    starts: list[Clue],
    goals: list[Clue],
) -> Found:
    """Give the maze its ends: those that it marks, or else those of the clues.

    `strokes` are the lines that are no walls. What may be an end and isn't understood is refused.
    """
    doors = {cell for clue in starts + goals for cell in clue.cells}
    placed = _placed(maze, grid, marks, doors)
    start, goal = _cells_for("start", 1, placed), _cells_for("goal", 0, placed)
    if len(start) > 1 or start & goal:
        raise _refusal([mark for mark, cell in placed if cell in start])
    others = [(mark, cell) for mark, cell in placed if cell not in start | goal]
    is_settled = start and goal and len(others) <= FEW
    route = [cell for cell in _route_ends(maze, grid, strokes) if cell not in start | goal]
    if len(strokes) and not (start and goal):
        if len(route) != (not start) + (not goal):
            raise BadInputError(f"its lines off the grid may mark the ends; {_REMEDY}")
        start, goal = start or {route[0]}, goal or {route[-1]}
    found = choose_ends(
        maze, "svg", [Clue([*start], MARKED), *starts], [Clue([*goal], MARKED), *goals]
    )
    trail = np.zeros((maze.height, maze.width), bool)
    for _, (x, y) in others:
        trail[y, x] = True
    colours = {mark.colour for mark, _ in others}
    if others and not is_settled and not is_route(trail, colours, found):
        raise _refusal([mark for mark, _ in others])
    return found


def _placed(
    maze: Maze, grid: Grid, marks: list[Patch], doors: set[Cell]
) -> list[tuple[Patch, Cell]]:
    """Each mark with its cell. Left out are a title, and what most cells have, such as a number."""
    size, placed = np.array([maze.width, maze.height]), []
    for mark, centre in zip(marks, grid.cells(diagonals(marks)).mean(axis=1), strict=True):
        x, y = np.floor(centre).clip(0, size - 1).astype(int).tolist()
        beyond = np.maximum(-centre, centre - size).max()
        if beyond < 0:
            placed.append((mark, (x, y)))
        elif mark.role or (beyond < _MARGIN and not mark.kind.endswith(("'", '"'))):
            near = [door for door in doors if abs(door[0] - x) + abs(door[1] - y) <= _MARGIN]
            if len(near) != 1 or beyond > _MARGIN:
                raise _refusal([mark])
            placed.append((mark, near[0]))
    counts = Counter(mark.colour for mark, _ in placed)
    return [pair for pair in placed if pair[0].role or counts[pair[0].colour] < 0.75 * size.prod()]


def _cells_for(role: str, channel: int, placed: list[tuple[Patch, Cell]]) -> set[Cell]:
    """The cells of the marks that are named for this role, or else of the one in its colour."""
    if named := {cell for mark, cell in placed if mark.role == role}:
        return named
    tinted = defaultdict(set)
    for mark, cell in placed:
        own, *others = np.roll(mark.colour[:3], -channel)
        if not mark.role and own > 1.4 * max(others) + 20 and abs(others[0] - others[1]) < own / 2:
            tinted[mark.colour].add(cell)
    lone = {cell for cells in tinted.values() if len(cells) == 1 for cell in cells}
    return lone if len(lone) == 1 else set()


def _route_ends(maze: Maze, grid: Grid, strokes: Lines) -> list[Cell]:
    """The two ends of a route, in reading order, if these lines are one from centre to centre."""
    last = np.array([maze.width, maze.height]) - 1
    cells = np.floor(grid.cells(strokes)).clip(0, last).astype(int).reshape(-1, 2).tolist()
    loose = [(y, x) for (x, y), count in Counter(map(tuple, cells)).items() if count % 2]
    return [(x, y) for y, x in sorted(loose)] if len(loose) == 2 and len(strokes) > 2 else []


def _refusal(marks: list[Patch]) -> BadInputError:
    names = [*dict.fromkeys(f"{name_of(mark.colour)} {mark.kind}" for mark in marks)][:4]
    return BadInputError(
        f"its {' or '.join(names)} may mark an end, but not in a way we know; {_REMEDY}"
    )
