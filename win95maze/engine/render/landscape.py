"""The trees that stand round an open-air maze."""

import moderngl

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.look import Look


class Landscape:
    def __init__(self, gl: moderngl.Context, look: Look, materials: Materials, gpu: bool) -> None:
        pass

    def begin(self, scene: Scene, setup: RenderSetup, at_once: bool) -> None:
        pass

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        """It is called before the walls are drawn, or after them if the view sees over them."""

    def release(self) -> None:
        pass
