"""Drawing walls, floor and ceiling, as instances.

An instance is one span from `visibility.py`: the two ends of a stretch of wall. `surface.vert`
makes it into a slice of the picture: the wall's rectangle, and the triangles of floor and ceiling
between it and the eye. `surface.frag` textures them.

On a GPU the cost is in draw calls, so one call draws every slice. On a software renderer the cost
is in each pixel's instructions. There each surface has a shader of its own, and in flat lighting
two: a plain lookup for the near part, which is most of the screen, and a filter for the far.
"""

import itertools
import struct
from collections.abc import Sequence
from functools import partial

import moderngl
import numpy as np

from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.render import shaders
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import Cache, Frame, Instances, Shader
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.render.visibility import Span
from win95maze.engine.render.wall_layout import WallLayout, lay_out, walls_and_posts
from win95maze.engine.sim.scene import Scene, ahead

_WALL, _FLOOR, _CEILING, _GROUND, _BLOCK_TOP, _WALL_TOP, _SLICE = range(7)  # As in `shapes.glsl`.
# For each of those shapes: how many vertices it has, and whose texture.
_VERTICES = (6, 3, 3, 6, 6, 6, 12)
_SURFACES = (_WALL, _FLOOR, _CEILING, _FLOOR, _WALL, _WALL, _WALL)
_ONE_PASS = (frozenset[str](),)
_TWO_PASSES = (frozenset(["FAR"]), frozenset(["NEAR"]))
_HORIZON = 10_000.0
_LOW_REACH, _HIGH_REACH = 24, 56
"""How many cells away walls are drawn: when they are lower than the eye, and from overhead."""
_THICKNESS = 0.12
"""Of a wall that is seen from overhead."""


class Surfaces:
    def __init__(self, gl: moderngl.Context, materials: Materials, modern: bool, gpu: bool) -> None:
        self._gl = gl
        self._materials = materials
        self._modern = modern
        self._passes = _ONE_PASS if modern or gpu else _TWO_PASSES
        self._whole_slice = (_SLICE,) if gpu and not modern else (_WALL, _FLOOR, _CEILING)
        self._instances = Instances(gl)
        self._shaders: Cache[Shader] = Cache(lambda key: self._compile(*key))
        self._layout: tuple[tuple[Maze, Cell, bool], WallLayout] | None = None
        self._corners: tuple[Maze, moderngl.Texture] | None = None

    def begin(self, maze: Maze, setup: RenderSetup) -> None:
        self._materials.use(setup.features)
        if self._modern:
            self._corners_of(maze).use(shaders.CORNERS_UNIT)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        if view.setup.overhead:
            x, _, y = scene.camera.position
            extent = (-x, -y, scene.maze.width - x, scene.maze.height - y)
            self._record(frame, view, _packed([extent]), (_GROUND,))
            self._record_layout(frame, scene, view)
        elif view.sees_over_walls:
            self._record(frame, view, _horizon(scene, view.setup), (_FLOOR, _CEILING))
            self._record_layout(frame, scene, view)
        elif scene.height < 1:  # The walls are rising, and the ceiling shows above them.
            self._record(frame, view, _horizon(scene, view.setup), (_CEILING,))
            self._record(frame, view, _packed(view.walls.spans), (_WALL, _FLOOR), again=True)
        else:  # The usual frame.
            self._record(frame, view, _packed(view.walls.spans), self._whole_slice)

    def release(self) -> None:
        self._shaders.release()
        self._instances.release()
        if self._corners:
            self._corners[1].release()

    def _record_layout(self, frame: Frame, scene: Scene, view: View) -> None:
        """Draw every wall nearby, for a view that can see over them."""
        if not scene.height:
            return
        centre, overhead = (int(scene.pose.x), int(scene.pose.y)), view.setup.overhead
        if not self._layout or self._layout[0] != (scene.maze, centre, overhead):
            reach, thickness = (_HIGH_REACH, _THICKNESS) if overhead else (_LOW_REACH, 0.0)
            self._layout = (
                (scene.maze, centre, overhead),
                lay_out(scene.maze, centre, reach, thickness),
            )
        layout, (x, _, y) = self._layout[1], scene.camera.position
        origin = np.array([centre[0] - x, centre[1] - y] * 2, np.float32)
        for rows, shape in (
            (layout.block_tops, _BLOCK_TOP),
            (layout.walls, _WALL),
            (layout.wall_tops, _WALL_TOP),
        ):
            if len(rows):
                self._record(frame, view, (rows + origin).tobytes(), (shape,), again=True)

    def _record(
        self, frame: Frame, view: View, instances: bytes, shapes: Sequence[int], again: bool = False
    ) -> None:
        """Draw each shape once for every instance. Set `again` after a frame's first call."""
        self._instances.fill(frame, instances, again=again)
        count = len(instances) // 16
        for part in _ONE_PASS if view.sees_over_walls else self._passes:
            for shape in shapes:
                render = self._shaders[shape, view.features, part].vertices.render
                frame.append(partial(render, moderngl.TRIANGLES, _VERTICES[shape], 0, count))

    def _compile(self, shape: int, features: frozenset[str], part: frozenset[str]) -> Shader:
        content, surface = [(self._instances.buffer, "4f/i", "ends")], _SURFACES[shape]
        constants = self._materials.constants
        shader = Shader(self._gl, "surface", features | part, content, SHAPE=shape, **constants)
        shader.set(
            image=(shaders.NEAR_UNITS if "NEAR" in part else shaders.IMAGE_UNITS) + surface,
            wall_image=shaders.IMAGE_UNITS + _WALL,
            floor_image=shaders.IMAGE_UNITS + _FLOOR,
            ceiling_image=shaders.IMAGE_UNITS + _CEILING,
            slopes=shaders.SLOPES_UNITS + surface,
            corners=shaders.CORNERS_UNIT,
            grit=shaders.GRIT_UNIT,
        )
        return shader

    def _corners_of(self, maze: Maze) -> moderngl.Texture:
        if not self._corners or self._corners[0] is not maze:
            if self._corners:
                self._corners[1].release()
            data = walls_and_posts(maze).tobytes()
            self._corners = maze, self._gl.texture((maze.width, maze.height), 1, data, dtype="u1")
            self._corners[1].filter = (moderngl.NEAREST, moderngl.NEAREST)
        return self._corners[1]


def _packed(spans: list[Span]) -> bytes:
    return struct.pack(f"{4 * len(spans)}f", *itertools.chain.from_iterable(spans))


def _horizon(scene: Scene, setup: RenderSetup) -> bytes:
    """A span so far away that the floor in front of it is the whole floor."""
    east, south = (_HORIZON * part for part in ahead(scene.pose.heading))
    slope = setup.lens.across + setup.lens.up
    return _packed(
        [(east + south * slope, south - east * slope, east - south * slope, south + east * slope)]
    )
