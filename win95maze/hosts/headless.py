"""A screen that needs no display."""

from typing import Any, Self

import moderngl
from PIL import Image

from win95maze.errors import MachineError
from win95maze.render.canvas import Canvas

# By their versioned names: the plain ones come only with development packages.
_EGL: dict[str, Any] = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}


class Headless:
    visible = True

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        try:
            self.gl = moderngl.create_context(330, standalone=True, **_EGL)
        except Exception as error:  # glcontext raises nothing more exact.
            raise MachineError(
                f"no OpenGL 3.3 without a display ({error}): install Mesa's EGL, "
                "on Debian libegl1, libgl1 and libgl1-mesa-dri"
            ) from None
        self._canvas = Canvas(self.gl, size)

    def activate(self) -> moderngl.Framebuffer:
        return self._canvas.framebuffer

    def present(self) -> None:
        self.gl.finish()

    def read(self) -> Image.Image:
        return self._canvas.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._canvas.release()
        self.gl.release()
