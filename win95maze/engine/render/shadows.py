"""The shadows of props, as quads on the floor. Those of walls are in the light map."""

import math

from win95maze.engine.render.quads import SHADOW, Quad, scaled
from win95maze.engine.render.shaders import Cache
from win95maze.engine.render.textures import MipChain
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Scene, Solid, Sprite, Vector, ahead
from win95maze.engine.theme.theme import LANDMARKS

_SPRITE_DEPTH = 0.09


def shadow(prop: Sprite | Solid, images: Cache[MipChain], scene: Scene, view: View) -> Quad | None:
    """A prop's shadow: one that the sun or the moon casts, or else a soft spot under it."""
    if not view.setup.daylight:
        return _spot(prop, images[SHADOW], scene.pose.heading, view.growth)
    if isinstance(prop, Solid) and prop.mesh in LANDMARKS:  # Theirs are in the light map too.
        return None
    return _cast(prop, images, scene.pose.heading, view.setup.daylight.towards_light, view.growth)


def _spot(prop: Sprite | Solid, image: MipChain, heading: float, growth: float) -> Quad:
    (x, height, y), (east, south) = prop.position, ahead(heading)
    if isinstance(prop, Solid):
        wide = deep = 1.7 * prop.radius
    else:
        wide, deep = 0.45 * prop.width, _SPRITE_DEPTH
    sideways, along = scaled((-south, 0.0, east), wide), scaled((east, 0.0, south), deep)
    opacity = min(0.85, 1.1 - 1.8 * height) * growth
    return Quad(image, (x, 0.0, y), sideways, along, opacity, is_shadow=True)


def _cast(
    prop: Sprite | Solid, images: Cache[MipChain], heading: float, light: Vector, growth: float
) -> Quad:
    (x, height, y), (east, up, south) = prop.position, light
    away = -east / up * growth, 0.0, -south / up * growth
    if isinstance(prop, Solid):
        level, wide = math.hypot(east, south), 1.5 * prop.radius
        image, high, opacity = images[SHADOW], wide / level, growth
        across = scaled((south, 0.0, -east), wide / level)
    else:  # A sprite faces the camera, so its shadow's foot lies across the view.
        image, opacity = images[prop.image], growth * prop.opacity
        high, (dx, dy) = prop.width / 2 * image.height / image.width, ahead(heading + 90)
        across = scaled((dx, 0.0, dy), prop.width / (-2 if prop.mirrored else 2))
    centre = x + away[0] * height, 0.0, y + away[2] * height
    return Quad(image, centre, across, scaled(away, high), opacity, is_shadow=True)
