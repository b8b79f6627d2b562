"""Drawing walls, floor and ceiling. Each instance is a pair of points on the ground.

With no depth buffer they are drawn in two passes. The near one covers most of the screen, and its
fragment shader is a bare texture lookup. Only the far one pays for filtering.
"""

import itertools
import struct
from collections.abc import Sequence
from pathlib import Path

import moderngl

from win95maze.look.look import Look
from win95maze.look.themes import Theme
from win95maze.maze.grid import Cell, Maze
from win95maze.render.layout import lay_out, walls_and_posts
from win95maze.render.shaders import Cache, Shader
from win95maze.render.textures import SLOPES_UNIT, Material
from win95maze.render.view import View
from win95maze.render.visibility import Span
from win95maze.sim.scene import Scene, ahead

_WALL, _FLOOR, _CEILING, _GROUND, _TOP = range(5)  # The shapes in `surface.vert`.
_NEAR, _FAR = frozenset(["NEAR"]), frozenset(["FAR"])
_CORNERS_UNIT = 1
_HORIZON = 10_000.0
_LOW_REACH, _HIGH_REACH = 24, 56
_THICKNESS = 0.12


class Surfaces:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._shades_corners = look.lighting.lamp
        self._buffer = gl.buffer(reserve=16, dynamic=True)
        self._shaders: Cache[Shader] = Cache(self._compile)
        self._materials: Cache[Material] = Cache(lambda key: Material(gl, look, *key))
        self._theme: Theme | None = None
        self._laid_out: tuple[Maze, Cell, bool] | None = None
        self._walls = self._tops = self._copings = b""
        self._corners: tuple[Maze, moderngl.Texture] | None = None

    def draw(self, scene: Scene, view: View, depth_tested: bool) -> None:
        theme = view.theme
        if theme is not self._theme:
            self._materials.release()
            self._theme = theme
        if self._shades_corners:
            self._use_corners(scene.maze)
        wall, floor, ceiling = (_WALL, theme.wall), (_FLOOR, theme.floor), (_CEILING, theme.ceiling)
        passes = [view.features] if depth_tested else [view.features | _FAR, view.features | _NEAR]

        if view.overhead:
            x, _, y = scene.camera.position
            extent = (-x, -y, scene.maze.width - x, scene.maze.height - y)
            self._draw(view, passes, _packed([extent]), [(_GROUND, theme.floor)])
            self._draw_over_walls(scene, view)
        elif view.sees_over_walls:
            self._draw(view, passes, _horizon(scene, view), [floor, ceiling])
            self._draw_over_walls(scene, view)
        elif scene.height < 1:
            self._draw(view, passes, _horizon(scene, view), [ceiling])
            self._draw(view, passes, _packed(view.sight.spans), [wall, floor])
        else:
            self._draw(view, passes, _packed(view.sight.spans), [wall, floor, ceiling])

    def release(self) -> None:
        for part in (self._shaders, self._materials, self._buffer):
            part.release()
        if self._corners:
            self._corners[1].release()

    def _draw_over_walls(self, scene: Scene, view: View) -> None:
        if not scene.height:
            return
        centre = int(scene.pose.x), int(scene.pose.y)
        if self._laid_out != (scene.maze, centre, view.overhead):
            reach, thickness = (_HIGH_REACH, _THICKNESS) if view.overhead else (_LOW_REACH, 0.0)
            layout = lay_out(scene.maze, centre, reach, thickness)
            self._walls, self._tops = layout.walls.tobytes(), layout.tops.tobytes()
            self._copings = layout.copings.tobytes()
            self._laid_out = scene.maze, centre, view.overhead
        x, _, y = scene.camera.position
        origin = centre[0] - x, centre[1] - y
        for instances, shape in ((self._tops, _TOP), (self._walls, _WALL)):
            self._draw(view, [view.features], instances, [(shape, view.theme.wall)], origin)
        # So narrow a strip of a pattern would show only stray marks.
        self._draw(view, [view.features], self._copings, [(_TOP, view.theme.wall)], origin, True)

    def _draw(
        self,
        view: View,
        passes: Sequence[frozenset[str]],
        instances: bytes,
        parts: Sequence[tuple[int, str | Path]],
        origin: tuple[float, float] = (0.0, 0.0),
        plain: bool = False,
    ) -> None:
        if not instances:
            return
        self._buffer.orphan(len(instances))
        self._buffer.write(instances)
        for features in passes:
            for shape, source in parts:
                material = self._materials[source, plain]
                material.use(near="NEAR" in features)
                shader = self._shaders[features | material.features]
                shader.set(origin=origin, sharpness=view.pixels_a_unit / material.texels)
                corners = 3 if shape in (_FLOOR, _CEILING) else 4
                shader.vertices.render(
                    moderngl.TRIANGLE_STRIP, corners, 4 * shape, len(instances) // 16
                )

    def _compile(self, features: frozenset[str]) -> Shader:
        shader = Shader(self._gl, "surface", features, [(self._buffer, "4f/i", "ends")])
        shader.set(corners=_CORNERS_UNIT, slopes=SLOPES_UNIT)
        return shader

    def _use_corners(self, maze: Maze) -> None:
        if not self._corners or self._corners[0] is not maze:
            if self._corners:
                self._corners[1].release()
            data = walls_and_posts(maze).tobytes()
            self._corners = maze, self._gl.texture((maze.width, maze.height), 1, data, dtype="u1")
            self._corners[1].filter = (moderngl.NEAREST, moderngl.NEAREST)
        self._corners[1].use(_CORNERS_UNIT)


def _packed(spans: list[Span]) -> bytes:
    return struct.pack(f"{4 * len(spans)}f", *itertools.chain.from_iterable(spans))


def _horizon(scene: Scene, view: View) -> bytes:
    """A span so far away that the floor in front of it is the whole floor."""
    east, south = (_HORIZON * part for part in ahead(scene.pose.heading))
    slope = view.lens.across + view.lens.up
    return _packed(
        [(east + south * slope, south - east * slope, east - south * slope, south + east * slope)]
    )
