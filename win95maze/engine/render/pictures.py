"""What hangs on the walls: images that cover a face, and the user's framed photos."""

import math

import moderngl
from msgspec.structs import replace

from win95maze.engine.maze.grid import Direction
from win95maze.engine.render.occlusion import ANYWHERE, Gap, Occlusion
from win95maze.engine.render.photos import PhotoTextures
from win95maze.engine.render.quads import Quad
from win95maze.engine.render.shaders import Cache
from win95maze.engine.render.textures import MipChain
from win95maze.engine.render.view import RenderSetup, View
from win95maze.engine.sim.scene import Scene, WallFace, photo_size
from win95maze.engine.theme.look import Look
from win95maze.engine.theme.theme import Theme


class Pictures:
    def __init__(self, gl: moderngl.Context, look: Look) -> None:
        self._photos = PhotoTextures(gl, look.photos) if look.photos else None

    def begin(self, setup: RenderSetup) -> None:
        if self._photos:
            self._photos.begin(setup.size)

    def in_sight(
        self, scene: Scene, view: View, occlusion: Occlusion, images: Cache[MipChain]
    ) -> list[tuple[Quad, list[Gap]]]:
        """The quad of each picture that can be seen, with its gaps."""
        pictures = {
            face: each for face in view.walls.faces if (each := scene.pictures(face)) is not None
        }
        if self._photos and scene.photos:
            self._photos.update(scene.photos, [n for n in pictures.values() if isinstance(n, int)])
        found, theme, fittings = [], view.setup.theme, view.setup.fittings
        if fittings and theme.paintings:
            for face in dict.fromkeys(view.walls.faces):
                if painting := fittings.painting(face):
                    image = images[painting]
                    size = photo_size(image.width / image.height)
                    quad = _quad_on(scene, theme, face, image, size, 0)
                    found.append((quad, _gaps(quad, face, view, occlusion)))
        for face, picture in pictures.items():
            if isinstance(picture, str) and theme.prop(picture):
                quad = _quad_on(scene, theme, face, images[picture], (1.0, 1.0), 0)
            elif isinstance(picture, int) and self._photos and (best := self._photos.best(picture)):
                (image, opacity), close_up = best, scene.camera.close_up
                # It turns with the camera, and so is upright on the screen.
                size = photo_size(image.width / image.height)
                quad = _quad_on(scene, theme, face, image, size, scene.pose.roll)
                quad = replace(quad, opacity=opacity, unlit=close_up.amount if close_up else 0.0)
            else:
                continue
            found.append((quad, _gaps(quad, face, view, occlusion)))
        return found

    def load_photos(self) -> bool:
        return bool(self._photos and self._photos.go_on())

    def release(self) -> None:
        if self._photos:
            self._photos.release()


def _gaps(quad: Quad, face: WallFace, view: View, occlusion: Occlusion) -> list[Gap]:
    half = (1 - view.setup.theme.wall_thickness) / 2
    east, south = (part * half for part in Direction(face % 16).right.offset)
    x, y = quad.centre[0] - view.eye[0], quad.centre[2] - view.eye[1]
    return (
        [ANYWHERE]
        if view.sees_over_walls
        else occlusion.gaps((x - east, y - south, x + east, y + south))
    )


def _quad_on(
    scene: Scene,
    theme: Theme,
    face: WallFace,
    image: MipChain,
    size: tuple[float, float],
    roll: float,
) -> Quad:
    """A picture on a wall. A thick wall is nearer, so it is smaller there, and looks the same."""
    (x, y), side = scene.maze.cell_at(face // 16), Direction(face % 16)
    half = (1 - theme.wall_thickness) / 2
    centre = x + 0.5 + side.offset[0] * half, scene.height / 2, y + 0.5 + side.offset[1] * half
    (east, south), wide, high = side.right.offset, size[0] * half, size[1] * half
    lean, upright = math.sin(math.radians(roll)), math.cos(math.radians(roll))
    across = east * upright * wide, -lean * wide * scene.height, south * upright * wide
    upward = east * lean * high, upright * high * scene.height, south * lean * high
    return Quad(image, centre, across, upward, is_on_wall=True)
