"""Reading an SVG: walls as straight lines on a grid, or as square blocks."""

import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, from_blocks, from_walls
from win95maze.engine.maze.grid import Maze
from win95maze.engine.maze.statistics import regions
from win95maze.media.mazefiles.ends import MARKED, Clue, choose_ends, openings, top_to_bottom
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.likeness import is_walled
from win95maze.media.mazefiles.svg_shapes import Box, Colour, Dot, Pen, Shapes
from win95maze.settings.schema import MAX_SIDE

Lines = NDArray[np.float64]
"""For each line its two ends, and for each end x and y. A box is its diagonal."""
Grid = tuple[NDArray[np.float64], NDArray[np.float64]]
"""The x and y of one post, and the steps from it to the next."""

_SLACK = 0.2
"""How far a line may stop short of a post or overshoot it, in cells."""
_MOST_PENS = 64
_WHITE = (255, 255, 255)


def read(text: str) -> Found:
    shapes = Shapes(text)
    if len(shapes.lines) > _MOST_PENS:
        raise BadInputError(f"its kinds of line are over the limit of {_MOST_PENS}; use fewer")
    strokes = {pen: np.reshape(ends, (-1, 2, 2)) for pen, ends in shapes.lines.items()}
    if shapes.curves > sum(map(len, strokes.values())):
        raise BadInputError("the SVG is drawn with curves; give a square maze of straight lines")
    with np.errstate(all="ignore"):  # What is too large to reckon with lies on no grid.
        if shapes.ids >= {"walls", "start"} and shapes.view_box[:2] == [-0.5, -0.5]:
            return _ours(shapes, strokes)
        if _is_tiled(shapes.boxes, strokes):
            return _of_blocks(shapes)
        return _of_lines(shapes, strokes)


def _ours(shapes: Shapes, strokes: dict[Pen, Lines]) -> Found:
    """What `--to svg` wrote. A unit is a cell, so even a maze with no border keeps its size."""
    size = np.nan_to_num(np.resize(shapes.view_box, 4)[2:] - 1).clip(1, 1e9).astype(int)
    check_size(*size)
    drawn = [lines for pen, lines in strokes.items() if pen.element == "path"]
    grid = np.zeros(2), np.ones(2)
    if drawn:
        maze = from_walls(*_walls(_posts(np.concatenate(drawn), grid), size))
    else:
        maze = from_blocks(_painted(shapes.boxes[1:], grid, size) >= 0)
    return _with_ends(maze, shapes.dots, grid, [], [])


def _is_tiled(boxes: list[Box], strokes: dict[Pen, Lines]) -> bool:
    """Whether the walls are filled boxes, with no lines but those round the boxes."""
    others = sum(len(lines) for pen, lines in strokes.items() if pen.element != "rect")
    return len(boxes) > max(others, 4)


def _of_blocks(shapes: Shapes) -> Found:
    sizes = np.ptp(_diagonals(shapes.boxes), axis=1)
    on_paper = (sizes[0] > 2 * np.median(sizes, axis=0)).all()
    boxes = shapes.boxes[int(on_paper) :]
    corners = _diagonals(boxes)
    origin, step = corners.min(axis=(0, 1)), np.ptp(corners, axis=1).min(axis=0)
    if not _is_on(corners, (origin, step), 0.1) or np.ptp(step) > 0.1 * step[0]:
        raise BadInputError("its boxes are not squares of one grid; save it as PNG")
    size = _posts(corners, (origin, step)).max(axis=(0, 1))
    check_size(*size)
    paper = shapes.boxes[0].colour if on_paper else _WHITE
    light = np.array([sum(box.colour) for box in boxes] + [sum(paper)])
    shades = light[_painted(boxes, (origin, step), size)]
    solid = shades == shades.min()
    if not is_walled(solid):
        raise BadInputError("its darkest boxes form no border, so they may be no walls; draw one")
    dots = [Dot(((b.left + b.right) / 2, (b.top + b.bottom) / 2), b.colour, "") for b in boxes]
    return _with_ends(from_blocks(solid), shapes.dots + dots, (origin, step), *top_to_bottom(solid))


def _of_lines(shapes: Shapes, strokes: dict[Pen, Lines]) -> Found:
    paper = shapes.boxes[0].colour if shapes.boxes else _WHITE
    inks = {pen: lines for pen, lines in strokes.items() if pen.colour != paper} or strokes
    if not inks:
        raise BadInputError("the SVG has no lines; give one with walls drawn on a grid")
    longest = max(inks, key=lambda pen: np.ptp(inks[pen], axis=1).sum())
    grid = _grid_of(inks[longest])
    posts = {pen: _posts(lines, grid) for pen, lines in strokes.items() if _fits(lines, grid)}
    drawn = np.concatenate([posts[pen] for pen in inks if pen in posts])
    corner, size = drawn.min(axis=(0, 1)), np.ptp(drawn, axis=(0, 1))
    check_size(*size)

    layers = {pen: _walls(lines - corner, size) for pen, lines in posts.items()}
    ruled = [pen for pen, walls in layers.items() if _is_full(*walls)]
    if layers.keys() - ruled and layers.keys() <= inks.keys():  # A grid behind the walls.
        layers = {pen: walls for pen, walls in layers.items() if pen not in ruled}
    across, down = _walls(drawn[:0], size)
    for pen, (its_across, its_down) in layers.items():
        # A line in the paper's colour rubs a wall out.
        across[its_across] = down[its_down] = pen in inks
    maze, border = from_walls(across, down), openings(across, down)
    if np.bincount(regions(maze)).max() < len(maze.cells) / 4:
        raise BadInputError("its lines cut it into small pieces, so they can't all be walls")
    grid = grid[0] + corner * grid[1], grid[1]
    found = _with_ends(maze, shapes.dots, grid, [border], [border])
    astray = shapes.curves + sum(len(strokes[pen]) for pen in inks.keys() - posts.keys())
    return replace(found, remarks=(f"skipped {astray} lines that are off the grid",) * bool(astray))


