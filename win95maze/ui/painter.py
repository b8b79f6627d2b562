"""Dear ImGui's triangles, drawn with moderngl."""

import ctypes

import moderngl
from PIL import Image
from slimgui import imgui

from win95maze.render.shaders import source_of


class Painter:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._program = gl.program(source_of("ui.vert"), source_of("ui.frag"))
        self._vertices = gl.buffer(reserve=imgui.VERTEX_SIZE, dynamic=True)
        self._indices = gl.buffer(reserve=imgui.INDEX_SIZE, dynamic=True)
        layout = (self._vertices, "2f 2f 4f1", "position", "uv", "colour")
        self._triangles = gl.vertex_array(self._program, [layout], self._indices, imgui.INDEX_SIZE)
        self._textures: dict[int, moderngl.Texture] = {}

    def paint(
        self, drawing: imgui.DrawData, target: moderngl.Framebuffer, size: tuple[int, int]
    ) -> None:
        """Draw over what is there. Blending, depth test and scissor are off before and after."""
        for atlas in drawing.textures or ():
            self._keep_up_with(atlas)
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

    def add_picture(self, image: Image.Image, *, sharp: bool = False) -> int:
        texture = self._gl.texture(image.size, 4, image.convert("RGBA").tobytes())
        texture.build_mipmaps()
        if sharp:
            texture.filter = (moderngl.LINEAR, moderngl.NEAREST)
        self._textures[texture.glo] = texture
        return texture.glo

    def drop_picture(self, picture: int) -> None:
        self._textures.pop(picture).release()

    def release(self) -> None:
        for part in (self._triangles, self._vertices, self._indices, self._program):
            part.release()
        for texture in self._textures.values():
            texture.release()

    def _keep_up_with(self, atlas: imgui.TextureData) -> None:
        """Update our copy of ImGui's font texture, which gains each glyph on its first use."""
        match atlas.status:
            case imgui.TextureStatus.WANT_CREATE:
                texture = self._gl.texture((atlas.width, atlas.height), 4, atlas.get_pixels())
                self._textures[texture.glo] = texture
                atlas.set_tex_id(texture.glo)
                atlas.set_status(imgui.TextureStatus.OK)
            case imgui.TextureStatus.WANT_UPDATES:
                self._textures[atlas.get_tex_id()].write(atlas.get_pixels())
                atlas.set_status(imgui.TextureStatus.OK)
            case imgui.TextureStatus.WANT_DESTROY if atlas.unused_frames:
                if unused := self._textures.pop(atlas.get_tex_id(), None):
                    unused.release()
                atlas.set_tex_id(0)
                atlas.set_status(imgui.TextureStatus.DESTROYED)


def _fill(buffer: moderngl.Buffer, address: int, length: int) -> None:
    if length:
        buffer.orphan(length)
        buffer.write(ctypes.string_at(address, length))
