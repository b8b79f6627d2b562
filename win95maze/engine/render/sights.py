"""Drawing what falls through the air, and the rare sights."""

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Occlusion
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene, Sprite
from win95maze.engine.theme.look import Look


class Sights:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials, gpu: bool) -> None:
        pass

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        pass

    def sprites(self, scene: Scene, view: View) -> list[Sprite]:
        """Those that are drawn as props are: lit, with shadows, and hidden by the walls."""
        return []

    def record_in_sky(self, frame: Frame, scene: Scene, view: View) -> None:
        """It is called after the sky is drawn, and before the trees and the walls."""

    def record_in_air(self, frame: Frame, scene: Scene, view: View, occlusion: Occlusion) -> None:
        """It is called last. The depth buffer holds the walls only if the view sees over them."""

    def release(self) -> None:
        pass
