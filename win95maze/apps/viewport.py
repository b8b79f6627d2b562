"""A 3D view in a part of the screen, and the interface's own backdrop round it."""

import moderngl

from win95maze.render.renderer import Renderer
from win95maze.sim.scene import Scene

Corners = tuple[tuple[int, int], tuple[int, int]]
"""Top left and bottom right, in the screen's pixels."""


def draw_in(
    view: Corners,
    renderer: Renderer,
    scene: Scene,
    target: moderngl.Framebuffer,
    size: tuple[int, int],
) -> None:
    (left, top), (right, bottom) = view
    if right > left and bottom > top:
        renderer.draw(scene, target, (right - left, bottom - top), (left, size[1] - bottom))
