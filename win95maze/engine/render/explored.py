"""The texture that keeps explored ground dimly lit, beyond the torch. It has a texel a cell."""

import moderngl

from win95maze.engine.maze.grid import Maze
from win95maze.engine.render.shaders import EXPLORED_UNIT


class ExploredTexture:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._shown: tuple[bytes, moderngl.Texture] | None = None

    def use(self, maze: Maze, explored: bytes) -> None:
        if not self._shown or self._shown[0] is not explored:
            self.release()
            texture = self._gl.texture((maze.width, maze.height), 1, explored)
            texture.repeat_x = texture.repeat_y = False
            self._shown = explored, texture
        self._shown[1].use(EXPLORED_UNIT)

    def release(self) -> None:
        if self._shown:
            self._shown[1].release()
        self._shown = None
