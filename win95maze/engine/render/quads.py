"""Drawing textured rectangles: sprites, shadows, and the pictures on walls."""

import math
import struct
from functools import partial

import moderngl
import msgspec
from PIL import Image

from win95maze.engine.render.materials import Materials
from win95maze.engine.render.occlusion import Gap
from win95maze.engine.render.shaders import Cache, Frame, Shader
from win95maze.engine.render.textures import MipChain
from win95maze.engine.render.view import View
from win95maze.engine.sim.scene import Camera, Scene, Sprite, Vector, cross
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Asset, Theme

SHADOW = "shadow"
_SHADOW_FEATURE = frozenset(["SHADOW"])
_REFLECTION, _ON_WALL = 1, 2  # As in `prop.glsl` and `quad.vert`.

_PROP = struct.Struct("3f f 3f f 3f f 4f")  # As in `prop.glsl` and the quad's shaders.
_LEAST_DEPTH = 0.05
# A sign that the camera walks through fades first, instead of filling the screen.
_GONE_AT, _FADING_AT = 0.08, 0.3


class Quad(msgspec.Struct, frozen=True):
    """An image on a rectangle, anywhere in the world."""

    image: MipChain
    centre: Vector
    across: Vector
    """From the centre to the middle of the right edge."""
    upward: Vector
    """From the centre to the middle of the top edge."""
    opacity: float = 1.0
    unlit: float = 0.0
    """How far it shows its own colours, even in modern lighting."""
    is_on_wall: bool = False
    is_shadow: bool = False


class Quads:
    def __init__(
        self, gl: moderngl.Context, look: Look, theme: Theme, materials: Materials, gpu: bool
    ) -> None:
        def upload(name: Asset) -> MipChain:
            image = _shadow() if name == SHADOW else look.prop_image(theme, name)
            return MipChain.of(gl, image, mipmaps=look.is_modern(theme) and gpu)

        self.images: Cache[MipChain] = Cache(upload)
        """What the theme shows for each image that a scene may name, and the SHADOW."""
        self._shaders: Cache[Shader] = Cache(
            lambda features: Shader(gl, "quad", features, None, **materials.constants)
        )

    def record(
        self,
        frame: Frame,
        quad: Quad,
        gaps: list[Gap],
        camera: Camera,
        view: View,
        reflection: bool = False,
    ) -> None:
        if quad.opacity <= 0:
            return
        (x, height, y), eye = quad.centre, camera.position
        centre = x - eye[0], height - eye[1], y - eye[2]
        pixels = view.setup.pixels_a_unit * _apparent_width(centre, quad.across, camera.direction)
        if reflection:  # A smaller image blurs it.
            pixels *= view.gloss**2 / 2
        frame.append(quad.image.level(pixels).use)
        shader = self._shaders[view.features | _SHADOW_FEATURE if quad.is_shadow else view.features]
        for gap in gaps:
            values = _PROP.pack(
                *centre,
                _REFLECTION * reflection | _ON_WALL * quad.is_on_wall,
                *quad.across,
                quad.opacity,
                *quad.upward,
                quad.unlit,
                *gap,
            )
            frame.append(partial(shader.uniforms["prop"].write, values))
            frame.append(partial(shader.vertices.render, moderngl.TRIANGLE_STRIP, 4))

    def release(self) -> None:
        self.images.release()
        self._shaders.release()


def _apparent_width(centre: Vector, across: Vector, direction: Vector) -> float:
    """A quad's width over its distance. One seen from the side is judged by its nearer half."""
    (x, y, z), (ax, ay, az), (dx, dy, dz) = centre, across, direction
    depth, recession = x * dx + y * dy + z * dz, ax * dx + ay * dy + az * dz
    sideways = math.dist(scaled(across, depth), scaled(centre, recession))
    return 2 * sideways / max(depth - 0.7 * abs(recession), _LEAST_DEPTH) ** 2


def _shadow() -> Image.Image:
    distance = Image.radial_gradient("L")  # 181 at the middle of each edge.
    shadow = Image.new("RGBA", distance.size)
    shadow.putalpha(distance.point(lambda d: 255 * math.cos(min(d / 181, 1) * math.pi / 2) ** 2))
    return shadow


def billboard(sprite: Sprite, image: MipChain, depth: float, scene: Scene, view: View) -> Quad:
    """A sprite's quad. It is upright in the world, so it turns over on screen with the camera."""
    x, height, y = sprite.position
    up = scene.camera.up if view.setup.overhead else (0.0, 1.0, 0.0)
    half_width = sprite.width / 2
    across = scaled(
        cross(scene.camera.direction, up), -half_width if sprite.mirrored else half_width
    )
    upward = scaled(up, half_width * image.height / image.width * view.growth)
    fade = min(1.0, (depth - _GONE_AT) / (_FADING_AT - _GONE_AT))
    return Quad(image, (x, height * view.growth, y), across, upward, sprite.opacity * fade)


def scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor
