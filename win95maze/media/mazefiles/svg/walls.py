"""Reading an SVG: walls as straight lines on a grid, or as square tiles.

Everything that can be seen must be accounted for, as a wall, an end, a route or the background.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, bits_of, from_blocks, from_walls
from win95maze.engine.maze.grid import SOLID, Maze
from win95maze.media.mazefiles.ends import FEW, Clue, block_openings, openings, top_to_bottom
from win95maze.media.mazefiles.found import Found, check_size
from win95maze.media.mazefiles.likeness import WALLED, is_intricate, is_one_maze, is_walled
from win95maze.media.mazefiles.svg.grid import (
    NO_PEN,
    SLACK,
    Grid,
    Lines,
    across_and_down,
    diagonals,
    draw,
    grid_of,
    topmost,
)
from win95maze.media.mazefiles.svg.marks import with_ends
from win95maze.media.mazefiles.svg.shapes import Patch, Pen, Shapes
from win95maze.media.mazefiles.svg.style import Colour, lightness, name_of

_WHITE = (255, 255, 255, 255)
_HAIR, _LARGEST_MARK = 0.05, 2.5
"""In cells."""


def read(text: str) -> Found:
    shapes = Shapes(text)
    table = np.reshape(shapes.lines, (-1, 5))
    lines, pen_of = table[:, :4].reshape(-1, 2, 2), table[:, 4].astype(np.int8)
    boxes = [patch for patch in shapes.patches if patch.kind == "box"]
    with np.errstate(all="ignore"):  # What is too large to reckon with lies on no grid.
        if shapes.view_box[:2] == [-0.5, -0.5] and '<path id="walls"' in text:
            return _read_ours(shapes, lines, boxes)
        if len(boxes) > 4 and (found := _read_tiles(shapes, boxes, lines)):
            return found
        return _read_lines(shapes, lines, pen_of)


def _read_ours(shapes: Shapes, lines: Lines, boxes: list[Patch]) -> Found:
    """What `--to svg` wrote. A unit is a cell, so even a maze with no border keeps its size."""
    size = np.nan_to_num(np.resize(shapes.view_box, 4)[2:] - 1).clip(1, 1e9).astype(int)
    check_size(*size)
    grid = Grid(np.zeros(2), np.ones(2))
    if len(walls := lines[grid.holds(lines)]):
        maze = from_walls(*across_and_down(draw(grid.posts(walls), 0, size) != NO_PEN))
    else:
        maze = from_blocks(topmost(boxes[1:], grid, size) >= 0)
    marks = [patch for patch in shapes.patches if patch.kind != "box"]
    return with_ends(maze, grid, marks, lines[:0], [], [])


def _read_tiles(shapes: Shapes, boxes: list[Patch], lines: Lines) -> Found | None:
    """The maze of filled squares, or None if its boxes are only the floor under lines."""
    sides = np.ptp(diagonals(boxes), axis=1)
    side = np.median(sides.min(axis=1))
    has_paper = bool((sides[0] > 2 * side).all())
    paper, boxes = boxes[0].colour if has_paper else _WHITE, boxes[has_paper:]
    tiles = [box for box in boxes if min(box.right - box.left, box.bottom - box.top) > 0.9 * side]
    common = [colour for colour, _ in Counter(tile.colour for tile in tiles).most_common(2)]
    wall = min((*common, paper), key=lightness)
    if not tiles or (len(lines) and lightness(wall) > 128):
        return None
    corners = diagonals(tiles)
    origin, extent = corners.min(axis=(0, 1)), np.ptp(corners, axis=(0, 1))
    grid = Grid(origin, extent / np.rint(extent / side))
    size = grid.posts(corners).max(axis=(0, 1))
    check_size(*size)
    shown = topmost(tiles, grid, size)
    is_wall = [tile.colour == wall and not tile.role for tile in tiles]
    solid = np.array([*is_wall, paper == wall])[shown]
    if not (grid.holds(corners).all() and is_walled(solid) and is_intricate(solid)):
        if len(lines):
            return None
        raise BadInputError("its darkest boxes are not the square walls of a maze; save it as PNG")

    colours = [*(tile.colour for tile in tiles), paper]
    floor = Counter(colours[index] for index in shown[~solid])
    plain = {wall, *(colour for colour, _ in floor.most_common(1))}
    unmarked = {tile for tile in tiles if tile.colour in plain and not tile.role}
    marks = [each for each in shapes.patches if each not in unmarked and each.colour != paper]
    maze = from_blocks(solid)
    _check_joined(maze, ~solid, block_openings(solid), marks)
    return with_ends(maze, grid, marks, lines[~grid.holds(lines)], *top_to_bottom(solid))


def _read_lines(shapes: Shapes, lines: Lines, pen_of: NDArray[np.int8]) -> Found:
    """The maze of thin walls. `pen_of` has the number of each line's pen."""
    pens = {number: pen for pen, number in shapes.pens.items() if number in pen_of}
    pens = {number: pen for number, pen in pens.items() if pen.colour} or pens
    if not pens or len(lines) < sum(patch.kind == "path" for patch in shapes.patches):
        raise BadInputError("the SVG has no lines, or more curves; give a square maze")
    paper, strokes = _paper(shapes.patches, lines), {n: lines[pen_of == n] for n in pens}
    inks = [number for number, pen in pens.items() if pen.colour != paper] or [*pens]
    grid = grid_of(max((strokes[ink] for ink in inks), key=lambda each: np.ptp(each, axis=1).sum()))
    stray = [number for number in pens if not grid.fits(strokes[number])]
    erasers = [number for number in pens if number not in inks]  # They rub walls out.
    if {*stray} & {*erasers}:
        raise BadInputError("its lines in the paper's colour may hide walls; save it as PNG")

    inks = [number for number in inks if number not in stray]
    posts = grid.posts(lines[np.isin(pen_of, inks)])
    grid = Grid(grid.origin + grid.step * posts.min(axis=(0, 1)), grid.step)
    size = np.ptp(posts, axis=(0, 1))
    check_size(*size)
    layers = {ink: draw(grid.posts(strokes[ink]), ink, size) == ink for ink in inks}
    walls = _wall_pens(layers, pens, bool(erasers))
    drawn = np.isin(pen_of, walls + erasers)
    canvas = draw(grid.posts(lines[drawn]), pen_of[drawn], size)
    across, down = across_and_down(np.isin(canvas, walls))
    if np.concatenate([across[0], across[-1], down[:, 0], down[:, -1]]).mean() < WALLED:
        raise BadInputError("its lines have no border, so they may be the paths; draw the walls")

    maze, border = from_walls(across, down), openings(across, down)
    marks = _marks_among(shapes.patches, grid, paper, int(drawn.argmax()))
    _check_joined(maze, bits_of(maze) != SOLID, border, marks)
    return with_ends(maze, grid, marks, lines[np.isin(pen_of, stray)], [border], [border])


