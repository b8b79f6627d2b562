"""For the looks that are drawn off screen first: 320×200, and multisampled."""

import moderngl

from win95maze.render.offscreen import Canvas
from win95maze.render.shaders import Shader

_SAMPLES = 4


class Darkroom:
    def __init__(self, gl: moderngl.Context, size: tuple[int, int], multisampled: bool) -> None:
        self.size = size
        self._gl = gl
        self._print = Canvas(gl, size)
        self._print.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        samples = min(_SAMPLES, gl.max_samples) if multisampled else 0
        self._negative = Canvas(gl, size, samples) if samples > 1 else None
        self._shader = Shader(gl, "stretch", frozenset(), [])

    @property
    def framebuffer(self) -> moderngl.Framebuffer:
        return (self._negative or self._print).framebuffer

    def develop(self, target: moderngl.Framebuffer) -> None:
        """Stretch what was drawn over the target's viewport."""
        if self._negative:
            self._gl.copy_framebuffer(self._print.framebuffer, self._negative.framebuffer)
        target.use()
        self._print.texture.use()
        self._shader.vertices.render(moderngl.TRIANGLES, 3)

    def release(self) -> None:
        self._shader.release()
        self._print.release()
        if self._negative:
            self._negative.release()
