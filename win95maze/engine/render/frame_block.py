"""The uniform block that every shader of the maze reads. `frame.glsl` names its fields."""

import math
import struct

from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene, cross

BLOCK = struct.Struct("3f f 3f f 3f f 3f f 3f f 2f 2i 64s")
_LAMP_OVERHEAD = 2.2


def frame_block(scene: Scene, view: View) -> bytes:
    camera, angle = scene.camera, math.tau * scene.phase
    x, height, y = camera.position
    lamp_height = _LAMP_OVERHEAD - height if view.setup.overhead else 0.0
    # fmt: off
    return BLOCK.pack(
        *cross(camera.direction, camera.up), scene.height,
        *camera.up, scene.torch or 0.0,
        *camera.direction, view.brightness,
        x % 1, height, y % 1, view.gloss,
        scene.pose.x - x, lamp_height, scene.pose.y - y, view.setup.pixels_a_unit,
        math.cos(angle), math.sin(angle), math.floor(x), math.floor(y),
        view.setup.projection,
    )
    # fmt: on
