"""Dear ImGui's triangles, drawn with moderngl."""

import ctypes
import itertools
from collections.abc import Callable
from functools import partial

import moderngl
from PIL import Image
from slimgui import imgui

from win95maze.desktop.display.suspend import ResumeWatch
from win95maze.engine.render.shaders import Cache, program_of


class Painter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._ids = itertools.count(1)
        self._uploads: dict[int, Callable[[], moderngl.Texture]] = {}
        """How to make each image's texture, by its id: at first, and after a suspend."""
        self._textures: Cache[moderngl.Texture] = Cache(lambda image_id: self._uploads[image_id]())
        self._suspend = ResumeWatch()
        self._make_program()

    def paint(
        self, drawing: imgui.DrawData, target: moderngl.Framebuffer, size: tuple[int, int]
    ) -> None:
        """Draw over what is there. Blending, depth test and scissor are off before and after."""
        if self._suspend.resumed():
            self.release()
            self._make_program()
        for atlas in drawing.textures or ():
            self._update_font(atlas)
        target.viewport = (0, 0, *size)
        target.use()
        self._program["size"] = size
        self._gl.enable_only(moderngl.BLEND)
        # Alpha stays opaque, or a compositor would show the desktop through the text's edges.
        over = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
        self._gl.blend_func = (*over, moderngl.ONE, over[1])  # type: ignore[assignment]
        for layer in drawing.commands_lists:
            _fill(self._vertices, layer.vtx_buffer_data, layer.vtx_buffer_size * imgui.VERTEX_SIZE)
            _fill(self._indices, layer.idx_buffer_data, layer.idx_buffer_size * imgui.INDEX_SIZE)
            for command in layer.commands:
                left, top, right, bottom = map(int, command.clip_rect)
                if command.elem_count and right > left and bottom > top:
                    target.scissor = (left, size[1] - bottom, right - left, bottom - top)
                    self._textures[command.tex_ref.get_tex_id()].use()
                    self._triangles.render(vertices=command.elem_count, first=command.idx_offset)
        target.scissor = None  # type: ignore[assignment]
        self._gl.blend_func = over
        self._gl.disable(moderngl.BLEND)

    def add_image(self, image: Image.Image, *, sharp: bool = False) -> int:
        image_id = next(self._ids)
        self._uploads[image_id] = partial(_texture_of, self._gl, image.convert("RGBA"), sharp)
        return image_id

    def drop_image(self, image_id: int) -> None:
        self._uploads.pop(image_id, None)
        if texture := self._textures.pop(image_id, None):
            texture.release()

    def release(self) -> None:
        for part in (self._triangles, self._vertices, self._indices, self._program, self._textures):
            part.release()

    def _make_program(self) -> None:
        gl = self._gl
        self._program = program_of(gl, "ui")
        self._vertices = gl.buffer(reserve=imgui.VERTEX_SIZE, dynamic=True)
        self._indices = gl.buffer(reserve=imgui.INDEX_SIZE, dynamic=True)
        layout = (self._vertices, "2f 2f 4f1", "position", "uv", "colour")
        self._triangles = gl.vertex_array(self._program, [layout], self._indices, imgui.INDEX_SIZE)

    def _update_font(self, atlas: imgui.TextureData) -> None:
        """Update our copy of ImGui's font texture, which gains each glyph on its first use."""
        match atlas.status:
            case imgui.TextureStatus.WANT_CREATE | imgui.TextureStatus.WANT_UPDATES:
                image_id = atlas.get_tex_id() or next(self._ids)
                self.drop_image(image_id)
                size, pixels = (atlas.width, atlas.height), bytes(atlas.get_pixels())
                self._uploads[image_id] = partial(self._gl.texture, size, 4, pixels)
                atlas.set_tex_id(image_id)
                atlas.set_status(imgui.TextureStatus.OK)
            case imgui.TextureStatus.WANT_DESTROY if atlas.unused_frames:
                self.drop_image(atlas.get_tex_id())
                atlas.set_tex_id(0)
                atlas.set_status(imgui.TextureStatus.DESTROYED)


def _texture_of(gl: moderngl.Context, image: Image.Image, sharp: bool) -> moderngl.Texture:
    texture = gl.texture(image.size, 4, image.tobytes())
    texture.build_mipmaps()
    if sharp:
        texture.filter = (moderngl.LINEAR, moderngl.NEAREST)
    return texture


def _fill(buffer: moderngl.Buffer, address: int, length: int) -> None:
    if length:
        buffer.orphan(length)
        buffer.write(ctypes.string_at(address, length))
