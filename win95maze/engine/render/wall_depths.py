"""How near the wall is on each bearing, which lets a shader hide things with no depth buffer."""

from functools import partial

import moderngl
import numpy as np

from win95maze.engine.render.shaders import Frame
from win95maze.engine.render.visibility import Span
from win95maze.engine.sim.scene import ahead

_WIDEST_SLOPE = 3.0  # As in `sight.glsl`.
_TEXELS = 2048
_SLOPES = ((np.arange(_TEXELS) + 0.5) / _TEXELS * 2 - 1) * _WIDEST_SLOPE
_LEAST_DEPTH = 1e-4


class WallDepths:
    """A row of texels from the left of the view to its right: one over each wall's depth."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.texture = gl.texture((_TEXELS, 1), 1, bytes(4 * _TEXELS), dtype="f4")
        self.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        self.texture.repeat_x = False

    def record(self, frame: Frame, spans: list[Span], heading: float) -> None:
        east, south = ahead(heading)
        walls = []
        for x0, y0, x1, y1 in spans:
            near0 = 1 / max(x0 * east + y0 * south, _LEAST_DEPTH)
            near1 = 1 / max(x1 * east + y1 * south, _LEAST_DEPTH)
            first = (y0 * east - x0 * south) * near0, near0
            second = (y1 * east - x1 * south) * near1, near1
            walls.append((first, second) if first < second else (second, first))
        # Along a straight wall, one over the depth changes evenly across the screen.
        slopes, nearness = zip(*(end for wall in sorted(walls) for end in wall), strict=True)
        row = np.interp(_SLOPES, slopes, nearness).astype("f4")
        frame.append(partial(self.texture.write, row))

    def release(self) -> None:
        self.texture.release()
