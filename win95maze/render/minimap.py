"""The map: white lines and coloured triangles over the view, with ahead at the top."""

import math
import struct

import moderngl

from win95maze.maze.grid import Cell, Maze
from win95maze.render.layout import lay_out
from win95maze.render.shaders import Cache, Shader
from win95maze.sim.scene import Map, Scene

_REACH = 6.0  # Cells from the middle of the map to its rim.
_RADIUS = 0.24  # Of the screen's shorter side.
_WANDER = 0.05
_MARK = struct.Struct("6f")


class Minimap:
    def __init__(self, gl: moderngl.Context) -> None:
        self._lines = gl.buffer(reserve=16, dynamic=True)
        self._marks = gl.buffer(reserve=_MARK.size, dynamic=True)
        content: dict[str, list[tuple[object, ...]]] = {
            "LINES": [(self._lines, "4f/i", "ends")],
            "MARKS": [(self._marks, "3f 3f/i", "place", "paint")],
        }
        self._shaders: Cache[Shader] = Cache(
            lambda kind: Shader(gl, "map", frozenset([kind]), content[kind])
        )
        self._laid_out: tuple[Maze, Cell] | None = None
        self._line_count = 0

    def draw(self, scene: Scene, chart: Map, size: tuple[int, int]) -> None:
        pose, cell = scene.pose, (int(scene.pose.x), int(scene.pose.y))
        if self._laid_out != (scene.maze, cell):
            walls = lay_out(scene.maze, cell, math.ceil(_REACH) + 1).walls
            _refill(self._lines, walls.tobytes())
            self._laid_out, self._line_count = (scene.maze, cell), len(walls)
        marks = [
            _MARK.pack(mark.x - cell[0], mark.y - cell[1], math.radians(mark.heading), *mark.colour)
            for mark in chart.marks
        ]
        _refill(self._marks, b"".join(marks))

        # In the lower left corner, on a slow Lissajous curve so that no line burns in.
        across, up = (
            min(size) * (_RADIUS + _WANDER * (1 + math.sin(math.tau * turns * chart.drift)))
            for turns in (3, 4)
        )
        for kind, corners, count in (("LINES", 4, self._line_count), ("MARKS", 3, len(marks))):
            shader = self._shaders[kind]
            shader.set(
                screen=size,
                middle=(across, up),
                pixels_a_cell=min(size) * _RADIUS / _REACH,
                reach=_REACH,
                camera=(pose.x % 1, pose.y % 1, math.radians(pose.heading)),
                opacity=scene.height,
            )
            for outline in (True, False):
                shader.set(outline=outline)
                shader.vertices.render(moderngl.TRIANGLE_STRIP, corners, 0, count)

    def release(self) -> None:
        self._shaders.release()
        self._lines.release()
        self._marks.release()


def _refill(buffer: moderngl.Buffer, data: bytes) -> None:
    if data:
        buffer.orphan(len(data))
        buffer.write(data)
