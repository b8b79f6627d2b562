"""Drawing what falls through the air, and the rare sights.

`theme/sights.py` says which sights a maze has, and `drawings.py` how each is drawn.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import moderngl
from PIL import Image, ImageOps

from win95maze.engine.maze.grid import Cell, Direction, Maze
from win95maze.engine.render.drawings import SPRAY, Drawing, Shape, drawings_of, weather_of
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Occlusion
from win95maze.engine.render.shaders import SIGHTS_UNITS, Cache, Frame, Shader
from win95maze.engine.render.textures import premultiplied, ripmap
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.render.wall_depths import WallDepths
from win95maze.engine.sim.moves import ease
from win95maze.engine.sim.scene import Scene, Sprite
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.sights import BLOCK, places_near, presence, sights_of
from win95maze.engine.theme.theme import Asset, Theme

_IMAGE_UNIT, _WALLS_UNIT = SIGHTS_UNITS, SIGHTS_UNITS + 1
_LARGEST_IMAGE = 256
_EPISODES = 1 << 16
_CAT_WIDTH, _BALLOON_WIDTH, _OWL_SIZE, _EYES_SIZE = 0.24, 0.16, 0.11, 0.045


class _Showing(NamedTuple):
    """One drawing of one of this round's sights. The weather has no sight's name."""

    name: str | None
    seed: int
    drawing: Drawing


class Sights:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials) -> None:
        self._gl, self._look, self._materials = gl, look, materials
        self._shaders: Cache[Shader] = Cache(lambda key: self._compiled(*key))
        self._images: Cache[moderngl.Texture] = Cache(self._uploaded)
        self._walls = WallDepths(gl)
        self._round: tuple[Maze, int] | None = None
        self._seeds: dict[str, int] = {}
        self._waiting: list[_Showing] = []
        """Those whose shader and image may not be loaded yet."""
        self._in_sky: list[_Showing] = []
        self._in_air: list[_Showing] = []
        self._places: dict[str, tuple[Cell, list[tuple[Cell, Direction]]]] = {}
        """For each sight that keeps to its places, the camera's block, and those near it."""
        self.is_ready = False

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        """Get this round's sights ready: `at_once`, or else one a call."""
        if setup.overhead:  # There they might be taken for a game's pieces.
            self._round, self._seeds, self._in_sky, self._in_air = None, {}, [], []
            self.is_ready = True
            return
        if not self._round or self._round[0] is not scene.maze or self._round[1] != scene.round:
            self._round = scene.maze, scene.round
            self._seeds = sights_of(setup.theme, scene.maze, scene.round)
            self._waiting = list(_showings(setup.theme, scene.maze, self._seeds))
            self._in_sky, self._in_air, self._places = [], [], {}
        while self._waiting:
            showing = self._waiting.pop(0)
            shape, image = showing.drawing.shape, showing.drawing.image
            _ = self._shaders[shape, setup.features], self._images[image]  # This loads them.
            (self._in_sky if shape >= Shape.SKEIN else self._in_air).append(showing)
            if not at_once:
                break
        self.is_ready = not self._waiting
        self._walls.texture.use(_WALLS_UNIT)

    def sprites(self, scene: Scene, view: View) -> list[Sprite]:
        """Those that are drawn as props are: lit, with shadows, and hidden by the walls."""
        sprites = []
        for x, y, opacity in self._corners("cat", 0.13, scene, view):
            sprites.append(Sprite("cat", (x, _CAT_WIDTH / 2, y), _CAT_WIDTH, opacity, x % 1 < 0.5))
        for x, y, opacity in self._corners("toy-balloon", 0.13, scene, view):
            turn = math.tau * scene.phase
            height = view.setup.theme.wall_height - 0.33 + 0.015 * math.sin(2 * turn)
            place = x + 0.02 * math.sin(turn), height, y + 0.02 * math.cos(turn)
            sprites.append(Sprite("toy-balloon", place, _BALLOON_WIDTH, opacity))
        return sprites

    def record_in_sky(self, frame: Frame, scene: Scene, view: View) -> None:
        """It is called after the sky is drawn, and before the trees and the walls."""
        if calls := self._calls(self._in_sky, scene, view):
            frame.append(partial(self._gl.enable_only, moderngl.BLEND))
            frame += calls
            frame.append(partial(self._gl.enable_only, moderngl.NOTHING))

    def record_in_air(self, frame: Frame, scene: Scene, view: View, occlusion: Occlusion) -> None:
        """It is called last. The depth buffer holds the walls only if the view sees over them."""
        if not (calls := self._calls(self._in_air, scene, view)):
            return
        if view.sees_over_walls:
            frame.append(partial(self._gl.enable_only, moderngl.BLEND | moderngl.DEPTH_TEST))
            frame += [partial(self._write_depth, False), *calls, partial(self._write_depth, True)]
        elif view.walls.spans:
            self._walls.record(frame, view.walls.spans, scene.pose.heading)
            frame += [partial(self._gl.enable_only, moderngl.BLEND), *calls]

    def release(self) -> None:
        for part in (self._shaders, self._images, self._walls):
            part.release()

    def _calls(self, showings: list[_Showing], scene: Scene, view: View) -> Frame:
        calls: Frame = []
        for name, seed, drawing in showings:
            # Sights come and go with the walls, since the next maze has others.
            shown = presence(name, view.setup.daylight) * scene.height if name else 1.0
            shown *= _clear_of_photo(scene)
            # A driver finishes a shader when it first draws, and that shouldn't be in the walk.
            if not shown and scene.height == 1:
                continue
            episode, progress = divmod(scene.age / drawing.seconds, 1)
            shader = self._shaders[drawing.shape, view.features]
            for place, opacity in self._placings(name, drawing.shape, scene, view):
                calls += (
                    partial(self._images[drawing.image].use, _IMAGE_UNIT),
                    partial(
                        shader.set,
                        presence=shown * opacity,
                        progress=progress,
                        episode=int(episode) % _EPISODES,
                        seed=seed,
                        place=place,
                        count=drawing.rectangles,
                        **drawing.uniforms,
                    ),
                    partial(shader.vertices.render, moderngl.TRIANGLES, 6 * drawing.rectangles),
                )
        return calls

    def _placings(
        self, name: str | None, shape: Shape, scene: Scene, view: View
    ) -> Iterator[tuple[tuple[float, float, float, float], float]]:
        """Each copy of a drawing: its place from the eye, with its size, and its opacity."""
        (east, up, south), theme = scene.camera.position, view.setup.theme
        if name and shape == Shape.PERCHED:
            height = (0.91 * theme.wall_height + _OWL_SIZE) * scene.height
            for x, y, opacity in self._corners(name, -theme.wall_thickness / 4, scene, view):
                yield (x - east, height - up, y - south, _OWL_SIZE), opacity
        elif name and shape == Shape.EYES:
            for x, y, opacity in self._corners(name, 0.07, scene, view):
                yield (x - east, 0.12 - up, y - south, _EYES_SIZE), opacity
        elif shape == Shape.SPRAY:
            assert view.setup.fittings
            box = east - BLOCK, south - BLOCK, east + BLOCK, south + BLOCK
            for landmark in view.setup.fittings.landmarks(box):
                if landmark.mesh == "fountain":
                    x, middle, y = landmark.position
                    opacity = _nearby(x - east, y - south) * view.growth
                    yield (x - east, -up, y - south, 2 * middle * view.growth), opacity
        else:
            yield (0.0, 0.0, 0.0, 0.0), 1.0

    def _corners(
        self, name: str, standoff: float, scene: Scene, view: View
    ) -> Iterator[tuple[float, float, float]]:
        """The x, y and opacity of a sight in each of its corners that is near the camera."""
        if name not in self._seeds:
            return
        (east, south), out = view.eye, 0.5 - view.setup.theme.wall_thickness / 2 - standoff
        block = int(east // BLOCK), int(south // BLOCK)
        if name not in self._places or self._places[name][0] != block:
            self._places[name] = block, places_near(scene.maze, self._seeds[name], block)
        for cell, side in self._places[name][1]:
            x = cell[0] + 0.5 + out * (side.offset[0] + side.right.offset[0])
            y = cell[1] + 0.5 + out * (side.offset[1] + side.right.offset[1])
            if opacity := _nearby(x - east, y - south) * _clear_of_photo(scene):
                yield x, y, opacity

    def _write_depth(self, writes: bool) -> None:
        self._gl.fbo.depth_mask = writes

    def _compiled(self, shape: Shape, features: frozenset[str]) -> Shader:
        constants = self._materials.constants | {"SHAPE": int(shape)}
        shader = Shader(self._gl, "sight", features, None, **constants)
        shader.set(image=_IMAGE_UNIT, near_walls=_WALLS_UNIT)
        return shader

    def _uploaded(self, name: Asset) -> moderngl.Texture:
        image = self._look.image(name).convert("RGBA")
        side = min(1 << (max(*image.size, 8) - 1).bit_length(), _LARGEST_IMAGE)
        if image.size != (side, side):
            image = ImageOps.pad(image, (side, side), Image.Resampling.BILINEAR)
        return ripmap(self._gl, premultiplied(image))


def _showings(theme: Theme, maze: Maze, seeds: dict[str, int]) -> Iterator[_Showing]:
    if weather := weather_of(theme):
        yield _Showing(None, 0, weather)
    if theme.sky and maze.rooms and theme.prop("fountain") == "fountain":
        yield _Showing(None, 0, SPRAY)
    drawings = drawings_of(theme)
    for name, seed in seeds.items():
        for number, drawing in enumerate(drawings.get(name, ())):
            yield _Showing(name, seed + number, drawing)


def _clear_of_photo(scene: Scene) -> float:
    """An opacity that is 0 in a close-up, so that nothing comes in front of the photo."""
    return 1 - scene.camera.close_up.amount if scene.camera.close_up else 1.0


def _nearby(east: float, south: float) -> float:
    """An opacity that is 0 from a block away, beyond which places aren't looked for."""
    return ease(BLOCK, BLOCK - 1.5, math.hypot(east, south))
