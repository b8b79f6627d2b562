"""Drawing the maze in one theme: first the walls, floor and ceiling, and then the props.

The usual frame shades each pixel once, with no clear and no depth buffer: `visibility` cuts the
walls into spans that tile the screen, and props are painted over them through the gaps that
`occlusion` finds. Only a camera that can see over the walls, or a solid that isn't convex, pays for
a depth buffer.
"""

from functools import partial

import moderngl

from win95maze.engine.render.explored import ExploredTexture
from win95maze.engine.render.frame_block import BLOCK, frame_block
from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Gap, Occlusion
from win95maze.engine.render.pictures import Pictures
from win95maze.engine.render.quads import SHADOW, Quad, Quads, billboard, shadow
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.solids import Solids
from win95maze.engine.render.surfaces import Surfaces
from win95maze.engine.render.view import RenderSetup, View, VisibleProp, visible_props
from win95maze.engine.sim.scene import Scene, Solid
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme


class MazePainter:
    """Holds one theme's GL objects, and records the calls that draw a scene with them."""

    def __init__(self, gl: moderngl.Context, look: Look, theme: Theme, gpu: bool) -> None:
        self.theme = theme
        self._gl, self._look = gl, look
        self._block = gl.buffer(reserve=BLOCK.size, dynamic=True)
        self._materials = materials = Materials(gl, look, theme, gpu)
        self._surfaces = Surfaces(gl, materials, look.modern, gpu)
        self._quads = Quads(gl, look, theme, materials, gpu)
        self._pictures = Pictures(gl, look)
        self._solids = Solids(gl, look, materials)
        self._explored = ExploredTexture(gl)

    def begin(self, scene: Scene, setup: RenderSetup) -> None:
        self._block.bind_to_uniform_block(0)
        self._surfaces.begin(scene.maze, setup)
        self._pictures.begin(setup)

    def release(self) -> None:
        painters = self._surfaces, self._quads, self._pictures, self._solids
        for part in (*painters, self._materials, self._explored, self._block):
            part.release()

    def record(self, frame: Frame, scene: Scene, view: View, target: moderngl.Framebuffer) -> None:
        enable_only = self._gl.enable_only
        occlusion = Occlusion(view.walls.spans, scene.pose.heading)
        props = visible_props(scene, view, occlusion)
        pictures = self._pictures.in_sight(scene, view, occlusion, self._quads.images)
        needs_depth = view.sees_over_walls or not all(
            self._solids.is_convex(each.prop, view)
            for each in props
            if isinstance(each.prop, Solid)
        )
        if needs_depth:
            fog = view.setup.theme.fog if self._look.modern and not scene.torch else (0.0, 0.0, 0.0)
            red, green, blue = (part * view.brightness for part in scene.backdrop or fog)
            frame.append(partial(target.clear, red, green, blue, 1.0, viewport=target.viewport))
        if view.sees_over_walls:
            frame.append(partial(enable_only, moderngl.DEPTH_TEST))
        frame.append(partial(self._block.write, frame_block(scene, view)))
        if scene.explored:
            frame.append(partial(self._explored.use, scene.maze, scene.explored))
        self._surfaces.record(frame, scene, view)

        if props or pictures:
            frame.append(partial(enable_only, moderngl.BLEND | moderngl.DEPTH_TEST * needs_depth))
            if view.gloss:
                frame.append(partial(setattr, self._gl, "front_face", "cw"))
                self._record_props(frame, pictures, props, scene, view, reflection=True)
                frame.append(partial(setattr, self._gl, "front_face", "ccw"))
            if self._look.modern or view.setup.overhead:  # From above, shadows show height.
                frame.append(partial(setattr, target, "depth_mask", False))  # They may overlap.
                for each in props:
                    quad = shadow(each.prop, self._quads.images[SHADOW], scene, view)
                    self._quads.record(frame, quad, each.gaps, scene.camera, view)
                frame.append(partial(setattr, target, "depth_mask", True))
            self._record_props(frame, pictures, props, scene, view, reflection=False)
        if props or pictures or needs_depth:
            frame.append(partial(enable_only, moderngl.NOTHING))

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
            else:
                quad = billboard(prop, self._quads.images[prop.image], each.depth, scene, view)
                self._quads.record(frame, quad, each.gaps, scene.camera, view, reflection)