def _paper(patches: list[Patch], lines: Lines) -> Colour:
    """The colour of a large box behind the lines, or of a floor of small ones, or else white."""
    behind = [patch for patch in patches if patch.kind == "box" and not patch.lines_before]
    is_large = np.ptp(diagonals(behind[:1]), axis=1) > np.ptp(lines, axis=(0, 1)) / 2
    is_floor = sum(box.colour == behind[0].colour for box in behind) > FEW
    return behind[0].colour if behind and (is_large.all() or is_floor) else _WHITE


def _wall_pens(layers: dict[int, Mask], pens: dict[int, Pen], has_eraser: bool) -> list[int]:
    """The pens that draw walls. Another may rule a whole grid behind them, or draw the border."""
    sides = {number: across_and_down(layer) for number, layer in layers.items()}
    ruled = [n for n, (across, down) in sides.items() if across[1:-1].all() and down.T[1:-1].all()]
    walls = [number for number in layers if has_eraser or number not in ruled] or ruled
    main = max(walls, key=lambda number: np.count_nonzero(layers[number][1:-1, 1:-1]))
    usual = pens[main]
    for number in walls:
        pen, added = pens[number], layers[number] & ~layers[main]
        is_alike = pen._replace(width=usual.width) == usual and pen.width >= usual.width / 2
        is_border = not added[1:-1, 1:-1].any() and np.count_nonzero(layers[number]) > FEW
        if not (is_alike or is_border):
            kinds = (f"{name_of(each.colour)} of width {each.width:g}" for each in (usual, pen))
            raise BadInputError(f"its walls may be {' or '.join(kinds)}; draw them all alike")
    return walls


def _marks_among(patches: list[Patch], grid: Grid, paper: Colour, first_wall: int) -> list[Patch]:
    """The patches that may mean something: all but the background, the floor and the posts."""
    marks = []
    for patch, corners in zip(patches, grid.cells(diagonals(patches)), strict=True):
        centre, size = corners.mean(axis=0), np.ptp(corners, axis=0)
        if (np.abs(centre - np.rint(centre)) < _HAIR).all() and 0 < size.max() < 0.6:
            continue  # A post.
        is_on_wall = (
            patch.kind == "box" and (np.ceil(corners[0] + _HAIR) < corners[1] - _HAIR).any()
        )
        is_eraser = patch.colour == paper and patch.lines_before > first_wall
        if is_on_wall and (is_eraser or size.min() < 2 * SLACK):
            raise BadInputError("it has boxes that may hide walls or be walls; save it as PNG")
        if (patch.role or patch.colour != paper) and size.min() < _LARGEST_MARK:
            marks.append(patch)
    return marks


def _check_joined(maze: Maze, paths: Mask, border: Clue, marks: list[Patch]) -> None:
    # With a mark for the other end, a single opening is no sign that walls and paths are swapped.
    if not is_one_maze(maze, paths, border.cells if marks else (), border.cells):
        raise BadInputError(
            "taken for walls, its shapes leave no way through or cut it into small pieces; "
            "give a drawing of the walls, with a way in and a way out or with neither"
        )
