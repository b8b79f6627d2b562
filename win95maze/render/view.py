"""What one frame has worked out about its scene, shared by all that draw in it."""

from typing import Self

import msgspec

from win95maze.look.look import Look
from win95maze.look.themes import Theme
from win95maze.render.lens import STRETCHED, Lens, natural_lens
from win95maze.render.visibility import Sight, look_around
from win95maze.sim.scene import Scene


class View(msgspec.Struct, frozen=True):
    theme: Theme
    lens: Lens
    pixels_a_unit: float
    """At a distance of one."""
    features: frozenset[str]
    """The shaders' switches."""
    overhead: bool
    """The camera looks down on the maze, which then has thick walls and no ceiling."""
    sees_over_walls: bool
    growth: float
    """How far props have risen. From above, low walls are no sign that they haven't."""
    sight: Sight
    """What a level camera would see if the walls were at full height."""

    @classmethod
    def of(cls, scene: Scene, look: Look, size: tuple[int, int]) -> Self:
        camera, lens = scene.camera, STRETCHED if look.retro else natural_lens(size)
        x, height, y = camera.position
        overhead = camera.direction[1] < 0
        sight = (
            Sight()
            if overhead
            else look_around(scene.maze, x, y, scene.pose.heading, lens.spread(camera.up))
        )
        switches = {"MODERN": look.modern, "TORCH": scene.torch, "OVERHEAD": overhead}
        switches["SHADED"] = scene.shaded and not look.modern
        features = frozenset([name for name, on in switches.items() if on])
        sees_over_walls = overhead or height > scene.height
        theme, pixels_a_unit = look.theme_of(scene.round), size[1] / 2 / lens.up
        growth = 1.0 if overhead else scene.height
        return cls(theme, lens, pixels_a_unit, features, overhead, sees_over_walls, growth, sight)
