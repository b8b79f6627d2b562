"""The map: white walls and coloured triangles on a disc of dark glass, with ahead at the top."""

import math
import struct
from functools import partial

import moderngl

from win95maze.engine.maze.grid import Cell, Maze
from win95maze.engine.render.shaders import Cache, Frame, Instances, Shader
from win95maze.engine.render.wall_layout import lay_out
from win95maze.engine.sim.scene import Map, Scene

_DISC, _WALLS, _MARKS = range(3)  # As in `map.glsl`, which names the parts of _MAP too.
_MAP = struct.Struct("2f 2f 3f 4x 4f")
_MARK = struct.Struct("4f 3f")
_REACH = 5.0  # Cells from the middle of the map to its rim.
_RADIUS, _LARGEST_RADIUS = 0.23, 0.42  # Of the screen's shorter side.
_LEAST_PIXELS_A_CELL = 14


class Minimap:
    def __init__(self, gl: moderngl.Context) -> None:
        self._walls, self._marks = Instances(gl), Instances(gl)
        content: list[list[tuple[object, ...]]] = [
            [],
            [(self._walls.buffer, "4f/i", "ends")],
            [(self._marks.buffer, "4f 3f/i", "place", "paint")],
        ]
        self._shaders: Cache[Shader] = Cache(
            lambda shape: Shader(gl, "map", content=content[shape], SHAPE=shape)
        )
        self._laid_out: tuple[Maze, Cell] | None = None
        self._lines = b""

    def record(
        self, frame: Frame, scene: Scene, overlay: Map, size: tuple[int, int], brightness: float
    ) -> None:
        pose, cell = scene.pose, (int(scene.pose.x), int(scene.pose.y))
        if self._laid_out != (scene.maze, cell):
            self._lines = lay_out(scene.maze, cell, math.ceil(_REACH) + 1).walls.tobytes()
            self._laid_out = scene.maze, cell
        marks = [
            _MARK.pack(
                mark.x - cell[0],
                mark.y - cell[1],
                math.radians(mark.heading),
                mark.size,
                *mark.colour,
            )
            for mark in overlay.marks
        ]
        self._walls.fill(frame, self._lines)
        self._marks.fill(frame, b"".join(marks))

        # On a small screen it takes a larger share, and then shows fewer cells.
        side = min(size)
        radius = min(max(side * _RADIUS, _REACH * _LEAST_PIXELS_A_CELL), side * _LARGEST_RADIUS)
        reach = min(_REACH, max(radius / _LEAST_PIXELS_A_CELL, 2))
        values = _MAP.pack(
            *(*size, *_middle(size, radius, overlay.drift)),
            *(pose.x % 1, pose.y % 1, math.radians(pose.heading)),
            *(radius / reach, reach, scene.height, brightness),
        )
        parts = (_DISC, 4, 1), (_WALLS, 4, len(self._lines) // 16), (_MARKS, 3, len(marks))
        for shape, corners, count in parts:
            shader = self._shaders[shape]
            frame.append(partial(shader.uniforms["map"].write, values))
            frame.append(
                partial(shader.vertices.render, moderngl.TRIANGLE_STRIP, corners, 0, count)
            )

    def release(self) -> None:
        for part in (self._shaders, self._walls, self._marks):
            part.release()


def _middle(size: tuple[int, int], radius: float, drift: float) -> tuple[float, float]:
    """Where the map is, on its slow way up and down the left side, so that nothing burns in."""
    across, up = ((1 - math.cos(math.tau * trips * drift)) / 2 for trips in (5, 2))
    return radius * (1.05 + 0.4 * across), radius * 1.05 + (size[1] - radius * 2.1) * up
