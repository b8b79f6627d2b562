"""Flat images in the maze. Sprites, shadows and the pictures on walls are all drawn as these."""

import math
import operator

import moderngl
import msgspec
from PIL import Image

from win95maze.look.look import Look
from win95maze.render.occlusion import Gap
from win95maze.render.shaders import Cache, Shader
from win95maze.render.textures import Pyramid
from win95maze.render.view import View
from win95maze.sim.scene import Camera, Vector

SHADOW = "shadow"

_LEAST_DEPTH = 0.05


class Card(msgspec.Struct, frozen=True):
    image: Pyramid
    centre: Vector
    across: Vector
    """From the centre to the middle of the right edge."""
    upward: Vector
    """And to the middle of the top."""
    opacity: float = 1.0


class Cards:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        def upload(name: str) -> Pyramid:
            return Pyramid(
                gl, _shadow() if name == SHADOW else look.image(name), modern=look.modern
            )

        self.images: Cache[Pyramid] = Cache(upload)
        self._shaders: Cache[Shader] = Cache(lambda features: Shader(gl, "card", features, []))

    def draw(self, card: Card, gaps: list[Gap], camera: Camera, view: View) -> None:
        if card.opacity <= 0:
            return
        (x, height, y), eye = card.centre, camera.position
        centre = x - eye[0], height - eye[1], y - eye[2]
        card.image.use(view.pixels_a_unit * _apparent_width(centre, card.across, camera.direction))
        shader = self._shaders[view.features]
        shader.set(centre=centre, across=card.across, upward=card.upward, opacity=card.opacity)
        for gap in gaps:
            shader.set(gap=gap)
            shader.vertices.render(moderngl.TRIANGLE_STRIP, 4)

    def release(self) -> None:
        self.images.release()
        self._shaders.release()


def _apparent_width(centre: Vector, across: Vector, direction: Vector) -> float:
    """As a slope. A card seen from the side is judged by its nearer half, where blur would show."""
    depth, recession = (sum(map(operator.mul, each, direction)) for each in (centre, across))
    pairs = zip(across, centre, strict=True)
    sideways = math.hypot(*(part * depth - middle * recession for part, middle in pairs))
    return 2 * sideways / max(depth - 0.7 * abs(recession), _LEAST_DEPTH) ** 2


def _shadow() -> Image.Image:
    distance = Image.radial_gradient("L")  # 181 at the middle of each edge.
    shadow = Image.new("RGBA", distance.size)
    shadow.putalpha(distance.point(lambda d: 255 * math.cos(min(d / 181, 1) * math.pi / 2) ** 2))
    return shadow
