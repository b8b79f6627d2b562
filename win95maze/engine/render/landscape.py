"""The hills, fields and trees round an open-air maze. `park.py` says where they are."""

import math
from functools import partial

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from win95maze.engine.maze.grid import Maze
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.park import Park
from win95maze.engine.render.shaders import SKY_UNITS, Frame, Instances, Shader
from win95maze.engine.render.skyline import NO_SKYLINE, skyline_of
from win95maze.engine.render.textures import premultiplied
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look

_TREE_BYTES, _FIELD_BYTES = 6 * 4, 9 * 4
_ATLAS_UNIT = SKY_UNITS + 1
_TREE_SIDE, _LEVELS = 512, 6  # As in `landscape_trees.vert`.
_HILL_SEGMENTS = 360  # As in `landscape_hills.vert`.
_DISTRICT = 32
"""In cells. The park is laid out again when the pose moves into another square of this side."""
_SEEN_OVER_WALLS = 0.03
"""The least height over distance of a tree that is drawn for a camera between the walls."""


class Landscape:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials, gpu: bool) -> None:
        self._gl, self._look, self._is_ragged, self._gpu = gl, look, materials.is_ragged, gpu
        self._tree_instances, self._field_instances = Instances(gl), Instances(gl)
        trees = [(self._tree_instances.buffer, "3f 3f/i", "tree", "image")]
        fields = [(self._field_instances.buffer, "4f 4f f/i", "first_side", "last_side", "crop")]
        self._hills = Shader(gl, "landscape_hills", frozenset(), [], **materials.constants)
        self._fields = Shader(gl, "landscape_fields", frozenset(), fields, **materials.constants)
        # As one program with a switch, these two crash the compiler in a Raspberry Pi's driver.
        self._trees, self._tree_shadows = (
            Shader(gl, "landscape_trees", frozenset(features), trees, **materials.constants)
            for features in ([], ["SHADOW"])
        )
        self._atlas: _Atlas | None = None
        self._layout: _Layout | None = None
        self.is_ready = False

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        theme = setup.theme
        if setup.overhead:
            self.is_ready = True
            return
        if theme.trees:
            atlas = self._atlas = self._atlas or _Atlas(self._gl, len(theme.trees))
            for name in theme.trees[len(atlas.shapes) :]:
                atlas.add(self._look.image(name))
                if not at_once:
                    return
            atlas.texture.use(_ATLAS_UNIT)
        seed = 31 * scene.round + scene.maze.index_of(scene.maze.start)
        key = scene.maze, seed, _centre_for(scene)
        if not self._layout or self._layout.key != key:
            self._layout = _Layout(*key, self._atlas.shapes if self._atlas else [])
            for shader in (self._hills, self._fields):
                shader.set(land_colour=theme.land_colour)
            for shader in (self._trees, self._tree_shadows):
                shader.set(maze_size=(scene.maze.width, scene.maze.height), atlas=_ATLAS_UNIT)
            self._hills.set(turn=seed % math.tau, mist=theme.haze)
        self.is_ready = True

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        """It is called before the walls are drawn, or after them if the view sees over them."""
        if view.setup.overhead or not self._layout or scene.torch:  # No torch reaches so far.
            return
        gl, is_above = self._gl, view.sees_over_walls
        depth_test = moderngl.DEPTH_TEST * is_above
        # A GPU fills what the walls will cover sooner than we could find it.
        skyline = NO_SKYLINE if is_above or self._gpu else skyline_of(scene, view, self._is_ragged)
        frame.append(partial(gl.enable_only, moderngl.BLEND | depth_test))
        if is_above:
            frame.append(partial(self._write_depths, False))
            fields = self._layout.fields
            frame.append(partial(self._field_instances.hold, fields))
            frame.append(partial(_draw_quads, self._fields, len(fields) // _FIELD_BYTES))
        frame.append(partial(self._hills.set, skyline=skyline))
        vertices = 2 * _HILL_SEGMENTS + 2
        frame.append(partial(self._hills.vertices.render, moderngl.TRIANGLE_STRIP, vertices))
        trees = self._layout.from_above(scene) if scene.crane else self._layout.from_inside
        if trees:
            frame.append(partial(self._tree_instances.hold, trees))
            if scene.crane:
                frame.append(partial(_draw_quads, self._tree_shadows, len(trees) // _TREE_BYTES))
            frame.append(partial(self._trees.set, skyline=skyline))
            frame.append(partial(_draw_quads, self._trees, len(trees) // _TREE_BYTES))
        if is_above:
            frame.append(partial(self._write_depths, True))
        frame.append(partial(gl.enable_only, depth_test))

    def release(self) -> None:
        shaders = self._hills, self._fields, self._trees, self._tree_shadows
        for part in (*shaders, self._tree_instances, self._field_instances):
            part.release()
        if self._atlas:
            self._atlas.texture.release()

    def _write_depths(self, writes: bool) -> None:
        assert self._gl.fbo
        self._gl.fbo.depth_mask = writes


class _Atlas:
    """The trees' images in one texture, each in a band of its own.

    A band has the image in the middle of a square, and to the right of that a column of the
    square's halvings. So the vertex shader can choose a level, and a pixel takes one plain lookup.
    """

    def __init__(self, gl: moderngl.Context, count: int) -> None:
        self.texture = gl.texture((3 * _TREE_SIDE // 2, _TREE_SIDE * count), 4)
        self.texture.repeat_x = self.texture.repeat_y = False
        self.shapes: list[float] = []
        """The width over the height of each image that has been added."""

    def add(self, image: Image.Image) -> None:
        level = premultiplied(image.convert("RGBA"))
        level = ImageOps.pad(level, (_TREE_SIDE,) * 2, centering=(0.5, 1))
        band = Image.new(level.mode, (self.texture.width, _TREE_SIDE))
        band.paste(level)
        for _ in range(1, _LEVELS):
            level = level.reduce(2)
            band.paste(level, (_TREE_SIDE, _TREE_SIDE - 2 * level.height))
        self.texture.write(band.tobytes(), viewport=(0, _TREE_SIDE * len(self.shapes), *band.size))
        self.shapes.append(image.width / image.height)


class _Layout:
    """The park round one centre, as rows of instances. Trees are in order, the farthest first."""

    def __init__(self, maze: Maze, seed: int, centre: complex, shapes: list[float]) -> None:
        self.key = maze, seed, centre
        park = Park(maze, seed, centre)
        self.fields = park.fields().astype(np.float32).tobytes()
        east, south, height, kind, shade = park.trees()[: None if shapes else 0].T
        kind = (kind**1.4 * len(shapes)).astype(int)  # The first kind is the commonest.
        shape = np.array(shapes)[kind].clip(0.25, 1)
        height *= shape**-0.3  # Slender kinds grow taller.
        self._trees = np.column_stack([east, south, height, kind, shape, shade]).astype(np.float32)
        self._places = east + 1j * south
        # The order stays the same all through the walk, so that no tree jumps in front of another.
        distance = abs(self._places - centre)
        nearest = distance - min(abs(complex(maze.width, maze.height)) / 2, _DISTRICT)
        self.from_inside = self._in_order(distance, height > _SEEN_OVER_WALLS * nearest)
        self._last: tuple[object, bytes] | None = None

    def from_above(self, scene: Scene) -> bytes:
        """The trees that are not far behind a camera that has left the maze."""
        (x, _, y), (east, _, south) = scene.camera.position, scene.camera.direction
        eye, bearing = complex(round(x), round(y)), round(math.atan2(south, east), 1)
        if not self._last or self._last[0] != (eye, bearing):
            ahead = (self._places - eye) * np.exp(-1j * bearing)
            self._last = (eye, bearing), self._in_order(abs(ahead), ahead.real > -12)
        return self._last[1]

    def _in_order(self, distance: NDArray[np.float64], shown: NDArray[np.bool_]) -> bytes:
        return bytes(self._trees[shown][np.argsort(-distance[shown])].tobytes())


def _centre_for(scene: Scene) -> complex:
    """The middle of the part of the maze that is in the pose's district."""
    middle = []
    for place, side in ((scene.pose.x, scene.maze.width), (scene.pose.y, scene.maze.height)):
        first = min(max(place, 0), side - 1) // _DISTRICT * _DISTRICT
        middle.append((first + min(first + _DISTRICT, side)) / 2)
    return complex(*middle)


def _draw_quads(shader: Shader, count: int) -> None:
    shader.vertices.render(moderngl.TRIANGLE_STRIP, 4, 0, count)
