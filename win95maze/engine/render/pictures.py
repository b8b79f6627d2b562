"""What hangs on the walls: images that cover a face, and the user's framed photos."""

import math

import moderngl
from msgspec.structs import replace

from win95maze.engine.maze.grid import Direction
from win95maze.engine.render.cards import Card
from win95maze.engine.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.engine.render.photos import PhotoTextures
from win95maze.engine.render.shaders import Cache
from win95maze.engine.render.textures import MipChain
from win95maze.engine.render.view import Shot, View
from win95maze.engine.sim.scene import Face, Photos, Scene
from win95maze.engine.theme.look import Look

_PHOTO_BOX = 0.76, 0.64
"""The most room that a photo takes. Its corners stay on the wall as it turns over."""
_CLOSE_UP_SHARE = 0.97
_FARTHEST_BACK = 0.9


class Pictures:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._photos = PhotoTextures(gl, look.gallery, look.patient) if look.gallery else None

    def begin(self, shot: Shot) -> None:
        if self._photos:
            self._photos.begin(shot.size)

    def closed_in(self, scene: Scene, photos: Photos, shot: Shot) -> Scene:
        """The scene with its camera moved on, towards where the photo ahead fills the screen."""
        if not self._photos:
            return scene
        if not self._photos.best(photos.stops[0]):
            self._photos.update(photos, ())  # An export may begin at this very frame.
        if not (best := self._photos.best(photos.stops[0])):
            return scene
        size = _fitted(best[0])
        filling = max(size[0] / shot.lens.across, size[1] / shot.lens.up) / 2 / _CLOSE_UP_SHARE
        onward = (0.5 - min(filling, _FARTHEST_BACK)) * photos.close_up * best[1]
        (x, height, y), (east, _, south) = scene.camera.position, scene.camera.direction
        position = x + east * onward, height, y + south * onward
        return replace(scene, camera=replace(scene.camera, position=position))

    def in_sight(
        self, scene: Scene, view: View, occlusion: Occlusion, images: Cache[MipChain]
    ) -> list[tuple[Card, list[Gap]]]:
        """The card of each picture that can be seen, with its gaps."""
        hung = {
            face: each for face in view.sight.faces if (each := scene.pictures(face)) is not None
        }
        if self._photos and scene.photos:
            self._photos.update(scene.photos, [n for n in hung.values() if isinstance(n, int)])
        found = []
        for face, picture in hung.items():
            if isinstance(picture, str) and view.shot.theme.prop(picture):
                card = _hung(scene, face, images[picture], (1.0, 1.0), 0)
            elif isinstance(picture, int) and self._photos and (best := self._photos.best(picture)):
                # It turns with the camera, and so is upright on the screen.
                card = _hung(scene, face, best[0], _fitted(best[0]), scene.pose.roll)
                card = replace(
                    card, opacity=best[1], unlit=scene.photos.close_up if scene.photos else 0
                )
            else:
                continue
            east, south = (part / 2 for part in Direction(face % 16).right.offset)
            x, y = (card.centre[axis] - scene.camera.position[axis] for axis in (0, 2))
            span = x - east, y - south, x + east, y + south
            found.append((card, [ANYWHERE] if view.sees_over_walls else occlusion.gaps(span)))
        return found

    def release(self) -> None:
        if self._photos:
            self._photos.release()


def _fitted(photo: MipChain) -> tuple[float, float]:
    scale = min(_PHOTO_BOX[0] / photo.width, _PHOTO_BOX[1] / photo.height)
    return photo.width * scale, photo.height * scale


def _hung(
    scene: Scene, face: Face, image: MipChain, size: tuple[float, float], roll: float
) -> Card:
    (x, y), side = scene.maze.cell_at(face // 16), Direction(face % 16)
    centre = x + (1 + side.offset[0]) / 2, scene.height / 2, y + (1 + side.offset[1]) / 2
    (east, south), wide, high = side.right.offset, size[0] / 2, size[1] / 2
    lean, upright = math.sin(math.radians(roll)), math.cos(math.radians(roll))
    across = east * upright * wide, -lean * wide * scene.height, south * upright * wide
    upward = east * lean * high, upright * high * scene.height, south * lean * high
    return Card(image, centre, across, upward)
