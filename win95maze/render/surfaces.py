"""Walls, floor and ceiling: three instanced draws."""

import itertools
import struct
from pathlib import Path

import moderngl
from PIL import Image

from win95maze.look.look import Look
from win95maze.look.themes import Theme
from win95maze.maze.grid import Cell, Maze
from win95maze.render.layout import lay_out, walls_and_posts
from win95maze.render.programs import Cache, Shader
from win95maze.render.textures import anisotropic, ripmap, slopes_of, tile_of
from win95maze.render.view import View
from win95maze.render.visibility import Span
from win95maze.sim.scene import Scene, ahead

# What `surface.vert` makes of an instance's two points.
_WALL, _FAN, _SLAB = range(3)
_HORIZON = 10_000.0
_LOW_REACH, _HIGH_REACH = 24, 56
_THICKNESS = 0.12


class Surfaces:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._look = look
        self._buffer = gl.buffer(reserve=16, dynamic=True)
        self._count = 0
        self._shaders: Cache[Shader] = Cache(
            lambda features: Shader(gl, "surface", features, [(self._buffer, "4f/i", "ends")])
        )
        self._textures: Cache[moderngl.Texture] = Cache(self._upload)
        self._slopes: Cache[moderngl.Texture] = Cache(lambda name: slopes_of(gl, self._tile(name)))
        self._theme: Theme | None = None
        self._laid_out: tuple[Maze, Cell, bool] | None = None
        self._walls = self._tops = b""
        self._corners: tuple[Maze, moderngl.Texture] | None = None

    def draw(self, scene: Scene, view: View) -> None:
        theme = view.theme
        if theme is not self._theme:
            self._textures.release()
            self._slopes.release()
            self._theme = theme
        if self._look.modern:
            self._use_corners(scene.maze)
        if view.overhead:
            x, _, y = scene.camera.position
            self._fill([(-x, -y, scene.maze.width - x, scene.maze.height - y)])
            self._draw(view, theme.floor, _SLAB, 0.0)
            self._draw_all_walls(scene, view)
            return
        if scene.height < 1:
            self._fill([_horizon(scene.pose.heading, view.lens.across + view.lens.up)])
            self._draw(view, theme.ceiling, _FAN, 1.0)
        if view.sees_over_walls:
            self._draw(view, theme.floor, _FAN, 0.0)
            self._draw_all_walls(scene, view)
            return
        self._fill(view.sight.spans)
        self._draw(view, theme.wall, _WALL, scene.height)
        self._draw(view, theme.floor, _FAN, 0.0)
        if scene.height == 1:
            self._draw(view, theme.ceiling, _FAN, 1.0)

    def release(self) -> None:
        for part in (self._shaders, self._textures, self._slopes, self._buffer):
            part.release()
        if self._corners:
            self._corners[1].release()

    def _draw_all_walls(self, scene: Scene, view: View) -> None:
        if not scene.height:
            return
        centre = int(scene.pose.x), int(scene.pose.y)
        if self._laid_out != (scene.maze, centre, view.overhead):
            reach, thickness = (_HIGH_REACH, _THICKNESS) if view.overhead else (_LOW_REACH, 0.0)
            layout = lay_out(scene.maze, centre, reach, thickness)
            self._walls, self._tops = layout.walls.tobytes(), layout.tops.tobytes()
            self._laid_out = scene.maze, centre, view.overhead
        x, _, y = scene.camera.position
        for data, shape in ((self._tops, _SLAB), (self._walls, _WALL)):
            if data:
                self._write(data)
                origin = centre[0] - x, centre[1] - y
                self._draw(view, view.theme.wall, shape, scene.height, origin)

    def _fill(self, spans: list[Span]) -> None:
        self._write(struct.pack(f"{4 * len(spans)}f", *itertools.chain.from_iterable(spans)))

    def _write(self, data: bytes) -> None:
        self._count = len(data) // 16
        self._buffer.orphan(len(data))
        self._buffer.write(data)

    def _draw(
        self,
        view: View,
        source: str | Path,
        shape: int,
        level: float,
        origin: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        texture = self._textures[source]
        cycles = isinstance(source, str) and source.startswith("fractal")
        shader = self._shaders[view.features | {"PALETTE"} if cycles else view.features]
        sharpness = view.pixels_a_unit / (texture.width // 2)
        shader.set(shape=shape, level=level, origin=origin, sharpness=sharpness)
        if self._look.modern:
            shader.set(corners=1, slopes=2)
            self._slopes[source].use(2)
        texture.use()
        shader.vertices.render(moderngl.TRIANGLE_STRIP, 3 if shape == _FAN else 4, 0, self._count)

    def _tile(self, source: str | Path) -> Image.Image:
        return tile_of(self._look.image(source), enlarged=self._look.modern)

    def _upload(self, source: str | Path) -> moderngl.Texture:
        return (anisotropic if self._look.modern else ripmap)(self._gl, self._tile(source))

    def _use_corners(self, maze: Maze) -> None:
        if not self._corners or self._corners[0] is not maze:
            if self._corners:
                self._corners[1].release()
            data = walls_and_posts(maze).tobytes()
            self._corners = maze, self._gl.texture((maze.width, maze.height), 1, data, dtype="u1")
            self._corners[1].filter = (moderngl.NEAREST, moderngl.NEAREST)
        self._corners[1].use(1)


def _horizon(heading: float, slope: float) -> Span:
    """A span so far away that the fan towards it is the whole floor."""
    east, south = (_HORIZON * part for part in ahead(heading))
    return east + south * slope, south - east * slope, east - south * slope, south + east * slope
