"""Drawing solids, which are lit meshes."""

import math

import moderngl

from win95maze.look.look import Look
from win95maze.look.meshes import Mesh, is_convex
from win95maze.render.occlusion import Gap
from win95maze.render.shaders import Cache, Shader
from win95maze.render.view import View
from win95maze.sim.scene import Scene, Solid


class _MeshBuffer:
    def __init__(self, gl: moderngl.Context, triangles: Mesh, shaders: Cache[Shader]) -> None:
        self.convex = is_convex(triangles)
        self._buffer = gl.buffer(triangles.tobytes())
        content = [(self._buffer, "3f 3f", "vertex", "vertex_normal")]
        self.arrays: Cache[moderngl.VertexArray] = Cache(
            lambda features: gl.vertex_array(shaders[features].program, content)
        )

    def release(self) -> None:
        self.arrays.release()
        self._buffer.release()


class Solids:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._shaders: Cache[Shader] = Cache(lambda features: Shader(gl, "solid", features, []))
        self._meshes: Cache[_MeshBuffer] = Cache(
            lambda name: _MeshBuffer(gl, look.mesh(name), self._shaders)
        )

    def is_convex(self, solid: Solid) -> bool:
        """Whether a solid's mesh is convex, and so needs no depth buffer to hide its own back."""
        return self._meshes[solid.mesh].convex

    def draw(self, scene: Scene, view: View, solid: Solid, gaps: list[Gap]) -> None:
        (x, height, y), eye = solid.position, scene.camera.position
        shader = self._shaders[view.features]
        shader.set(
            centre=(x - eye[0], height * view.growth - eye[1], y - eye[2]),
            scale=(solid.radius, solid.radius * view.growth, solid.radius),
            yaw=math.radians(solid.heading) + math.tau * solid.spin * scene.phase,
            pitch=math.radians(solid.tilt) + math.tau * solid.tumble * scene.phase,
            paint=solid.colour,
        )
        mesh = self._meshes[solid.mesh]
        if mesh.convex:
            self._gl.enable(moderngl.CULL_FACE)
        for gap in gaps:
            shader.set(gap=gap)
            mesh.arrays[view.features].render(moderngl.TRIANGLES)
        self._gl.disable(moderngl.CULL_FACE)

    def release(self) -> None:
        self._meshes.release()
        self._shaders.release()
