"""The check: draw the blocks that were read, and compare that drawing with the picture.

Ink runs from 0 for floor to 1 for wall. The middle third of each block must have the ink that was
drawn there. In the seam between two middles anything between their inks will do, which allows for
blur and for walls of uneven width.
"""

import numpy as np

from win95maze.engine.maze.blocks import Mask
from win95maze.media.mazefiles.picture.colours import ALIKE, LIGHTNESS, Floats, Ink
from win95maze.media.mazefiles.picture.grids import FAINTEST, Grid

BLOCK_TOLERANCE = 0.25
"""How far the mean ink of a block's middle may be from the drawing's, as a share of a wall's."""
PIXEL_TOLERANCE = 0.4
"""How far the ink of any one pixel may be from the drawing's."""

_JPEG_BLUR = 4
"""About how many pixels a JPEG smears a hue over."""

POSTS, CELLS = np.s_[::2, ::2], np.s_[1::2, 1::2]
ACROSS, DOWN = np.s_[::2, 1::2], np.s_[1::2, ::2]
"""The blocks of a grid of lines: where lines meet, between lines, and the two kinds of wall."""


def read_blocks(ink: Ink, grid: Grid) -> Mask:
    """The solid blocks: those with more than half of a wall's ink."""
    seen = grid.middles(ink.pixels)
    solid = seen > _wall_inks(seen, grid, ink) / 2
    if grid.kind == "lines":  # A filled cell that isn't walled in is a mark, and will not match.
        across, down = solid[ACROSS], solid[DOWN]
        solid[CELLS] &= across[:-1] & across[1:] & down[:, :-1] & down[:, 1:]
        solid[POSTS] = True
    return solid


def mismatches(ink: Ink, grid: Grid, solid: Mask) -> Mask:
    """The blocks at which a drawing of these solid blocks differs from the picture."""
    seen = grid.middles(ink.pixels)
    full = _wall_inks(seen, grid, ink)
    least, most = solid * full, solid.astype(np.float32)
    wrong: Mask = np.abs(np.minimum(seen, full) - least) > BLOCK_TOLERANCE * full
    if grid.kind == "lines":
        # Thin lines end and meet in many ways, so their posts may look like anything.
        corridor, wall = np.diff(grid.rows[1:4])
        least[POSTS], wrong[POSTS] = 0, (wall > 0.8 * corridor) & (seen[POSTS] < 0.5)
        wrong |= _disagrees_locally(ink, grid, solid)
    else:
        wrong[solid] |= _is_rare(grid.middles(ink.picture.lightness)[solid])
    if grid.kind == "pixels":
        return wrong

    least, most = _with_seams(least, np.minimum), _with_seams(most, np.maximum)
    palest, darkest = (grid.reduce(how, ink.pixels) for how in (np.minimum, np.maximum))
    errors = np.maximum(least - palest, darkest - most)
    if grid.kind == "squares":
        _subtract_grid_lines(errors, least, most)
    ys, xs = np.nonzero(errors > PIXEL_TOLERANCE)
    wrong[ys // 2, xs // 2] = True
    return wrong


def _wall_inks(seen: Floats, grid: Grid, ink: Ink) -> Floats:
    """The ink that a wall would have in each block. Smoothing makes a thin line wider and paler."""
    full = np.ones_like(seen)
    if grid.kind == "lines":
        for lines, inks, borders in (seen, full, grid.rows), (seen.T, full.T, grid.columns):
            sides, widths = lines[ACROSS], np.diff(borders)[::2]
            usual = sides.mean(axis=1, where=sides >= sides.max(axis=1, keepdims=True) / 2)
            # An inner line may have no wall on it. Where two paints blur, it has some ink anyway.
            least = (0.75 if ink.paints else 0.45) * np.median(usual * widths) / widths
            least[[0, -1]] = 0
            inks[ACROSS] = np.maximum(usual, least.clip(FAINTEST, 1))[:, None]
    return full


def _with_seams(blocks: Floats, how: np.ufunc) -> Floats:
    """The blocks, with the least or the most of its neighbours in each seam between them."""
    for _ in range(2):
        doubled = blocks.repeat(2, axis=0)
        blocks = how(doubled[:-1], doubled[1:]).T
    return blocks


def _subtract_grid_lines(errors: Floats, least: Floats, most: Floats) -> None:
    """Allow for lines between tiles. A line in some seams and not in others is still an error."""
    is_seam = np.indices(errors.shape).sum(axis=0) % 2 == 1
    for seams in is_seam & (most == 0), is_seam & (least == 1):
        if seams.any():
            line = np.median(errors[seams])
            errors[seams] = np.abs(errors[seams] - line)
            errors[1::2, 1::2] -= 2 * line  # Where two lines cross.


def _is_rare(walls: Floats) -> Mask:
    """Which of these walls have a lightness that few others are near. They are really marks."""
    levels = walls.astype(np.uint8)
    near = np.convolve(np.bincount(levels, minlength=256), np.ones(2 * ALIKE), "same")
    rare: Mask = (near <= min(4, len(levels) / 4))[levels]
    return rare


def _disagrees_locally(ink: Ink, grid: Grid, solid: Mask) -> Mask:
    """Where paint beside a thin line may have hidden a wall, or made one.

    A wall is nearer to the walls' colour than the cells on both sides of it are, and than their
    blend is. A gap is not.
    """
    picture = ink.picture
    offsets = picture.palette - ink.scheme.wall
    if picture.is_lossy:  # JPEG keeps a thin line's lightness, but not its hue.
        offsets = offsets @ LIGHTNESS[:, None]
    apart = grid.middles(np.linalg.norm(offsets, axis=1)[picture.index])
    means = np.dstack([grid.middles(channel[picture.index])[CELLS] for channel in offsets.T])
    cells = np.pad(apart[CELLS], 1, mode="edge")
    means, wrong = np.pad(means, ((1, 1), (1, 1), (0, 0)), mode="edge"), np.zeros_like(solid)
    corridor, wall = np.diff(grid.rows[1:4])
    for sides, first, second in (
        (ACROSS, np.s_[:-1, 1:-1], np.s_[1:, 1:-1]),
        (DOWN, np.s_[1:-1, :-1], np.s_[1:-1, 1:]),
    ):
        blend = np.linalg.norm(means[first] + means[second], axis=2) / 2
        beside = np.min([cells[first], cells[second], blend], axis=0).clip(ALIKE)
        wrong[sides] = solid[sides] != (apart[sides] < (1 - BLOCK_TOLERANCE) * beside)
        if picture.is_lossy and wall < _JPEG_BLUR:
            # No line shows beside a cell of its own lightness, or in a smear of its neighbours.
            wrong[sides] |= (beside <= picture.noise) | (corridor + wall < 2 * _JPEG_BLUR)
    return wrong
