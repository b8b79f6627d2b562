"""Draws a Scene into a framebuffer. One for each GL context.

The usual frame shades each pixel once, with no clear and no depth buffer: `visibility` cuts the
walls into spans that tile the screen, and props are painted over them through the gaps that
`occlusion` finds. Only a camera that can see over the walls, or a look that asks for more, pays
for a depth buffer.
"""

import math
import struct

import moderngl

from win95maze.look.look import Look
from win95maze.render.cards import SHADOW, Cards, billboard, shadow
from win95maze.render.lens import Projector
from win95maze.render.minimap import Minimap
from win95maze.render.occlusion import ANYWHERE, Occlusion
from win95maze.render.offscreen import OffscreenPass
from win95maze.render.pictures import Pictures
from win95maze.render.solids import Solids
from win95maze.render.surfaces import Surfaces
from win95maze.render.view import View, VisibleProp, visible_props
from win95maze.sim.scene import Scene, Solid

_RETRO_SIZE = (320, 200)
_FRAME = struct.Struct("64s 3f f 3f f 3f f 3f f 2f 2i f 12x")  # The block in `frame.glsl`.
_LAMP_OVERHEAD = 2.2


class Renderer:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._look, self._lighting = look, look.lighting
        self._projector = Projector()
        self._frame = gl.buffer(reserve=_FRAME.size, dynamic=True)
        self._surfaces = Surfaces(gl, look)
        self._cards = Cards(gl, look)
        self._pictures = Pictures(gl, look, self._cards)
        self._solids = Solids(gl, look)
        self._overlay = Minimap(gl)
        self._offscreen: OffscreenPass | None = None

    def draw(
        self,
        scene: Scene,
        target: moderngl.Framebuffer,
        size: tuple[int, int],
        corner: tuple[int, int] = (0, 0),
    ) -> None:
        """Fill `size` pixels of the target, from this lower left corner."""
        target.viewport = (*corner, *size)
        if self._look.retro or self._lighting.samples:
            offscreen = self._offscreen_of(_RETRO_SIZE if self._look.retro else size)
            self._paint(scene, offscreen.framebuffer, offscreen.size)
            offscreen.stretch_over(target)
        else:
            self._paint(scene, target, size)

    def release(self) -> None:
        painters = self._surfaces, self._cards, self._pictures, self._solids, self._overlay
        for part in (self._frame, *painters):
            part.release()
        if self._offscreen:
            self._offscreen.release()

    def _paint(self, scene: Scene, target: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        gl, view = self._gl, View.of(scene, self._look, size)
        occlusion = Occlusion(view.sight.spans, scene.pose.heading)
        placed = visible_props(scene, view, occlusion)
        solids = [each.prop for each in placed if isinstance(each.prop, Solid)]
        needs_depth = (
            view.sees_over_walls
            or self._lighting.samples > 0
            or not all(map(self._solids.is_convex, solids))
        )
        depth_test = moderngl.DEPTH_TEST if needs_depth else moderngl.NOTHING

        target.use()
        if needs_depth:
            backdrop = (
                view.theme.fog if self._lighting.lamp and not scene.torch else (0.0, 0.0, 0.0)
            )
            target.clear(*(scene.backdrop or backdrop), 1.0, viewport=target.viewport)
        self._describe_frame(scene, view)
        gl.enable_only(depth_test)
        self._surfaces.draw(scene, view, needs_depth)

        gl.enable_only(depth_test | moderngl.BLEND)
        gl.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self._pictures.draw(scene, view, occlusion)
        if self._lighting.shadows or view.overhead:  # From above, a shadow is what places a thing.
            self._paint_shadows(scene, view, placed, target)
        self._paint_props(scene, view, placed)
        if scene.map:
            gl.enable_only(moderngl.BLEND)
            self._overlay.draw(scene, scene.map, size)
        gl.enable_only(moderngl.NOTHING)

    def _paint_shadows(
        self, scene: Scene, view: View, placed: list[VisibleProp], target: moderngl.Framebuffer
    ) -> None:
        target.depth_mask = False  # Or one shadow would cut a hole in the next.
        for each in placed:
            card = shadow(each.prop, self._cards.images[SHADOW], scene, view)
            self._cards.draw(card, [ANYWHERE], scene.camera, view)
        target.depth_mask = True

    def _paint_props(self, scene: Scene, view: View, placed: list[VisibleProp]) -> None:
        for each in placed:
            if isinstance(prop := each.prop, Solid):
                self._solids.draw(scene, view, prop, each.gaps)
            else:
                card = billboard(prop, self._cards.images[prop.image], each.depth, scene, view)
                self._cards.draw(card, each.gaps, scene.camera, view)

    def _describe_frame(self, scene: Scene, view: View) -> None:
        camera, theme, turn = scene.camera, view.theme, math.tau * scene.phase
        x, height, y = camera.position
        lamp_height = _LAMP_OVERHEAD - height if view.overhead else 0.0
        self._frame.write(
            _FRAME.pack(
                self._projector.matrix(view.lens, camera.direction, camera.up),
                *(x % 1, height, y % 1, scene.height),
                *(scene.pose.x - x, lamp_height, scene.pose.y - y, scene.torch or 0.0),
                *(*theme.lamp, theme.ambient),
                *(*theme.fog, theme.glow),
                *(math.cos(turn), math.sin(turn), math.floor(x), math.floor(y), theme.relief),
            )
        )
        self._frame.bind_to_uniform_block(0)

    def _offscreen_of(self, size: tuple[int, int]) -> OffscreenPass:
        if self._offscreen is None or self._offscreen.size != size:
            if self._offscreen:
                self._offscreen.release()
            self._offscreen = OffscreenPass(self._gl, size, self._lighting.samples)
        return self._offscreen
