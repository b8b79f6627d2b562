"""The light map: the light that stays still, worked out beforehand for the cells round the camera.

It is one texture, laid out as `light_map.glsl` says. A texel holds two groups of lanterns, which
flicker apart, the sun, and how open the place is. A surface needs only one lookup for them all.
"""

from typing import NamedTuple

import moderngl

from win95maze.engine.maze.grid import Maze
from win95maze.engine.render import shaders
from win95maze.engine.render.fittings import Box, Fittings
from win95maze.engine.sim.scene import Vector

_MARGIN, _MOST_CELLS, _STRIDE = 3, 30, 6
"""A map covers a small maze with this margin. In a large one it follows the camera in strides."""
_MOST_SIDE, _MOST_TEXELS = 540, 24
_SHADOW_DETAIL = 2
_SQUARES = 6  # As in `light_map.glsl`.


class Coverage(NamedTuple):
    """What a light map is of. One with the same Coverage would be the same."""

    fittings: Fittings
    west: int
    north: int
    cells: int
    wall_height: float
    towards_light: Vector | None
    has_lights: bool
    """Lanterns are left out by day."""

    @property
    def box(self) -> Box:
        return self.west, self.north, self.west + self.cells, self.north + self.cells

    @property
    def texels(self) -> int:
        """Along the side of a cell."""
        return min(_MOST_SIDE // self.cells, _MOST_TEXELS)

    @property
    def has_whole_maze(self) -> bool:
        maze = self.fittings.maze
        return max(maze.width, maze.height) + 2 * _MARGIN <= self.cells


def square_round(maze: Maze, x: float, y: float) -> tuple[int, int, int]:
    """The west and north edges, and the side, of the cells to cover for a camera at (x, y)."""
    cells = min(max(maze.width, maze.height) + 2 * _MARGIN, _MOST_CELLS)
    west, north = (
        max(min(_STRIDE * round(at / _STRIDE) - cells // 2, side + _MARGIN - cells), -_MARGIN)
        for at, side in ((x, maze.width), (y, maze.height))
    )
    return west, north, cells


class LightMap:
    """The textures of one Coverage. They are empty until a `Baker` has filled them."""

    def __init__(self, gl: moderngl.Context, coverage: Coverage) -> None:
        self.coverage, side = coverage, coverage.cells * coverage.texels
        self.light = gl.texture((side, _SQUARES * side), 4)
        self.light.repeat_x = self.light.repeat_y = False
        nearest = moderngl.NEAREST, moderngl.NEAREST
        self._unblended = gl.sampler(False, False, filter=nearest, texture=self.light)
        shadows_side = _SHADOW_DETAIL * side if coverage.towards_light else 1
        self.shadows = gl.texture((shadows_side, shadows_side), 1)
        """Where each ray of the sun would meet the floor, the height at which it is stopped."""
        self.shadows.repeat_x = self.shadows.repeat_y = False
        self.is_baked = False

    def use(self) -> None:
        self.light.use(shaders.LIGHT_MAP_UNIT)
        self._unblended.use(shaders.UNBLENDED_MAP_UNIT)
        self.shadows.use(shaders.SHADOWS_UNIT)

    def release(self) -> None:
        for part in (self._unblended, self.light, self.shadows):
            part.release()
