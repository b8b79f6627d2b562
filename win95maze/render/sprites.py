"""The cards that show a sprite, and the shadow under any prop."""

from win95maze.render.cards import Card
from win95maze.render.textures import Pyramid
from win95maze.render.view import View
from win95maze.sim.scene import Scene, Solid, Sprite, Vector, ahead, cross

# A sign that the camera walks through fades first, instead of filling the screen.
_GONE_AT, _FADING_AT = 0.08, 0.3
_SPRITE_SHADOW_DEPTH = 0.09


def billboard(sprite: Sprite, image: Pyramid, depth: float, scene: Scene, view: View) -> Card:
    """Upright in the world, so it turns over on screen when the camera does."""
    x, height, y = sprite.position
    up = scene.camera.up if view.overhead else (0.0, 1.0, 0.0)
    half_width = sprite.width / 2
    across = _scaled(
        cross(scene.camera.direction, up), -half_width if sprite.mirrored else half_width
    )
    upward = _scaled(up, half_width * image.height / image.width * view.growth)
    fade = min(1.0, (depth - _GONE_AT) / (_FADING_AT - _GONE_AT))
    return Card(image, (x, height * view.growth, y), across, upward, sprite.opacity * fade)


def shadow(prop: Sprite | Solid, image: Pyramid, scene: Scene, view: View) -> Card:
    x, height, y = prop.position
    if isinstance(prop, Solid):
        wide = deep = 1.7 * prop.radius
    else:
        wide, deep = 0.45 * prop.width, _SPRITE_SHADOW_DEPTH
    east, south = ahead(scene.pose.heading)
    across, along = _scaled((-south, 0.0, east), wide), _scaled((east, 0.0, south), deep)
    return Card(image, (x, 0.0, y), across, along, min(0.85, 1.1 - 1.8 * height) * view.growth)


def _scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor
