"""Drawing into a framebuffer that is not on any screen."""

import moderngl
from PIL import Image

from win95maze.base.errors import MachineError
from win95maze.engine.render.shaders import Shader


class RenderTarget:
    """A framebuffer with colour, and usually depth."""

    def __init__(
        self, gl: moderngl.Context, size: tuple[int, int], samples: int = 0, has_depth: bool = True
    ) -> None:
        largest = gl.info["GL_MAX_RENDERBUFFER_SIZE"]
        if max(size) > largest:
            raise MachineError(f"this GL draws at most {largest} pixels a side: lower --resolution")
        self.size = size
        self._colour = gl.renderbuffer(size, samples=samples) if samples else gl.texture(size, 4)
        self._depth = gl.depth_renderbuffer(size, samples=samples) if has_depth else None
        try:
            self.framebuffer = gl.framebuffer(self._colour, self._depth)
        except moderngl.Error:
            raise MachineError(
                f"GL has no room for {size[0]}x{size[1]} pixels: lower --resolution"
            ) from None

    @property
    def texture(self) -> moderngl.Texture:
        assert isinstance(self._colour, moderngl.Texture), "resolve a multisampled target first"
        return self._colour

    def read(self) -> Image.Image:
        pixels = self.framebuffer.read(viewport=(0, 0, *self.size), components=4)
        return Image.frombytes("RGB", self.size, pixels, "raw", "RGBX", 0, -1)

    def release(self) -> None:
        for part in (self.framebuffer, self._colour, self._depth):
            if part:
                part.release()


class OffscreenPass:
    """A frame that is drawn off screen, smaller or multisampled, and then copied on."""

    def __init__(
        self, gl: moderngl.Context, size: tuple[int, int], samples: int, blends: bool
    ) -> None:
        """If it `blends`, stretching smooths its pixels."""
        self.size, self.samples, self.blends = size, samples, blends
        self._gl = gl
        self._resolved = RenderTarget(gl, size)
        texture = self._resolved.texture
        texture.filter = (moderngl.LINEAR if blends else moderngl.NEAREST,) * 2
        texture.repeat_x = texture.repeat_y = False
        samples = min(samples, gl.max_samples)
        self._multisampled = RenderTarget(gl, size, samples) if samples > 1 else None
        self._shader = Shader(gl, "stretch", BLENDS=blends)

    @property
    def framebuffer(self) -> moderngl.Framebuffer:
        return (self._multisampled or self._resolved).framebuffer

    def stretch_over(self, target: moderngl.Framebuffer) -> None:
        """Stretch what was drawn over the target's viewport."""
        if self._multisampled:
            self._gl.copy_framebuffer(self._resolved.framebuffer, self._multisampled.framebuffer)
        target.use()
        self._resolved.texture.use()
        self._shader.vertices.render(moderngl.TRIANGLES, 3)

    def release(self) -> None:
        self._shader.release()
        self._resolved.release()
        if self._multisampled:
            self._multisampled.release()
