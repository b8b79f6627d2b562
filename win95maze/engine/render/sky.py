"""The sky. It is drawn first, and the walls go over it."""

from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import Cache, Frame, Instances, Shader
from win95maze.engine.render.surfaces import FRINGE_SHARE, packed
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look

_FAR = 1000.0
_ALL_ROUND = [
    (-_FAR, -_FAR, _FAR, -_FAR),
    (_FAR, -_FAR, _FAR, _FAR),
    (_FAR, _FAR, -_FAR, _FAR),
    (-_FAR, _FAR, -_FAR, -_FAR),
]


class Sky:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials, gpu: bool) -> None:
        self._instances, self._is_ragged = Instances(gl), materials.is_ragged
        content = [(self._instances.buffer, "4f/i", "ends")]
        self._shaders: Cache[Shader] = Cache(
            lambda features: Shader(gl, "sky", features, content, **materials.constants)
        )

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        assert setup.daylight
        self._shaders[setup.features].set(zenith=setup.daylight.zenith)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        top = view.setup.theme.wall_height * scene.height * (1 - FRINGE_SHARE * self._is_ragged)
        spans, level = view.walls.spans, top - scene.camera.position[1]
        if view.sees_over_walls or level < 0.02:
            spans, level = _ALL_ROUND, 0.1
        shader = self._shaders[view.setup.features]
        self._instances.fill(frame, packed(spans))
        frame.append(partial(shader.set, level=level))
        frame.append(partial(shader.vertices.render, moderngl.TRIANGLES, 3, 0, len(spans)))

    def release(self) -> None:
        self._shaders.release()
        self._instances.release()
