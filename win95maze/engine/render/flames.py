"""Drawing the halos and flames of lanterns."""

import struct
from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Gap
from win95maze.engine.render.shaders import Cache, Frame, Shader
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene, Sprite

_PROP = struct.Struct("3f f 4f 16x 4f")  # As in `prop.glsl` and `flame.frag`.
_HALO = 0.2


class Flames:
    def __init__(self, gl: moderngl.Context, materials: Materials) -> None:
        self._shaders: Cache[Shader] = Cache(
            lambda features: Shader(gl, "flame", features, None, **materials.constants)
        )

    def record(
        self,
        frame: Frame,
        lantern: Sprite,
        opacity: float,
        gaps: list[Gap],
        scene: Scene,
        view: View,
        reflection: bool,
    ) -> None:
        if ((daylight := view.setup.daylight) and not daylight.night) or opacity <= 0:
            return
        (x, height, y), eye = lantern.position, scene.camera.position
        centre = x - eye[0], height * view.growth - eye[1], y - eye[2]
        group, shader = (int(x) + int(y)) % 2, self._shaders[view.features]
        for gap in gaps:
            values = _PROP.pack(
                *centre, reflection, _HALO, opacity, (3 * x + 7 * y) % 6, group, *gap
            )
            frame.append(partial(shader.uniforms["prop"].write, values))
            frame.append(partial(shader.vertices.render, moderngl.TRIANGLE_STRIP, 4))

    def release(self) -> None:
        self._shaders.release()
