"""The files of the Java raycast game: saves, and tiles. All are big-endian and signed."""

import math
import os
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from win95maze.base.errors import BadInputError, require
from win95maze.base.files import read_bytes
from win95maze.engine.maze.blocks import cells_in, from_blocks
from win95maze.engine.maze.grid import DIRECTIONS, Maze
from win95maze.engine.sim.mode import TICKS_PER_SECOND
from win95maze.engine.sim.scene import WallFace, wall_face
from win95maze.engine.sim.sliding import Point, bearing, cell_under

MANIFEST = "tiles.manifest"
START_TILE, END_TILE, WALL_TILE, LAST_TILE = 1, 2, 3, 127

_HEADER = struct.Struct(">i 2d 2d 2h")
_MOST_SIDE = 512
_MOST_BYTES = 2**20
_TILE_PIXELS = 256


def resembles_save(data: bytes) -> bool:
    """Whether this is a Java save. It has no magic number, but its header gives its length."""
    if len(data) < _HEADER.size:
        return False
    *_, width, height = _HEADER.unpack_from(data)
    return bool(min(width, height) > 0 and len(data) == _HEADER.size + width * height)


def read_save(
    data: bytes, tile_count: int = WALL_TILE
) -> tuple[Maze, dict[WallFace, int], Point, float, int]:
    """The maze, its tiles, and the player's place, heading and ticks. Raises ValueError."""
    milliseconds, x, y, east, south, width, height = _HEADER.unpack_from(data)
    require(max(width, height) <= _MOST_SIDE, f"it is over the limit of {_MOST_SIDE} blocks a side")
    require(milliseconds >= 0, "its time is negative")
    require(0 <= x < width and 0 <= y < height, "the player is outside the maze")
    require(math.isfinite(east + south) and (east or south), "the player has no direction")
    ids = np.frombuffer(data, np.int8, offset=_HEADER.size).reshape(width, height).T
    solid = (ids > 0) & (ids <= max(tile_count, WALL_TILE))
    start = cell_under((x, y))
    require(not solid[start[1], start[0]], "the player is inside a wall")

    grid, tiles, goals = from_blocks(solid), {}, set()
    for block in cells_in(solid & (ids != WALL_TILE)):
        tile = int(ids[block[1], block[0]])
        for way in DIRECTIONS:
            if grid.contains(cell := way.step(block)) and not solid[cell[1], cell[0]]:
                tiles[wall_face(grid, cell, way.back)] = tile
                if tile == END_TILE:
                    goals.add(cell)
    require(goals, "it has no END wall")
    ticks = round(milliseconds * TICKS_PER_SECOND / 1000)
    maze = from_blocks(solid, start, sorted(goals))
    return maze, tiles, (x, y), bearing((0, 0), (east, south)), ticks


def tiles_beside(save: Path) -> Path | None:
    folders = save.parent / "tiles", save.parent
    return next((each for each in folders if os.path.isfile(each / MANIFEST)), None)  # noqa: PTH113


def load_tiles(source: Path) -> list[Image.Image]:
    """The tiles' images in the order of their ids, from a manifest or its folder."""
    path = manifest = source if source.name == MANIFEST else source / MANIFEST
    try:
        tiles = []
        for name in read_manifest(_read_file(manifest)):
            path = manifest.with_name(f"{name}.tile")
            tiles.append(read_tile(_read_file(path)))
    except ValueError as error:
        raise BadInputError(f"{path}: {error}; copy it again from the Java game") from None
    return tiles


def read_manifest(data: bytes) -> list[str]:
    """The names of the tiles in a manifest. Raises ValueError."""
    [count], rest = _take("b", data)
    require(count > 0, "it lists no tiles")
    names = []
    for _ in range(count):
        [length], rest = _take("b", rest)
        require(length > 0, "a tile has no name")
        [spelling], rest = _take(f"{length}s", rest)
        name = spelling.decode(errors="replace")
        require(name.isprintable() and not set(name) & set("/\\:"), f"{name!r} is no tile's name")
        names.append(name)
    return names


def read_tile(data: bytes) -> Image.Image:
    """A tile's image, enlarged so that its pixels stay sharp on a wall. Raises ValueError."""
    [count], rest = _take("b", data)
    require(count > 0, "it has no colours")
    [colours, width, height], rest = _take(f"{4 * count}s b b", rest)
    require(min(width, height) > 0, "it has no pixels")
    [pixels], _ = _take(f"{width * height}s", rest)
    require(max(pixels) < count, "a pixel's colour is not in its palette")
    image = Image.frombytes("P", (width, height), pixels)
    image.putpalette(np.frombuffer(colours, np.uint8).reshape(-1, 4)[:, 1:].tobytes())
    return image.convert("RGBA").resize((_TILE_PIXELS, _TILE_PIXELS), Image.Resampling.NEAREST)


def _read_file(path: Path) -> bytes:
    # The manifest chooses these names, and reading a pipe might never end.
    require(os.path.isfile(path), "there is no such file")  # noqa: PTH113 (Path's can raise)
    return read_bytes(path, _MOST_BYTES)


def _take(layout: str, data: bytes) -> tuple[tuple[Any, ...], bytes]:
    size = struct.calcsize(f">{layout}")
    require(len(data) >= size, "it is cut short")
    return struct.unpack_from(f">{layout}", data), data[size:]
