"""A 3D view in a part of the screen, and the interface's own backdrop round it."""

import moderngl

from win95maze.render.renderer import Renderer
from win95maze.sim.scene import Scene
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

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


def frame_round(gui: Gui, view: Rect, colour: int) -> None:
    """Fill all but the view, and a little past the layout's last whole pixel."""
    width, height = gui.area.width + 1, gui.area.height + 1
    for strip in (
        Rect(0, 0, width, view.y),
        Rect(0, view.bottom, width, height - view.bottom),
        Rect(0, view.y, view.x, view.height),
        Rect(view.right, view.y, width - view.right, view.height),
    ):
        gui.canvas.fill(strip, colour)
    gui.canvas.bevel(view.inset(-2), paint.SUNKEN, None)
