"""Judging screenshots."""

import numpy as np

from tests.rigs.waiting import wait_for


def levels(image):
    """Signed 16-bit numbers, indexed by row, column and channel.

    Each channel is kept together in memory, which makes `max(axis=2)` and the like far faster.
    """
    channels = np.moveaxis(np.asarray(image), -1, 0).astype(np.int16, order="C")
    return np.moveaxis(channels, 0, -1)


def difference(first, second):
    """The share of pixels that differ visibly."""
    gaps = np.abs(levels(first) - levels(second))
    return float((gaps.max(axis=2) > 8).mean())


def share_of(image, colour):
    return float((levels(image) == colour).all(axis=2).mean())


def is_black(image):
    return share_of(image, (0, 0, 0)) == 1


def shows_maze(image):
    """Red bricks and a brown floor, with a texture: no bare desktop or flat fill passes."""
    red, green, blue = np.moveaxis(levels(image), 2, 0)
    warm = (red > green + 15) & (red > blue + 30)
    return warm.mean() > 0.15 and np.count_nonzero(np.bincount(red[warm])) > 8


def wait_for_moving_maze(screenshot):
    """`screenshot` is called until it has given two different pictures of a maze."""

    def maze():
        return image if shows_maze(image := screenshot()) else None

    def moved():
        image = maze()
        return (
            image if image and image.size == first.size and difference(first, image) > 0.1 else None
        )

    first = wait_for(maze, "a maze")
    return wait_for(moved, "the maze to move")
