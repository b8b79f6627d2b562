"""Drawing walls, floor and ceiling, as instances.

An instance is one span from `visibility.py`: the two ends of a stretch of wall. `surface.vert`
makes it into a slice of the picture: the wall's rectangle, and the triangles of floor and ceiling
between it and the eye. `surface.frag` textures them.

On a GPU the cost is in draw calls, so one call draws every slice. On a software renderer the cost
is in each pixel's instructions. There each surface has a shader of its own, and in flat lighting
two: a plain lookup for the near part, which is most of the screen, and a filter for the far.
"""

import itertools
import math
import struct
from collections.abc import Sequence
from functools import partial

import moderngl
import numpy as np
from msgspec.structs import replace

from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.render import shaders
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import Cache, Frame, Instances, Shader
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.render.visibility import Span
from win95maze.engine.render.wall_layout import WallLayout, lay_out
from win95maze.engine.sim.scene import Scene, ahead
from win95maze.engine.theme.theme import Theme

# As in `shapes.glsl`.
_WALL, _FLOOR, _CEILING, _GROUND, _BLOCK_TOP, _WALL_TOP, _SLICE, _FRINGE, _CORNER = range(9)
# For each of those shapes: how many vertices it has, and whose texture.
_VERTICES = (6, 3, 3, 6, 6, 6, 12, 6, 6)
_SURFACES = (_WALL, _FLOOR, _CEILING, _FLOOR, _WALL, _WALL, _WALL, _WALL, _WALL)
_ONE_PASS = (frozenset[str](),)
_TWO_PASSES = (frozenset(["FAR"]), frozenset(["NEAR"]))
_HORIZON, _LAND = 10_000.0, 2000.0
_LAND_OVERLAP = 0.3
_LOW_REACH, _HIGH_REACH = 24, 56
"""How many cells away walls are drawn: when they are lower than the eye, and from above."""
_THICKNESS = 0.12
"""Of a thin wall that is seen from overhead."""


