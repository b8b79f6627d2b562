"""What lies round a maze in its picture: a blank margin, a title, a caption."""

import numpy as np

from win95maze.engine.maze.blocks import Mask, bounds
from win95maze.media.mazefiles.likeness import is_intricate, is_walled
from win95maze.media.mazefiles.picture.colours import Picture

_GAP = 4
"""A title stands further off than this many pixels, and a grid line is no wider."""


def frame(picture: Picture, solid: Mask) -> tuple[slice, slice]:
    """The part of the picture within its blank margin, and clear of a title or a caption."""
    inked = picture.inked.copy()
    rim = np.concatenate([inked[0], inked[-1], inked[:, 0], inked[:, -1]])
    if solid[0, 0] or rim.mean() > 0.1 or not inked.any():
        return np.s_[0:, 0:]
    for along in inked, inked.T:
        rows = np.flatnonzero(along.any(axis=1))
        strips = np.split(rows, np.flatnonzero(np.diff(rows) > _GAP) + 1)
        inks = [np.count_nonzero(along[strip]) for strip in strips]
        body = along[strips[int(np.argmax(inks))]]
        if len(strips) > 1 and is_walled(body[bounds(body)]):
            # Parts of one maze, with a straight corridor between, are as wide as each other.
            sides = [bounds(along[strip])[1] for strip in strips]
            main = bounds(body)[1]
            for strip, side in zip(strips, sides, strict=True):
                along[strip] &= abs(side.start - main.start) + abs(side.stop - main.stop) < _GAP
    return bounds(inked)


def without_margin(solid: Mask, ys: slice, xs: slice) -> tuple[slice, slice]:
    """The bounds of the walls in this part, if they are a border. An open field has no margin."""
    within = np.zeros_like(solid)
    within[ys, xs] = solid[ys, xs]
    inner = solid[bounds(within)]
    is_maze = within.any() and is_walled(inner) and is_intricate(inner)
    return bounds(within) if is_maze else np.s_[0:, 0:]
