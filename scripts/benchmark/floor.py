"""The least that a Python GL program can cost: one textured quad that fills the screen."""

import os
from typing import Any

import glfw
import moderngl

VERTEX = """#version 330 core
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}"""
FRAGMENT = """#version 330 core
uniform sampler2D image;
in vec2 uv;
out vec4 colour;
void main() {
    colour = texture(image, uv);
}"""


def main() -> None:
    library: Any = glfw
    library.init()
    library.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    library.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    library.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    size = library.get_video_mode(library.get_primary_monitor()).size
    window = library.create_window(*size, "floor", None, None)
    library.make_context_current(window)
    library.swap_interval(0)

    gl = moderngl.create_context(libgl="libGL.so.1", libx11="libX11.so.6")  # type: ignore[arg-type]
    texture = gl.texture((256, 256), 4, os.urandom(256 * 256 * 4))
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    texture.use()
    quad = gl.vertex_array(gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT), [])
    while not library.window_should_close(window):
        quad.render(moderngl.TRIANGLE_STRIP, 4)
        library.swap_buffers(window)
        library.poll_events()


if __name__ == "__main__":
    main()