class Surfaces:
    def __init__(
        self, gl: moderngl.Context, theme: Theme, materials: Materials, modern: bool, gpu: bool
    ) -> None:
        self._gl, self._theme, self._materials = gl, theme, materials
        self._passes = _ONE_PASS if modern or gpu else _TWO_PASSES
        self._ceiling = () if theme.sky else (_CEILING,)
        self._has_one_image = len(materials.walls) == 1
        self._is_one_call = gpu and not modern and self._has_one_image
        self._instances = Instances(gl)
        self._shaders: Cache[Shader] = Cache(lambda key: self._compile(*key))
        self._layout: tuple[tuple[Maze, Cell, int], WallLayout] | None = None

    def record(self, frame: Frame, scene: Scene, view: View, on_floor: Frame) -> None:
        """`on_floor` draws what the walls must cover, in a view that can't see over them."""
        spans = view.walls.spans
        if view.setup.overhead or scene.crane:
            self._record_layout(frame, scene, view)
            self._record_ground(frame, scene, view)
            self._record_layout_edges(frame, scene, view)
        elif view.sees_over_walls:
            self._record_layout(frame, scene, view)
            level = _FLOOR, *self._ceiling
            self._record(frame, view, _horizon(scene, view.setup), level, again=True)
            self._record_layout_edges(frame, scene, view)
        elif scene.height < 1:  # The walls are rising, and the ceiling shows above them.
            self._record(frame, view, _horizon(scene, view.setup), self._ceiling)
            self._record_spans(frame, view, (_FLOOR,), on_floor, again=True)
        elif self._is_one_call:
            self._record(frame, view, packed(spans), (_SLICE,))
        else:  # The usual frame.
            self._record_spans(frame, view, (_FLOOR, *self._ceiling), on_floor)

    def release(self) -> None:
        self._shaders.release()
        self._instances.release()

    def _record_spans(
        self,
        frame: Frame,
        view: View,
        level: Sequence[int],
        on_floor: Frame,
        again: bool = False,
    ) -> None:
        """Draw the walls that are in sight, and these `level` shapes in front of them."""
        spans = view.walls.spans
        if self._has_one_image and not on_floor:
            self._record(frame, view, packed(spans), (_WALL, *level), again)
        else:
            # The floor is cut where the walls are, or a crack could open between them.
            walls = self._by_image(spans, view)
            self._record(frame, view, b"".join(walls.values()), level, again)
            frame += on_floor
            self._record_walls(frame, view, walls)
        if self._materials.is_ragged:
            self._record_edges(frame, view, spans)

    def _record_ground(self, frame: Frame, scene: Scene, view: View) -> None:
        """Draw the floor from above. Under a sky, the land beyond it takes a simpler shader."""
        (x, y), maze = view.eye, scene.maze
        west, north, east, south = -x, -y, maze.width - x, maze.height - y
        if self._theme.sky:
            from win95maze.engine.render.light_map import square_round

            left, top, cells = square_round(maze, scene.pose.x, scene.pose.y)
            west, north, east, south = left - x, top - y, left + cells - x, top + cells - y
            land = [
                (-_LAND, -_LAND, _LAND, north + _LAND_OVERLAP),
                (-_LAND, south - _LAND_OVERLAP, _LAND, _LAND),
                (-_LAND, north, west + _LAND_OVERLAP, south),
                (east - _LAND_OVERLAP, north, _LAND, south),
            ]
            outside = replace(view, features=view.features | {"OUTSIDE"})
            self._record(frame, outside, packed(land), (_GROUND,), again=True)
        self._record(frame, view, packed([(west, north, east, south)]), (_GROUND,), again=True)

    def _record_layout(self, frame: Frame, scene: Scene, view: View) -> None:
        """Draw every wall nearby, for a view that can see over them."""
        if not scene.height:
            return
        layout, origin = self._layout_round(scene, view)
        for rows, shape in ((layout.block_tops, _BLOCK_TOP), (layout.wall_tops, _WALL_TOP)):
            self._record(frame, view, (rows + origin).tobytes(), (shape,), again=True)
        walls = layout.facing_eye(origin)
        if self._has_one_image:  # There may be thousands, so they stay an array.
            self._record(frame, view, walls.tobytes(), (_WALL,), again=True)
        else:
            self._record_walls(frame, view, self._by_image(walls.tolist(), view))

    def _record_layout_edges(self, frame: Frame, scene: Scene, view: View) -> None:
        if scene.height and self._materials.is_ragged:
            layout, origin = self._layout_round(scene, view)
            self._record_edges(frame, view, layout.facing_eye(origin).tolist())

    def _layout_round(self, scene: Scene, view: View) -> tuple[WallLayout, np.ndarray]:
        """The walls round the pose, and what to add to their rows to measure them from the eye."""
        centre, is_high = (int(scene.pose.x), int(scene.pose.y)), view.setup.overhead or scene.crane
        key = scene.maze, centre, _HIGH_REACH if is_high else _LOW_REACH
        if not self._layout or self._layout[0] != key:
            if thickness := self._theme.wall_thickness:
                from win95maze.engine.render.thick_walls import lay_out_thick

                self._layout = key, lay_out_thick(scene.maze, centre, key[2] // 2, thickness)
            else:
                self._layout = key, lay_out(*key, _THICKNESS if is_high else 0.0)
        x, _, y = scene.camera.position
        return self._layout[1], np.array([centre[0] - x, centre[1] - y] * 2, np.float32)

    def _by_image(self, spans: list[Span], view: View) -> dict[object, bytes]:
        """The instances for each of the walls' images."""
        if self._has_one_image:
            return {self._theme.wall[0]: packed(spans)}
        assert view.setup.fittings
        pieces = view.setup.fittings.by_image(spans, *view.eye)
        return {image: packed(each) for image, each in pieces.items()}

    def _record_walls(self, frame: Frame, view: View, walls: dict[object, bytes]) -> None:
        materials = self._materials.walls
        for image, instances in walls.items():
            frame.append(partial(materials[image].use, _WALL))
            self._record(frame, view, instances, (_WALL,), again=True)
        frame.append(partial(materials[self._theme.wall[0]].use, _WALL))

    def _record_edges(self, frame: Frame, view: View, spans: list[Span]) -> None:
        """Draw the ragged tops and corners of walls. They have holes, so the farthest go first."""
        depth_test = moderngl.DEPTH_TEST * view.sees_over_walls
        frame.append(partial(self._gl.enable_only, moderngl.BLEND | depth_test))
        spans = sorted(spans, key=lambda span: -math.hypot(span[0] + span[2], span[1] + span[3]))
        self._record(frame, view, packed(spans), (_FRINGE,), again=True)
        assert view.setup.fittings
        corners = view.setup.fittings.walls.outer_corners(spans, view.eye)
        self._record(frame, view, packed(corners), (_CORNER,), again=True)
        frame.append(partial(self._gl.enable_only, depth_test))

    def _record(
        self, frame: Frame, view: View, instances: bytes, shapes: Sequence[int], again: bool = False
    ) -> None:
        """Draw each shape once for every instance. Set `again` after a frame's first call."""
        if not (instances and shapes):
            return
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
            verge_image=shaders.VERGE_UNIT,
            unblended_map=shaders.UNBLENDED_MAP_UNIT,
            bare_share=self._materials.bare_share,
        )
        return shader


def packed(spans: list[Span]) -> bytes:
    return struct.pack(f"{4 * len(spans)}f", *itertools.chain.from_iterable(spans))


def _horizon(scene: Scene, setup: RenderSetup) -> bytes:
    """A span so far away that the floor in front of it is the whole floor."""
    east, south = (_HORIZON * part for part in ahead(scene.pose.heading))
    slope = setup.lens.across + setup.lens.up
    return packed(
        [(east + south * slope, south - east * slope, east - south * slope, south + east * slope)]
    )
