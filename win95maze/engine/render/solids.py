"""Drawing solids, which are lit meshes."""

import math
import struct
from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Gap
from win95maze.engine.render.shaders import Cache, Frame, Shader
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene, Solid
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.meshes import Mesh, is_convex

_PROP = struct.Struct("3f f 2f 2f 3f 4x 4f")  # As in `prop.glsl` and `solid.vert`.
_ATTRIBUTES = ("vertex", "vertex_normal", "vertex_colour")


class _MeshBuffer:
    def __init__(self, gl: moderngl.Context, triangles: Mesh, shaders: Cache[Shader]) -> None:
        self.convex = is_convex(triangles)
        attributes = _ATTRIBUTES[: triangles.shape[1] // 3]
        self.features = frozenset(["COLOURED"] if attributes == _ATTRIBUTES else [])
        self._buffer = gl.buffer(triangles.tobytes())
        content = [(self._buffer, " ".join("3f" for _ in attributes), *attributes)]
        self.arrays: Cache[moderngl.VertexArray] = Cache(
            lambda features: gl.vertex_array(shaders[features].program, content)
        )

    def release(self) -> None:
        self.arrays.release()
        self._buffer.release()


class Solids:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials) -> None:
        self._gl = gl
        self._shaders: Cache[Shader] = Cache(
            lambda features: Shader(gl, "solid", features, None, **materials.constants)
        )
        self._meshes: Cache[_MeshBuffer] = Cache(
            lambda source: _MeshBuffer(gl, look.mesh(source), self._shaders)
        )

    def is_convex(self, solid: Solid, view: View) -> bool:
        """Whether a solid's mesh is convex, and so needs no depth buffer to hide its own back."""
        return self._meshes[view.setup.theme.prop(solid.mesh)].convex

    def record(
        self,
        frame: Frame,
        solid: Solid,
        gaps: list[Gap],
        scene: Scene,
        view: View,
        reflection: bool = False,
    ) -> None:
        (x, height, y), eye, theme = solid.position, scene.camera.position, view.setup.theme
        values = (
            *(x - eye[0], height * view.growth - eye[1], y - eye[2], reflection),
            *(solid.radius, solid.radius * view.growth),
            math.radians(solid.heading) + math.tau * solid.spin * scene.phase,
            math.radians(solid.tilt) + math.tau * solid.tumble * scene.phase,
            *(theme.solid_colour or solid.colour),
        )
        mesh = self._meshes[theme.prop(solid.mesh)]
        features = view.features | mesh.features
        if mesh.convex:
            frame.append(partial(self._gl.enable, moderngl.CULL_FACE))
        for gap in gaps:
            uniform = self._shaders[features].uniforms["prop"]
            frame.append(partial(uniform.write, _PROP.pack(*values, *gap)))
            frame.append(partial(mesh.arrays[features].render, moderngl.TRIANGLES))
        if mesh.convex:
            frame.append(partial(self._gl.disable, moderngl.CULL_FACE))

    def release(self) -> None:
        self._meshes.release()
        self._shaders.release()
