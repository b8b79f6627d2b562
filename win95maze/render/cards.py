"""Flat images in the maze: sprites, pictures on walls, and shadows on the floor."""

import math
import operator

import moderngl
from PIL import Image

from win95maze.look.look import Look
from win95maze.maze.grid import Direction
from win95maze.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.render.programs import Cache, Shader
from win95maze.render.textures import Pyramid
from win95maze.render.view import View
from win95maze.sim.scene import PHOTOS_PER_MAZE, Face, Scene, Solid, Sprite, Vector, ahead, cross

_PHOTO_BOX = 0.76, 0.64
_PHOTO_HEIGHT = 0.53
# A sign that the camera walks through fades first, instead of filling the screen.
_GONE_AT, _FADING_AT = 0.08, 0.3
_SHADOW = "shadow"


class Cards:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._gl = gl
        self._look = look
        self._shaders: Cache[Shader] = Cache(lambda features: Shader(gl, "card", features, []))
        self._textures: Cache[Pyramid] = Cache(self._upload)
        self._photos: dict[int, Pyramid] = {}
        self._photo_round = -1

    def draw_sprite(
        self, scene: Scene, view: View, sprite: Sprite, depth: float, gaps: list[Gap]
    ) -> None:
        texture = self._textures[sprite.image]
        x, height, y = sprite.position
        up = scene.camera.up if view.overhead else (0.0, 1.0, 0.0)
        right = cross(scene.camera.direction, up)
        half_width = sprite.width / 2
        half_height = half_width * texture.height / texture.width
        across = _scaled(right, -half_width if sprite.mirrored else half_width)
        rise = 1.0 if view.overhead else scene.height
        fade = min(1.0, (depth - _GONE_AT) / (_FADING_AT - _GONE_AT))
        if fade > 0:
            centre, upward = (x, height * rise, y), _scaled(up, half_height * rise)
            self._draw(scene, view, texture, centre, across, upward, sprite.opacity * fade, gaps)

    def draw_shadow(self, scene: Scene, view: View, prop: Sprite | Solid) -> None:
        x, height, y = prop.position
        wide, deep = (
            (1.7 * prop.radius,) * 2 if isinstance(prop, Solid) else (0.45 * prop.width, 0.09)
        )
        darkness = min(0.85, 1.1 - 1.8 * height) * (1.0 if view.overhead else scene.height)
        east, south = ahead(scene.pose.heading)
        across, along = (-south * wide, 0.0, east * wide), (east * deep, 0.0, south * deep)
        texture = self._textures[_SHADOW]
        self._draw(scene, view, texture, (x, 0.0, y), across, along, max(0, darkness), [ANYWHERE])

    def draw_pictures(self, scene: Scene, view: View, occlusion: Occlusion) -> None:
        if self._look.gallery:
            self._collect_photo(scene.round)
        for face in dict.fromkeys(view.sight.faces):
            if (picture := scene.pictures(face)) is None:
                continue
            if isinstance(picture, str):
                self._hang(scene, view, occlusion, face, self._textures[picture], (1, 1), 0.5)
            elif photo := self._photos.get(picture):
                scale = min(_PHOTO_BOX[0] / photo.width, _PHOTO_BOX[1] / photo.height)
                size = photo.width * scale, photo.height * scale
                self._hang(scene, view, occlusion, face, photo, size, _PHOTO_HEIGHT)

    def release(self) -> None:
        self._shaders.release()
        self._textures.release()
        self._release_photos()

    def _hang(
        self,
        scene: Scene,
        view: View,
        occlusion: Occlusion,
        face: Face,
        texture: Pyramid,
        size: tuple[float, float],
        height: float,
    ) -> None:
        cell, side = scene.maze.cell_at(face // 16), Direction(face % 16)
        x, y = cell[0] + (1 + side.offset[0]) / 2, cell[1] + (1 + side.offset[1]) / 2
        east, south = (part * size[0] / 2 for part in side.right.offset)
        dx, dy = x - scene.camera.position[0], y - scene.camera.position[2]
        span = dx - east, dy - south, dx + east, dy + south
        gaps = [ANYWHERE] if view.sees_over_walls else occlusion.gaps(span)
        centre, upward = (x, height * scene.height, y), (0.0, size[1] / 2 * scene.height, 0.0)
        self._draw(scene, view, texture, centre, (east, 0.0, south), upward, 1.0, gaps)

    def _draw(
        self,
        scene: Scene,
        view: View,
        texture: Pyramid,
        centre: Vector,
        across: Vector,
        upward: Vector,
        opacity: float,
        gaps: list[Gap],
    ) -> None:
        eye = scene.camera.position
        centre = centre[0] - eye[0], centre[1] - eye[1], centre[2] - eye[2]
        shader = self._shaders[view.features]
        texture.use(view.pixels_a_unit * _apparent_width(centre, across, scene.camera.direction))
        for gap in gaps:
            shader.set(centre=centre, across=across, upward=upward, opacity=opacity, gap=gap)
            shader.vertices.render(moderngl.TRIANGLE_STRIP, 4)

    def _upload(self, name: str) -> Pyramid:
        image = _shadow() if name == _SHADOW else self._look.image(name)
        return Pyramid(self._gl, image, modern=self._look.modern)

    def _collect_photo(self, round_number: int) -> None:
        """Upload one photo a frame at most, unless the gallery is one that waits for them all."""
        assert self._look.gallery
        if round_number != self._photo_round:
            self._release_photos()
            self._photo_round = round_number
        for slot in range(PHOTOS_PER_MAZE):
            if slot not in self._photos and (photo := self._look.gallery.photo(round_number, slot)):
                self._photos[slot] = Pyramid(self._gl, photo, modern=self._look.modern)
                if not self._look.patient:
                    return

    def _release_photos(self) -> None:
        while self._photos:
            self._photos.popitem()[1].release()


def _scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def _apparent_width(centre: Vector, across: Vector, direction: Vector) -> float:
    """As a slope, allowing for a card that is seen from the side."""
    depth, recession = (sum(map(operator.mul, each, direction)) for each in (centre, across))
    depth = max(depth, abs(recession), _GONE_AT)
    sideways = (
        part - middle * recession / depth for part, middle in zip(across, centre, strict=True)
    )
    return 2 * math.hypot(*sideways) / depth


def _shadow() -> Image.Image:
    distance = Image.radial_gradient("L")  # 181 at the middle of each edge.
    shadow = Image.new("RGBA", distance.size)
    shadow.putalpha(distance.point(lambda d: 255 * math.cos(min(d / 181, 1) * math.pi / 2) ** 2))
    return shadow
