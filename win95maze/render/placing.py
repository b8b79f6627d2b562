"""Which sprites and solids can be seen, through which gaps, and in what order to paint them."""

import msgspec

from win95maze.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.render.view import View
from win95maze.sim.scene import Scene, Solid, Sprite

_NEAREST = 0.03
_WIDEST_PROP = 0.5


class Placed(msgspec.Struct, frozen=True):
    prop: Sprite | Solid
    depth: float
    gaps: list[Gap]


def place_props(scene: Scene, view: View, occlusion: Occlusion) -> list[Placed]:
    """Farthest first."""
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
            placed.append(Placed(prop, depth, gaps))
    placed.sort(key=lambda each: -each.depth)
    return placed
