"""What one frame works out about its scene before it draws: the view, and the props in sight."""

from typing import Self

import msgspec

from win95maze.look.look import Look
from win95maze.look.themes import Theme
from win95maze.render.lens import RETRO_LENS, Lens, natural_lens
from win95maze.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.render.visibility import VisibleWalls, visible_walls
from win95maze.sim.scene import Scene, Solid, Sprite

_NEAREST = 0.03
_WIDEST_PROP = 0.5


class View(msgspec.Struct, frozen=True):
    theme: Theme
    lens: Lens
    pixels_a_unit: float
    """How many pixels one unit covers, at a distance of one."""
    features: frozenset[str]
    """The shaders' features that are on."""
    overhead: bool
    """The camera looks down on the maze, which then has thick walls and no ceiling."""
    sees_over_walls: bool
    growth: float
    """How far the props have risen. From above it is always 1, as the walls are low on purpose."""
    sight: VisibleWalls
    """What a level camera would see if the walls were at full height."""

    @classmethod
    def of(cls, scene: Scene, look: Look, size: tuple[int, int]) -> Self:
        camera, lens = scene.camera, RETRO_LENS if look.retro else natural_lens(size)
        x, height, y = camera.position
        overhead = camera.direction[1] < 0
        sight = (
            VisibleWalls()
            if overhead
            else visible_walls(scene.maze, x, y, scene.pose.heading, lens.spread(camera.up))
        )
        switches = {"MODERN": look.lighting.lamp, "TORCH": scene.torch, "OVERHEAD": overhead}
        switches["SHADED"] = scene.shaded and not look.lighting.lamp
        features = frozenset([name for name, on in switches.items() if on])
        sees_over_walls = overhead or height > scene.height
        theme, pixels_a_unit = look.theme_of(scene.round), size[1] / 2 / lens.up
        growth = 1.0 if overhead else scene.height
        return cls(theme, lens, pixels_a_unit, features, overhead, sees_over_walls, growth, sight)


class VisibleProp(msgspec.Struct, frozen=True):
    prop: Sprite | Solid
    depth: float
    gaps: list[Gap]


def visible_props(scene: Scene, view: View, occlusion: Occlusion) -> list[VisibleProp]:
    """The sprites and solids that can be seen, with their gaps, farthest first."""
    if not scene.height:
        return []
    eye_x, eye_height, eye_y = scene.camera.position
    east, rise, south = scene.camera.direction
    props: list[Sprite | Solid] = [*scene.solids, *scene.sprites]
    if not view.sees_over_walls:
        west_limit, north_limit, east_limit, south_limit = occlusion.bounds
        x0, x1 = eye_x + west_limit - _WIDEST_PROP, eye_x + east_limit + _WIDEST_PROP
        y0, y1 = eye_y + north_limit - _WIDEST_PROP, eye_y + south_limit + _WIDEST_PROP
        props = [p for p in props if x0 < p.position[0] < x1 and y0 < p.position[2] < y1]

    placed = []
    for prop in props:
        x, height, y = prop.position
        x, y = x - eye_x, y - eye_y
        depth = x * east + (height - eye_height) * rise + y * south
        if depth < _NEAREST:
            continue
        if view.sees_over_walls:
            gaps = [ANYWHERE]
        else:
            # Off to one side, a ball looks wider than a card of its size.
            half = prop.width / 2 if isinstance(prop, Sprite) else 1.6 * prop.radius
            gaps = occlusion.gaps(
                (x + south * half, y - east * half, x - south * half, y + east * half)
            )
        if gaps:
            placed.append(VisibleProp(prop, depth, gaps))
    placed.sort(key=lambda each: -each.depth)
    return placed
