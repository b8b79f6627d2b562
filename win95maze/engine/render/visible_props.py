"""Which sprites and solids a frame has in sight, and through which gaps between the walls."""

import math

import msgspec
from msgspec.structs import replace

from win95maze.engine.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import EYE_HEIGHT, Scene, Solid, Sprite
from win95maze.engine.theme.theme import FRINGE_SHARE

_NEAREST = 0.03
_WIDEST_PROP = 0.5
_FITTINGS_REACH = 16
"""In cells. Lanterns and landmarks are drawn this far from the pose, where no wall hides them."""


class VisibleProp(msgspec.Struct, frozen=True):
    """A prop, how far ahead it is, and the gaps between walls through which it shows."""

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
        west_limit, north_limit, east_limit, south_limit = occlusion.bounds()
        x0, x1 = eye_x + west_limit - _WIDEST_PROP, eye_x + east_limit + _WIDEST_PROP
        y0, y1 = eye_y + north_limit - _WIDEST_PROP, eye_y + south_limit + _WIDEST_PROP
        props = [p for p in props if x0 < p.position[0] < x1 and y0 < p.position[2] < y1]

    placed = []
    for prop in props:
        x, height, y = prop.position
        x, y = x - eye_x, y - eye_y
        depth = x * east + (height - eye_height) * rise + y * south
        name = prop.image if isinstance(prop, Sprite) else prop.mesh
        if depth < _NEAREST or not view.setup.theme.prop(name):
            continue
        if view.sees_over_walls:
            gaps = [ANYWHERE]
        else:
            # Off to one side, a ball looks wider than a quad of its size.
            half = prop.width / 2 if isinstance(prop, Sprite) else 1.6 * prop.radius
            gaps = occlusion.gaps(
                (x + south * half, y - east * half, x - south * half, y + east * half)
            )
        if gaps:
            placed.append(VisibleProp(prop, depth, gaps))
    placed.sort(key=lambda each: -each.depth)
    return placed


def with_fittings(scene: Scene, view: View, occlusion: Occlusion) -> Scene:
    """The scene with the theme's lanterns and landmarks among its props."""
    assert view.setup.fittings
    if view.sees_over_walls:
        x, y, reach = scene.pose.x, scene.pose.y, _FITTINGS_REACH
        box = x - reach, y - reach, x + reach, y + reach
    else:
        (x, y), (west, north, east, south) = view.eye, occlusion.bounds()
        box = x + west - 0.5, y + north - 0.5, x + east + 0.5, y + south + 0.5
    sprites, solids = view.setup.fittings.lanterns(box), view.setup.fittings.landmarks(box)
    return replace(scene, sprites=(*scene.sprites, *sprites), solids=(*scene.solids, *solids))


def landmarks_over_walls(scene: Scene, view: View) -> list[Solid]:
    """The landmarks whose tops may show against the sky, above walls that hide the rest."""
    theme, fittings = view.setup.theme, view.setup.fittings
    if not (theme.sky and fittings and scene.maze.rooms) or view.sees_over_walls:
        return []
    (x, y), (east, _, south), reach = view.eye, scene.camera.direction, _FITTINGS_REACH
    found = []
    for landmark in fittings.landmarks((x - reach, y - reach, x + reach, y + reach)):
        dx, dy = landmark.position[0] - x, landmark.position[2] - y
        depth, aside = dx * east + dy * south, abs(dy * east - dx * south)
        is_ahead = aside - 2 * landmark.radius < depth * view.setup.lens.widest
        if is_ahead and _shows_over_walls(landmark, dx, dy, view):
            found.append(landmark)
    return found


def _shows_over_walls(landmark: Solid, dx: float, dy: float, view: View) -> bool:
    """Whether a wall stands before a landmark at this offset, and leaves its top in sight."""
    distance, top = math.hypot(dx, dy), view.setup.theme.wall_height * (1 - FRINGE_SHARE)
    for x0, y0, x1, y1 in view.walls.spans:
        # How far each end of the wall is towards the landmark, and to the side of that line.
        ahead0, ahead1 = (x0 * dx + y0 * dy) / distance, (x1 * dx + y1 * dy) / distance
        if min(ahead0, ahead1) < distance - landmark.radius and max(ahead0, ahead1) > 0:
            slopes = [
                (x * dy - y * dx) / distance / max(ahead, 1e-3)
                for x, y, ahead in ((x0, y0, ahead0), (x1, y1, ahead1))
            ]
            half = landmark.radius / distance
            rise = (2 * landmark.position[1] - EYE_HEIGHT) / distance
            if (
                min(slopes) < half
                and max(slopes) > -half
                and rise * max(ahead0, ahead1) > top - EYE_HEIGHT
            ):
                return True
    return False
