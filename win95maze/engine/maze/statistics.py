"""Counting a maze's regions, dead ends and loops. It uses arrays, for a maze can be huge."""

import numpy as np
from numpy.typing import NDArray

from win95maze.engine.maze.blocks import bits_of, is_made_of_blocks, walls_of
from win95maze.engine.maze.grid import Maze


def regions(maze: Maze) -> NDArray[np.int32]:
    """For each cell, the index of the first cell that it is joined to."""
    across, down = walls_of(maze)
    # Runs of cells along a row are joined already; passages to the south join those to others.
    begins_run = down[:, :-1].ravel()
    run_of = np.cumsum(begins_run, dtype=np.int32) - 1
    north = np.flatnonzero(~across[1:])
    ours, theirs = run_of[north], run_of[north + maze.width]
    root = np.arange(run_of[-1] + 1, dtype=np.int32)
    while len(ours):
        np.minimum.at(root, np.maximum(ours, theirs), np.minimum(ours, theirs))
        while not np.array_equal(above := root[root], root):
            root = above
        ours, theirs = root[ours], root[theirs]
        apart = ours != theirs
        ours, theirs = ours[apart], theirs[apart]
    return np.flatnonzero(begins_run).astype(np.int32)[root][run_of]


def dead_ends(maze: Maze) -> int:
    """How many cells have only one way out."""
    return sum(maze.cells.count(bits) for bits in range(16) if bits.bit_count() == 3)


def loops(maze: Maze) -> int:
    """How many islands one can walk round: walls, blocks or posts that the border doesn't join."""
    across, down = walls_of(maze)
    passages = np.count_nonzero(~across) + np.count_nonzero(~down)
    pieces = np.count_nonzero(regions(maze) == np.arange(bits_of(maze).size))
    cycles = passages - len(maze.cells) + pieces
    if is_made_of_blocks(maze):  # No post stands between four open blocks: that is a room's floor.
        walled = across[1:-1, :-1] | across[1:-1, 1:] | down[:-1, 1:-1] | down[1:, 1:-1]
        cycles -= np.count_nonzero(~walled)
    return int(cycles)
