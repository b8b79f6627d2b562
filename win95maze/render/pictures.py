"""What hangs on the walls: images that cover a face, and the user's framed photos."""

import moderngl

from win95maze.look.look import Look
from win95maze.maze.grid import Direction
from win95maze.render.cards import Card
from win95maze.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.render.shaders import Cache
from win95maze.render.textures import MipChain
from win95maze.render.view import View
from win95maze.sim.scene import PHOTOS_PER_MAZE, Face, Scene

_PHOTO_BOX = 0.76, 0.64
_PHOTO_HEIGHT = 0.53


class Pictures:
    def __init__(self, gl: moderngl.Context, look: Look, mipmaps: bool) -> None:
        self._gl = gl
        self._look = look
        self._mipmaps = mipmaps
        self._photos: dict[int, MipChain] = {}
        self._round = -1

    def in_sight(
        self, scene: Scene, view: View, occlusion: Occlusion, images: Cache[MipChain]
    ) -> list[tuple[Card, list[Gap]]]:
        """The card of each picture that can be seen, with its gaps."""
        self._collect_photos(scene.round)
        found = []
        for face in dict.fromkeys(view.sight.faces):
            if (picture := scene.pictures(face)) is None:
                continue
            if isinstance(picture, str) and view.shot.theme.prop(picture):
                card = _hung(scene, face, images[picture], (1.0, 1.0), 0.5)
            elif isinstance(picture, int) and (photo := self._photos.get(picture)):
                scale = min(_PHOTO_BOX[0] / photo.width, _PHOTO_BOX[1] / photo.height)
                size = photo.width * scale, photo.height * scale
                card = _hung(scene, face, photo, size, _PHOTO_HEIGHT)
            else:
                continue
            east, _, south = card.across
            x, y = (card.centre[axis] - scene.camera.position[axis] for axis in (0, 2))
            span = x - east, y - south, x + east, y + south
            found.append((card, [ANYWHERE] if view.sees_over_walls else occlusion.gaps(span)))
        return found

    def release(self) -> None:
        while self._photos:
            self._photos.popitem()[1].release()

    def _collect_photos(self, round_number: int) -> None:
        """Upload one a frame at most, unless the look is one that waits for them all."""
        if not (gallery := self._look.gallery):
            return
        if round_number != self._round:
            self.release()
            self._round = round_number
        for slot in range(PHOTOS_PER_MAZE):
            if slot not in self._photos and (photo := gallery.photo(round_number, slot)):
                self._photos[slot] = MipChain(self._gl, photo, mipmaps=self._mipmaps)
                if not self._look.patient:
                    return


def _hung(
    scene: Scene, face: Face, image: MipChain, size: tuple[float, float], height: float
) -> Card:
    (x, y), side = scene.maze.cell_at(face // 16), Direction(face % 16)
    centre = x + (1 + side.offset[0]) / 2, height * scene.height, y + (1 + side.offset[1]) / 2
    east, south = (part * size[0] / 2 for part in side.right.offset)
    return Card(image, centre, (east, 0.0, south), (0.0, size[1] / 2 * scene.height, 0.0))
