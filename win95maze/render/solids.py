"""Lit meshes."""

import math

import moderngl

from win95maze.look.look import Look
from win95maze.look.meshes import is_convex
from win95maze.render.occlusion import Gap
from win95maze.render.programs import Cache, Shader
from win95maze.render.view import View
from win95maze.sim.scene import Scene, Solid


class Solids:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._look = look
        self._convex: dict[str, bool] = {}
        self._buffers: Cache[moderngl.Buffer] = Cache(self._upload)
        self._shaders: Cache[Shader] = Cache(lambda features: Shader(gl, "solid", features, []))
        self._arrays: Cache[moderngl.VertexArray] = Cache(self._bind)

    def is_convex(self, solid: Solid) -> bool:
        """If so, leaving out its back faces is all the hiding that it needs."""
        self._buffers[solid.mesh]
        return self._convex[solid.mesh]

    def draw(self, scene: Scene, view: View, solid: Solid, gaps: list[Gap]) -> None:
        (x, height, y), eye = solid.position, scene.camera.position
        rise = 1.0 if view.overhead else scene.height
        shader = self._shaders[view.features]
        shader.set(
            centre=(x - eye[0], height * rise - eye[1], y - eye[2]),
            scale=(solid.radius, solid.radius * rise, solid.radius),
            yaw=math.radians(solid.heading) + math.tau * solid.spin * scene.phase,
            pitch=math.radians(solid.tilt) + math.tau * solid.tumble * scene.phase,
            paint=solid.colour,
        )
        convex = self.is_convex(solid)
        if convex:
            self._gl.enable(moderngl.CULL_FACE)
        for gap in gaps:
            shader.set(gap=gap)
            self._arrays[view.features, solid.mesh].render(moderngl.TRIANGLES)
        if convex:
            self._gl.disable(moderngl.CULL_FACE)

    def release(self) -> None:
        for cache in (self._arrays, self._shaders, self._buffers):
            cache.release()

    def _upload(self, mesh: str) -> moderngl.Buffer:
        triangles = self._look.mesh(mesh)
        self._convex[mesh] = is_convex(triangles)
        return self._gl.buffer(triangles.tobytes())

    def _bind(self, key: tuple[frozenset[str], str]) -> moderngl.VertexArray:
        features, mesh = key
        content = [(self._buffers[mesh], "3f 3f", "vertex", "vertex_normal")]
        return self._gl.vertex_array(self._shaders[features].program, content)
