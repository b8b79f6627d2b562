"""The micromouse `.maz` file: a byte of wall bits a cell, in columns from the south-west."""

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import Mask, bits_of, cells_in, from_walls, sides_of
from win95maze.engine.maze.grid import Cell
from win95maze.media.mazefiles.ends import choose_ends, micromouse_ends
from win95maze.media.mazefiles.found import Found

SIDE = 16


def resembles(data: bytes) -> bool:
    """Whether this looks like a .maz file. Some programs keep flags in the high bits."""
    if len(data) == SIDE**2 and all(side.all() for side in _border(*_sides(data))):
        return True
    return 0 < len(data) <= 4 * SIDE**2 and max(data) < 16 and bool(data.strip())


def _sides(data: bytes) -> list[Mask]:
    return sides_of(np.rot90(np.frombuffer(data, np.uint8).reshape(SIDE, SIDE)))


def _border(north: Mask, east: Mask, south: Mask, west: Mask) -> list[Mask]:
    return [north[0], east[:, -1], south[-1], west[:, 0]]


def read(data: bytes) -> Found:
    if len(data) != SIDE**2:
        raise BadInputError(f"a .maz file has {SIDE**2} bytes, not {len(data)}; is it whole?")
    north, east, south, west = _sides(data)
    across, down = np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]])
    for side, one_sided in (("south", south != across[1:]), ("east", east != down[:, 1:])):
        for x, y in cells_in(one_sided, 1):
            raise BadInputError(
                f"byte {SIDE * x + SIDE - 1 - y}: cell ({x}, {y}) and its neighbour to the {side} "
                "disagree about the wall between them; set its bit in both or in neither"
            )
    maze = from_walls(across, down)
    corner, centre = micromouse_ends(maze)
    return choose_ends(maze, "maz", [corner], [centre])


def write(found: Found, route: list[Cell]) -> bytes:
    return np.rot90(bits_of(found.maze), -1).tobytes()
