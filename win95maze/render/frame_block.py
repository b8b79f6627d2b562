"""The uniform block that every shader of the maze reads. `frame.glsl` names its fields."""

import math
import struct
from functools import partial

import moderngl

from win95maze.render.lens import projection_of
from win95maze.render.materials import Materials
from win95maze.render.shaders import Frame
from win95maze.render.view import Shot, View
from win95maze.sim.scene import Scene, cross

_OF_FRAME = struct.Struct("3f f 3f f 3f f 3f f 3f 4x 2f 2i")
_OF_SHOT = struct.Struct("64s 12f 3f f 3f f 3f f 3f f")
_LAMP_OVERHEAD = 2.2


class FrameBlock:
    def __init__(self, gl: moderngl.Context) -> None:
        self._buffer = gl.buffer(reserve=_OF_FRAME.size + _OF_SHOT.size, dynamic=True)
        self._of_shot = b""

    def begin(self, shot: Shot, materials: Materials) -> None:
        theme, tiling = shot.theme, list[float]()
        for material, (across, down) in zip(materials.all, theme.repeats, strict=True):
            sharpness = shot.pixels_a_unit / material.texels
            tiling += across, down, sharpness / across, sharpness / down
        self._of_shot = _OF_SHOT.pack(
            projection_of(shot.lens),
            *tiling,
            *(*(material.cycles for material in materials.all), 1 / shot.pixels_a_unit),
            *(*(part**2 for part in theme.lamp), theme.ambient),
            *(*(part**2 for part in theme.fog), theme.glow),
            *(*materials.all[0].plain_colour, theme.relief),
        )
        self._buffer.bind_to_uniform_block(0)

    def record(self, frame: Frame, scene: Scene, view: View) -> None:
        camera, turn = scene.camera, math.tau * scene.phase
        x, height, y = camera.position
        lamp_height = _LAMP_OVERHEAD - height if view.shot.overhead else 0.0
        # fmt: off
        of_frame = _OF_FRAME.pack(
            *cross(camera.direction, camera.up), scene.height,
            *camera.up, scene.torch or 0.0,
            *camera.direction, view.brightness,
            x % 1, height, y % 1, view.gloss,
            scene.pose.x - x, lamp_height, scene.pose.y - y,
            math.cos(turn), math.sin(turn), math.floor(x), math.floor(y),
        )
        # fmt: on
        frame.append(partial(self._buffer.write, of_frame + self._of_shot))

    def release(self) -> None:
        self._buffer.release()
