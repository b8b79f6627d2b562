"""Draws a Scene into a framebuffer. One for each GL context.

The usual frame shades each pixel once, with no clear and no depth buffer: `visibility` cuts the
walls into spans that tile the screen, and props are painted over them through the gaps that
`occlusion` finds. Only a camera that can see over the walls, or a solid that isn't convex, pays for
a depth buffer.

A frame is first recorded, as a list of GL calls, and then played. So the screensaver can record
many at once, which costs far less than one at each waking.
"""

from functools import partial

import moderngl

from win95maze.look.look import Look
from win95maze.look.themes import Theme
from win95maze.render.cards import SHADOW, Card, Cards, billboard, card_images, shadow
from win95maze.render.frame_block import FrameBlock
from win95maze.render.materials import Materials
from win95maze.render.minimap import Minimap
from win95maze.render.occlusion import Gap, Occlusion
from win95maze.render.offscreen import OffscreenPass
from win95maze.render.pictures import Pictures
from win95maze.render.shaders import Frame
from win95maze.render.solids import Solids
from win95maze.render.surfaces import Surfaces
from win95maze.render.view import Shot, View, VisibleProp, visible_props
from win95maze.sim.scene import Scene, Solid

Rectangle = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""

_RETRO_SIZE = (320, 200)
_SAMPLES = 4


class _ThemeTextures:
    def __init__(self, gl: moderngl.Context, look: Look, theme: Theme, gpu: bool) -> None:
        self.theme = theme
        self.materials = Materials(gl, look, theme, gpu)
        self.images = card_images(gl, look, theme, mipmaps=look.modern and gpu)

    def release(self) -> None:
        self.materials.release()
        self.images.release()


