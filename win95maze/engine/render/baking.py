"""Baking: filling a light map in, with GL, in steps that are each much shorter than a frame."""

import struct
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import moderngl
import numpy as np

from win95maze.engine.maze.blocks import Mask
from win95maze.engine.render.fittings import Light
from win95maze.engine.render.light_map import Coverage, LightMap
from win95maze.engine.render.shaders import BAKING_UNIT, Cache, Shader
from win95maze.engine.render.thick_walls import blocks_of, faces_of
from win95maze.engine.render.wall_layout import Rows
from win95maze.engine.sim.scene import Solid
from win95maze.engine.theme.look import Look

_LIGHT_REACH = 3.2
_LIGHTS_A_STEP, _ROWS_A_STEP = 4, 6
_JITTERS = ((0.035, 0.0), (-0.018, 0.03), (-0.018, -0.03))
"""A light is shone from each of these offsets, which softens its shadows."""
_OPEN = {False: 1.0, True: 0.8}
"""The mean openness of a clear place: indoors, and under a sky, where `bake.frag` varies it."""
_MOST_LANDMARKS = 12  # As in `bake.frag`.
_SPAN = struct.Struct("4f 4f 4f")  # As in `bake_light.vert`.
_WALLS, _FLOOR, _CEILING = 0, 1, -1  # As in `bake.vert`.
_LAYOUTS: dict[str, tuple[Any, ...]] = {
    "bake": ("4f/i", "ends"),
    "bake_light": ("4f 4f 4f/i", "ends", "source", "pointing"),
    "bake_shadow": ("3f", "place"),
}


