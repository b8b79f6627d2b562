"""Drawing solids, which are lit meshes."""

import math
import struct
from functools import partial

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Gap
from win95maze.engine.render.shaders import Cache, Frame, Shader
from win95maze.engine.render.textures import mipmapped
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene, Solid
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.meshes import Mesh, Submesh, is_convex

_PROP = struct.Struct("3f f 2f 2f 3f 4x 4f")  # As in `prop.glsl` and `solid.vert`.
_LAYOUTS = {
    6: ("3f 3f", ()),
    9: ("3f 3f 3f", ("COLOURED",)),
    11: ("3f 3f 3f 2f", ("COLOURED", "TEXTURED")),
}
"""The buffer's format and the shader's features, by the number of columns in a submesh."""
_ATTRIBUTES = ("vertex", "vertex_normal", "vertex_colour", "vertex_uv")
_PIXEL_ART = 128
"""A texture up to this size keeps its hard pixels."""


class _SubmeshBuffer:
    def __init__(self, gl: moderngl.Context, submesh: Submesh, shaders: Cache[Shader]) -> None:
        layout, features = _LAYOUTS[submesh.vertices.shape[1]]
        self.features = frozenset(features)
        self._buffer = gl.buffer(submesh.vertices.tobytes())
        content = [(self._buffer, layout, *_ATTRIBUTES[: len(layout.split())])]
        self.arrays: Cache[moderngl.VertexArray] = Cache(
            lambda features: gl.vertex_array(shaders[features].program, content)
        )
        self.texture = None
        if source := submesh.texture:
            self.texture = mipmapped(gl, source.image)
            self.texture.repeat_x, self.texture.repeat_y = (w == "repeat" for w in source.wraps)
            self.mirrored = tuple(float(wrap == "mirror") for wrap in source.wraps)
            if max(source.image.size) <= _PIXEL_ART:
                self.texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.NEAREST

    def release(self) -> None:
        self.arrays.release()
        self._buffer.release()
        if self.texture:
            self.texture.release()


class _MeshBuffer:
    def __init__(self, gl: moderngl.Context, mesh: Mesh, shaders: Cache[Shader]) -> None:
        self.convex = is_convex(mesh)
        self.submeshes = [_SubmeshBuffer(gl, submesh, shaders) for submesh in mesh]

    def release(self) -> None:
        for submesh in self.submeshes:
            submesh.release()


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
        if mesh.convex:
            frame.append(partial(self._gl.enable, moderngl.CULL_FACE))
        for submesh in mesh.submeshes:
            features = view.features | submesh.features
            shader = self._shaders[features]
            if submesh.texture:
                frame.append(submesh.texture.use)
                frame.append(partial(shader.set, mirrored=submesh.mirrored))
            for gap in gaps:
                frame.append(partial(shader.uniforms["prop"].write, _PROP.pack(*values, *gap)))
                frame.append(partial(submesh.arrays[features].render, moderngl.TRIANGLES))
        if mesh.convex:
            frame.append(partial(self._gl.disable, moderngl.CULL_FACE))

    def release(self) -> None:
        self._meshes.release()
        self._shaders.release()