class Renderer:
    def __init__(self, gl: moderngl.Context, look: Look, gpu: bool) -> None:
        """With a `gpu`, draws are dear and pixels are cheap. Without, it is the other way round."""
        self._gl, self._look, self.gpu = gl, look, gpu
        self._block = FrameBlock(gl)
        self._surfaces = Surfaces(gl, look.modern, gpu)
        self._cards = Cards(gl)
        self._pictures = Pictures(gl, look, mipmaps=look.modern and gpu)
        self._solids = Solids(gl, look)
        self._map = Minimap(gl)
        self._textures: _ThemeTextures | None = None
        self._offscreen: OffscreenPass | None = None

    def draw(self, scene: Scene, target: moderngl.Framebuffer, area: Rectangle) -> None:
        """Fill an area of the target."""
        self.begin(scene, target, area)
        for call in self.record(scene):
            call()

    def begin(self, scene: Scene, target: moderngl.Framebuffer, area: Rectangle) -> None:
        """Set GL up for frames of this scene's round.

        They may be played in any order, until something else uses the context or begins again.
        """
        gl, look = self._gl, self._look
        self._target, self._area = target, _inside(area, look.aspect)
        self._bars = _around(self._area, area)
        size = _RETRO_SIZE if look.retro else self._area[2:]
        self._shot = shot = Shot.of(scene, look, size, self.gpu)
        if not self._textures or self._textures.theme is not shot.theme:
            if self._textures:
                self._textures.release()
            self._textures = _ThemeTextures(gl, look, shot.theme, self.gpu)
        self._images = self._textures.images
        self._prepare_offscreen(size, _SAMPLES if look.modern and self.gpu else 0)

        self._block.begin(shot, self._textures.materials)
        self._surfaces.begin(scene.maze, self._textures.materials)
        target.viewport = self._area
        target.use()
        gl.enable_only(moderngl.NOTHING)
        gl.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)

    def record(self, scene: Scene) -> Frame:
        view, target = View.of(scene, self._shot), self._target
        frame: Frame = [partial(target.clear, alpha=1.0, viewport=bar) for bar in self._bars]
        if self._offscreen:
            frame.append(self._offscreen.framebuffer.use)
            self._record_maze(frame, scene, view, self._offscreen.framebuffer)
            frame.append(partial(self._offscreen.stretch_over, target))
        else:
            self._record_maze(frame, scene, view, target)
        if scene.map:  # At the screen's own resolution, even over 320×200.
            frame.append(partial(self._gl.enable_only, moderngl.BLEND))
            self._map.record(frame, scene, scene.map, self._area[2:], view.brightness)
            frame.append(partial(self._gl.enable_only, moderngl.NOTHING))
        return frame

    def release(self) -> None:
        painters = self._surfaces, self._cards, self._pictures, self._solids, self._map
        for part in (self._block, *painters, self._textures, self._offscreen):
            if part:
                part.release()

    def _record_maze(
        self, frame: Frame, scene: Scene, view: View, canvas: moderngl.Framebuffer
    ) -> None:
        occlusion, enable_only = (
            Occlusion(view.sight.spans, scene.pose.heading),
            self._gl.enable_only,
        )
        props = visible_props(scene, view, occlusion)
        pictures = self._pictures.in_sight(scene, view, occlusion, self._images)
        needs_depth = view.sees_over_walls or not all(
            self._solids.is_convex(each.prop, view)
            for each in props
            if isinstance(each.prop, Solid)
        )
        if needs_depth:
            fog = view.shot.theme.fog if self._look.modern and not scene.torch else (0.0, 0.0, 0.0)
            red, green, blue = (part * view.brightness for part in scene.backdrop or fog)
            frame.append(partial(canvas.clear, red, green, blue, 1.0, viewport=canvas.viewport))
        if view.sees_over_walls:
            frame.append(partial(enable_only, moderngl.DEPTH_TEST))
        self._block.record(frame, scene, view)
        self._surfaces.record(frame, scene, view)

        if props or pictures:
            frame.append(partial(enable_only, moderngl.BLEND | moderngl.DEPTH_TEST * needs_depth))
            if view.gloss:
                frame.append(partial(setattr, self._gl, "front_face", "cw"))
                self._record_props(frame, pictures, props, scene, view, reflection=True)
                frame.append(partial(setattr, self._gl, "front_face", "ccw"))
            if self._look.modern or view.shot.overhead:  # From above, a shadow places a thing.
                frame.append(partial(setattr, canvas, "depth_mask", False))  # They may overlap.
                for each in props:
                    card = shadow(each.prop, self._images[SHADOW], scene, view)
                    self._cards.record(frame, card, each.gaps, scene.camera, view)
                frame.append(partial(setattr, canvas, "depth_mask", True))
            self._record_props(frame, pictures, props, scene, view, reflection=False)
        if props or pictures or needs_depth:
            frame.append(partial(enable_only, moderngl.NOTHING))

    def _record_props(
        self,
        frame: Frame,
        pictures: list[tuple[Card, list[Gap]]],
        props: list[VisibleProp],
        scene: Scene,
        view: View,
        reflection: bool,
    ) -> None:
        for card, gaps in pictures:
            self._cards.record(frame, card, gaps, scene.camera, view, reflection)
        for each in props:
            if isinstance(prop := each.prop, Solid):
                self._solids.record(frame, prop, each.gaps, scene, view, reflection)
            else:
                card = billboard(prop, self._images[prop.image], each.depth, scene, view)
                self._cards.record(frame, card, each.gaps, scene.camera, view, reflection)

    def _prepare_offscreen(self, size: tuple[int, int], samples: int) -> None:
        if self._offscreen and self._offscreen.size != size:
            self._offscreen.release()
            self._offscreen = None
        if not self._offscreen and (samples or self._look.retro):
            self._offscreen = OffscreenPass(self._gl, size, samples)


def _inside(area: Rectangle, aspect: float | None) -> Rectangle:
    """The largest rectangle of this shape in the middle of an area."""
    if aspect is None:
        return area
    left, bottom, width, height = area
    wide, high = min(width, round(height * aspect)), min(height, round(width / aspect))
    return left + (width - wide) // 2, bottom + (height - high) // 2, wide, high


def _around(inner: Rectangle, outer: Rectangle) -> list[Rectangle]:
    """The bars that are left of `outer`, beside `inner` or above and below it."""
    (x, y, wide, high), (left, bottom, width, height) = inner, outer
    bars = [
        (left, bottom, x - left, height),
        (x + wide, bottom, left + width - x - wide, height),
        (left, bottom, width, y - bottom),
        (left, y + high, width, bottom + height - y - high),
    ]
    return [bar for bar in bars if bar[2] and bar[3]]
