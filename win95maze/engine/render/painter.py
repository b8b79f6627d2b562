"""Drawing the maze in one theme: the sky, then the walls, floor and ceiling, and then the props.

The usual frame shades each pixel once, with no clear and no depth buffer: `visibility` cuts the
walls into spans that tile the screen, and props are painted over them through the gaps that
`occlusion` finds. Only a camera that can see over the walls, or a solid that isn't convex, pays for
a depth buffer.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import moderngl
from msgspec.structs import replace

from win95maze.engine.render.explored import ExploredTexture
from win95maze.engine.render.frame_block import BLOCK, frame_block
from win95maze.engine.render.lens import Rectangle
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.engine.render.pictures import Pictures
from win95maze.engine.render.quads import Quad, Quads, billboard
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.shadows import shadow
from win95maze.engine.render.solids import Solids
from win95maze.engine.render.surfaces import Surfaces
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.render.visible_props import (
    VisibleProp,
    landmarks_over_walls,
    visible_props,
    with_fittings,
)
from win95maze.engine.sim.scene import Scene, Solid
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme

if TYPE_CHECKING:
    from win95maze.engine.render.flames import Flames
    from win95maze.engine.render.landscape import Landscape
    from win95maze.engine.render.lighting import Lighting
    from win95maze.engine.render.sights import Sights
    from win95maze.engine.render.sky import Sky


class MazePainter:
    """Holds one theme's GL objects, and records the calls that draw a scene with them."""

    def __init__(
        self, gl: moderngl.Context, look: Look, theme: Theme, materials: Materials, gpu: bool
    ) -> None:
        """The `materials` must be loaded."""
        self.theme, self._gl, self._materials = theme, gl, materials
        self._modern = look.is_modern(theme)
        self._block = gl.buffer(reserve=BLOCK.size, dynamic=True)
        self._surfaces = Surfaces(gl, theme, materials, self._modern, gpu)
        self._quads = Quads(gl, look, theme, materials, gpu)
        self.pictures = Pictures(gl, look)
        self._solids = Solids(gl, look, materials)
        self._explored = ExploredTexture(gl)
        self._lighting: Lighting | None = None
        self._flames: Flames | None = None
        self._sky: Sky | None = None
        self._landscape: Landscape | None = None
        self._sights: Sights | None = None
        if self._modern:  # The classic look loads none of these.
            from win95maze.engine.render import flames, landscape, lighting, sights, sky

            self._lighting, self._flames = lighting.Lighting(gl, look), flames.Flames(gl, materials)
            if theme.sky:
                self._sky = sky.Sky(gl, look, materials, gpu)
                self._landscape = landscape.Landscape(gl, look, materials, gpu)
            if theme.sights or theme.falling:
                self._sights = sights.Sights(gl, look, materials)

    @property
    def is_busy(self) -> bool:
        return bool(self._lighting and self._lighting.is_busy)

    def load(self, scene: Scene, setup: RenderSetup) -> Iterator[None]:
        """Do what the first `begin` would do at once, with a pause before each small step."""
        if self._sky:
            yield from self._sky.load(setup)
        for part in (self._landscape, self._sights, self._lighting):
            while part and not part.is_ready:
                yield
                part.begin(scene, setup, at_once=False)
        yield

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        """Get ready for some frames. Unless `at_once`, slow work is spread over many calls."""
        if self._sky:
            self._sky.begin(setup)
        for part in (self._landscape, self._sights, self._lighting):
            if part:
                part.begin(scene, setup, at_once)
        self._block.bind_to_uniform_block(0)
        self._materials.use(setup.features)
        self.pictures.begin(setup)

    def release(self) -> None:
        painters = self._surfaces, self._quads, self.pictures, self._solids
        modern = self._flames, self._sky, self._landscape, self._sights, self._lighting
        for part in (*painters, *modern, self._explored, self._block):
            if part:
                part.release()

    def record(self, frame: Frame, scene: Scene, view: View, target: moderngl.Framebuffer) -> None:
        enable_only = self._gl.enable_only
        occlusion = Occlusion(view.walls.spans, scene.pose.heading)
        if view.setup.fittings:
            scene = with_fittings(scene, view, occlusion)
        if self._sights:
            scene = replace(scene, sprites=(*scene.sprites, *self._sights.sprites(scene, view)))
        props = visible_props(scene, view, occlusion)
        pictures = self.pictures.in_sight(scene, view, occlusion, self._quads.images)
        over_the_walls = landmarks_over_walls(scene, view)
        needs_depth = bool(view.sees_over_walls or over_the_walls) or not all(
            self._solids.is_convex(each.prop, view)
            for each in props
            if isinstance(each.prop, Solid)
        )
        if view.sees_over_walls:
            red, green, blue = (part * view.brightness for part in self._backdrop(scene, view))
            frame.append(partial(target.clear, red, green, blue, 1.0, viewport=target.viewport))
        elif needs_depth:
            frame.append(partial(_clear_depth, target, target.viewport))
        frame.append(partial(self._block.write, frame_block(scene, view)))
        if self._lighting:
            self._lighting.record(frame, scene, view)
        if scene.explored:
            frame.append(partial(self._explored.use, scene.maze, scene.explored))
        if self._sky and not view.setup.overhead:
            self._sky.record(frame, scene, view, target)
            if self._sights:
                self._sights.record_in_sky(frame, scene, view)
        if self._landscape and not view.sees_over_walls:
            self._landscape.record(frame, scene, view)
        if view.sees_over_walls or over_the_walls:
            frame.append(partial(enable_only, moderngl.DEPTH_TEST))
        if over_the_walls:  # The walls then cover all but their tops.
            for landmark in over_the_walls:
                self._solids.record(frame, landmark, [ANYWHERE], scene, view)
            frame.append(partial(enable_only, moderngl.NOTHING))
        shadows = self._shadows(props, scene, view, target)
        # The sun's shadows are long, and may run on under a wall.
        under_walls = bool(shadows and view.setup.daylight) and not view.sees_over_walls
        self._surfaces.record(frame, scene, view, self._blended(shadows) if under_walls else [])
        if self._landscape and view.sees_over_walls:
            self._landscape.record(frame, scene, view)

        if props or pictures:
            frame.append(partial(enable_only, moderngl.BLEND | moderngl.DEPTH_TEST * needs_depth))
            if view.gloss:
                frame.append(partial(setattr, self._gl, "front_face", "cw"))
                self._record_props(frame, pictures, props, scene, view, reflection=True)
                frame.append(partial(setattr, self._gl, "front_face", "ccw"))
            if not under_walls:
                frame += shadows
            self._record_props(frame, pictures, props, scene, view, reflection=False)
        if self._sights:
            self._sights.record_in_air(frame, scene, view, occlusion)
        if props or pictures or needs_depth or self._sights:
            frame.append(partial(enable_only, moderngl.NOTHING))

    def _blended(self, calls: Frame) -> Frame:
        enable_only = self._gl.enable_only
        return [
            partial(enable_only, moderngl.BLEND),
            *calls,
            partial(enable_only, moderngl.NOTHING),
        ]

    def _shadows(
        self, props: list[VisibleProp], scene: Scene, view: View, target: moderngl.Framebuffer
    ) -> Frame:
        """The calls that draw the props' shadows. From above even flat lighting has them."""
        if not (props and (self._modern or view.setup.overhead)):
            return []
        calls: Frame = [partial(setattr, target, "depth_mask", False)]  # They may overlap.
        for each in props:
            if quad := shadow(each.prop, self._quads.images, scene, view):
                gaps = [ANYWHERE] if view.setup.daylight else each.gaps
                self._quads.record(calls, quad, gaps, scene.camera, view)
        return [*calls, partial(setattr, target, "depth_mask", True)]

    def _backdrop(self, scene: Scene, view: View) -> tuple[float, float, float]:
        """The colour of what lies beyond all that is drawn."""
        fog = view.setup.daylight.haze if view.setup.daylight else self.theme.fog
        return scene.backdrop or (fog if self._modern and not scene.torch else (0.0, 0.0, 0.0))

    def _record_props(
        self,
        frame: Frame,
        pictures: list[tuple[Quad, list[Gap]]],
        props: list[VisibleProp],
        scene: Scene,
        view: View,
        reflection: bool,
    ) -> None:
        for quad, gaps in pictures:
            self._quads.record(frame, quad, gaps, scene.camera, view, reflection)
        for each in props:
            if isinstance(prop := each.prop, Solid):
                self._solids.record(frame, prop, each.gaps, scene, view, reflection)
                continue
            quad = billboard(prop, self._quads.images[prop.image], each.depth, scene, view)
            self._quads.record(frame, quad, each.gaps, scene.camera, view, reflection)
            if self._flames and prop.image == self.theme.lantern:
                self._flames.record(frame, prop, quad.opacity, each.gaps, scene, view, reflection)


def _clear_depth(target: moderngl.Framebuffer, area: Rectangle) -> None:
    target.color_mask = False, False, False, False
    target.clear(viewport=area)
    target.color_mask = True, True, True, True
    target.use()  # moderngl applies the mask only here.