class Baker:
    """Fills light maps in. Each step leaves the context's framebuffer and blending changed."""

    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl, self._look = gl, look
        self._buffer = gl.buffer(reserve=1024, dynamic=True)
        self._shaders: Cache[Shader] = Cache(
            lambda name: Shader(gl, name, content=[(self._buffer, *_LAYOUTS[name])])
        )

    def steps(self, light_map: LightMap) -> Iterator[None]:
        coverage, fittings = light_map.coverage, light_map.coverage.fittings
        blocks = blocks_of(fittings.maze, (coverage.west, coverage.north), coverage.cells)
        faces = faces_of(blocks, fittings.theme.wall_thickness)
        landmarks = fittings.landmarks(coverage.box)[:_MOST_LANDMARKS]
        with ExitStack() as undo:
            light, shadows = map(self._gl.framebuffer, (light_map.light, light_map.shadows))
            walls, middles = self._walls_texture(blocks), self._middles_texture(landmarks, coverage)
            for part in (light, shadows, walls, middles):
                undo.callback(part.release)
            if coverage.towards_light:
                self._cast_shadows(shadows, coverage, faces, landmarks)
                yield
            inputs = {"walls": walls, "landmarks": middles, "shadows": light_map.shadows}
            yield from self._shade(light, coverage, faces, inputs)
            if coverage.has_lights:
                yield from self._add_lights(light, coverage)
        light_map.is_baked = True

    def release(self) -> None:
        self._shaders.release()
        self._buffer.release()

    def _cast_shadows(
        self, target: moderngl.Framebuffer, coverage: Coverage, faces: Rows, landmarks: list[Solid]
    ) -> None:
        casters = [_wall_triangles(faces, coverage.wall_height)]
        casters += (self._triangles_of(each, coverage) for each in landmarks)
        corners = np.vstack(casters).astype(np.float32)
        target.clear()
        self._gl.blend_equation = moderngl.MAX, moderngl.MAX
        self._draw("bake_shadow", target, coverage, corners.tobytes(), len(corners))
        self._gl.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD

    def _shade(
        self,
        target: moderngl.Framebuffer,
        coverage: Coverage,
        faces: Rows,
        inputs: dict[str, moderngl.Texture],
    ) -> Iterator[None]:
        """Bake the openness, the sun and the verge."""
        maze, theme = coverage.fittings.maze, coverage.fittings.theme
        west, north, cells = coverage.west, coverage.north, coverage.cells
        beyond = (0.0, float(coverage.has_whole_maze and bool(theme.verge)), 1.0, _OPEN[theme.sky])
        target.clear(*beyond)
        tops = range(0, cells, _ROWS_A_STEP)
        strips = np.array([(0, y, cells, min(y + _ROWS_A_STEP, cells)) for y in tops], np.float32)
        parts = {_FLOOR: strips, _WALLS: faces} | ({} if theme.sky else {_CEILING: strips})
        for level, rows in parts.items():
            for batch in np.array_split(rows, len(strips)):
                for unit, (name, texture) in enumerate(inputs.items(), BAKING_UNIT):
                    texture.use(unit)
                    self._shaders["bake"].set(**{name: unit})
                self._shaders["bake"].set(
                    level=level,
                    beyond=beyond,
                    has_verge=bool(theme.verge),
                    maze_box=(-west, -north, maze.width - west, maze.height - north),
                )
                self._draw("bake", target, coverage, batch.tobytes(), 6, len(batch))
                yield

    def _add_lights(self, target: moderngl.Framebuffer, coverage: Coverage) -> Iterator[None]:
        """Add each light to just those spans of wall, floor and ceiling that it can see."""
        lights = list(coverage.fittings.lights(coverage.box))
        corners = 9 if coverage.fittings.theme.sky else 12
        for first in range(0, len(lights), _LIGHTS_A_STEP):
            batch = lights[first : first + _LIGHTS_A_STEP]
            spans = [span for light in batch for span in _lit_spans(light, coverage)]
            self._draw("bake_light", target, coverage, b"".join(spans), corners, len(spans))
            yield

    def _draw(
        self,
        program: str,
        target: moderngl.Framebuffer,
        coverage: Coverage,
        data: bytes,
        vertices: int,
        instances: int = 1,
    ) -> None:
        if not data:
            return
        self._buffer.orphan(len(data))
        self._buffer.write(data)
        target.use()
        self._gl.enable_only(moderngl.NOTHING if program == "bake" else moderngl.BLEND)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE
        shader = self._shaders[program]
        shader.set(
            map_size=(coverage.cells, coverage.texels),
            wall_size=(coverage.wall_height, coverage.fittings.theme.wall_thickness),
            towards_light=coverage.towards_light or (0, 0, 0),
        )
        shader.vertices.render(moderngl.TRIANGLES, vertices, 0, instances)

    def _walls_texture(self, blocks: Mask) -> moderngl.Texture:
        """For each cell a bit for each wall, and then for each post, clockwise from the north."""
        sides = blocks[:-1:2, 1::2], blocks[1::2, 2::2], blocks[2::2, 1::2], blocks[1::2, :-1:2]
        posts = blocks[:-1:2, :-1:2], blocks[:-1:2, 2::2], blocks[2::2, 2::2], blocks[2::2, :-1:2]
        [bits] = np.packbits([*sides, *posts], axis=0, bitorder="little")
        texture = self._gl.texture(bits.shape, 1, bits.tobytes(), dtype="u1")
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def _middles_texture(self, landmarks: list[Solid], coverage: Coverage) -> moderngl.Texture:
        """A row of texels with where each landmark stands. The spare ones are far off the map."""
        middles = np.full((_MOST_LANDMARKS, 2), -99, np.float32)
        for middle, landmark in zip(middles, landmarks, strict=False):
            middle[:] = landmark.position[0] - coverage.west, landmark.position[2] - coverage.north
        return self._gl.texture((_MOST_LANDMARKS, 1), 2, middles.tobytes(), dtype="f4")

    def _triangles_of(self, landmark: Solid, coverage: Coverage) -> Rows:
        mesh = self._look.mesh(coverage.fittings.theme.prop(landmark.mesh) or landmark.mesh)
        points = np.vstack([submesh.vertices[:, :3] for submesh in mesh])
        cos, sin = (of(np.radians(landmark.heading)) for of in (np.cos, np.sin))
        turned = points @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
        place = np.subtract(landmark.position, (coverage.west, 0, coverage.north))
        return np.asarray(turned * landmark.radius + place, np.float32)


def _lit_spans(light: Light, coverage: Coverage) -> Iterator[bytes]:
    """The instances for one light: its beam from each offset, and what bounces round its cell."""
    (x, height, y), theme = light.position, coverage.fittings.theme
    height *= coverage.wall_height / theme.wall_height
    group = 0 if theme.verge else (int(x) + int(y)) % 2  # A verge takes the second group's place.
    sources = [(x + dx, y + dy, height, group) for dx, dy in _JITTERS]
    # Off the middle, or its spans would break on the cell's corners, and overlap there.
    sources.append((int(x) + 0.51, int(y) + 0.52, 0.5 * coverage.wall_height, group + 2))
    for east, south, up, kind in sources:
        place = east - coverage.west, up, south - coverage.north
        for span in coverage.fittings.walls.visible(east, south, 180, 180, _LIGHT_REACH).spans:
            yield _SPAN.pack(*span, *place, light.strength, *light.aim, kind)


def _wall_triangles(faces: Rows, height: float) -> Rows:
    ends = faces.reshape(-1, 2, 2)[:, [0, 1, 0, 1, 0, 1]]
    return np.insert(ends, 1, np.array([0, 0, 1, 0, 1, 1]) * height, axis=2).reshape(-1, 3)
