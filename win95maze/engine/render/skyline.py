"""The line where the walls meet the sky. What lies beyond the maze need only be drawn above it."""

from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene
from win95maze.engine.theme.theme import FRINGE_SHARE

_SECTORS, _SECTORS_A_SLOPE = 16, 5  # As in `landscape.glsl`.
_UNSEEN = 100.0
NO_SKYLINE = (0.0,) * _SECTORS
"""One that hides nothing."""


def wall_top(scene: Scene, view: View, is_ragged: bool) -> float:
    """How far above the eye the solid part of the walls reaches."""
    top = view.setup.theme.wall_height * scene.height * (1 - FRINGE_SHARE * is_ragged)
    return top - scene.camera.position[1]


def skyline_of(scene: Scene, view: View, is_ragged: bool) -> tuple[float, ...]:
    """For each upright strip of a level view, from the left: the walls' least height over depth.

    The first and the last strip run on without end.
    """
    lowest = [_UNSEEN] * _SECTORS
    top, (east, _, south) = wall_top(scene, view, is_ragged), scene.camera.direction
    for span in view.walls.spans:
        ends = []
        for x, y in (span[:2], span[2:]):
            depth = max(x * east + y * south, 1e-3)
            across = _SECTORS / 2 + _SECTORS_A_SLOPE * (y * east - x * south) / depth
            ends.append((top / depth, across))
        # On the screen a wall's top is a straight line, which rises from its far end.
        (far_height, far), (near_height, near) = sorted(ends)
        rise = (near_height - far_height) / (abs(near - far) or 1)
        first, last = (int(min(max(end, 0), _SECTORS - 1)) for end in (far, near))
        step = 1 if last > first else -1
        for sector in range(first, last + step, step):
            run = 0 if sector == first else abs(sector + (step < 0) - far)
            lowest[sector] = min(lowest[sector], far_height + rise * run)
    return tuple(lowest)