def _is_full(across: Mask, down: Mask) -> bool:
    return bool(across[1:-1].all() and down[:, 1:-1].all())


def _grid_of(lines: Lines) -> Grid:
    """The coarsest grid that these lines lie on."""
    lengths = np.ptp(lines, axis=1)
    if (lengths.min(axis=1) > 0.05 * lengths.max(axis=1)).any():
        raise BadInputError("the SVG has slanting lines; give a square maze")
    upright = lengths[:, 1] > lengths[:, 0]
    places = np.unique(lines[upright, 0, 0]), np.unique(lines[~upright, 0, 1])
    if min(map(len, places)) > 1:
        origin, extent = np.array([(along[0], np.ptp(along)) for along in places]).T
        least = np.array([_least_gap(along) for along in places])
        # In a small maze, a line of the grid may have no wall on it.
        for step in np.full(2, least.min()), least, np.full(2, least.min() / 2):
            grid = origin, extent / np.rint(extent / step)
            if np.allclose(grid[1], step, rtol=0.05, atol=0) and _fits(lines, grid):
                return grid
    raise BadInputError("its lines lie on no even grid; give a square maze with cells of one size")


def _least_gap(places: NDArray[np.float64]) -> float:
    """The mean of the smallest gaps between these places, but for rounding errors."""
    gaps = np.diff(places)
    gaps = gaps[gaps > gaps.max() / 50]
    smallest = gaps[gaps < 1.5 * gaps.min(initial=np.inf)]
    return float(smallest.sum() / np.float64(len(smallest)))


def _is_on(lines: Lines, grid: Grid, slack: float) -> bool:
    cells = (lines - grid[0]) / grid[1]
    return bool((np.abs(cells - np.rint(cells)) <= slack).all())


def _fits(lines: Lines, grid: Grid) -> bool:
    """Whether every line runs from post to post, level or upright."""
    return _is_on(lines, grid, _SLACK) and not np.ptp(_posts(lines, grid), axis=1).all(axis=1).any()


def _posts(lines: Lines, grid: Grid) -> NDArray[np.intp]:
    """The ends as columns and rows of posts, the top left end first."""
    cells = np.nan_to_num((lines - grid[0]) / grid[1]).clip(-(MAX_SIDE**2), MAX_SIDE**2)
    return np.sort(np.rint(cells).astype(np.intp), axis=1)


def _walls(posts: NDArray[np.intp], size: NDArray[np.intp]) -> tuple[Mask, Mask]:
    """The walls across and the walls down that these lines cover."""
    within = posts[((posts >= 0) & (posts <= size)).all(axis=(1, 2))]
    sides = []
    for along in 0, 1:
        lines = within[within[:, 0, 1 - along] == within[:, 1, 1 - along]]
        changes = np.zeros(size[::-1] + 1, np.int32)
        for end, change in (0, 1), (1, -1):
            np.add.at(changes, (lines[:, end, 1], lines[:, end, 0]), change)
        sides.append(changes.cumsum(axis=1 - along) > 0)
    return sides[0][:, :-1], sides[1][:-1]


def _diagonals(boxes: list[Box]) -> Lines:
    return np.reshape([astuple(box)[:4] for box in boxes], (-1, 2, 2))


def _painted(boxes: list[Box], grid: Grid, size: NDArray[np.intp]) -> NDArray[np.int32]:
    """For each cell, the index of the last box that covers it, or -1."""
    corners = _posts(_diagonals(boxes), grid).clip(0, size)
    if np.ptp(corners, axis=1).prod(axis=1).sum() > 8 * MAX_SIDE**2:
        raise BadInputError("its boxes cover one another too many times; save it as PNG")
    cells = np.full(size[::-1], -1, np.int32)
    for index, ((left, top), (right, bottom)) in enumerate(corners.tolist()):
        cells[top:bottom, left:right] = index
    return cells


def _with_ends(
    maze: Maze, dots: list[Dot], grid: Grid, starts: list[Clue], goals: list[Clue]
) -> Found:
    """Give the maze its ends: dots that are named so, or one green dot and one red."""

    def cells_of(chosen: list[Dot]) -> Clue:
        places = (np.floor((np.array(dot.centre) - grid[0]) / grid[1]) for dot in chosen)
        cells = {(int(x), int(y)) for x, y in map(np.nan_to_num, places)}
        return Clue(sorted(filter(maze.contains, cells)), MARKED)

    named = [cells_of([dot for dot in dots if dot.name == name]) for name in ("start", "goal")]
    tinted = [cells_of([dot for dot in dots if _is_mostly(dot.colour, part)]) for part in (1, 0)]
    if all(len(clue.cells) == 1 for clue in tinted):
        starts, goals = [tinted[0], *starts], [tinted[1], *goals]
    return choose_ends(maze, "svg", [named[0], *starts], [named[1], *goals])


def _is_mostly(colour: Colour, part: int) -> bool:
    return bool(colour) and all(colour[part] > 2 * colour[other] for other in {0, 1, 2} - {part})
